package github

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge"
	"git-uap/internal/git"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// examination finds what one pull request still needs, and asks GitHub no more than the answer
// takes.
type examination struct {
	*Forge
	pull    *gh.PullRequest
	demands *rules
	mission *mission.Mission // may be nil
	change  *queue.Change    // is nil unless it is queued
	// fresh is set before a landing, when no note is trusted.
	fresh bool

	found forge.Pull
}

func (e *examination) run(ctx context.Context) error {
	if err := e.seeThroughUpdates(ctx); err != nil {
		return err
	}
	asked := e.notes.merge(e.pull.GetNumber()).get()
	queued := e.change != nil
	e.found.HandedOver = queued && asked.handover != "" && asked.change == markOf(string(e.change.ID))
	moved := queued && e.change.Head != e.found.Head
	mergedByGitHub := queued && e.change.Handover != nil && e.found.Merged != ""
	if mergedByGitHub && !moved {
		var err error
		e.found.MergedOnto, err = e.mergedOnto(ctx, e.found.Head, e.found.Merged)
		return err
	}
	if e.found.Merged != "" || e.found.Gone != "" || moved {
		return nil
	}
	if e.found.HandedOver {
		return e.followHandover(ctx, asked)
	}
	if err := e.readReviews(ctx); err != nil {
		return err
	}
	if e.pull.GetDraft() {
		e.found.Hold = "its pull request is a draft"
	}
	if e.found.Hold != "" {
		e.checksNote().forget() // people may take days, and that must not count against its checks
		return nil
	}
	if e.change == nil && e.mission != nil {
		return nil
	}
	if err := e.readChecks(ctx); err != nil || e.found.Hold != "" || e.found.Failed != "" {
		return err
	}
	e.found.Tested = len(e.demands.checks) > 0 && !e.checksNote().get().skipped
	// A token may not be allowed to change workflows, which must not cost a whole batch its landing.
	workflows, err := e.changedPaths(ctx, ":/"+WorkflowsDir)
	e.found.Alone = len(workflows) > 0
	return err
}

// changedPaths asks git, since the API lists only so many files.
func (e *examination) changedPaths(ctx context.Context, within ...string) ([]string, error) {
	head := e.found.Head
	if err := e.obtain(ctx, head); err != nil {
		return nil, err
	}
	forks, err := e.Repo.MergeBases(e.demands.tip, head)
	if len(forks) == 0 {
		return nil, err // if there is none, the gate says so of this change alone
	}
	diff := []string{
		"diff", "--name-only", "--no-renames", "--no-relative", "-z",
		string(forks[0]), string(head), "--",
	}
	out, err := e.Repo.Run(append(diff, within...)...)
	return git.Fields(out), err
}

func (e *examination) readReviews(ctx context.Context) error {
	number, updated := e.pull.GetNumber(), e.pull.GetUpdatedAt().UTC()
	note := e.notes.reviews(number)
	now := markOf(string(headOf(e.pull)), updated.Format(time.RFC3339), e.demands.reviewsMark)
	if seen := note.get(); seen.pull == now && !e.fresh {
		e.found.Hold, e.found.Approver = seen.hold, seen.approver
		return nil
	}
	standing, err := opinionsOn(ctx, e.Client, number, e.found.Head, headOf(e.pull))
	if err != nil {
		return err
	}
	var paths []string
	if len(e.demands.owners) > 0 {
		if paths, err = e.changedPaths(ctx); err != nil {
			return err
		}
	}
	if e.mission != nil {
		e.found.Rework, err = rework(ctx, e.Client, number, e.found.Head, standing, e.mission.Review)
		if err != nil {
			return err
		}
	}
	e.found.Hold = standing.hold(e.demands.reviews, e.demands.owners, paths)
	e.found.Approver = standing.approver()
	// Another review within the same second would leave the time as it is.
	if e.found.Rework != nil || e.Client.Now().Sub(updated) < forge.ClockSlack {
		note.forget()
	} else {
		note.set(reviewsSeen{now, e.found.Hold, e.found.Approver})
	}
	return nil
}

func (e *examination) checksNote() slot[checksSeen] { return e.notes.checks(e.pull.GetNumber()) }

func (e *examination) readChecks(ctx context.Context) error {
	required := e.demands.checks
	passed := markOf(string(headOf(e.pull)), fmt.Sprint(required))
	if len(required) == 0 || e.checksNote().get().passed == passed && !e.fresh {
		return nil
	}
	reported, err := runsOn(ctx, e.Client, headOf(e.pull), required)
	if err == nil && (e.fresh || reported.lacksRun(required)) {
		reported.statuses, err = e.readStatuses(ctx)
	}
	if err != nil {
		return err
	}
	e.staleGate = e.staleGate || reported.staleGate()
	switch short := reported.judge(required); {
	case short.failed != "":
		e.found.Failed = short.failed
		e.checksNote().forget()
	case len(short.pending) > 0:
		if held, err := e.awaitsConsent(ctx, reported); held || err != nil {
			return err
		}
		e.awaitChecks(strings.Join(short.pending, ", "))
	default:
		e.checksNote().set(checksSeen{passed: passed, skipped: !reported.tested(required)})
	}
	return nil
}

// awaitsConsent holds a change whose CI GitHub has not started, since the default token or a
// stranger pushed its head. That waits for a person, so no timer runs, and it has no timeout.
func (e *examination) awaitsConsent(ctx context.Context, reported results) (bool, error) {
	mayNeedIt := e.mission != nil || e.found.Updated != "" || e.found.Branch == ""
	if !mayNeedIt || !reported.lacksRun(e.demands.checks) {
		return false, nil
	}
	held, err := hasUnapprovedRun(ctx, e.Client, headOf(e.pull))
	if held {
		e.found.Hold = `its checks have not started: press "Approve workflows to run" on its pull request`
		e.checksNote().forget()
	}
	return held, err
}

// beginsToWait reports whether it is queued, and no earlier tick has found it waiting for its
// checks.
func (e *examination) beginsToWait() bool {
	return e.change != nil && e.checksNote().get().waiting != e.change.ID
}

// readStatuses puts off the first look at a change once another's has shown no status. That look is
// in the step that also writes its comment and its status, and most checks never report in this
// way.
func (e *examination) readStatuses(ctx context.Context) ([]*gh.RepoStatus, error) {
	if e.sawNoStatus && !e.fresh && e.beginsToWait() {
		e.tickAtOnce = true
		return nil, nil
	}
	statuses, err := statusesOn(ctx, e.Client, headOf(e.pull))
	e.sawNoStatus = !slices.ContainsFunc(statuses, func(s *gh.RepoStatus) bool {
		return s.GetContext() != queueStatus
	})
	return statuses, err
}

func (e *examination) awaitChecks(names string) {
	e.found.Hold = "it waits for its checks: " + names
	if e.change == nil {
		return
	}
	if e.found.Updated != "" {
		e.updating = e.pull.GetNumber()
	}
	now := e.Ledger.Now().UTC()
	if e.beginsToWait() {
		e.checksNote().set(checksSeen{waiting: e.change.ID, since: now})
	}
	switch timeout := time.Duration(e.demands.policy.CheckTimeout); {
	case timeout == 0: // the timer must not run without end
	case e.fresh || now.Sub(e.checksNote().get().since) < timeout:
		e.tickLater = true
	default:
		e.found.Gone = fmt.Sprintf("its checks did not succeed within %s: %s", text.Span(timeout), names)
	}
}
