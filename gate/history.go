package gate

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"git-uap/internal/git"
	"git-uap/internal/git/store"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/policies"
)

// history is what a change's commits hold besides its net diff. It lands too, and stays.
type history struct {
	commits []commit
	// edits are the versions that did not last to the head, and that may hold a credential or are
	// oversized.
	edits []edit
}

type commit struct {
	hash    git.Hash
	message string
	merge   bool
}

func (d Diff) readHistory() (history, error) {
	awaitCommits := background(d.readCommits)
	edits, editsErr := d.suspectEdits()
	commits, err := awaitCommits()
	return history{commits, edits}, cmp.Or(err, editsErr)
}

func (d Diff) readCommits() ([]commit, error) {
	var commits []commit
	objects := store.Skim(d.repo, d.commits, readLimit)
	err := eachObject(objects, func(i int, obj *store.Object) error {
		if obj.Size() > readLimit {
			return problem.Newf("the message of commit %s is too large to search for credentials",
				d.commits[i].Short()).Hint("reword the commit, to under %s", policies.Size(readLimit))
		}
		headers, message, _ := bytes.Cut(obj.Body, []byte("\n\n"))
		parents := bytes.Count(headers, []byte("\nparent "))
		commits = append(commits, commit{d.commits[i], string(message), parents > 1})
		return nil
	})
	return commits, err
}

// suspectEdits returns the passing edits that the checks must see, file by file and oldest first,
// with their content and their parents'.
func (d Diff) suspectEdits() ([]edit, error) {
	edits, err := d.passingEdits()
	if len(edits) == 0 || err != nil {
		return nil, err
	}
	if err := d.repo.Prefetch(list.Map(edits, edit.written)); err != nil {
		return nil, missingObjects(err)
	}
	files, err := d.awaitContent()
	if err != nil {
		return nil, err
	}
	original := map[string]string{}
	for _, f := range files {
		original[f.path] = f.old.text
	}
	shares := shareOut(edits, original)
	var readers errgroup.Group
	for i := range shares {
		readers.Go(func() (err error) {
			shares[i], err = d.suspectsAmong(shares[i], original)
			return err
		})
	}
	if err := readers.Wait(); err != nil {
		return nil, err
	}
	suspects := slices.Concat(shares...)
	slices.Reverse(suspects)
	slices.SortStableFunc(suspects, byPath)
	var versions []*version
	for i, e := range suspects {
		versions = append(versions, &suspects[i].new)
		for j := range e.parents {
			versions = append(versions, &e.parents[j])
		}
	}
	return suspects, d.readBlobs(versions)
}

// shareOut divides edits among readers, so that they finish together. All those of a file go to
// one, which compares them.
func shareOut(edits []edit, original map[string]string) [][]edit {
	const overhead = 64 << 10 // what finding a version costs, in bytes that could be read instead
	shares := make([][]edit, readersFor(len(edits)))
	loads, reader := make([]int, len(shares)), 0
	for i, e := range edits {
		if i > 0 && e.path != edits[i-1].path {
			reader = slices.Index(loads, slices.Min(loads))
		}
		shares[reader] = append(shares[reader], e)
		loads[reader] += overhead + len(original[e.path])
	}
	return shares
}

// suspectsAmong returns the edits that are oversized or may bring a credential. It searches each
// only where it differs from the file's version before it, or else from the original. No content
// is kept, so that memory does not grow with the history.
func (d Diff) suspectsAmong(edits []edit, original map[string]string) ([]edit, error) {
	var suspects []edit
	largest := min(readLimit, int64(d.policy.Gate.MaxFileSize))
	weigh := func(e edit, before string, after *blob) {
		if after.size > largest || mayBringCredential(e.path, before, after.text) {
			suspects = append(suspects, e)
		}
	}
	var later *blob // the version read just before this one, if it is of the same file
	objects := store.Skim(d.repo, list.Map(edits, edit.written), readLimit)
	err := eachObject(objects, func(i int, obj *store.Object) error {
		content, err := decode(obj.Body)
		this, e := &blob{size: obj.Size(), text: content}, edits[i]
		if later != nil {
			weigh(edits[i-1], this.text, later)
		}
		later = this
		if isOldest := i+1 == len(edits) || edits[i+1].path != e.path; isOldest {
			weigh(e, original[e.path], this)
			later = nil
		}
		return err
	})
	return suspects, err
}

// passingEdits returns the versions that the head does not keep: file by file, and newest first.
// Packs keep older versions as deltas of newer ones, so git unpacks them soonest in that order.
func (d Diff) passingEdits() ([]edit, error) {
	if len(d.commits) <= 1 { // a lone commit holds nothing but the net diff
		return nil, nil
	}
	final := map[string]git.Hash{}
	for _, f := range d.files {
		final[f.path] = f.new.hash
	}
	edits, err := d.listEdits()
	edits = slices.DeleteFunc(edits, func(e edit) bool { return final[e.path] == e.new.hash })
	slices.SortStableFunc(edits, byPath)
	return edits, err
}

func byPath(a, b edit) int { return strings.Compare(a.path, b.path) }
