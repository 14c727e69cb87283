package git

import (
	"context"
	"fmt"
	"strings"
)

// Entry is what a tree has at a path. Without a hash, it is nothing.
type Entry struct {
	Mode string // in octal, as git prints it
	Hash Hash
}

// IsSubmodule reports whether the entry names another repository's commit.
func (e Entry) IsSubmodule() bool { return e.Mode == "160000" }

// IndexInfo returns what has `git update-index -z --index-info` put the entry at a path.
func (e Entry) IndexInfo(path string) string {
	return e.Mode + " " + e.Hash.orZero() + "\t" + path + "\x00"
}

// Files returns all that a commit or a tree has, by path.
func (r *Repo) Files(ctx context.Context, tree Hash) (map[string]Entry, error) {
	listing, err := r.RunContext(ctx, "ls-tree", "-r", "-z", "--full-tree", string(tree))
	files := map[string]Entry{}
	for _, record := range Fields(listing) {
		about, path, _ := strings.Cut(record, "\t")
		if words := strings.Fields(about); len(words) == 3 { // the mode, the type and the hash
			files[path] = Entry{words[0], Hash(words[2])}
		}
	}
	return files, err
}

// Edit is one file of a diff.
type Edit struct {
	Commit   Hash // if the diff is of commits that git read from its input
	Path     string
	Old      []Entry // one for each parent
	New      Entry
	Unmerged bool
}

// ParseEdits reads a diff in the form of --raw -z --no-renames: names of commits, and records of
// ":MODE... HASH... STATUS" that are each followed by a path.
func ParseEdits(diff string) ([]Edit, error) {
	var edits []Edit
	var commit Hash
	for diff != "" {
		var record, path string
		record, diff, _ = strings.Cut(diff, "\x00")
		if !strings.HasPrefix(record, ":") {
			commit = Hash(record)
			continue
		}
		path, diff, _ = strings.Cut(diff, "\x00")
		words := strings.Fields(strings.TrimLeft(record, ":"))
		sides := make([]Entry, len(words)/2)
		if len(sides) < 2 {
			return nil, fmt.Errorf("git printed %q where a changed file should be", record)
		}
		for i := range sides {
			sides[i] = Entry{words[i], ParseHash(words[len(sides)+i])}
		}
		last, status := len(sides)-1, words[len(words)-1]
		edits = append(edits, Edit{commit, path, sides[:last], sides[last], status == "U"})
	}
	return edits, nil
}

// ScratchCommit writes a commit for git's own use, which no branch is to hold. It is unsigned and
// has a fixed author and date, so the same arguments always give the same commit.
func (r *Repo) ScratchCommit(tree Hash, message string, parents ...Hash) (Hash, error) {
	const who = "git uap <proof@git-uap.invalid> 1000000000 +0000"
	lines := []string{"tree " + string(tree)}
	for _, parent := range parents {
		lines = append(lines, "parent "+string(parent))
	}
	object := strings.Join(append(lines, "author "+who, "committer "+who, "", message, ""), "\n")
	commit, err := r.RunInput(object, "hash-object", "-w", "-t", "commit", "--stdin")
	return Hash(commit), err
}
