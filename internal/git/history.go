package git

import (
	"slices"
	"strings"

	"git-uap/internal/list"
)

// History is the commit graph between the base and the heads of interest.
type History struct {
	// Parents has a key for each commit that the base lacks.
	Parents map[Hash][]Hash
	// Present holds the heads that this clone has.
	Present map[Hash]bool
}

// History takes at most one process, however many heads there are.
func (r *Repo) History(base Hash, present map[Hash]bool) (History, error) {
	h := History{Parents: map[Hash][]Hash{}, Present: present}
	if len(present) == 1 && present[base] {
		return h, nil
	}
	revisions := HashLines(list.Keys(present)...) + "^" + string(base) + "\n"
	out, err := r.RunInput(revisions, "rev-list", "--parents", "--stdin")
	for line := range strings.Lines(out) {
		commits := ParseHashes(line)
		h.Parents[commits[0]] = commits[1:]
	}
	return h, err
}

// PresentCommits returns those of the commits that the repository has.
func (r *Repo) PresentCommits(commits []Hash) (map[Hash]bool, error) {
	out, err := r.RunInput(HashLines(commits...),
		"cat-file", "--buffer", "--batch-check=%(objectname) %(objecttype)")
	present := make(map[Hash]bool, len(commits))
	for line := range strings.Lines(out) {
		if hash, ok := strings.CutSuffix(strings.TrimSpace(line), " commit"); ok {
			present[Hash(hash)] = true
		}
	}
	return present, err
}

// InBase reports whether the base holds one of the heads.
func (h History) InBase(head Hash) bool {
	_, ahead := h.Parents[head]
	return h.Present[head] && !ahead
}

// NearestBelow returns a function that finds the marked commits which a commit reaches without
// passing another. Over all its calls it visits each commit once.
func (h History) NearestBelow(marked func(Hash) bool) func(Hash) []Hash {
	known := map[Hash][]Hash{}
	var below func(Hash) []Hash
	below = func(commit Hash) []Hash {
		found, ok := known[commit]
		if ok {
			return found
		}
		for _, parent := range h.Parents[commit] {
			if _, ahead := h.Parents[parent]; ahead && marked(parent) {
				found = list.AppendNew(found, parent)
			} else {
				found = list.AppendNew(found, below(parent)...)
			}
		}
		known[commit] = found
		return found
	}
	return below
}

// BuiltOn reports whether the base's tip is among the ancestors of a head that the base lacks.
func (h History) BuiltOn(head, tip Hash) bool {
	seen := map[Hash]bool{}
	var reaches func(Hash) bool
	reaches = func(commit Hash) bool {
		if seen[commit] {
			return false
		}
		seen[commit] = true
		return commit == tip || slices.ContainsFunc(h.Parents[commit], reaches)
	}
	return reaches(head)
}
