package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"git-uap/forge"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
)

// land moves the base to a tested tree. A refusal is remembered for the next plan, and is no error.
func (s *step) land(ctx context.Context, snap *plan.Snapshot, l *plan.Landing) error {
	// The gate's facts and the freeze need no second look: they are in the ledger, whose tip every
	// write pins.
	if err := s.recheckBranches(ctx, snap, l); err != nil {
		return err
	}
	if err := s.recheckPulls(ctx, l); err != nil {
		return err
	}
	if snap.ViaForge && l.Changes[0].Pull != 0 {
		return s.landByForge(ctx, snap, l)
	}
	if err := s.makeMerges(snap, l); err != nil {
		return err
	}
	at, err := s.findCheckout(snap, l.Branch)
	if err != nil {
		return err
	}
	if at != nil {
		return s.landInCheckout(ctx, snap, l, at)
	}
	return s.landWithLedger(ctx, snap, l)
}

// recheckBranches returns errStale if the base or a change's branch has moved since the snapshot.
func (s *step) recheckBranches(ctx context.Context, snap *plan.Snapshot, l *plan.Landing) error {
	branches, err := projects.Source{Repo: s.Repo, Remote: snap.Remote}.Branches(ctx)
	if err != nil {
		return err
	}
	s.forge.overlookUpdates(branches.Tips)
	moved := func(a queue.Arrival) bool {
		return a.Branch != "" && branches.Tips[a.Branch] != a.Head
	}
	if branches.Tips[l.Branch] != l.From || slices.ContainsFunc(l.Changes, moved) {
		return errStale
	}
	return nil
}

// makeMerges makes the tested commits again, with the same trees, to carry their messages.
func (s *step) makeMerges(snap *plan.Snapshot, l *plan.Landing) (err error) {
	l.To = l.From
	for i, arrival := range l.Changes {
		title, body := landingMessage(snap, arrival.Enqueue)
		if l.To, err = s.git.commit(l.Trees[i], title+"\n\n"+body, l.To, arrival.Head); err != nil {
			return err
		}
		l.Changes[i].Commit = l.To
	}
	return nil
}

func landingMessage(snap *plan.Snapshot, change queue.Enqueue) (title, body string) {
	body = fmt.Sprintf("%s: %s", status.LedgerTrailer, snap.State.Tip)
	switch m := snap.Work().Missions[change.Mission]; {
	case m != nil:
		body = fmt.Sprintf("Uap-Mission: %s\n%s", m.ID, body)
		if m.Issue != 0 && m.Pull == 0 { // or else its pull request says so
			body = fmt.Sprintf("Closes #%d.\n\n%s", m.Issue, body)
		}
		return fmt.Sprintf("Merge mission %s: %s", m.ID, text.Clip(text.Line(m.Title()), 72)), body
	case change.Pull != 0:
		return fmt.Sprintf("Merge pull request #%d", change.Pull), body
	}
	return "Merge branch '" + change.Branch + "'", body
}

// landWithLedger moves the base and the ledger together, or neither.
func (s *step) landWithLedger(ctx context.Context, snap *plan.Snapshot, l *plan.Landing) error {
	move := git.Move{Ref: git.Heads + l.Branch, Old: l.From, New: l.To}
	err := s.writeOne(ctx, snap, queue.Land{Landing: l.Landing, Tree: l.Tested}, move)
	if rejected, ok := errors.AsType[*git.RejectedError](err); ok {
		s.refuse(l, status.Wait{
			Reason: rejected.Error(),
			Hint: "let this runner push to " + l.Branch +
				", or take the change out with `git uap queue remove`",
		})
		return nil
	}
	return err
}

// landInCheckout leaves it to the next plan to see that the base has moved, and to record the
// landing.
func (s *step) landInCheckout(
	ctx context.Context, snap *plan.Snapshot, l *plan.Landing, at *checkout,
) error {
	release, err := s.Repo.Keep(git.Move{Ref: git.Heads + l.Branch, Old: l.From, New: l.To})
	if err != nil {
		return err
	}
	defer release()
	if err := at.check(l.To); problem.IsRefusal(err) {
		s.checkoutBusy = status.WaitOn(err)
		return nil
	} else if err != nil {
		return err
	}
	if err := s.writeOne(ctx, snap, queue.IntendLanding{Landing: l.Landing}); err != nil {
		return err
	}
	err = at.advance(l.To)
	if problem.IsRefusal(err) {
		s.checkoutBusy = status.WaitOn(err)
		return s.writeOne(ctx, snap, queue.AbortLanding{Reason: err.Error()})
	}
	return err
}

// landByForge leaves it to the next plan to compare the trees, and to record the landing.
func (s *step) landByForge(ctx context.Context, snap *plan.Snapshot, l *plan.Landing) error {
	change := l.Changes[0].Enqueue
	if err := s.writeOne(ctx, snap, queue.IntendLanding{Landing: l.Landing}); err != nil {
		return err
	}
	title, body := landingMessage(snap, change)
	tip, err := s.Forge.Merge(ctx, change, title, body)
	pull := s.forge.pulls[change.Pull]
	if later, ok := errors.AsType[forge.NotYet](err); ok {
		pull.Hold = later.Hold
		s.forge.pulls[change.Pull] = pull
		if later.Updating {
			s.forge.updating[pull.Branch] = pull.Head
		}
		if later.HandedOver && snap.State.Format >= 2 {
			return s.writeOne(ctx, snap, queue.HandOver{Change: change.ID, Name: change.Name()})
		}
		return s.writeOne(ctx, snap, queue.AbortLanding{Reason: later.Hold})
	}
	if problem.IsRefusal(err) {
		s.refuse(l, status.Wait{
			Reason: err.Error(),
			Hint:   cmp.Or(problem.HintOf(err), status.QueueCommand("remove", change.Name())),
		})
		return s.writeOne(ctx, snap, queue.AbortLanding{Reason: err.Error()})
	}
	if err != nil {
		return err
	}
	pull.Merged = tip
	s.forge.pulls[change.Pull] = pull
	return nil
}

// refuse splits a refused batch, to find whether one change is the cause, and passes over a change
// refused by itself.
func (r *reconciler) refuse(l *plan.Landing, why status.Wait) {
	refusal := status.Event{
		Type: status.LandingRefused, Kind: status.Setback,
		Text: "Could not land " + status.ArrivalNames(l.Changes) + ": " + why.Reason,
	}
	if len(l.Changes) == 1 {
		refusal.Mission = l.Changes[0].Mission
	}
	r.emit(refusal)
	for _, arrival := range l.Changes {
		r.alone[arrival.ID] = true
	}
	if len(l.Changes) == 1 {
		r.refused[l.Changes[0].ID] = why
	}
}
