package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
)

// ledgerTrailer is the trailer by which a landed commit names the ledger's tip at the time.
const ledgerTrailer = "Uap-Ledger"

// land moves the base to a tested tree. A refusal is remembered for the next plan, and is no error.
func (t *Tick) land(ctx context.Context, w *world, l *landing) error {
	if err := t.recheck(ctx, w, l); err != nil {
		return err
	}
	if w.viaForge && l.Changes[0].Pull != 0 {
		return t.landByForge(ctx, w, l)
	}
	// The tested commits are made again, with the same trees, to carry their messages.
	l.To = l.From
	for i, arrival := range l.Changes {
		title, body := landingMessage(w, arrival.Enqueue)
		commit, err := t.bench().commit(l.trees[i], title+"\n\n"+body, l.To, arrival.Head)
		if err != nil {
			return err
		}
		l.To, l.Changes[i].Commit = commit, commit
	}
	if w.remote == "" {
		if at, err := findCheckout(t.Repo, l.Branch); err != nil {
			return err
		} else if at != nil {
			return t.landInCheckout(ctx, w, l, at)
		}
	}
	err := t.write(ctx, w, []ledger.Entry{ledger.Land{Landing: l.Landing, Tree: l.Tested}}, git.Move{Ref: git.Heads + l.Branch, Old: l.From, New: l.To})
	if rejected, ok := errors.AsType[*git.RejectedError](err); ok {
		t.refuse(l, Wait{Reason: rejected.Error(), Hint: "let this runner push to " + l.Branch + ", or take the change out with `git uap queue remove`"})
		return nil
	}
	return err
}

// recheck looks once more at what lives outside the ledger. The gate's facts and the freeze are in it, and are pinned by its tip.
func (t *Tick) recheck(ctx context.Context, w *world, l *landing) error {
	branches, err := source{t.Repo, w.remote}.branches(ctx)
	if err != nil {
		return err
	}
	stale := branches[l.Branch] != l.From
	var numbers []int
	for _, arrival := range l.Changes {
		stale = stale || arrival.Branch != "" && branches[arrival.Branch] != arrival.Head
		if arrival.Pull != 0 {
			numbers = append(numbers, arrival.Pull)
		}
	}
	if len(numbers) > 0 {
		fresh, err := t.Forge.Pulls(ctx, l.Branch, numbers, true)
		if err != nil {
			return err
		}
		for _, number := range numbers {
			stale = stale || !reflect.DeepEqual(fresh[number], w.pulls[number])
		}
		maps.Copy(t.step.pulls, fresh)
	}
	if stale {
		return errStale
	}
	return nil
}

func landingMessage(w *world, change ledger.Enqueue) (title, body string) {
	body = fmt.Sprintf("%s: %s", ledgerTrailer, w.state.Tip)
	switch m := w.work().Missions[change.Mission]; {
	case m != nil:
		return "Merge mission " + string(m.ID) + ": " + text.Clip(text.Line(m.Title()), 72), "Uap-Mission: " + string(m.ID) + "\n" + body
	case change.Pull != 0:
		return fmt.Sprintf("Merge pull request #%d", change.Pull), body
	}
	return "Merge branch '" + change.Branch + "'", body
}

// refuse splits a refused batch, to find whether one change is the cause, and passes over a change refused by itself.
func (t *Tick) refuse(l *landing, why Wait) {
	var names []string
	for _, arrival := range l.Changes {
		t.alone[arrival.ID], names = true, append(names, arrival.Name())
	}
	t.tell(Setback, "Could not land "+some(names)+": "+why.Reason, "")
	if len(l.Changes) == 1 {
		t.refused[l.Changes[0].ID] = why
	}
}

func (t *Tick) landInCheckout(ctx context.Context, w *world, l *landing, at *checkout) error {
	err := at.check(l.To)
	if err == nil {
		if err := t.write(ctx, w, []ledger.Entry{ledger.IntendLanding{Landing: l.Landing}}); err != nil {
			return err
		}
		err = at.advance(l.To)
	}
	if problem.IsRefusal(err) {
		t.step.stalled = waitOn(err)
		return nil
	}
	return err // the next look sees whether the base moved, and resolves the intent by that
}

func (t *Tick) landByForge(ctx context.Context, w *world, l *landing) error {
	change := l.Changes[0].Enqueue
	if err := t.write(ctx, w, []ledger.Entry{ledger.IntendLanding{Landing: l.Landing}}); err != nil {
		return err
	}
	title, body := landingMessage(w, change)
	tip, err := t.Forge.Merge(ctx, change, title, body)
	if problem.IsRefusal(err) {
		t.refuse(l, Wait{Reason: err.Error(), Hint: cmp.Or(problem.HintOf(err), queueCommand("remove", change.Name()))})
		return t.write(ctx, w, []ledger.Entry{ledger.AbortLanding{Reason: err.Error()}})
	}
	if err == nil {
		// The next look fetches the base, compares the trees and resolves the intent.
		pull := t.step.pulls[change.Pull]
		pull.Merged = tip
		t.step.pulls[change.Pull] = pull
	}
	return err
}
