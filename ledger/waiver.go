package ledger

import (
	"slices"
	"strings"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/mission"
)

// Waiver is one person's consent to a finding.
type Waiver struct {
	By     Principal `json:"by"`
	Reason string    `json:"reason"`
	Time   time.Time `json:"time"`
}

// ActiveWaivers returns, for each waived finding, the newest waiver whose signer is still enrolled.
func (s State) ActiveWaivers() map[string]Waiver {
	active := map[string]Waiver{}
	for id, waivers := range s.Waivers {
		for _, w := range waivers {
			if s.Still(w.By) {
				active[id] = w
			}
		}
	}
	return active
}

// Waive lets findings of the gate through. A person signs it.
type Waive struct {
	Findings []mission.FindingRef `json:"findings"`
	Reason   string               `json:"reason"`
}

func (e Waive) Subject() string {
	what := text.Count(len(e.Findings), "finding")
	if len(e.Findings) == 1 {
		f := e.Findings[0]
		what = strings.TrimSuffix(f.Check+" finding "+f.ID+" in "+f.Path, " in ")
	}
	return text.Clip(text.Line("Waive "+what+": "+e.Reason), 120)
}

func (e Waive) apply(s *State, at stamp) error {
	if err := at.need("waive a finding", Member); err != nil {
		return err
	}
	if strings.TrimSpace(e.Reason) == "" {
		return problem.Newf("a waiver needs a reason").Hint("add -m REASON")
	}
	if len(e.Findings) == 0 {
		return problem.Newf("a waiver needs a finding").Hint("`git uap gate` lists them")
	}
	if slices.ContainsFunc(e.Findings, func(f mission.FindingRef) bool { return f.ID == "" }) {
		return problem.Newf("a waiver needs the id of each finding").
			Hint("`git uap gate` lists them")
	}
	for _, f := range e.Findings {
		entries.Put(&s.Waivers, f.ID, append(s.Waivers[f.ID],
			Waiver{By: at.Actor, Reason: e.Reason, Time: at.Time}))
	}
	return nil
}
