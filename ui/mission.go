package ui

import (
	"slices"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// Mission is a mission as --json prints it.
type Mission struct {
	ID    mission.ID    `json:"id"`
	State mission.State `json:"state"`
	Shown mission.State `json:"-"`
	// Delete is the command that deletes the branch that it left, if it was cancelled.
	Delete   string      `json:"-"`
	WaitsFor status.Wait `json:"waits_for,omitzero"`

	Goal     string       `json:"goal"`
	Accept   string       `json:"accept"`
	Checks   []string     `json:"checks"`
	Scope    []string     `json:"scope"`
	After    []mission.ID `json:"after"`
	Priority int          `json:"priority"`
	Revision int          `json:"revision"`

	Created     time.Time `json:"created"`
	ProposedBy  string    `json:"proposed_by"`
	ConfirmedBy string    `json:"confirmed_by,omitempty"`
	Issue       int       `json:"issue,omitempty"`
	Pull        int       `json:"pull,omitempty"`
	Branch      string    `json:"branch"`
	Head        git.Hash  `json:"head,omitempty"`
	Landed      git.Hash  `json:"landed,omitempty"`

	mission.Footing
	// Reverts is the mission that this one takes out, and RevertedBy the last that did so to it.
	Reverts    mission.ID `json:"reverts,omitempty"`
	RevertedBy mission.ID `json:"reverted_by,omitempty"`

	Question string         `json:"question,omitempty"`
	Summary  string         `json:"summary,omitempty"`
	Notes    []mission.Note `json:"notes"`
	Cost     mission.Spend  `json:"cost,omitzero"`

	status.Scrutiny

	mission.Spent
	Requests []mission.RequestID `json:"requests"`
	Setback  *mission.Setback    `json:"setback,omitempty"`
	Attempts []mission.Attempt   `json:"attempts"`
	Evidence []mission.Evidence  `json:"evidence"`
}

// MissionOf returns the view of a mission that waits for this.
func MissionOf(m *mission.Mission, wait status.Wait) Mission {
	var reverts mission.ID
	if m.Reverts != nil {
		reverts = m.Reverts.Mission
	}
	return Mission{
		ID: m.ID, State: m.State(), Shown: m.Shown(), WaitsFor: wait,
		Goal: m.Goal, Accept: m.Accept, Checks: list.OrEmpty(m.Checks),
		Scope: list.OrEmpty(m.Scope), After: list.OrEmpty(m.After),
		Priority: m.Priority, Revision: m.Revision,
		Created: m.Created, ProposedBy: m.ProposedBy, ConfirmedBy: m.ConfirmedBy, Issue: m.Issue,
		Pull:   m.Pull,
		Branch: m.Branch(), Head: m.Head, Landed: m.Landed,
		Footing: m.Footing, Reverts: reverts, RevertedBy: m.Revert,
		Question: m.Question, Summary: m.Summary(), Notes: list.OrEmpty(m.Notes), Cost: m.Spend(),
		Scrutiny: status.ScrutinyOf(m),
		Spent:    m.Spent, Requests: list.OrEmpty(m.Requests), Setback: m.Setback,
		Attempts: list.OrEmpty(m.Attempts), Evidence: list.OrEmpty(m.Evidence),
	}
}

func (p *Printer) paintState(state mission.State) string {
	return p.Paint(LookOf(state).Style, string(state))
}

// sayState completes "The mission ...".
func (p *Printer) sayState(state mission.State) string {
	return strings.Replace(state.Phrase(), string(state), p.paintState(state), 1)
}

func (p *Printer) missionHeadline(id mission.ID, state mission.State, title string) string {
	return "Mission " + string(id) + " " + p.sayState(state) + ": " + Clipped(title, 72)
}

// printWait puts the command that ends a wait on a line of its own.
func (p *Printer) printWait(wait status.Wait) {
	p.Printf("  %s\n", text.Line(wait.Reason))
	if wait.Hint != "" {
		p.Printf("  %s\n", p.Paint(Faint, "next: "+text.Line(wait.Hint)))
	}
}

func (m Mission) title() string { return mission.Terms{Goal: m.Goal}.Title() }

// Print says where the mission stands.
func (m Mission) Print(p *Printer) {
	p.Printf("%s\n", p.missionHeadline(m.ID, m.Shown, m.title()))
	if m.WaitsFor.Reason != "" {
		p.printWait(m.WaitsFor)
	}
	m.printKeptBranch(p)
}

// KeptBranch goes before the command that deletes a cancelled mission's branch.
const KeptBranch = "its branch stays until you delete it: "

func (m Mission) printKeptBranch(p *Printer) {
	if m.Delete != "" {
		p.Printf("  %s\n", p.Paint(Faint, KeptBranch+text.Line(m.Delete)))
	}
}

// Steered are the missions that a command has just changed.
type Steered []Mission

// Print says where each now stands. Those that only wait for a tick share their next step.
func (missions Steered) Print(p *Printer) {
	if len(missions) == 0 {
		p.Printf("This applies to no mission.\n")
	}
	var next string
	for _, m := range missions {
		if m.WaitsFor.For == status.ForTick {
			next, m.WaitsFor = m.WaitsFor.Hint, status.Wait{}
		}
		m.Print(p)
	}
	if next != "" {
		Next{next, "there is work to go on with"}.Print(p)
	}
}

// Missions is a list of missions.
type Missions []Mission

// Print gives each a line, and then says what speaks against the open ones.
func (missions Missions) Print(p *Printer) {
	if len(missions) == 0 {
		p.Printf("No missions. Make one with `git uap mission create GOAL --check COMMAND`.\n")
	}
	priced := slices.ContainsFunc(missions, func(m Mission) bool { return m.Cost.Priced > 0 })
	p.Table(list.Map(missions, func(m Mission) Row {
		wait := p.Paint(Faint, Clipped(m.WaitsFor.Reason, 72))
		state := p.paintState(m.Shown)
		if m.State == mission.Ready && len(m.Doubts) > 0 {
			state = p.Paint(inDoubt.Style, "ready, "+text.Count(len(m.Doubts), "doubt"))
		}
		row := Row{string(m.ID), state, Clipped(m.title(), 48)}
		if priced {
			row = append(row, Cost(m.Cost))
		}
		return append(row, wait)
	}))
	for _, m := range missions {
		if !m.State.Closed() && len(m.Doubts)+len(m.EarlierBlocks) > 0 {
			p.Printf("\n%s\n", p.missionHeadline(m.ID, m.State, m.title()))
			p.printDoubts(m.Doubts)
			p.printEarlierBlocks(m.EarlierBlocks)
		}
	}
}

// Terms is all that a signature on a mission would freeze.
type Terms struct {
	ID mission.ID
	mission.Terms
}

// Print cuts none of it.
func (t Terms) Print(p *Printer) {
	p.Printf("%s\n", p.Paint(Bold, "Mission "+string(t.ID)))
	p.Field("goal", t.Goal)
	p.Field("accept", t.Accept)
	if t.NoCheck {
		p.Field("check", "none: only the gate judges the work")
	}
	for _, check := range t.Checks {
		p.Field("check", check)
	}
	p.Field("scope", strings.Join(t.Scope, ", "))
	p.Field("after", text.Join(t.After, ", "))
}
