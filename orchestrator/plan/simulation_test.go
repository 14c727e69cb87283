package plan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// meanRun is how long the checks take, give or take a fifth.
const meanRun = 10 * time.Minute

// traffic is a stream of changes, of which one in twenty is broken.
type traffic struct {
	perRun float64 // how many arrive in the time of one run
	flaky  float64 // the share of runs that fail for no reason
}

type arrival struct {
	name string
	at   time.Duration
}

// tally is what a queue made of some traffic.
type tally struct {
	changes, runs, wronged int
	waits                  []time.Duration // of the changes that landed
}

func (t traffic) arrivals(r *rand.Rand, n int) []arrival {
	all, at := make([]arrival, n), time.Duration(0)
	for i := range all {
		at += time.Duration(r.ExpFloat64() / t.perRun * float64(meanRun))
		all[i] = arrival{fmt.Sprint("good", i), at}
		if r.Float64() < 0.05 {
			all[i].name = fmt.Sprint("bad", i)
		}
	}
	return all
}

func runTime(r *rand.Rand) time.Duration {
	return time.Duration((0.8 + 0.4*r.Float64()) * float64(meanRun))
}

// throughPlanner counts every run that starts, also those that are abandoned.
func (t traffic) throughPlanner(tb testing.TB, r *rand.Rand, arrivals []arrival, jobs int, sum *tally) {
	m := newModel(tb, jobs)
	start, ends, counted := m.Now, map[mission.ClaimID]time.Time{}, 0
	sum.changes += len(arrivals)
	for len(arrivals) > 0 || len(m.Work().Claims) > 0 {
		var next *ledger.Claim
		for _, claim := range m.claims() {
			if _, known := ends[claim.ID]; !known {
				ends[claim.ID] = m.Now.Add(runTime(r))
				sum.runs++
			}
			if next == nil || ends[claim.ID].Before(ends[next.ID]) {
				next = &claim
			}
		}
		if next == nil || len(arrivals) > 0 && start.Add(arrivals[0].at).Before(ends[next.ID]) {
			m.Now = start.Add(arrivals[0].at)
			m.enqueue(arrivals[0].name)
			arrivals = arrivals[1:]
		} else {
			m.Now = ends[next.ID]
			m.endTrial(*next, !m.broken(next.Tree) && r.Float64() >= t.flaky)
		}
		m.plan()
		if len(m.Work().Claims) == 0 && len(m.Work().Queue.Changes) > 0 && len(arrivals) == 0 {
			m.Now = m.Now.Add(time.Hour) // flaky runs made the base look red, until a later tick
			m.plan()
		}
		for _, change := range m.Work().Queue.Left {
			if change.Exited > counted {
				sum.count(change.Exit == queue.Landed, m.broken(change.Head), change.LeftAt.Sub(change.Since))
			}
		}
		counted = m.State.Position
	}
	if slices.ContainsFunc(m.tips, m.broken) || len(m.Work().Queue.Changes) > 0 {
		tb.Fatalf("a red commit became the base's tip, or %d changes are stuck", len(m.Work().Queue.Changes))
	}
}

// oneAtATime is the peer: a queue that gives each change one run, in turn. More jobs are of no use to it.
func (t traffic) oneAtATime(r *rand.Rand, arrivals []arrival, sum *tally) {
	free := time.Duration(0)
	for _, a := range arrivals {
		free = max(free, a.at) + runTime(r)
		broken := a.name[0] == 'b'
		sum.changes++
		sum.runs++
		sum.count(!broken && r.Float64() >= t.flaky, broken, free-a.at)
	}
}

func (t *tally) count(landed, broken bool, wait time.Duration) {
	if landed {
		t.waits = append(t.waits, wait)
	} else if !broken {
		t.wronged++
	}
}

func (t *tally) runsPerChange() float64 { return float64(t.runs) / float64(t.changes) }

func (t *tally) minutes(percentile int) float64 {
	slices.Sort(t.waits)
	return t.waits[len(t.waits)*percentile/100].Minutes()
}

func (t traffic) simulate(tb testing.TB, seeds, jobs int) (ours, serial tally) {
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 1))
		arrivals := t.arrivals(r, 100)
		t.throughPlanner(tb, r, arrivals, jobs, &ours)
		t.oneAtATime(r, arrivals, &serial)
	}
	return ours, serial
}

var loads = []struct {
	name   string
	perRun float64
}{{"light", 0.8}, {"busy", 2.5}, {"backlog", 100}}

// BenchmarkSimulation reports test runs and waits over 40 seeded days of 100 changes, beside a serial queue.
func BenchmarkSimulation(b *testing.B) {
	for _, load := range loads {
		for _, jobs := range []int{1, 4} {
			for _, flaky := range []float64{0, 0.02} {
				b.Run(fmt.Sprintf("%s/jobs=%d/flaky=%v", load.name, jobs, flaky), func(b *testing.B) {
					var ours, serial tally
					for b.Loop() {
						ours, serial = traffic{load.perRun, flaky}.simulate(b, 40, jobs)
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(ours.runsPerChange(), "runs/change")
					for prefix, t := range map[string]*tally{"": &ours, "serial-": &serial} {
						b.ReportMetric(t.minutes(50), prefix+"p50-min")
						b.ReportMetric(t.minutes(95), prefix+"p95-min")
						b.ReportMetric(float64(t.wronged), prefix+"wronged")
					}
				})
			}
		}
	}
}

func TestBatchingHalvesTheRunsAndMoreJobsShortenTheWait(t *testing.T) {
	one, serial := traffic{perRun: 2.5}.simulate(t, 4, 1)
	four, _ := traffic{perRun: 2.5}.simulate(t, 4, 4)
	expect.Equal(t, "changes accounted for", len(one.waits), len(serial.waits))
	expect.Equal(t, "good changes ejected", one.wronged+four.wronged, 0)
	if one.runsPerChange() > 0.5 {
		t.Errorf("%.2f runs per change", one.runsPerChange())
	}
	if four.minutes(50) > one.minutes(50)/2 || one.minutes(50) > serial.minutes(50)/2 {
		t.Errorf("median waits: %.0f with four jobs, %.0f with one, %.0f serially", four.minutes(50), one.minutes(50), serial.minutes(50))
	}
}

func TestSixtyBranchesWithThreeBrokenTakeThirtyRunsAtMost(t *testing.T) {
	placements := [][]int{{0, 1, 2}, {57, 58, 59}, {0, 9, 18}, {7, 15, 23}, {0, 4, 8}}
	for r := rand.New(rand.NewPCG(1, 1)); len(placements) < 15; {
		placements = append(placements, r.Perm(60)[:3])
	}
	for _, broken := range placements {
		m := newModel(t, 1)
		for i := range 60 {
			m.enqueue(fmt.Sprint(map[bool]string{false: "good", true: "bad"}[slices.Contains(broken, i)], i))
		}
		if runs := m.drain(); len(runs) > 30 || len(m.holds[m.Base.Tip]) != 57 || slices.ContainsFunc(m.tips, m.broken) {
			t.Errorf("with %v broken: %d runs, and %d landed", broken, len(runs), len(m.holds[m.Base.Tip]))
		}
	}
}

// Whatever happens around it, the queue comes to rest, blames no good change and lands no red tree.
func TestQueueKeepsItsPromisesInAnyWeather(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 2))
		m := newModel(t, 1+r.IntN(4))
		m.ViaForge = r.IntN(5) == 0
		for step := range 60 {
			claims, queued := m.claims(), m.Work().Queue.Changes
			switch event := r.IntN(12); {
			case event < 4:
				m.enqueueAt(fmt.Sprint([]string{"good", "good", "good", "bad"}[event], step), r.IntN(3))
			case event == 4:
				m.moveBase(append(slices.Clone(m.holds[m.Base.Tip]), fmt.Sprint([]string{"hand", "hand", "red", "fix"}[r.IntN(4)], step))...)
			case event == 5 && len(queued) > 0:
				m.as(modelPerson, queue.Dequeue{Change: queued[r.IntN(len(queued))].ID})
			case event == 6 && len(claims) > 0:
				m.as(modelRunner, ledger.DropClaim{Claim: claims[r.IntN(len(claims))].ID, Lost: true})
			case len(claims) > 0:
				claim := claims[r.IntN(len(claims))]
				m.endTrial(claim, !m.broken(claim.Tree))
			}
			m.Now = m.Now.Add(time.Duration(r.IntN(120)) * time.Second)
			m.plan()
		}
		m.as(modelPerson, queue.Thaw{})
		m.enqueue("fix")
		m.drain()
		if slices.ContainsFunc(m.tips, m.broken) || len(m.Work().Queue.Changes) > 0 {
			t.Fatalf("seed %d: a red tree landed, or %d changes are stuck: %v", seed, len(m.Work().Queue.Changes), m.waits)
		}
		for _, change := range m.Work().Queue.Left {
			if change.Exit.Ejected() && !m.broken(change.Head) {
				t.Fatalf("seed %d: %s was ejected: %s", seed, change.Name(), change.Reason)
			}
		}
	}
}
