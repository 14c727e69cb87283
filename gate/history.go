package gate

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"git-uap/internal/git"
	"git-uap/internal/git/store"
	"git-uap/internal/secret"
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
	err := eachObject(objects, func(hash git.Hash, obj *store.Object) error {
		headers, message, _ := bytes.Cut(obj.Body, []byte("\n\n"))
		parents := bytes.Count(headers, []byte("\nparent "))
		commits = append(commits, commit{hash, string(message), parents > 1})
		return nil
	})
	return commits, err
}

// suspectEdits returns the passing edits that the checks must see, with their content and their
// parents'.
func (d Diff) suspectEdits() ([]edit, error) {
	edits, err := d.passingEdits()
	if err != nil {
		return nil, err
	}
	shares, first := shareOut(edits)
	if err := d.repo.Prefetch(slices.Concat(shares...)); err != nil {
		return nil, missingObjects(err)
	}
	var readers errgroup.Group
	for _, share := range shares {
		readers.Go(func() error { return d.keepSuspects(share, first) })
	}
	if err := readers.Wait(); err != nil {
		return nil, err
	}
	var suspects []edit
	var parents []*version
	for _, e := range edits {
		e.new.blob = first[e.new.hash].new.blob
		if e.new.blob != nil {
			suspects = append(suspects, e)
			for i := range e.parents {
				parents = append(parents, &e.parents[i])
			}
		}
	}
	return suspects, readBlobs(d.repo, parents)
}

// shareOut divides the versions among readers, and returns the first edit that wrote each.
// All versions of a file go to one reader, so that each is compared with the one before it.
func shareOut(edits []edit) (shares [][]git.Hash, first map[git.Hash]*edit) {
	shares, first = make([][]git.Hash, readersFor(len(edits))), map[git.Hash]*edit{}
	reader := 0
	for i, e := range edits {
		if i > 0 && e.path != edits[i-1].path {
			reader = (reader + 1) % len(shares)
		}
		if first[e.new.hash] == nil {
			first[e.new.hash] = &edits[i]
			shares[reader] = append(shares[reader], e.new.hash)
		}
	}
	return shares, first
}

// keepSuspects gives content to the edits that are oversized or may hold a credential.
// The rest is dropped as soon as it is read, so that memory does not grow with the history.
func (d Diff) keepSuspects(versions []git.Hash, edits map[git.Hash]*edit) error {
	var previous, previousPath string
	largest := min(readLimit, int64(d.policy.Gate.MaxFileSize))
	objects := store.Skim(d.repo, versions, readLimit)
	return eachObject(objects, func(hash git.Hash, obj *store.Object) error {
		e := edits[hash]
		if e.path != previousPath {
			previous = ""
		}
		text, err := decode(obj.Body)
		isSuspect := obj.Size() > largest || secret.IsEnvFile(e.path) ||
			gainsCredential(previous, text)
		previous, previousPath = text, e.path
		if isSuspect {
			e.new.blob = &blob{size: obj.Size(), text: strings.Clone(text)}
			if !d.blocksSecretsIn(e.path) { // it is not dealt with, and a copy elsewhere must be
				previous = ""
			}
		}
		return err
	})
}

func (d Diff) blocksSecretsIn(path string) bool {
	return !excludedFromSecrets(d.policy.Gate).Match(path) && scrutinyOf(path) == blocks
}

// passingEdits returns the versions that the head does not keep: file by file, and oldest first.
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
	slices.SortStableFunc(edits, func(a, b edit) int { return strings.Compare(a.path, b.path) })
	return edits, err
}
