package harvest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/orchestrator/runner/conceal"
)

// rewrite remakes the commits that hold something unfit, and those after them. Others keep
// their names.
type rewrite struct {
	Sieve
	commits []*commit
	folders folders
	secrets conceal.Values

	work map[string]git.Entry // the files of the head

	// substitutes holds what takes the place of each unfit version. With no hash, the path goes
	// back to what it was before.
	substitutes map[version]git.Entry
	successors  map[git.Hash]git.Hash

	generated map[string]bool // the folders that were taken out
	unlinked  map[string]bool // the paths of the head's links that were taken out
	leaks     []Leak
	withheld  bool // a file of the head was taken out for its secret
}

func (s Sieve) newRewrite(ctx context.Context, finds []find) (r *rewrite, err error) {
	r = &rewrite{
		Sieve: s, substitutes: map[version]git.Entry{}, successors: map[git.Hash]git.Hash{},
		generated: map[string]bool{}, unlinked: map[string]bool{},
	}
	if r.commits, err = s.newCommits(ctx, finds); err != nil {
		return nil, err
	}
	if err := r.regraft(ctx, finds[0].commit); err != nil {
		return nil, err
	}
	trees := map[git.Hash]map[string]git.Entry{s.Start: nil, s.Base: nil, finds[0].commit: nil}
	for commit := range trees { // the start is usually the base
		if trees[commit], err = s.Repo.Files(ctx, commit); err != nil {
			return nil, err
		}
	}
	start, base := trees[s.Start], trees[s.Base]
	r.work = trees[finds[0].commit]
	var versions []version
	for _, c := range r.commits {
		for _, v := range c.brings {
			if v.Entry != start[v.path] && v.Entry != base[v.path] {
				versions = append(versions, v)
			}
		}
	}
	r.folders = newFolders(s.Files, versions, start, base)
	for _, v := range versions {
		fetchable := find{kind: published, name: string(v.Hash)}
		if folder := r.folders.holding(v.path); folder != "" {
			r.substitutes[v], r.generated[folder] = git.Entry{}, true
		} else if v.IsSubmodule() && !slices.Contains(finds, fetchable) {
			r.substitutes[v] = git.Entry{}
			if r.work[v.path] == v.Entry {
				r.unlinked[v.path] = true
			}
		}
	}
	return r, r.findLeaks(ctx, versions)
}

func (r *rewrite) isUnfit(v version) bool {
	_, unfit := r.substitutes[v]
	return unfit
}

func (r *rewrite) successor(commit git.Hash) git.Hash {
	return cmp.Or(r.successors[commit], commit)
}

func (r *rewrite) run(ctx context.Context) error {
	for _, c := range r.commits {
		object, err := r.pipe(ctx, "", "cat-file", "commit", string(c.hash))
		if err != nil {
			return err
		}
		if r.successors[c.hash], err = r.remake(ctx, c, object); err != nil {
			return err
		}
	}
	return nil
}

// remake returns c if it is fit, its parent if nothing is left of it, and else a new commit.
func (r *rewrite) remake(ctx context.Context, c *commit, object string) (git.Hash, error) {
	var parents []git.Hash
	lineage := ""
	for _, parent := range c.parents {
		if parent = r.successor(parent); !slices.Contains(parents, parent) {
			parents, lineage = append(parents, parent), lineage+"parent "+string(parent)+"\n"
		}
	}
	headers, message, _ := strings.Cut(object, "\n\n")
	var oldLineage, people string
	for line := range strings.Lines(headers + "\n") {
		switch key, _, _ := strings.Cut(line, " "); key {
		case "parent":
			oldLineage += line
		case "author", "committer", "encoding": // a signature would no longer fit
			people += line
		}
	}
	words := r.secrets.Redact(people + "\n" + message)
	bringsUnfit := slices.ContainsFunc(c.brings, r.isUnfit)
	if !bringsUnfit && lineage == oldLineage && r.secrets.Find([]byte(object)) == "" {
		return c.hash, nil
	}
	before := git.EmptyTree
	if len(parents) > 0 {
		before = parents[0]
	}
	tree, err := r.fitTree(ctx, c.hash, before)
	if err != nil {
		return "", err
	}
	if len(parents) == 1 {
		if same, err := r.Repo.Lookup(string(before) + "^{tree}"); err != nil || same == tree {
			return before, err
		}
	}
	remade := fmt.Sprintf("tree %s\n%s%s", tree, lineage, words)
	name, err := r.pipe(ctx, remade, "hash-object", "-t", "commit", "-w", "--stdin")
	return git.Hash(strings.TrimSpace(name)), err
}

// fitTree returns a commit's tree with a substitute for each unfit version.
func (r *rewrite) fitTree(ctx context.Context, commit, before git.Hash) (git.Hash, error) {
	files, err := r.Repo.Files(ctx, commit)
	if err != nil {
		return "", err
	}
	earlier, err := r.Repo.Files(ctx, before)
	if err != nil {
		return "", err
	}
	var index strings.Builder
	for path, e := range files {
		if substitute, unfit := r.substitutes[version{path, e}]; substitute.Hash != "" {
			e = substitute
		} else if unfit {
			e = earlier[path]
		}
		if e.Hash != "" {
			index.WriteString(e.IndexInfo(path))
		}
	}
	if _, err := r.pipe(ctx, "", "read-tree", "--empty"); err != nil {
		return "", err
	}
	if _, err := r.pipe(ctx, index.String(), "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	tree, err := r.Repo.RunContext(ctx, "write-tree", "--missing-ok") // as in a partial clone
	return git.Hash(tree), err
}
