package approvals

import (
	"cmp"
	"errors"

	"git-uap/internal/git"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
)

// timeline gives the authority at a ledger tip, or [ledger.ErrUnknownTip].
type timeline func(tip git.Hash) (ledger.Authority, error)

// folded is a request, with what the rules remember of the way there.
type folded struct {
	Request
	// Round is the request entry's.
	Round string
	Line  chain.Line
	// Seen is the newest ledger position that an entry has named.
	Seen int
	// Lacks is a ledger tip that an entry names and this ledger does not have. That entry
	// might be a spend, so the request cannot go on as if it were void.
	Lacks git.Hash
	// Archived requests are closed, whatever their entries say.
	Archived bool
}

// fold judges a chain. It fails only if the ledger cannot be read.
func fold(
	id mission.RequestID, tip git.Hash, links []chain.Link, authorityAt timeline,
) (folded, error) {
	f := folded{Request: Request{ID: id, Tip: tip}, Line: *chain.LineOf(links)}
	for _, link := range links {
		void := link.Flaw
		if void == nil && !link.Ledger.Valid() {
			void = errors.New("it names no ledger entry")
		}
		if void == nil {
			authority, err := authorityAt(link.Ledger)
			if errors.Is(err, ledger.ErrUnknownTip) {
				f.Lacks = link.Ledger
				break
			}
			if err != nil {
				return f, err
			}
			void = f.judge(link.Envelope, link.Signer, authority)
		}
		if void != nil {
			f.Line.Void = append(f.Line.Void, chain.Void{Entry: link.Hash, Reason: void.Error()})
		}
		if !f.valid() {
			break
		}
		f.Root = links[0].Hash
	}
	return f, nil
}

// valid reports whether the chain starts with a request.
func (f folded) valid() bool { return len(f.Actions) > 0 }

// judge applies the entry that would come next, or says why it is void.
func (f *folded) judge(
	envelope chain.Envelope, signer sign.PublicKey, authority ledger.Authority,
) error {
	entry, err := decodeEntry(authority.Format, envelope)
	if err != nil {
		return err
	}
	first, starts := entry.(request)
	switch {
	case starts && f.valid():
		return errors.New("its chain holds a request already")
	case !starts && !f.valid():
		return errors.New("no request comes before it")
	case authority.Position < f.Seen:
		return errors.New("it names an older ledger than the entry before it")
	}
	at := stamp{signer, envelope.Attestation(), envelope.Time, authority}
	if err := entry.apply(&f.Request, at); err != nil {
		return err
	}
	f.Seen = authority.Position
	f.Round = cmp.Or(f.Round, first.Round)
	return nil
}
