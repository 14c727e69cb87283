package github

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator"
)

const (
	// maxNotices is how many threads one step updates. The next tick does the rest.
	maxNotices = 30
	// news is how long an ending is worth telling in a thread that was never told anything.
	news = 24 * time.Hour
	// noticing is how long GitHub is given to see that a push merged a pull request.
	noticing = 2 * time.Minute

	// sentLanding is the key of the note on the last landing whose workflows were started.
	sentLanding = "landing"
)

// Publish implements [orchestrator.Forge]. It works from the state and not from what this step did,
// and writes only what differs from its notes, so a later tick makes up for whatever fails here.
func (f *Forge) Publish(ctx context.Context, s orchestrator.Summary) error {
	defer func() { f.step, f.Client.writers = step{}, map[string]bool{} }()
	f.recall(s.State)
	requests, err := f.sharedRequests(ctx)
	for _, part := range []func() error{
		func() error { return f.startWorkflows(ctx, s) },
		func() error { return f.showNotices(ctx, notices(s, requests)) },
		func() error { return f.showBoard(ctx, s, requests) },
		func() error { return f.escalate(ctx, s, requests) },
		func() error { return f.refreshGates(ctx, s) },
	} {
		if err == nil {
			err = part()
		}
	}
	return errors.Join(err, f.saveNotes(ctx), f.relay(ctx, s))
}

func (f *Forge) sharedRequests(ctx context.Context) ([]approvals.Request, error) {
	if err := f.book().Fetch(ctx); err != nil {
		return nil, err
	}
	pending, err := f.book().Pending()
	return slices.DeleteFunc(pending, func(r approvals.Request) bool { return !r.Shared }), err
}

// relay starts the next tick, since the schedule may be hours late.
func (f *Forge) relay(ctx context.Context, s orchestrator.Summary) error {
	intent := s.State.Work.Queue.Intent
	waiting := f.waiting || intent != nil && f.Ledger.Now().Before(intent.Until.Add(lag)) || slices.ContainsFunc(s.Missions, func(m orchestrator.OpenMission) bool {
		return m.Wait.For == orchestrator.ForBackoff
	})
	claimed := slices.ContainsFunc(s.Recorded, func(entry ledger.Entry) bool { _, is := entry.(ledger.Claim); return is })
	now, later := s.More || f.more, waiting && !claimed // after a claim, this run's settle will see to it
	if !f.Relay || !now && !later {
		return nil
	}
	const tracking = "refs/remotes/" + origin + "/"
	head, _ := f.Repo.Run("symbolic-ref", "--quiet", tracking+"HEAD") // it only saves a request
	return f.Client.startTick(ctx, strings.TrimPrefix(head, tracking), !now)
}

// startWorkflows dispatches the policy's workflows once for the newest landing.
func (f *Forge) startWorkflows(ctx context.Context, s orchestrator.Summary) error {
	for _, change := range slices.Backward(s.State.Work.Queue.Left) {
		if change.Exit != ledger.Landed {
			continue
		}
		for _, workflow := range f.Policy.GitHub.Dispatch {
			key, sent := sentLanding+": "+workflow, ledger.Note{Mark: string(change.ID)}
			if f.notes[key] == sent || f.Ledger.Now().Sub(change.LeftAt) > news {
				continue
			}
			if err := f.tolerate(f.Client.dispatch(ctx, workflow, gh.CreateWorkflowDispatchEventRequest{Ref: s.Base})); err != nil {
				return err
			}
			f.note(key, sent)
		}
		break
	}
	return nil
}

func (f *Forge) showNotices(ctx context.Context, all map[int]notice) error {
	updated := 0
	for _, thread := range slices.Sorted(maps.Keys(all)) {
		n, shown := all[thread], f.notes[shownComment.of(thread)]
		if old := !n.over.IsZero() && f.Ledger.Now().Sub(n.over) > news; old && (shown.ID == 0 || n.done && shown.Mark == digest(n.body)) {
			delete(all, thread)
			continue
		}
		if shown.Mark != digest(n.body) {
			if updated++; updated > maxNotices {
				f.waiting = true
				continue
			}
		}
		for _, show := range []func(context.Context, int, notice) error{f.showComment, f.showStatus, f.closeThread} {
			if err := show(ctx, thread, n); err != nil {
				return err
			}
		}
	}
	f.forgetAllBut(all)
	return nil
}

// forgetAllBut drops the notes on threads that nothing is left to say in.
func (f *Forge) forgetAllBut(kept map[int]notice) {
	for key := range f.notes {
		name, number, _ := strings.Cut(key, " ")
		thread, _ := strconv.Atoi(number)
		n, wanted := kept[thread]
		switch topic(name) {
		case seenChecks, seenReviews:
			wanted = wanted && n.over.IsZero()
		case shownComment, shownStatus, closedThread:
		default:
			continue
		}
		if !wanted {
			f.note(key, ledger.Note{})
		}
	}
}

func (f *Forge) showComment(ctx context.Context, thread int, n notice) (err error) {
	c, key, body := f.Client, shownComment.of(thread), noticeMarker+n.body
	id := cmp.Or(f.notes[key].ID, f.ownComments[thread])
	if f.notes[key].Mark == digest(n.body) {
		return nil
	}
	if id != 0 {
		err = c.editComment(ctx, id, body)
	}
	if id == 0 || answered(err, http.StatusNotFound) {
		id, err = c.comment(ctx, thread, body)
	}
	if err = f.tolerate(err); err == nil {
		f.note(key, ledger.Note{ID: id, Mark: digest(n.body)})
	}
	return err
}

func (f *Forge) showStatus(ctx context.Context, thread int, n notice) error {
	key, note := shownStatus.of(thread), ledger.Note{Mark: digest(n.status)}
	if n.status.head == "" || f.notes[key] == note {
		return nil
	}
	err := f.tolerate(f.Client.setStatus(ctx, n.status))
	if err == nil {
		f.note(key, note)
	}
	return err
}

// closeThread closes a delivered mission's issue, and a landed pull request that GitHub left open. It does so once, so a person can reopen it.
func (f *Forge) closeThread(ctx context.Context, thread int, n notice) error {
	c, key, isPull := f.Client, closedThread.of(thread), n.status.head != ""
	if !n.done || f.notes[key] != (ledger.Note{}) || isPull && f.Ledger.Now().Sub(n.over) < noticing {
		return nil
	}
	request := gh.IssueRequest{State: new("closed"), StateReason: new("completed")}
	if isPull {
		if err := f.reloadPulls(ctx, thread); err != nil {
			return err
		}
		request.StateReason = nil
	}
	if pull := f.pulls[thread]; !isPull || pull.GetState() == "open" && headOf(pull) == n.status.head {
		if err := f.tolerate(c.editIssue(ctx, thread, request)); err != nil {
			return err
		}
	}
	f.note(key, ledger.Note{Mark: "closed"})
	return nil
}
