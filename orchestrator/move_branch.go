package orchestrator

import (
	"context"
	"errors"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/mission"
)

// moveBranch records the attempt with its work on the mission's branch. It overwrites nothing that
// a person did there.
func (a attemptEnd) moveBranch(ctx context.Context, ending mission.Ending, reason string) error {
	branch, head := a.mission.Branch(), a.account.Head
	tip := a.snap.Branches[branch]
	if head == "" || tip == head {
		return a.record(ctx, ending, reason)
	}
	if tip != "" && tip != a.mission.Head && !a.snap.History.InBase(tip) {
		return a.setAside(ctx, mission.Interrupted, "someone moved "+branch+" during the attempt")
	}
	at, err := a.findCheckout(a.snap, branch)
	if err != nil {
		return err
	}
	if at != nil {
		return a.moveCheckout(ctx, at, ending, reason)
	}
	err = a.replaceTip(ctx, ending, reason)
	if rejected, ok := errors.AsType[*git.RejectedError](err); ok {
		return a.afterRejection(ctx, rejected, ending, reason)
	}
	return err
}

// replaceTip moves the branch to the work, and keeps any commits that this takes off it.
func (a attemptEnd) replaceTip(ctx context.Context, ending mission.Ending, reason string) error {
	moves, keptOn, err := a.movesTo(a.snap, a.mission, a.account.Head)
	if err != nil {
		return err
	}
	if keptOn != "" {
		note := "the commits that this attempt took off its branch are on the branch " + keptOn
		a.account.Notes = append(slices.Clip(a.account.Notes), note)
	}
	return a.record(ctx, ending, reason, moves...)
}

// moveCheckout pauses a mission whose branch a person is at work on, since each further attempt
// would end the same way.
func (a attemptEnd) moveCheckout(
	ctx context.Context, at *checkout, ending mission.Ending, reason string,
) error {
	err := at.advance(a.account.Head)
	if err == nil {
		return a.record(ctx, ending, reason)
	}
	if !problem.IsRefusal(err) {
		return err
	}
	end, keepErr := a.aside(ctx, mission.Interrupted, err.Error())
	if keepErr != nil {
		return keepErr
	}
	return a.endAndHalt(ctx, end, err.Error()+"; "+problem.HintOf(err)+" first")
}

// endAndHalt records an attempt's end. Given a reason, it also pauses a mission that is running.
func (a attemptEnd) endAndHalt(
	ctx context.Context, end ledger.EndAttempt, why string, moves ...git.Move,
) error {
	entries := []ledger.Entry{end}
	if why != "" && a.mission.State() == mission.Running {
		entries = append(entries, mission.Halt{Missions: []mission.ID{a.mission.ID}, Reason: why})
	}
	return a.write(ctx, a.snap, entries, moves...)
}
