package main

import (
	"context"
	"errors"
	"fmt"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

// work is the missions and the queue of a state, with what each waits for.
type work struct {
	ledger.Work
	project projects.Project
	outlook *status.Outlook
	remote  string // that has the missions' branches, if any
}

func (e *env) work(state ledger.State) (work, error) {
	project, err := e.project()
	if err != nil {
		return work{}, err
	}
	remote, err := project.Ledger.Remote()
	if err != nil {
		return work{}, err
	}
	outlook, err := project.Outlook(state)
	return work{state.Work, project, outlook, remote}, err
}

// findMission returns the one whose id starts with prefix, in the newest work.
func (e *env) findMission(ctx context.Context, prefix string) (work, *mission.Mission, error) {
	w, err := e.newestWork(ctx)
	if err != nil {
		return w, nil, err
	}
	m, err := w.FindMission(prefix)
	return w, m, err
}

// findMissions returns each once, however often it is named.
func findMissions(w ledger.Work, prefixes []string) (missions []*mission.Mission, err error) {
	for _, prefix := range prefixes {
		m, err := w.FindMission(prefix)
		if err != nil {
			return nil, err
		}
		missions = list.AppendNew(missions, m)
	}
	return missions, nil
}

// newestWork fetches the ledger. With the remote out of reach it warns, and gives what this clone
// has.
func (e *env) newestWork(ctx context.Context) (work, error) {
	l, err := e.ledger()
	if err != nil {
		return work{}, err
	}
	state, err := l.Fetch(ctx)
	if offline, ok := errors.AsType[*git.UnreachableError](err); ok {
		e.warn(fmt.Errorf("cannot reach %s, so this may be out of date", offline.Remote))
		state, err = l.Read()
	}
	if err != nil {
		return work{}, err
	}
	return e.work(state)
}

// fetchState is for a command that goes on to write, and so has no use for a stale state.
func (e *env) fetchState(ctx context.Context) (ledger.State, error) {
	l, err := e.ledger()
	if err != nil {
		return ledger.State{}, err
	}
	return l.Fetch(ctx)
}

// steer signs a person's entries about missions or the queue, and has a tick see to them.
func (e *env) steer(
	ctx context.Context, decide func(ledger.State) ([]ledger.Entry, error),
) (ledger.State, error) {
	writer, err := e.asPerson()
	if err != nil {
		return ledger.State{}, err
	}
	state, err := writer.Update(ctx, decide)
	if err == nil {
		e.wakeTick(ctx)
	}
	return state, err
}

// steerOrPropose is [env.steer] for entries that stay the same after a lost race. With asAgent the
// clone's agent signs, whom the ledger lets touch only the missions that it proposed.
func (e *env) steerOrPropose(
	ctx context.Context, asAgent bool, entries ...ledger.Entry,
) (ledger.State, error) {
	if !asAgent {
		return e.steer(ctx, func(ledger.State) ([]ledger.Entry, error) { return entries, nil })
	}
	writer, err := e.writer(e.agent)
	if err != nil {
		return ledger.State{}, err
	}
	return writer.Append(ctx, entries...)
}

func (w work) view(m *mission.Mission) ui.Mission {
	view := ui.MissionOf(m, w.outlook.Of(m))
	view.Delete = m.DeleteCommand(w.remote)
	return view
}

// showSteered answers a command that changed missions. In JSON, one that was named alone is an
// object.
func (e *env) showSteered(state ledger.State, ids []mission.ID, asArray bool) error {
	w, err := e.work(state)
	if err != nil {
		return err
	}
	missions := list.Map(ids, func(id mission.ID) ui.Mission { return w.view(w.Missions[id]) })
	if !asArray && len(missions) == 1 {
		return e.show(missions[0])
	}
	return e.show(ui.Steered(missions))
}
