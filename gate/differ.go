package gate

import (
	"cmp"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
)

// A differ lists the files that a change alters, as against one of its parents or against nothing.
type differ func(parent git.Hash) ([]file, error)

// fromAll lists the files that differ from every parent.
func (diff differ) fromAll(parents []git.Hash) ([]file, error) {
	if len(parents) == 0 {
		parents = []git.Hash{""}
	}
	var files []file
	for i, parent := range parents {
		changed, err := diff(parent)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			files = changed
			continue
		}
		differs := map[string]bool{}
		for _, f := range changed {
			differs[f.path] = true
		}
		files = slices.DeleteFunc(files, func(f file) bool { return !differs[f.path] })
	}
	return files, nil
}

// diffIndex asks git, since go-git ignores GIT_INDEX_FILE and cannot read split or sparse indexes.
func diffIndex(repo *git.Repo, rev string) ([]file, error) {
	out, err := repo.Run("diff-index", "--cached", "--raw", "-z", "--no-renames",
		"--ita-invisible-in-index",
		"--ignore-submodules=none", rev, "--")
	if err != nil {
		return nil, problem.Newf("cannot read the index: %w", err).
			Hint("see what `git status` says")
	}
	return parseFiles(out)
}

// diffHead is the [differ] of a change that has been committed.
func (d Diff) diffHead(parent git.Hash) ([]file, error) {
	out, err := d.repo.Run("diff-tree", "-r", "--raw", "-z", "--no-renames", "--no-abbrev",
		"--ignore-submodules=none", string(cmp.Or(parent, git.EmptyTree)), string(d.head), "--")
	if err != nil {
		return nil, missingObjects(err)
	}
	return parseFiles(out)
}

// parseFiles is [parseRaw] for a diff of two sides.
func parseFiles(out string) ([]file, error) {
	edits, err := parseRaw(out)
	return list.Map(edits, func(e edit) file { return file{e.path, e.parents[0], e.new} }), err
}

// listEdits returns what each commit wrote, newest first. For a merge, that is what none of its
// parents held.
func (d Diff) listEdits() ([]edit, error) {
	out, err := d.repo.RunInput(git.HashLines(d.commits...),
		"diff-tree", "--stdin", "-r", "-c", "--root", "--raw", "-z", "--no-renames", "--no-abbrev")
	if err != nil {
		return nil, missingObjects(err)
	}
	edits, err := parseRaw(out)
	return slices.DeleteFunc(edits, func(e edit) bool { return !e.new.hasBlob() }), err
}

// parseRaw is [git.ParseEdits] in the gate's terms. It refuses a conflict.
func parseRaw(out string) ([]edit, error) {
	listed, err := git.ParseEdits(out)
	edits := make([]edit, len(listed))
	for i, e := range listed {
		if e.Unmerged {
			return nil, problem.Newf("%s has an unresolved conflict", e.Path).
				Hint("resolve it, then `git add` the file")
		}
		edits[i] = edit{e.Commit, e.Path, versionOf(e.New), list.Map(e.Old, versionOf)}
	}
	return edits, err
}

func versionOf(entry git.Entry) version {
	mode, _ := filemode.New(entry.Mode) // git prints only octal
	return version{hash: entry.Hash, mode: mode}
}
