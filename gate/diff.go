package gate

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/git/store"
	"git-uap/internal/problem"
	"git-uap/policies"
)

// Diff is what the gate judges. Get one from [Between], [Staged] or [Pushed].
type Diff struct {
	repo *git.Repo
	base git.Hash // gives the policy and the attributes
	// The diff starts at the first; a file that another already holds is not the change's work.
	parents []git.Hash
	head    git.Hash   // empty for the index
	commits []git.Hash // newest first
	files   []file
	policy  policies.Policy
	reader  *store.Shared
	// These are read while the caller gathers its facts.
	awaitContent    func() ([]file, error)
	awaitAttributes func() (attributes, error)
}

// Policy returns the base's policy, which the change is judged by.
func (d Diff) Policy() policies.Policy { return d.policy }

// Base returns the commit that the change would land on, or "" if it starts the history.
func (d Diff) Base() git.Hash { return d.base }

// Head returns the commit that holds the change, or "" for the index.
func (d Diff) Head() git.Hash { return d.head }

// load finds the changed files and the policy, and starts to read the rest. One git process gives
// the policy, the content, the attributes and the rest of the project in turn, since a small
// change's time goes on starting processes.
func (d Diff) load(diff differ) (Diff, error) {
	d.reader = store.Share(d.repo)
	release := d.reader.Hold()
	var base treeReader
	awaitPolicy := background(func() ([]byte, error) {
		objects, err := d.reader.Objects()
		if err != nil {
			return nil, err
		}
		base = treeOf(objects, d.base)
		return base.readFile(policies.Path)
	})
	files, err := diff.fromAll(d.parents)
	go loadLanguages(files)
	policy, policyErr := awaitPolicy()
	if err := cmp.Or(err, policyErr); err != nil {
		release()
		return Diff{}, err
	}
	d.files = files
	awaitContent := background(d.withContent)
	d.awaitContent = awaitContent
	d.awaitAttributes = background(func() (attributes, error) {
		defer release()
		if _, err := awaitContent(); err != nil {
			return nil, err
		}
		return readAttributes(base, files)
	})
	d.policy, err = d.parsePolicy(policy)
	return d, err
}

// parsePolicy falls back to the defaults only for a change to a broken policy, which could not be
// mended otherwise.
func (d Diff) parsePolicy(data []byte) (policies.Policy, error) {
	policy, err := policies.Parse(data)
	switch {
	case err == nil:
		return policy, nil
	case slices.ContainsFunc(d.files, func(f file) bool { return f.path == policies.Path }):
		return policies.Default(), nil
	}
	return policy, problem.Newf("the base's policy does not load: %w", err).
		Hint("correct %s on the base branch first", policies.Path)
}

// Between is what head would bring to base: the commits that base lacks, and
// the diff from their merge base. An empty base stands for all of head's history.
func Between(repo *git.Repo, base, head git.Hash) (Diff, error) {
	Prepare()
	var known []string
	if base != "" {
		known = []string{string(base)}
	}
	commits, boundary, listErr := newCommits(repo, head, known)
	parents, err := mergeBases(repo, base, head, boundary)
	if err := cmp.Or(err, listErr); err != nil {
		return Diff{}, err
	}
	d := Diff{repo: repo, base: base, parents: parents, head: head, commits: commits}
	return d.load(d.diffHead)
}

// Staged is the commit that git would make now, from the index that GIT_INDEX_FILE
// names. With amend, that commit replaces HEAD, and so HEAD's own changes count too.
func Staged(repo *git.Repo, amend bool) (Diff, error) {
	if repo.Worktree == "" {
		return Diff{}, problem.Newf("there is no worktree here, so nothing is staged").
			Hint("compare two revisions with `git uap gate --base REV --head REV`")
	}
	Prepare()
	head, err := repo.Lookup("HEAD")
	if err != nil {
		return Diff{}, err
	}
	d := Diff{repo: repo, base: head}
	if d.parents, err = nextParents(repo, head, amend); err != nil {
		return Diff{}, err
	}
	return d.load(func(parent git.Hash) ([]file, error) {
		return diffIndex(repo, string(cmp.Or(parent, git.EmptyTree)))
	})
}

// Pushed is what a push sends when it moves a remote's ref from one object to another,
// as pre-push is told them: the commits that the remote is not known to have. The remote
// is a name or a URL. A deletion, or a tag of something that is no commit, is an empty change.
func Pushed(repo *git.Repo, remote string, from, to git.Hash) (Diff, error) {
	head, err := commitIfAny(repo, to)
	if err != nil || head == "" {
		return Diff{}, err
	}
	known := []string{"--remotes=" + remote}
	if strings.ContainsAny(remote, ":/") { // a URL has no tracking refs of its own
		known = []string{"--remotes"}
	}
	old, err := commitIfAny(repo, from)
	if err != nil {
		return Diff{}, err
	}
	if old != "" {
		known = append(known, string(old))
	}
	d := Diff{repo: repo, head: head}
	d.commits, d.parents, err = newCommits(repo, head, known)
	if err != nil || len(d.commits) == 0 {
		return Diff{}, err
	}
	if len(d.parents) > 0 {
		d.base = d.parents[0]
	}
	return d.load(d.diffHead)
}
