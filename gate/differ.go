package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"git-uap/internal/git"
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
	files := make([]file, len(edits))
	for i, e := range edits {
		files[i] = file{path: e.path, old: e.parents[0], new: e.new}
	}
	return files, err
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

// parseRaw reads git's --raw -z output: commit names, and records of ":mode... hash... status" then
// a path.
func parseRaw(out string) ([]edit, error) {
	var edits []edit
	var commit git.Hash
	for out != "" {
		var record, path string
		record, out, _ = strings.Cut(out, "\x00")
		if !strings.HasPrefix(record, ":") {
			commit = git.Hash(record)
			continue
		}
		path, out, _ = strings.Cut(out, "\x00")
		fields := strings.Fields(strings.TrimLeft(record, ":"))
		sides := len(fields) / 2
		if sides < 2 {
			return nil, fmt.Errorf("git printed %q where a changed file should be", record)
		}
		if fields[len(fields)-1] == "U" {
			return nil, problem.Newf("%s has an unresolved conflict", path).
				Hint("resolve it, then `git add` the file")
		}
		versions := make([]version, sides)
		for i := range versions {
			mode, err := filemode.New(fields[i])
			if err != nil {
				return nil, err
			}
			versions[i] = version{hash: git.ParseHash(fields[sides+i]), mode: mode}
		}
		edits = append(edits, edit{
			commit: commit, path: path, new: versions[sides-1], parents: versions[:sides-1],
		})
	}
	return edits, nil
}
