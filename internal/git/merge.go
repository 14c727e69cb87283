package git

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Merge is the result of merging two commits. A file that conflicts is in the tree as git leaves
// it: with markers, or as our side has it if it cannot be merged as text.
type Merge struct {
	Tree      Hash
	Conflicts []string
}

// Merge merges two commits the same way on every machine: it reads no checkout, and runs no merge
// driver or filter. A file that either commit marks as -merge or binary conflicts, as in git.
func (r *Repo) Merge(ours, theirs Hash) (Merge, error) {
	m, err := r.newMerger()
	if err != nil {
		return Merge{}, err
	}
	defer os.RemoveAll(m.scratch)
	asText, err := m.mergeTrees(ours, theirs, os.DevNull)
	if err != nil {
		return Merge{}, err
	}
	blended, err := m.changedFromBoth(asText.Tree, ours, theirs)
	if err != nil || len(blended) == 0 {
		return asText, err
	}
	var rules strings.Builder
	for _, side := range []Hash{ours, theirs} {
		paths, err := m.unmergeable(side, blended)
		if err != nil {
			return Merge{}, err
		}
		for _, path := range paths {
			fmt.Fprintf(&rules, "%s -merge\n", exactPattern(path))
		}
	}
	if rules.Len() == 0 {
		return asText, nil
	}
	attributes := filepath.Join(m.scratch, "attributes")
	if err := os.WriteFile(attributes, []byte(rules.String()), 0o600); err != nil {
		return Merge{}, err
	}
	return m.mergeTrees(ours, theirs, attributes)
}

// merger runs git with an empty folder for its checkout, and an index of its own.
type merger struct {
	*Repo
	scratch string
	options []string // undo what this machine's config says about merging files
}

func (r *Repo) newMerger() (merger, error) {
	configured, err := r.ConfigSection("merge")
	if err != nil {
		return merger{}, err
	}
	// info/attributes cannot be switched off, so each driver that it could name reports a conflict.
	options := []string{
		"-c", "merge.default=text", "-c", "merge.renormalize=false",
		"-c", "merge.union.driver=false", "-c", "core.sparseCheckout=false",
		"-c", "core.splitIndex=false", "-c", "core.fsmonitor=",
	}
	for key := range configured {
		if strings.HasSuffix(key, ".driver") {
			options = append(options, "-c", "merge."+key+"=false")
		}
	}
	scratch, err := os.MkdirTemp("", "git-uap-merge-")
	if err != nil {
		return merger{}, err
	}
	view := r.WithEnv("GIT_DIR="+r.GitDir, "GIT_WORK_TREE="+scratch, "GIT_ATTR_NOSYSTEM=1")
	view.Worktree = scratch
	return merger{view, scratch, options}, nil
}

func (m merger) git(index, attributes, input string, args ...string) ([]string, error) {
	args = slices.Concat(m.options, []string{"-c", "core.attributesFile=" + attributes}, args)
	withIndex := m.WithEnv("GIT_INDEX_FILE=" + filepath.Join(m.scratch, index))
	out, err := withIndex.RunInput(input, args...)
	return Fields(out), err
}

func (m merger) mergeTrees(ours, theirs Hash, attributes string) (Merge, error) {
	fields, err := m.git("none", attributes, "",
		"merge-tree", "--write-tree", "--name-only", "--no-messages", "-z",
		string(ours), string(theirs))
	// A bad revision also exits 1, but prints no tree.
	conflicted := ExitCode(err) == 1 && len(fields) > 0
	if err != nil && !conflicted {
		return Merge{}, err
	}
	merge := Merge{Tree: Hash(fields[0]), Conflicts: slices.Compact(fields[1:])}
	if conflicted && len(merge.Conflicts) == 0 {
		merge.Conflicts = []string{"a folder that both sides renamed"}
	}
	return merge, nil
}

// changedFromBoth returns the files of a merged tree that are neither side's.
func (m merger) changedFromBoth(tree, ours, theirs Hash) ([]string, error) {
	var blended []string
	sides := map[string]int{}
	for _, side := range []Hash{ours, theirs} {
		paths, err := m.git("none", os.DevNull, "",
			"diff-tree", "-r", "--name-only", "--no-renames", "-z", string(side), string(tree))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if sides[path]++; sides[path] == 2 {
				blended = append(blended, path)
			}
		}
	}
	return blended, nil
}

// unmergeable returns those of the paths that a commit's attributes forbid merging as text.
func (m merger) unmergeable(commit Hash, paths []string) ([]string, error) {
	index := string(commit)
	if _, err := m.git(index, os.DevNull, "", "read-tree", string(commit)); err != nil {
		return nil, err
	}
	answers, err := m.git(index, os.DevNull, strings.Join(paths, "\x00"),
		"check-attr", "--cached", "--stdin", "-z", "merge")
	var marked []string
	for answer := range slices.Chunk(answers, 3) { // the path, "merge", and its value
		if value := answer[len(answer)-1]; value == "unset" || value == "binary" {
			marked = append(marked, answer[0])
		}
	}
	return marked, err
}

// exactPattern returns the pattern of an attributes file that matches one path and no other.
func exactPattern(path string) string {
	literal := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`).Replace(path)
	return QuoteValue("/" + literal)
}
