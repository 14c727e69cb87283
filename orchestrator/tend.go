package orchestrator

import (
	"context"
	"slices"

	"git-uap/internal/problem"
	"git-uap/ledger"
)

// tendMissions gives ready missions their pull requests, and closes the requests that
// no mission waits for any more. It reports whether the world needs another look.
func (t *Tick) tendMissions(ctx context.Context, w *world) (bool, error) {
	if err := t.withdrawRequests(ctx, w); err != nil || t.Forge == nil {
		return false, err
	}
	for _, m := range w.work().MissionList() {
		if m.Pull != 0 || m.Stage != ledger.Ready && m.Stage != ledger.Queued || t.step.unproposed.Reason != "" {
			continue
		}
		number, err := t.Forge.Propose(ctx, m, w.base.branch)
		if problem.IsRefusal(err) {
			t.step.unproposed = Wait{Reason: "missions get no pull request: " + err.Error(), Hint: problem.HintOf(err)}
			break
		}
		if err != nil {
			return false, err
		}
		return true, t.write(ctx, w, []ledger.Entry{ledger.LinkPull{Mission: m.ID, Pull: number}})
	}
	return false, nil
}

func (t *Tick) withdrawRequests(ctx context.Context, w *world) error {
	if t.step.withdrew || len(w.work().Missions) == 0 {
		return nil
	}
	t.step.withdrew = true
	recent, err := t.book().Recent()
	if err != nil {
		return err
	}
	for _, request := range recent {
		m := w.work().Missions[request.Mission]
		if m == nil || !request.Status.Open() || !m.Closed() && (m.Claim != "" || slices.Contains(m.Requests, request.ID)) {
			continue
		}
		// Only the runner that filed a request may withdraw it, and the others leave it to that one.
		if _, err := t.book().Withdraw(ctx, t.Signer, request, "its mission no longer needs it"); err != nil && !problem.IsRefusal(err) {
			return err
		}
	}
	return nil
}
