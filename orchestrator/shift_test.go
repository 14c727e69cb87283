//go:build linux || darwin

package orchestrator

import (
	"context"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// night is a shift with a clock that a test can put forward, as when the machine has slept.
type night struct {
	*project
	slept atomic.Int64
	// on is called with each event, and may act as the world would.
	on map[status.EventType]func(status.Event)
}

func newNight(t *testing.T, published bool, policy string) *night {
	n := &night{project: newProject(t, published, policy), on: map[status.EventType]func(status.Event){}}
	n.ledger.Now = func() time.Time { return time.Now().Add(time.Duration(n.slept.Load())) }
	n.on[status.Waiting] = func(e status.Event) { n.sleep(e.Until.Sub(n.ledger.Now())) }
	return n
}

func (n *night) sleep(d time.Duration) { n.slept.Add(int64(d)) }

func (n *night) work(shift Shift) (status.Summary, error) {
	ctx, cancel := context.WithTimeout(n.tb.Context(), 2*time.Minute)
	defer cancel()
	tick := n.tick()
	tick.Tell = func(e status.Event) {
		n.told = append(n.told, e.Text)
		if act := n.on[e.Type]; act != nil {
			act(e)
		}
	}
	return tick.Work(ctx, shift)
}

func TestAShiftWaitsOutALimitAndABackoff(t *testing.T) {
	t.Parallel()
	n := newNight(t, false, `
missions:
  attempts: 2
  backoff: 20m
  worker: test -f one || { touch one; exit 75; }; test -f two || { touch two; exit 1; }; touch work
`)
	id := n.create("test -f one -a -f work")
	summary, err := n.work(Shift{})
	n.must(err)
	n.wantStates("ready")
	expect.Equal(t, "spent", n.mission(id).Spent, mission.Spent{Failures: 1})
	expect.Equal(t, "waits", strings.Count(n.story(), "Waiting: "), 2)
	expect.Equal(t, "what the shift cost", summary.Spent.String(), "unknown")
}

func TestAShiftWithAnEndStaysForNewWorkAndThenKeepsWhatIsRunning(t *testing.T) {
	t.Parallel()
	n := newNight(t, false, obedient)
	n.on[status.Waiting] = func(status.Event) { n.order("a", "sleep 100") }
	n.on[status.JobStarted] = func(status.Event) { n.sleep(9 * time.Hour) }
	began := time.Now()
	summary, err := n.work(Shift{Until: began.Add(8 * time.Hour)})
	n.must(err)
	expect.Equal(t, "it noticed before its next look", time.Since(began) < lookEvery, true)
	expect.Equal(t, "how the attempt ended", summary.Missions[0].Mission.Attempts[0].Ending, mission.Interrupted)
	expect.Equal(t, "spent", summary.Missions[0].Mission.Spent, mission.Spent{})
}

func TestAShiftOutlastsARemoteThatIsDownForAnHour(t *testing.T) {
	t.Parallel()
	n := newNight(t, true, obedient)
	id := n.order("a", "touch a")
	remote, away := n.truth.Dir(), n.truth.Dir()+".away"
	n.must(os.Rename(remote, away))
	_, err := n.work(Shift{})
	if err == nil || !strings.Contains(err.Error(), "cannot reach origin") {
		t.Fatalf("with the remote down from the start: %v", err)
	}
	n.must(os.Rename(away, remote))

	n.on[status.JobStarted] = func(status.Event) {
		delete(n.on, status.JobStarted)
		n.must(os.Rename(remote, away))
	}
	n.on[status.Stalled] = func(status.Event) {
		n.sleep(time.Hour) // which is past the job's lease
		n.must(os.Rename(away, remote))
	}
	_, err = n.work(Shift{})
	n.must(err)
	n.wantStates("ready")
	expect.Equal(t, "attempts", len(n.mission(id).Attempts), 1)
	expect.Contains(t, n.story(), "Going on, after 1h")
}

func TestAShiftStaysForAJobThatAnotherTickRuns(t *testing.T) {
	t.Parallel()
	n := newNight(t, false, obedient)
	n.order("a", "touch a")
	elsewhere := n.tick()
	elsewhere.Dir = t.TempDir()
	jobs, _, err := elsewhere.Plan(t.Context())
	n.must(err)

	tick := n.tick()
	tick.Show = func(summary status.Summary) {
		if _, open := summary.State.Work.Claims[jobs[0].ID]; open {
			_, err := elsewhere.RunJobs(t.Context())
			n.must(err)
			_, err = elsewhere.Settle(t.Context(), true)
			n.must(err)
		}
	}
	_, err = tick.Work(t.Context(), Shift{})
	n.must(err)
	n.wantStates("ready")
	expect.Contains(t, n.story(), "Waiting: another tick is at work")
}

func TestOnlyTheQueueMovesWhenNoWorkerMayStart(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, noBadFiles)
	p.create("test -f work")
	p.enqueueNew("a")
	tick := p.tick()
	tick.QueueOnly = true
	_, err := tick.Run(t.Context(), true)
	p.must(err)
	p.wantBase("a")
	p.wantStates("pending")
}
