package inforce

import (
	"bytes"

	"git-uap/internal/git"
	"git-uap/policies"
)

// head names the main checkout's commit.
const head = "HEAD"

// committed is what the history says of the policy.
type committed struct {
	Head []byte
	// Newest is the file of HEAD, unless the base has replaced that version or HEAD has none.
	Newest File
}

// readCommitted also returns the refs on which its answer depends.
func readCommitted(repo *git.Repo) (known committed, refs []string, err error) {
	checkout := repo.MainCheckout()
	branch, err := checkout.CurrentBranch()
	if err != nil {
		return known, nil, err
	}
	commit, err := checkout.Lookup(head)
	if err != nil {
		return known, nil, err
	}
	base, err := FindBase(repo, commit)
	if err != nil {
		return known, nil, err
	}
	if known.Head, err = fileAt(repo, commit); err != nil {
		return known, nil, err
	}
	if known.Head != nil {
		known.Newest = File{known.Head, head}
	}
	for _, copied := range base.copies() {
		newer, err := replacement(repo, commit, known.Newest.Data, copied.tip)
		if err != nil {
			return known, nil, err
		}
		if newer != nil {
			known.Newest, commit = File{newer, copied.name}, copied.tip
		}
	}
	return known, append(base.refs(), git.Heads+branch), nil
}

// replacement returns the base's file if it replaces the one that a commit has, or else nil.
// It does so unless the commit's own history has changed the file.
func replacement(repo *git.Repo, commit git.Hash, file []byte, base git.Hash) ([]byte, error) {
	if base == "" || base == commit {
		return nil, nil
	}
	onBase, err := fileAt(repo, base)
	if err != nil || file == nil {
		return onBase, err
	}
	if bytes.Equal(onBase, file) {
		return nil, nil
	}
	forks, err := repo.MergeBases(commit, base)
	if len(forks) == 0 {
		return nil, err
	}
	atFork, err := fileAt(repo, forks[0])
	if err != nil || !bytes.Equal(atFork, file) {
		return nil, err
	}
	return onBase, nil
}

// fileAt returns nil for no commit, and for one that has no policy.
func fileAt(repo *git.Repo, commit git.Hash) ([]byte, error) {
	if commit == "" {
		return nil, nil
	}
	return repo.ReadFile(commit, policies.Path)
}
