package main

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/sign"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/backlog"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

// reviewDesk reads and signs for a review. It is a [screen.Desk].
type reviewDesk struct {
	*env
	ctx     context.Context
	project projects.Project
	// landed is called once work has been queued.
	landed func()

	mu   sync.Mutex // is held through a decision
	said []string
}

func (e *env) reviewDesk(ctx context.Context) (*reviewDesk, error) {
	project, err := e.project()
	return &reviewDesk{env: e, ctx: ctx, project: project, landed: func() {}}, err
}

// close waits for a decision that is on its way, and lists them all, now that the screen is gone.
func (d *reviewDesk) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.landed = func() {}
	for _, said := range d.said {
		fmt.Fprintln(d.stdout.File(), text.Block(said)) // ahead of what was held back
	}
}

func (d *reviewDesk) Agenda() ([]ui.Item, error) {
	state, err := d.project.Ledger.Glance()
	if err != nil {
		return nil, err
	}
	return d.agenda(d.project, state)
}

func (d *reviewDesk) Dossier(item ui.Item) ui.Dossier {
	dossier := ui.Dossier{Item: item}
	if item.Halted != nil {
		dossier.Halted = list.Map(item.Halted, func(m *mission.Mission) *mission.Mission {
			return projects.WithOutput(d.project.Repo, m)
		})
	}
	if !item.HasWork() {
		return dossier
	}
	work, err := d.project.ReadWork(d.ctx, item.Mission)
	if dossier.Fault = err; err == nil {
		dossier.Work = &work
	}
	return dossier
}

func (d *reviewDesk) MayPrompt() bool {
	signer, _ := d.person() // Decide reports a key that cannot be had
	_, external := signer.(*sign.Program)
	return external
}

func (d *reviewDesk) Decide(item ui.Item, act ui.Act, words string) (said string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case item.Request != nil:
		said, err = d.decideRequest(item.Request.Request, act, words)
	case item.Halted != nil:
		said, err = d.resume(item.Halted)
	case act == ui.Open:
		said, err = d.open(item.Mission)
	default:
		said, err = d.decideMission(item.Mission, act, secret.Redact(words))
	}
	if err == nil {
		d.said = append(d.said, said)
	}
	return said, err
}

func (d *reviewDesk) decideRequest(
	r approvals.Request, act ui.Act, message string,
) (string, error) {
	if act == ui.Approve {
		_, err := d.signShown(d.ctx, r, decider.grant)
		return fmt.Sprintf("Approved request %s, for one run.", r.ID), err
	}
	_, err := d.signShown(d.ctx, r, denial(message))
	return fmt.Sprintf("Denied request %s.", r.ID), err
}

func (d *reviewDesk) resume(seen []*mission.Mission) (string, error) {
	_, err := d.steer(d.ctx, func(state ledger.State) (entries []ledger.Entry, err error) {
		for _, m := range seen {
			if err := checkUnchanged(state, m); err != nil {
				return nil, err
			}
			entries = append(entries, mission.Resume{Mission: m.ID})
		}
		return entries, nil
	})
	return "Resumed " + text.Count(len(seen), "mission") + ".", err
}

func (d *reviewDesk) open(m *mission.Mission) (string, error) {
	dir, err := d.project.OpenWork(m)
	if err != nil {
		return "", err
	}
	remote, err := d.project.Ledger.Remote()
	finish := "Commit"
	if remote != "" {
		finish = "Commit and push"
	}
	checker := cmp.Or(string(d.project.Host), "`"+status.TickCommand+"`")
	return fmt.Sprintf("Opened %s in %s\n%s there, and %s checks it again.",
		m.ID, dir, finish, checker), err
}

func (d *reviewDesk) decideMission(
	seen *mission.Mission, act ui.Act, words string,
) (string, error) {
	state, err := d.steer(d.ctx, func(state ledger.State) ([]ledger.Entry, error) {
		if err := checkUnchanged(state, seen); err != nil {
			return nil, err
		}
		return d.entriesFor(act, state, seen, words)
	})
	if err != nil {
		return "", err
	}
	if act == ui.Land {
		d.landed()
	}
	said := fmt.Sprintf("%s %s: %s", act.Done(seen), seen.ID, text.Clip(seen.Title(), 60))
	remote, err := d.project.Ledger.Remote()
	if remove := state.Work.Missions[seen.ID].DeleteCommand(remote); remove != "" {
		said += "\n  " + ui.KeptBranch + remove
	}
	return said, err
}

func (d *reviewDesk) entriesFor(
	act ui.Act, state ledger.State, seen *mission.Mission, words string,
) ([]ledger.Entry, error) {
	switch act {
	case ui.Land:
		return d.enqueue(state, seen)
	case ui.Retry:
		return []ledger.Entry{mission.Retry{Mission: seen.ID, Note: words}}, nil
	case ui.Drop:
		return []ledger.Entry{mission.Cancel{Mission: seen.ID, Reason: words}}, nil
	case ui.Resume:
		return []ledger.Entry{mission.Resume{Mission: seen.ID}}, nil
	case ui.Confirm:
		terms := mission.Revision{Mission: seen.ID, Number: seen.Revision}
		return []ledger.Entry{mission.Confirm{Seen: []mission.Revision{terms}}}, nil
	case ui.Close:
		done := []*mission.Mission{state.Work.Missions[seen.ID]}
		entries, _, err := backlog.CloseAsDone(state.Work, done, words)
		return entries, err
	case ui.Replan:
		freed := backlog.Spec{After: state.Work.OpenBelow(seen)}
		return replan(state.Work, seen, freed, func(flag string) bool { return flag == "after" })
	default:
		return nil, fmt.Errorf("%v is no decision about a mission", act)
	}
}

func (d *reviewDesk) enqueue(state ledger.State, seen *mission.Mission) ([]ledger.Entry, error) {
	forge, err := d.forge(d.ctx)
	if err != nil {
		return nil, err
	}
	offers, err := d.project.Offers(d.ctx, state, forge, []string{string(seen.ID)}, nil)
	if err != nil {
		return nil, err
	}
	switch offer := offers[0]; {
	case offer.Head != seen.Head:
		return nil, changedSince(seen)
	case offer.Needless != "":
		return nil, problem.Refusef("there is nothing to land: %s", offer.Needless)
	default:
		return offer.ShownWith(seen.Doubts()).Entries(), nil
	}
}

func checkUnchanged(state ledger.State, seen *mission.Mission) error {
	if now := state.Work.Missions[seen.ID]; now == nil || ui.Seen(now) != ui.Seen(seen) {
		return changedSince(seen)
	}
	return nil
}

func changedSince(seen *mission.Mission) error {
	const changed = "mission %s has changed since it was shown, so nothing was signed"
	return problem.Refusef(changed, seen.ID).Hint("it comes up again if it still needs you")
}
