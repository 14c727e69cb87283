// Package stop sends an agent back when it says that it is done, and the gate finds weakened tests,
// unfinished code or a secret in what it changed.
//
// It is advice at the moment when it is cheapest to take, and no barrier: it runs no checks, speaks
// of each finding once, gives up after a few rounds, and lets the agent stop if it fails itself.
package stop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"git-uap/gate"
	"git-uap/hooks/agent"
	"git-uap/hooks/client"
	"git-uap/hooks/turn"
	"git-uap/internal/attempt"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

const (
	// mostRounds ends an exchange in which each mending brings a new finding.
	mostRounds = 3
	mostShown  = 10
)

// Hook answers a client whose agent starts a session, or is about to stop.
type Hook struct {
	Client *client.Adapter
	// IfInstalled keeps the hook silent where no person has turned hooks on.
	IfInstalled bool
	Dir         string // where the client started the hook
	Now         func() time.Time
	// Judge runs the gate with the waivers that a clone knows.
	Judge func(clone *git.Repo, change gate.Diff) (gate.Report, error)
}

// Answer reads a payload, and returns what to print. With an error, the agent is let go.
func (h Hook) Answer(ctx context.Context, payload io.Reader) ([]byte, error) {
	data, err := agent.ReadPayload(payload)
	if err != nil {
		return nil, err
	}
	event, err := h.Client.ParseEvent(data)
	if err != nil || event.Kind == client.OtherEvent {
		return nil, err
	}
	site := agent.SiteOf(h.Client, h.Dir, event.Cwd, false)
	if site.Repo == nil || h.IfInstalled && !site.Guarded() {
		return nil, nil
	}
	if running, err := attempt.Find(site.Repo); running != nil || err != nil {
		return nil, err // a mission's work gets the whole gate, and its proof
	}
	session, err := turn.Of(event.Session)
	if err != nil {
		return nil, err
	}
	if event.Kind == client.SessionStarts {
		session.ForgetOthers(h.Now())
		return nil, session.Open(ctx, site.Repo)
	}
	findings, err := h.unheard(ctx, session, site.Repo, event.Again)
	if err != nil || len(findings) == 0 {
		return nil, errors.Join(err, session.End())
	}
	return h.Client.SendBack(reason(findings)), nil
}

// unheard returns the findings that the agent has not been sent back for, and records them.
func (h Hook) unheard(
	ctx context.Context, session turn.Session, repo *git.Repo, again bool,
) ([]gate.Finding, error) {
	told, err := session.Told()
	if !again {
		told.InARow = 0
	}
	if err != nil || told.InARow >= mostRounds {
		return nil, err
	}
	starts, err := session.Starts(repo)
	if err != nil {
		return nil, err
	}
	var findings []gate.Finding
	for _, start := range starts {
		found, err := h.findSince(ctx, session, start)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			if !slices.Contains(told.Findings, f.ID) {
				findings, told.Findings = append(findings, f), append(told.Findings, f.ID)
			}
		}
	}
	if len(findings) == 0 {
		return nil, nil
	}
	told.InARow++
	return findings, session.Tell(told)
}

func (h Hook) findSince(
	ctx context.Context, session turn.Session, start turn.Start,
) ([]gate.Finding, error) {
	work, err := session.Since(ctx, start)
	if err != nil || work.After == "" {
		return nil, err
	}
	change, err := gate.Between(work.Repo, work.Before, work.After)
	if err != nil {
		return nil, err
	}
	report, err := h.Judge(work.Repo, change)
	return slices.DeleteFunc(report.Findings, func(f gate.Finding) bool {
		isAboutWork := slices.Contains([]gate.Check{gate.Tests, gate.Stubs, gate.Secrets}, f.Check)
		isSerious := f.Severity == gate.Block || f.Doubt != ""
		return !isAboutWork || !isSerious || !work.Own[f.Path]
	}), err
}

func reason(findings []gate.Finding) string {
	var out strings.Builder
	out.WriteString("git uap read what changed while you worked, and found:\n")
	for _, f := range list.First(findings, mostShown) {
		place := f.Path
		if f.Line > 0 && !f.Removed {
			place += fmt.Sprintf(":%d", f.Line)
		}
		fmt.Fprintf(&out, "- %s (%s): %s\n", text.Line(place), f.Check, text.Line(f.Message))
	}
	if rest := len(findings) - mostShown; rest > 0 {
		fmt.Fprintf(&out, "- and %d more\n", rest)
	}
	out.WriteString("Mend each one. If it is what the person asked for, or you cannot do " +
		"the work properly, leave it and tell them so plainly. " +
		"You will not be sent back for these again.")
	return out.String()
}
