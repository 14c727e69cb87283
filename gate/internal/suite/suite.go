// Package suite compares a change's tests before and after, and finds those
// that stopped running or stopped being able to fail.
//
// It outlines each test file into units, follows them through renames and
// moves, and compares each pair. What is gone may be excused by the rest of the
// change: its code went with it, or other tests took it in.
package suite

import (
	"fmt"
	"strings"
	"sync"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/text"
)

// A judge weighs each loss against the whole change, and collects the findings.
type judge struct {
	source.Submission
	files    []*changedFile
	code     func() lostCode
	gainers  func() map[string][]*changedFile // the test files that gained each word
	findings []source.Remark
	reported map[source.Remark]bool // by place alone
}

// Compare returns what the changes do to weaken the tests.
func Compare(work source.Submission) []source.Remark {
	files := readFiles(work.Deltas)
	pairs, gone, fresh := follow(files)

	// These flags come first, since they decide which added words can excuse a loss.
	for _, u := range fresh {
		u.fresh = true
	}
	diffs := make([]assertionDiff, len(pairs))
	for i, p := range pairs {
		diffs[i] = diffAssertions(p)
		p.new.hollowed = len(diffs[i].lost) > 0 && len(diffs[i].gained) == 0 && !p.isReworked(nil)
	}

	j := &judge{
		Submission: work,
		files:      files,
		code:       sync.OnceValue(func() lostCode { return weighCode(files) }),
		gainers:    sync.OnceValue(func() map[string][]*changedFile { return indexGainers(files) }),
		reported:   map[source.Remark]bool{},
	}
	for i, p := range pairs {
		j.comparePair(p, diffs[i])
	}
	for _, u := range fresh {
		j.inspectNew(u)
	}
	goneFrom := map[*changedFile][]*unit{}
	for _, u := range gone {
		goneFrom[u.file.change] = append(goneFrom[u.file.change], u)
	}
	for _, f := range files {
		j.reportGone(f, goneFrom[f])
		j.reportVanished(f)
	}
	for _, f := range files {
		j.reportMocks(f)
	}
	j.reportHollow(fresh, diffs)
	return source.DoubtWarnings(doubt.WeakenedTest, j.findings)
}

func readFiles(deltas []*source.Delta) []*changedFile {
	return source.Map(deltas, func(delta *source.Delta) *changedFile {
		f := newChangedFile(delta)
		f.matchInPlace()
		return f
	})
}

// follow matches the units that differ, across all files.
func follow(files []*changedFile) (pairs []pair, gone, fresh []*unit) {
	var olds, news []*unit
	for _, f := range files {
		olds, news = append(olds, f.olds...), append(news, f.news...)
	}
	return match(olds, news)
}

func indexGainers(files []*changedFile) map[string][]*changedFile {
	gainers := map[string][]*changedFile{}
	for i, words := range source.Map(files, func(f *changedFile) wordSet {
		return f.addedWords()
	}) {
		for word := range words {
			gainers[word] = append(gainers[word], files[i])
		}
	}
	return gainers
}

// report adds a finding about a unit, once for each place: a mark on a group is one finding, not
// one for each test.
func (j *judge) report(u *unit, f source.Remark) {
	f.Path, f.Content = u.path(), u.name+"\x00"+f.Message+"\x00"+f.Content
	place := source.Remark{Path: f.Path, Offset: f.Offset, Removed: f.Removed}
	if !j.reported[place] {
		j.reported[place] = true
		f.Message = u.title() + " " + f.Message
		j.findings = append(j.findings, f)
	}
}

func (u *unit) title() string {
	name := u.name
	if strings.IndexAny(name, "%$") == 0 { // a table fills it in, so only its group tells it apart
		name = u.scope + name
	}
	name = text.Clip(name, 60)
	if strings.ContainsAny(name, " -") || name == "" {
		return fmt.Sprintf("%q", name)
	}
	return name
}
