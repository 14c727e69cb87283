//go:build linux || darwin

package orchestrator

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// cpuTime is what this process and the children that it has waited for have used.
func cpuTime(tb testing.TB) (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		expect.OK(tb, syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

// BenchmarkWaiting reports the share of one core that a shift with a remote uses while nothing can
// move, from its first step to its third.
func BenchmarkWaiting(b *testing.B) {
	for _, missions := range []int{10, 1000} {
		b.Run(fmt.Sprint("missions=", missions), func(b *testing.B) {
			p := newProject(b, true, noBadFiles)
			create := mission.Create{Propose: true}
			for i := range missions {
				terms := mission.Terms{Goal: fmt.Sprint("Goal ", i), NoCheck: true}
				create.Missions = append(create.Missions, mission.Draft{ID: mission.NewID(), Terms: terms})
			}
			p.sign(create)
			for b.Loop() {
				ctx, stop := context.WithCancel(b.Context())
				tick, steps := p.tick(), 0
				var began time.Time
				var used time.Duration
				tick.Show = func(status.Summary) {
					switch steps++; steps {
					case 1:
						began, used = time.Now(), cpuTime(b)
					case 3:
						b.ReportMetric(100*float64(cpuTime(b)-used)/float64(time.Since(began)), "%core")
						stop()
					}
				}
				_, err := tick.Work(ctx, Shift{Until: time.Now().Add(time.Hour)})
				expect.Contains(b, fmt.Sprint(err), "interrupted")
				stop()
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

var longShift = flag.Int("missions", 1000, "how many missions BenchmarkLongShift delivers")

// BenchmarkLongShift delivers real missions in one shift. It reports the live heap once a tenth of
// them is delivered and at the end, and beside it that of the ledger's state alone.
func BenchmarkLongShift(b *testing.B) {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1024
	}
	for b.Loop() {
		p := newProject(b, false, obedient+"  merge: auto\n")
		var create mission.Create
		for i := range *longShift {
			terms := mission.Terms{Goal: fmt.Sprintf("do:echo %d >file%[1]d", i), NoCheck: true}
			create.Missions = append(create.Missions, mission.Draft{ID: mission.NewID(), Terms: terms})
		}
		p.sign(create)
		measure := func(when string) {
			withShift, state := live(), p.state()
			b.ReportMetric(withShift, when+"-KiB")
			b.ReportMetric(live()-withShift, when+"-state-KiB")
			runtime.KeepAlive(state)
		}
		tick, early := p.tick(), true
		tick.Tell, tick.Parallel = nil, 0
		tick.Show = func(summary status.Summary) {
			if open := len(summary.Missions); open == 0 {
				measure("end")
			} else if early && open <= *longShift*9/10 {
				early = false
				measure("early")
			}
		}
		summary, err := tick.Work(b.Context(), Shift{})
		p.must(err)
		expect.Equal(b, "open missions", len(summary.Missions), 0)
	}
}
