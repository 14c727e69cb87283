package github

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"git-uap/ledger"
)

// notebook is the ledger's notes, under the changes that a step has not saved yet. A hosted runner
// keeps nothing, so this is how a tick knows what an earlier one asked or told GitHub.
type notebook struct {
	saved, unsaved map[string]ledger.ForgeNote
}

func (n *notebook) load(state ledger.State) { n.saved = maps.Clone(state.Work.Forge.Notes) }

func (n *notebook) get(key string) ledger.ForgeNote {
	if note, changed := n.unsaved[key]; changed {
		return note
	}
	return n.saved[key]
}

func (n *notebook) set(key string, note ledger.ForgeNote) {
	if n.get(key) == note {
		return
	}
	if n.unsaved == nil {
		n.unsaved = map[string]ledger.ForgeNote{}
	}
	n.unsaved[key] = note
}

// numbers returns those that have a note of the topic, in order.
func (n *notebook) numbers(t topic) []int {
	var numbers []int
	for _, notes := range []map[string]ledger.ForgeNote{n.saved, n.unsaved} {
		for key := range notes {
			digits, ofTopic := strings.CutPrefix(key, string(t)+" ")
			number, err := strconv.Atoi(digits)
			if ofTopic && err == nil && n.get(key) != (ledger.ForgeNote{}) {
				numbers = append(numbers, number)
			}
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// keepOnly forgets a topic's notes, except those whose number is wanted.
func (n *notebook) keepOnly(t topic, wanted func(number int) bool) {
	for _, number := range n.numbers(t) {
		if !wanted(number) {
			n.set(t.of(number), ledger.ForgeNote{})
		}
	}
}

// saveNotes writes nothing if none changed.
func (f *Forge) saveNotes(ctx context.Context) error {
	if len(f.notes.unsaved) == 0 {
		return nil
	}
	state, err := f.append(ctx, ledger.KeepNotes{Notes: f.notes.unsaved})
	if err == nil {
		f.notes.unsaved = nil
		f.notes.load(state)
	}
	return err
}

// once tells GitHub something unless the slot has that mark. What it refuses is not tried again.
func (f *Forge) once(told slot[mark], now mark, tell func() error) error {
	if told.get() == now {
		return nil
	}
	if err := f.tolerate(tell()); err != nil {
		return err
	}
	told.set(now)
	return nil
}
