package orchestrator

import (
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/runner"
)

func TestWhatAResultMeansForItsMission(t *testing.T) {
	judged := func(evidence mission.Evidence) mission.Mission {
		evidence.Head = "old"
		return mission.Mission{Head: "old", Evidence: []mission.Evidence{evidence}}
	}
	pass := mission.CheckRun{Passed: true}
	newWork := mission.Account{Head: "new"}
	for name, c := range map[string]struct {
		mission mission.Mission
		outcome runner.Outcome
		stopped bool
		report  mission.Account
		want    mission.Ending
	}{
		"new work":                  {outcome: runner.Passed, report: newWork, want: mission.Finished},
		"no work":                   {outcome: runner.Passed, want: mission.WorkerFailed},
		"a failure with work":       {outcome: runner.Failed, report: newWork, want: mission.WorkerFailed},
		"a failure after asking":    {outcome: runner.Failed, report: mission.Account{Requests: []mission.RequestID{"r"}}, want: mission.Asked},
		"a timeout with work":       {outcome: runner.TimedOut, report: newWork, want: mission.Unfinished},
		"a timeout without":         {outcome: runner.TimedOut, want: mission.WorkerFailed},
		"stopped on purpose":        {outcome: runner.Interrupted, stopped: true, want: mission.Interrupted},
		"stopped by something else": {outcome: runner.Interrupted, want: mission.Lost},

		"unchecked work stands":   {mission: mission.Mission{Head: "old"}, outcome: runner.Passed, want: mission.Finished},
		"not after a fresh start": {mission: mission.Mission{Head: "old", Fresh: true}, outcome: runner.Passed, want: mission.WorkerFailed},
		"failed work stands":      {mission: judged(mission.Evidence{}), outcome: runner.Passed, want: mission.Finished},
		"sent-back work does not": {mission: judged(mission.Evidence{CheckRun: pass}), outcome: runner.Passed, want: mission.WorkerFailed},
	} {
		ending, _ := classify(&c.mission, endedJob{Result: runner.Result{Outcome: c.outcome}, stopped: c.stopped}, c.report)
		expect.Equal(t, name, ending, c.want)
	}
}
