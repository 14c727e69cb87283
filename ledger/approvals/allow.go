package approvals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/approvals/allowed"
	"git-uap/ledger/chain"
	"git-uap/policies/guard/rule"
)

// Coverage says what an allowance lets pass.
type Coverage struct {
	Rule rule.Name `json:"rule"`
	// Tool, Command and Digest narrow it to one action, as in [Action], while that rule stops it.
	Tool    string `json:"tool,omitempty"`
	Command string `json:"command,omitempty"`
	Digest  string `json:"digest,omitempty"`
	// Only narrows an allowance of the machine's to one [Origin.Repository].
	Only string `json:"only,omitempty"`
}

// Whole returns the coverage of all of the rule, in the same place.
func (t Coverage) Whole() Coverage { return Coverage{Rule: t.Rule, Only: t.Only} }

// Key identifies the action among allowances. It has the rule, so that an allowance ends when the
// same words come to do something else.
func (a Action) Key() string { return digest(string(a.Rule) + "\x00" + a.Tool + "\x00" + a.Digest) }

// Forever is the end of an allowance that holds until it is revoked.
var Forever = time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)

// Allowance lets something pass without asking: in one clone, or for the machine's book anywhere.
type Allowance struct {
	ID    string   `json:"id"`
	Entry git.Hash `json:"entry"`
	Coverage
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
	By    string    `json:"by"`

	lapsed bool // its signer has been removed, or never could allow
}

// allow replaces any earlier allowance of the same terms.
type allow struct {
	Rule    rule.Name `json:"rule"`
	Until   time.Time `json:"until"`
	Tool    string    `json:"tool,omitempty" format:"2"`
	Command string    `json:"command,omitempty" format:"2"`
	Digest  string    `json:"digest,omitempty" format:"2"`
	Only    string    `json:"only,omitempty" format:"2"`
}

func (allow) kind() string { return "allow" }

// Allow lets something pass for a time, or ends that if the time is zero.
func (b *Book) Allow(
	ctx context.Context, person sign.Signer, t Coverage, span time.Duration,
) error {
	subject, until := fmt.Sprintf("Allow %s for %s", t.subject(), span), b.deadline(span)
	if span == 0 {
		subject, until = "Stop allowing "+t.subject(), b.now().UTC().Truncate(time.Second)
	}
	_, err := b.allowUntil(ctx, person, subject, t, until)
	return err
}

// AllowAlways lets something pass until that is revoked.
func (b *Book) AllowAlways(ctx context.Context, person sign.Signer, t Coverage) (Allowance, error) {
	current, err := b.allowUntil(ctx, person, "Always allow "+t.subject(), t, Forever)
	if made, ok := list.Find(current, func(a Allowance) bool { return a.Coverage == t }); ok {
		return made, err
	}
	return Allowance{}, cmp.Or(err, errors.New("the allowance was ended as soon as it was signed"))
}

func (t Coverage) subject() string {
	if t.Digest != "" {
		return "one command under " + string(t.Rule)
	}
	return string(t.Rule)
}

func (b *Book) allowUntil(
	ctx context.Context, person sign.Signer, subject string, t Coverage, until time.Time,
) ([]Allowance, error) {
	e := allow{t.Rule, until, t.Tool, t.Command, t.Digest, t.Only}
	b.keepUp(ctx, person)
	return chain.Retry(ctx, b.repo, func() ([]Allowance, error) {
		if err := b.appendAllow(ctx, person, subject, e); err != nil {
			return nil, err
		}
		return b.Allowances()
	})
}

func (b *Book) appendAllow(ctx context.Context, person sign.Signer, subject string, e allow) error {
	v, err := b.begin()
	if err != nil {
		return err
	}
	move := git.Move{Ref: allowancesRef}
	if move.Old, err = b.repo.Lookup(allowancesRef); err != nil {
		return err
	}
	envelope, err := v.wrap(e)
	if err != nil {
		return err
	}
	if e.Digest != "" || e.Only != "" {
		if err := envelope.Format.Need(2, "an allowance for one command"); err != nil {
			return err
		}
	}
	draft := chain.NewDraft(b.repo, person)
	judge := func(_ chain.Envelope, key sign.PublicKey) (string, error) {
		_, err := v.allower(key, v.timeline.Now)
		return subject, err
	}
	if move.New, err = draft.Append(move.Old, envelope, judge); err != nil {
		return err
	}
	return v.commit(ctx, draft, false, move)
}

// Allowances returns what is allowed now, from the signed entries, and makes hooks go by that.
func (b *Book) Allowances() ([]Allowance, error) {
	for {
		tip, err := b.repo.Lookup(allowancesRef)
		if err != nil {
			return nil, err
		}
		history, err := b.allowancesUpTo(tip)
		if err != nil {
			return nil, err
		}
		var current []Allowance
		for _, next := range history {
			current = slices.DeleteFunc(current, func(a Allowance) bool {
				return a.Coverage == next.Coverage
			})
			if !next.lapsed && b.now().Before(next.Until) {
				current = append(current, next)
			}
		}
		if err := b.listForHooks(current); err != nil {
			return nil, err
		}
		// If an entry came meanwhile, that list may have replaced a newer one.
		if now, err := b.repo.Lookup(allowancesRef); err != nil || now == tip {
			return current, err
		}
	}
}

func (b *Book) listForHooks(current []Allowance) error {
	var entries allowed.List
	for _, a := range current {
		entry := allowed.Permit{Rule: a.Rule, Only: a.Only, Until: a.Until}
		if a.Digest != "" {
			entry.Rule, entry.ID = "", a.ID
			entry.Action = Action{Rule: a.Rule, Tool: a.Tool, Digest: a.Digest}.Key()
		}
		entries = append(entries, entry)
	}
	return allowed.Write(b.repo, entries)
}

// AllowanceHistory returns every allowance signed in this clone, oldest first. One that lasts no
// time ends an earlier one.
func (b *Book) AllowanceHistory() ([]Allowance, error) {
	tip, err := b.repo.Lookup(allowancesRef)
	if err != nil {
		return nil, err
	}
	return b.allowancesUpTo(tip)
}

func (b *Book) allowancesUpTo(tip git.Hash) ([]Allowance, error) {
	if tip == "" {
		return nil, nil
	}
	v, err := b.begin()
	if err != nil {
		return nil, err
	}
	links, err := b.links(chainTip{tip: tip})
	if err != nil {
		return nil, err
	}
	var history []Allowance
	for _, link := range links[tip] {
		if link.Flaw != nil || link.Kind != (allow{}).kind() {
			continue
		}
		then, err := v.timeline.At(link.Ledger)
		if err != nil && !errors.Is(err, ledger.ErrUnknownTip) {
			return nil, err
		}
		// One that was signed under another ledger is judged in its own format.
		e, malformed := chain.Unwrap(cmp.Or(then.Format, link.Format), link.Envelope, allow{})
		if malformed != nil {
			continue
		}
		by, err := v.allower(link.Signer, then)
		lapsed := err != nil || by.Name != "" && !v.timeline.Now.Still(by)
		history = append(history, Allowance{
			ID: link.Hash.Short(), Entry: link.Hash, Since: link.Time, Until: e.Until,
			Coverage: Coverage{e.Rule, e.Tool, e.Command, e.Digest, e.Only},
			By:       by.DisplayName(), lapsed: lapsed,
		})
	}
	return history, nil
}

func (v *snapshot) allower(
	key sign.PublicKey, authority ledger.Authority,
) (ledger.Principal, error) {
	by := stamp{key: key, authority: authority}.principal()
	if by.Role.IsPerson() || by.Name == "" && key == v.keeper {
		return by, nil
	}
	return by, problem.Refusef("%s is neither an enrolled person nor whoever ran init in this "+
		"clone, and so cannot allow a rule",
		by.DisplayName()).Hint("see `git uap principal list`")
}
