package github

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
	"strings"

	"git-uap/ledger"
)

// A hosted runner keeps nothing, so what a tick has asked or told GitHub is noted in the ledger.
// A note's Mark is a digest: while it stays the same, there is no need to ask or tell again.

type noteKey string

const (
	statusIssueNote noteKey = "board" // ID is the issue's number
	toldNeedsNote   noteKey = "told"  // Text lists the marks of the needs that people were mentioned for
	gateFactsNote   noteKey = "gate"  // what the ledger held when the gate's runs were last refreshed
)

// dispatchNote marks the last landing for which a workflow was started.
func dispatchNote(workflow string) noteKey { return noteKey("landing: " + workflow) }

// topic is a kind of note that there is one of for each thread, or for each comment.
type topic string

const (
	noticeTopic  topic = "comment" // ID is the comment that is kept up to date
	statusTopic  topic = "status"  // the queue's commit status
	closedTopic  topic = "closed"  // the thread was closed once
	flawTopic    topic = "flaw"    // why an issue makes no mission
	reviewsTopic topic = "reviews" // Text is what reviewers still have to do, and By has approved
	checksTopic  topic = "checks"  // that they passed, or else the Time since which a change waits for them
	answerTopic  topic = "answer"  // an [answer] that is due, by the comment that asked
)

func (t topic) of(number int) noteKey { return noteKey(string(t) + " " + strconv.Itoa(number)) }

// notebook is the ledger's notes, under the changes that a step has not saved yet.
type notebook struct {
	saved, unsaved map[string]ledger.Note
}

func (n *notebook) load(state ledger.State) { n.saved = maps.Clone(state.Work.Forge.Notes) }

func (n *notebook) get(key noteKey) ledger.Note {
	if note, changed := n.unsaved[string(key)]; changed {
		return note
	}
	return n.saved[string(key)]
}

func (n *notebook) set(key noteKey, note ledger.Note) {
	if n.get(key) == note {
		return
	}
	if n.unsaved == nil {
		n.unsaved = map[string]ledger.Note{}
	}
	n.unsaved[string(key)] = note
}

func (n *notebook) forget(key noteKey) { n.set(key, ledger.Note{}) }

// numbers returns those that have a note of the topic, in order.
func (n *notebook) numbers(t topic) []int {
	var numbers []int
	for _, notes := range []map[string]ledger.Note{n.saved, n.unsaved} {
		for key := range notes {
			digits, ofTopic := strings.CutPrefix(key, string(t)+" ")
			if number, err := strconv.Atoi(digits); ofTopic && err == nil && n.get(noteKey(key)) != (ledger.Note{}) {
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
			n.forget(t.of(number))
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

// once tells GitHub something unless the key has that mark already. What GitHub refuses is not tried again.
func (f *Forge) once(key noteKey, mark string, tell func() error) error {
	if f.notes.get(key).Mark == mark {
		return nil
	}
	if err := f.tolerate(tell()); err != nil {
		return err
	}
	f.notes.set(key, ledger.Note{Mark: mark})
	return nil
}

// digest is the start of the SHA-256 of its parts, with a zero byte between them.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}
