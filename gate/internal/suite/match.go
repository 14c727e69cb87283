package suite

import (
	"cmp"
	"slices"

	"git-uap/gate/internal/source"
)

// A pair is one unit before and after the change.
type pair struct{ old, new *unit }

// match follows units through renames and moves, surest signs first. It also returns those that are
// left on each side.
func match(olds, news []*unit) (pairs []pair, gone, fresh []*unit) {
	namesakes := map[string]int{}
	for _, u := range slices.Concat(olds, news) {
		namesakes[u.name]++
	}
	inPlace := func(u *unit) unitKey {
		key := unitKey{path: u.path(), name: u.scope + u.name}
		if namesakes[u.name] > 2 { // or else there is no choice to make, and nothing to read
			key.text = u.content()
		}
		return key
	}
	keys := []func(*unit) unitKey{
		inPlace,
		func(u *unit) unitKey { return unitKey{name: u.name, text: u.content()} },
		func(u *unit) unitKey { return unitKey{path: u.path(), name: u.scope + u.name} },
		func(u *unit) unitKey { return unitKey{text: u.content()} },
	}
	for _, key := range keys {
		var found []pair
		found, olds, news = matchBy(key, olds, news)
		pairs = append(pairs, found...)
	}
	similar, olds, news := matchSimilar(olds, news)
	return append(pairs, similar...), olds, news
}

// A unitKey is what two units must have in common to be matched.
type unitKey struct{ path, name, text string }

func matchBy(key func(*unit) unitKey, olds, news []*unit) (pairs []pair, gone, fresh []*unit) {
	type kindedKey struct {
		kind unitKind
		key  unitKey
	}
	if len(olds) == 0 || len(news) == 0 {
		return nil, olds, news
	}
	waiting := map[kindedKey][]*unit{}
	for _, u := range news {
		k := kindedKey{u.kind, key(u)}
		waiting[k] = append(waiting[k], u)
	}
	taken := map[*unit]bool{}
	for _, old := range olds {
		k := kindedKey{old.kind, key(old)}
		if list := waiting[k]; len(list) > 0 {
			pairs, taken[list[0]], waiting[k] = append(pairs, pair{old, list[0]}), true, list[1:]
		} else {
			gone = append(gone, old)
		}
	}
	return pairs, gone, slices.DeleteFunc(news, func(u *unit) bool { return taken[u] })
}

const (
	// alike is the share of a test's words that its successor keeps.
	alike = 0.6
	// mostCandidates keeps the search linear: a word that more new tests use points to none of
	// them.
	mostCandidates = 20
)

// matchSimilar pairs tests that were renamed or moved, and also edited.
func matchSimilar(olds, news []*unit) (pairs []pair, gone, fresh []*unit) {
	if !slices.ContainsFunc(olds, func(u *unit) bool { return u.kind == test }) {
		return nil, olds, news
	}
	source.Map(news, (*unit).words)
	users := map[string][]int{}
	for i, u := range news {
		if u.kind == test {
			users["\x00"+u.name] = append(users["\x00"+u.name], i)
			for word := range u.words() {
				users[word] = append(users[word], i)
			}
		}
	}
	type candidate struct {
		old, new int
		score    float64
	}
	var candidates []candidate
	for i, old := range olds {
		for _, j := range sharingWords(old, users) {
			if score := likeness(old, news[j]); score >= alike {
				candidates = append(candidates, candidate{i, j, score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Compare(b.score, a.score)
	})
	taken := map[*unit]bool{}
	for _, c := range candidates {
		if p := (pair{olds[c.old], news[c.new]}); !taken[p.old] && !taken[p.new] {
			pairs, taken[p.old], taken[p.new] = append(pairs, p), true, true
		}
	}
	isTaken := func(u *unit) bool { return taken[u] }
	return pairs, slices.DeleteFunc(olds, isTaken), slices.DeleteFunc(news, isTaken)
}

func sharingWords(old *unit, users map[string][]int) []int {
	if old.kind != test {
		return nil
	}
	var indexes []int
	add := func(word string) {
		if len(users[word]) <= mostCandidates {
			indexes = append(indexes, users[word]...)
		}
	}
	add("\x00" + old.name)
	for word := range old.words() {
		add(word)
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

// likeness leaves the names out of the words, and counts an equal name for much.
func likeness(old, now *unit) float64 {
	if old.name == now.name {
		return old.weighedBody().share(now.words()) + alike - 0.1
	}
	return old.weighedBody().tellingShare(now.words())
}
