package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"git-uap/internal/problem"
)

// Heads starts the ref of every branch.
const Heads = "refs/heads/"

// brokenRef is in the warning with which git passes over a damaged ref as if there were none.
const brokenRef = "broken ref"

// Lookup returns the object that rev names, or "" if there is none.
func (r *Repo) Lookup(rev string) (Hash, error) {
	if files, inUse := r.refFiles(); inUse {
		if tip, err := files.tip(rev); err == nil {
			return tip, nil
		}
	}
	out, err := r.Run("rev-parse", "--verify", "--quiet", "--end-of-options", rev)
	if ExitCode(err) == 1 && !strings.Contains(err.Error(), brokenRef) {
		return "", nil
	}
	return Hash(out), err
}

// Commit returns the commit that rev names; there must be one.
func (r *Repo) Commit(rev string) (Hash, error) {
	hash, err := r.Lookup(rev + "^{commit}")
	if err == nil && hash == "" {
		err = problem.Newf("%q names no commit here", rev).
			Hint("list branches with `git branch -a`, or `git fetch` first")
	}
	return hash, err
}

// HasCommit reports whether this repository has an object that is a commit, or a tag of one.
func (r *Repo) HasCommit(hash Hash) (bool, error) {
	found, err := r.Lookup(string(hash) + "^{commit}")
	return found != "", err
}

// Refs returns the refs at or under the given names.
func (r *Repo) Refs(prefixes ...string) (map[string]Hash, error) {
	if files, inUse := r.refFiles(); inUse {
		if refs, err := files.list(prefixes); err == nil {
			return refs, nil
		}
	}
	args := append([]string{"for-each-ref", "--format=%(objectname)%09%(refname)"}, prefixes...)
	out, err := r.askRefs("", args...)
	if err != nil {
		return nil, err
	}
	return parseRefs(out), nil
}

// NamedRefs is [Repo.Refs] for whole names. It reads no other ref, however many lie beside them.
func (r *Repo) NamedRefs(names ...string) (map[string]Hash, error) {
	if files, inUse := r.refFiles(); inUse {
		if refs, err := files.named(names); err == nil {
			return refs, nil
		}
	}
	out, err := r.askRefs(strings.Join(names, "\n")+"\n", "cat-file", "--batch-check=%(objectname)")
	if err != nil {
		return nil, err
	}
	refs := map[string]Hash{}
	for i, line := range strings.Split(out, "\n") {
		if tip := Hash(line); tip.Valid() { // or else it says that the name is missing
			refs[names[i]] = tip
		}
	}
	return refs, nil
}

// askRefs is [Repo.RunInput] for a command that only warns of a damaged ref.
func (r *Repo) askRefs(input string, args ...string) (string, error) {
	out, warnings, err := r.run(context.Background(), input, args)
	if err != nil || !strings.Contains(warnings, brokenRef) {
		return out, err
	}
	return "", problem.Newf("a ref is damaged: %s", strings.TrimSpace(warnings)).
		Hint("look for the damage with `git fsck`")
}

// PackCrowded packs the refs, as gc would, if those under a prefix lie in over a hundred files.
// Each listing, fetch and push reads them all. If that fails, they are only slower.
func (r *Repo) PackCrowded(prefix string) {
	const crowd = 100
	if files, _ := os.ReadDir(filepath.Join(r.CommonDir, prefix)); len(files) > crowd {
		_, _ = r.locking().Flushing().Run("pack-refs", "--all")
	}
}

// parseRefs reads lines of a hash, a tab and a ref.
func parseRefs(listing string) map[string]Hash {
	refs := map[string]Hash{}
	for line := range strings.Lines(listing) {
		hash, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		refs[name] = Hash(hash)
	}
	return refs
}

// IsAncestor reports whether ancestor is descendant or in its history.
func (r *Repo) IsAncestor(ancestor, descendant Hash) (bool, error) {
	_, err := r.Run("merge-base", "--is-ancestor", "--end-of-options", string(ancestor),
		string(descendant))
	if ExitCode(err) == 1 {
		return false, nil
	}
	return err == nil, err
}

// MergeBases returns the best common ancestors of a commit and of a merge of the others. There are
// none if they have no history in common, or a shallow clone lacks it.
func (r *Repo) MergeBases(commit Hash, others ...Hash) ([]Hash, error) {
	args := []string{"merge-base", "--all", "--end-of-options", string(commit)}
	for _, other := range others {
		args = append(args, string(other))
	}
	out, err := r.Run(args...)
	if ExitCode(err) == 1 {
		return nil, nil
	}
	return ParseHashes(out), err
}
