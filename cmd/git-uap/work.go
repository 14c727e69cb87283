package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/orchestrator"
)

// newestState fetches the ledger. With the remote out of reach it says so, and gives what this clone has.
func (e *env) newestState(ctx context.Context) (ledger.State, error) {
	l, err := e.ledger()
	if err != nil {
		return ledger.State{}, err
	}
	state, err := l.Fetch(ctx)
	if offline, ok := errors.AsType[*git.UnreachableError](err); ok {
		fmt.Fprintf(e.stderr, "git uap: cannot reach %s, so this may be out of date\n", text.Line(offline.Remote))
		return l.Read()
	}
	return state, err
}

// fetchState is for a command that goes on to write, and so has no use for a stale state.
func (e *env) fetchState(ctx context.Context) (ledger.State, error) {
	l, err := e.ledger()
	if err != nil {
		return ledger.State{}, err
	}
	return l.Fetch(ctx)
}

// outlook says what the missions and changes of a state wait for.
func (e *env) outlook(state ledger.State) (*orchestrator.Outlook, error) {
	project, err := e.project()
	if err != nil {
		return nil, err
	}
	return project.Outlook(state)
}

func (e *env) project() (orchestrator.Project, error) {
	c, err := e.clone()
	if err != nil {
		return orchestrator.Project{}, err
	}
	return orchestrator.Project{Repo: c.repo, Ledger: c.ledger, Policy: c.policy}, nil
}

// steer signs a person's entries about missions or the queue, and has a tick see to them.
func (e *env) steer(ctx context.Context, decide func(ledger.State) ([]ledger.Entry, error)) (ledger.State, error) {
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

// printWait puts the command that ends a wait on a line of its own.
func (e *env) printWait(indent string, wait orchestrator.Wait) {
	e.printf("%s%s\n", indent, text.Line(wait.Reason))
	if wait.Hint != "" {
		e.printf("%s%s\n", indent, e.paint(faint, "next: "+text.Line(wait.Hint)))
	}
}

// printTail shows the last lines of someone's output, set apart from ours.
func (e *env) printTail(indent, output string, most int) {
	if output = strings.Trim(output, "\n"); output == "" {
		return
	}
	lines := strings.Split(text.Block(output), "\n")
	for _, line := range lines[max(0, len(lines)-most):] {
		e.printf("%s%s\n", indent, e.paint(faint, "| "+text.Clip(line, 300)))
	}
}
