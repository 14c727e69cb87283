//go:build linux || darwin

package orchestrator

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
)

// BenchmarkSixtyBranches lands 60 real branches, of which three are broken, and counts the test runs.
func BenchmarkSixtyBranches(b *testing.B) {
	for b.Loop() {
		p := newProject(b, false, noBadFiles)
		names := make([]string, 60)
		for i := range names {
			if names[i] = fmt.Sprint("good", i); i == 8 || i == 29 || i == 47 {
				names[i] = fmt.Sprint("bad", i)
			}
		}
		p.enqueueNew(names...)
		p.run()
		for tip := range strings.FieldsSeq(p.Git("reflog", "--format=%H", "main")) {
			if strings.Contains(p.Git("ls-tree", "--name-only", tip), "bad") {
				b.Fatalf("%s was the base's tip, and is red", tip)
			}
		}
		expect.Equal(b, "merges", p.Git("rev-list", "--count", "--merges", "main"), "57")
		b.ReportMetric(float64(strings.Count(p.story(), "Started a test")), "runs")
	}
}

// crowded returns a project with open missions, and half as many queued changes.
func crowded(tb testing.TB, missions int) *project {
	p := newProject(tb, false, noBadFiles)
	var create mission.Create
	var names []string
	for i := range missions {
		draft := mission.Draft{ID: mission.NewID(), Terms: mission.Terms{Goal: fmt.Sprint("Goal ", i), Checks: []string{"true"}}}
		if i%2 == 1 {
			draft.After, names = []mission.ID{create.Missions[i-1].ID}, append(names, fmt.Sprint("branch", i))
		}
		create.Missions = append(create.Missions, draft)
	}
	p.sign(append(p.newBranches(names...), create)...)
	return p
}

func (p *project) dryRun() {
	tick := p.tick()
	tick.Parallel = 0
	_, err := tick.DryRun(p.tb.Context())
	p.must(err)
}

// BenchmarkPlanning reports what ten times the missions and changes cost, for a whole look and for the decision alone.
// It compares the fastest runs, since one pause of the machine outweighs many decisions.
func BenchmarkPlanning(b *testing.B) {
	whole, decision := [2]time.Duration{time.Hour, time.Hour}, [2]time.Duration{time.Hour, time.Hour}
	projects := []*project{crowded(b, 100), crowded(b, 1000)}
	for b.Loop() {
		for i, p := range projects {
			start := time.Now()
			p.dryRun()
			whole[i] = min(whole[i], time.Since(start))

			tick := p.tick()
			tick.Parallel = 0
			step := tick.newReconciler().newStep(stepOptions{start: true})
			for range 3 { // after the first time, every answer from git is cached
				snap, err := step.observe(b.Context())
				p.must(err)
				start = time.Now()
				_, err = plan.Make(*snap, step.local(snap), step.git)
				decision[i] = min(decision[i], time.Since(start))
				p.must(err)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(whole[1].Seconds()*1000, "large-ms")
	b.ReportMetric(float64(whole[1])/float64(whole[0]), "large/small")
	b.ReportMetric(float64(decision[1])/float64(decision[0]), "decision-large/small")
}

func TestPlanningStartsNoProcessPerItem(t *testing.T) {
	processes := func(p *project) int {
		trace := filepath.Join(t.TempDir(), "trace")
		t.Setenv("GIT_TRACE", trace)
		p.dryRun()
		log, err := os.ReadFile(trace)
		p.must(err)
		return strings.Count(string(log), "built-in: git")
	}
	small, large := crowded(t, 20), crowded(t, 200)
	if few, many := processes(small), processes(large); few == 0 || many != few {
		t.Errorf("%d processes for 30 items, and %d for 300", few, many)
	}
}
