package ledger

import (
	"cmp"
	"errors"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger/chain"
	"git-uap/ledger/internal/entries"
)

// fold is the state, with what the rules and [Timeline] need to remember of the way there.
type fold struct {
	State State
	chain.Line
	Nonces map[string]bool
	// Former holds principals as they were before a removal or a new login, and Leads every change
	// of the post.
	Former []tenure
	Leads  []term
	// ForkEnds holds the key that abandoned each side of a fork, by the side's first entry.
	ForkEnds map[git.Hash]sign.PublicKey
	// Raised holds the position of the entry that brought each format after the oldest.
	Raised map[chain.Format]int

	unsaved bool // it has entries that [Ledger.keep] has not seen
	onDisk  int  // its length when it was last loaded or saved
}

func newFold() *fold {
	return &fold{
		State:  State{Authority: Authority{Format: chain.Oldest}},
		Nonces: map[string]bool{}, ForkEnds: map[git.Hash]sign.PublicKey{},
	}
}

// add folds in the next link of the chain.
func (f *fold) add(link chain.Link) {
	err := link.Flaw
	if err == nil {
		_, err = f.judge(link.Envelope, link.Signer)
	}
	f.advance(link.Hash, err)
}

// judge is the ledger's [chain.Judge].
func (f *fold) judge(envelope chain.Envelope, signer sign.PublicKey) (subject string, err error) {
	if f.Nonces[envelope.Nonce] {
		return "", errors.New("it repeats an earlier entry")
	}
	entry, err := decodeEntry(f.State.Format, envelope)
	if err != nil {
		return "", err
	}
	at, err := f.stamp(entry, envelope, signer)
	if err != nil {
		return "", err
	}
	before := f.State.Authority
	if err := f.State.apply(entry, at); err != nil {
		return "", err
	}
	f.Nonces[envelope.Nonce] = true
	f.remember(entry, at, before)
	return entry.Subject(), nil
}

func (f *fold) stamp(entry Entry, envelope chain.Envelope, signer sign.PublicKey) (stamp, error) {
	position := f.Len() + 1
	if _, starts := entry.(start); starts && position == 1 {
		return newStamp(Principal{Key: signer}, envelope.Time, position), nil
	}
	word := envelope.Attestation()
	actor, err := f.State.ActorFor(signer, word)
	if err != nil {
		return stamp{}, err
	}
	if word.Given() && !mayAttest(word, entry) {
		return stamp{}, problem.Refusef("a %s entry needs a person's own key", envelope.Kind).
			Hint("run the command in a clone")
	}
	return newStamp(actor, envelope.Time, position), nil
}

func (f *fold) remember(entry Entry, at stamp, before Authority) {
	switch entry := entry.(type) {
	case RemovePrincipal:
		removed, _ := before.ByName(entry.Name)
		f.Former = append(f.Former, tenure{removed, at.Position})
	case AddPrincipal:
		if relinked, ok := before.ByKey(entry.Key); ok {
			f.Former = append(f.Former, tenure{relinked, at.Position})
		}
	case endFork:
		f.ForkEnds[entry.Abandoned] = at.Actor.Key
	case raiseFormat:
		entries.Put(&f.Raised, entry.Format, at.Position)
	}
	if f.State.Lead != before.Lead {
		f.Leads = append(f.Leads, term{f.State.Lead, at.Position})
	}
}

// advance puts the entry that was just judged on the line.
func (f *fold) advance(entry git.Hash, void error) {
	f.Add(entry, void)
	f.unsaved = true
	if void != nil {
		return
	}
	f.State.ID = cmp.Or(f.State.ID, entry)
	f.State.Tip = entry
	f.State.Position = f.Len()
}

// recentEntries is how far back a brief fold can answer for authority.
const recentEntries = 256

// brief returns the part of f that does not grow with the ledger. It cannot be folded further.
func (f *fold) brief() *fold {
	recent := f.Last(recentEntries)
	skipped := recent.Skipped
	longOver := func(t tenure) bool { return t.Ended <= skipped }
	return &fold{
		State: State{Authority: f.State.Authority, Work: f.State.Work.unfinished()},
		Line:  recent, Raised: f.Raised,
		Former: list.Without(f.Former, longOver),
		Leads:  f.Leads[max(0, f.termsUpTo(skipped)-1):],
	}
}
