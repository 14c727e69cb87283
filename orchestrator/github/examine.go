package github

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/ledger"
	"git-uap/orchestrator"
)

// examination fills in a Pull, and asks GitHub no more than the answer needs.
type examination struct {
	*Forge
	orchestrator.Pull
	pull    *gh.PullRequest
	demands *rules
	mission *ledger.Mission // may be nil
	change  *ledger.Change  // may be nil
	fresh   bool
}

func (e *examination) run(ctx context.Context) error {
	if e.Merged != "" || e.Gone != "" || e.change != nil && e.change.Head != e.Head {
		return nil
	}
	if err := e.readReviews(ctx); err != nil {
		return err
	}
	if e.pull.GetDraft() {
		e.Hold = "its pull request is a draft"
	}
	if e.Hold != "" || e.change == nil && e.mission != nil {
		return nil
	}
	if err := e.readChecks(ctx); err != nil || e.Hold != "" || e.Failed != "" {
		return err
	}
	// A token may not be allowed to change workflows, and that must not cost a whole batch its landing.
	workflows, err := e.changedPaths(ctx, ":/"+workflowsDir)
	e.Alone = len(workflows) > 0
	return err
}

// changedPaths asks git, since the API lists only so many files.
func (e *examination) changedPaths(ctx context.Context, within ...string) ([]string, error) {
	if err := e.obtain(ctx, e.Head); err != nil {
		return nil, err
	}
	out, err := e.Repo.Run(append([]string{"diff", "--name-only", "--no-renames", "--no-relative", "-z", string(e.demands.tip + "..." + e.Head), "--"}, within...)...)
	if err != nil && strings.Contains(err.Error(), "no merge base") {
		return nil, nil // the gate says so, of this change alone
	}
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// settled is how old a change must be before its time, which counts whole seconds, can stand for it.
const settled = 2 * time.Second

func (e *examination) readReviews(ctx context.Context) (err error) {
	var owners codeOwners
	if e.demands.codeOwners {
		if owners, err = readCodeOwners(e.Repo, e.demands.tip); err != nil {
			return err
		}
	}
	number, updated := e.pull.GetNumber(), e.pull.GetUpdatedAt().Time
	key, mark := seenReviews.of(number), digest(e.Head, updated.Unix(), e.demands.reviews, owners)
	if note := e.notes[key]; note.Mark == mark && !e.fresh {
		e.Hold, e.Approver = note.Text, note.By
		return nil
	}
	found, err := e.Client.opinionsOn(ctx, number, e.Head)
	var paths []string
	if err == nil && len(owners) > 0 {
		paths, err = e.changedPaths(ctx)
	}
	if err == nil && e.mission != nil {
		e.Rework, err = e.Client.rework(ctx, number, e.Head, found, e.mission.Review)
	}
	if err != nil {
		return err
	}
	e.Hold, e.Approver = found.hold(e.demands.reviews, owners, paths), found.approver()
	if e.Rework != nil || e.Client.now().Sub(updated) < settled {
		e.note(key, ledger.Note{})
	} else {
		e.note(key, ledger.Note{Mark: mark, Text: e.Hold, By: e.Approver})
	}
	return nil
}

func (e *examination) readChecks(ctx context.Context) error {
	required := e.demands.checks
	key, passed := seenChecks.of(e.pull.GetNumber()), ledger.Note{Mark: digest(e.Head, required)}
	if len(required) == 0 || e.notes[key] == passed && !e.fresh {
		return nil
	}
	reported, err := e.Client.runsOn(ctx, e.Head, required)
	if err == nil && (e.fresh || reported.lacksRun(required)) {
		reported.statuses, err = e.readStatuses(ctx, key)
	}
	if err != nil {
		return err
	}
	e.staleGate = e.staleGate || reported.staleGate()
	switch v := reported.judge(required); {
	case v.failed != "":
		e.Failed = v.failed
		e.note(key, ledger.Note{})
	case len(v.pending) > 0:
		e.awaitChecks(key, strings.Join(v.pending, ", "))
	default:
		e.note(key, passed)
	}
	return nil
}

// readStatuses puts off the first look at a change once another's has shown no status. That look is
// in the step that also writes its comment and its status, and most checks never report in this way.
func (e *examination) readStatuses(ctx context.Context, key string) ([]*gh.RepoStatus, error) {
	if e.sawNoStatus && !e.fresh && e.change != nil && e.notes[key].Mark != string(e.change.ID) {
		e.waiting = true
		return nil, nil
	}
	statuses, err := e.Client.statusesOn(ctx, e.Head)
	e.sawNoStatus = !slices.ContainsFunc(statuses, func(s *gh.RepoStatus) bool { return s.GetContext() != queueStatus })
	return statuses, err
}

// awaitChecks counts from when nothing else held the change, since a review may have taken days.
func (e *examination) awaitChecks(key, names string) {
	e.Hold = "it waits for its checks: " + names
	if e.change == nil {
		return
	}
	now, timeout := e.Ledger.Now().UTC(), time.Duration(e.demands.policy.CheckTimeout)
	if e.notes[key].Mark != string(e.change.ID) {
		e.note(key, ledger.Note{Mark: string(e.change.ID), Time: now})
	}
	if e.fresh || timeout == 0 || now.Sub(e.notes[key].Time) < timeout {
		e.waiting = e.waiting || timeout > 0
	} else {
		e.Gone = fmt.Sprintf("its checks did not succeed within %s: %s", timeout, names)
	}
}
