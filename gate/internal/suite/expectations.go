package suite

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// An Expectation is one thing that a test expected, beside what it expects now.
type Expectation struct {
	Path, Test string
	Offset     int    // of New, or else of Old
	Old, New   string // on one line; New is empty if nothing took Old's place
	// Gone says that the whole test is, and GoesWith which of the names that it used the code loses.
	Gone     bool
	GoesWith []string
}

// Expectations returns what the changes do to the expectations that tests already had.
func Expectations(deltas []*source.Delta) []Expectation {
	files := readFiles(deltas)
	pairs, gone, _ := follow(files)
	var all []Expectation
	for _, p := range pairs {
		changed := p.changed((*unit).claims)
		if len(changed) == 0 { // then the answer may stand apart, as in want := 5
			changed = p.changed(func(u *unit) []source.Span { return u.body().work })
		}
		all = append(all, changed...)
	}
	for _, f := range files {
		all = append(all, f.changedConstants()...)
	}
	lost := weighCode(files)
	for _, u := range gone {
		if u.kind != test {
			continue
		}
		if claims := u.claims(); len(claims) > 0 {
			e := u.expectationAt(claims[len(claims)-1])
			e.Gone, e.GoesWith = true, u.lostSubjects(lost)
			all = append(all, e)
		}
	}
	return all
}

func (u *unit) expectationAt(claim source.Span) Expectation {
	return Expectation{Path: u.path(), Test: u.name, Offset: claim.Start, Old: u.shown(claim)}
}

// shown returns a claim as it was written, if that is on one line.
func (u *unit) shown(claim source.Span) string {
	if written := u.file.Raw(claim); !strings.Contains(written, "\n") {
		return strings.TrimSuffix(strings.TrimSpace(written), ";")
	}
	return u.file.Plain(claim)
}

// lostSubjects returns the names that a test and its helpers used, and that the code no longer has
// under any name.
func (u *unit) lostSubjects(lost lostCode) []string {
	return list.Filter(list.Keys(u.file.namesUsedBy(u)), func(word string) bool {
		_, renamed := lost.renamed[word]
		return !renamed && lost.lacks(word) && !u.othersStillUse(word)
	})
}

// claims are a unit's rows and assertions.
func (u *unit) claims() []source.Span {
	claims := slices.Clone(u.body().rows)
	for _, a := range u.body().assertions {
		claims = append(claims, a.Span)
	}
	return claims
}

// changed sets each piece that is lost beside the gained one that shares most words with it.
func (p pair) changed(pieces func(*unit) []source.Span) []Expectation {
	only := func(u, other *unit) []source.Span {
		shared := map[string]bool{}
		for _, s := range pieces(other) {
			shared[other.file.Plain(s)] = true
		}
		isShared := func(s source.Span) bool { return shared[u.file.Plain(s)] }
		return list.Without(pieces(u), isShared)
	}
	var changed []Expectation
	gained := only(p.new, p.old)
	for _, lost := range only(p.old, p.new) {
		e := p.old.expectationAt(lost)
		if len(gained) > 0 {
			i := p.closest(lost, list.First(gained, mostCompared))
			e.Path, e.Offset, e.New = p.new.path(), gained[i].Start, p.new.shown(gained[i])
			gained = slices.Delete(gained, i, i+1)
		}
		changed = append(changed, e)
	}
	return changed
}

func (p pair) closest(lost source.Span, gained []source.Span) int {
	words, best, most := p.old.file.weigh(p.old.file.wordsIn(lost)), 0, 0.0
	for i, s := range gained {
		if share := words.share(p.new.file.wordsIn(s)); share > most {
			best, most = i, share
		}
	}
	return best
}

// OnlyExtends reports whether the changes leave every old test to run as it did. It may gain rows
// and assertions, but no other step, and no setup that runs before it.
func OnlyExtends(deltas []*source.Delta) bool {
	pairs, gone, fresh := follow(readFiles(deltas))
	steps := func(u *unit) int { return len(u.body().work) - len(u.body().assertions) }
	isAltered := func(p pair) bool { return steps(p.new) != steps(p.old) }
	isSetup := func(u *unit) bool { return u.kind == setup }
	return len(gone) == 0 && !slices.ContainsFunc(pairs, isAltered) &&
		!slices.ContainsFunc(fresh, isSetup)
}

// Renames returns the new name of each function and type that the changes only rename.
func Renames(deltas []*source.Delta) map[string]string {
	return weighCode(readFiles(deltas)).renamed
}
