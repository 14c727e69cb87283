package orchestrator

import (
	"testing"

	"git-uap/ledger"
	"git-uap/orchestrator/internal/runner"
)

func TestWhatAResultMeansForItsMission(t *testing.T) {
	judged := func(evidence ledger.Evidence) ledger.Mission {
		evidence.Head = "old"
		return ledger.Mission{Head: "old", Evidence: []ledger.Evidence{evidence}}
	}
	pass := ledger.Outcome{Passed: true}
	newWork := ledger.Report{Head: "new"}
	for name, c := range map[string]struct {
		mission ledger.Mission
		outcome runner.Outcome
		stopped bool
		report  ledger.Report
		want    ledger.Ending
	}{
		"new work":                  {outcome: runner.Passed, report: newWork, want: ledger.Finished},
		"no work":                   {outcome: runner.Passed, want: ledger.WorkerFailed},
		"a failure with work":       {outcome: runner.Failed, report: newWork, want: ledger.WorkerFailed},
		"a failure after asking":    {outcome: runner.Failed, report: ledger.Report{Requests: []ledger.RequestID{"r"}}, want: ledger.Asked},
		"a timeout with work":       {outcome: runner.TimedOut, report: newWork, want: ledger.Unfinished},
		"a timeout without":         {outcome: runner.TimedOut, want: ledger.WorkerFailed},
		"stopped on purpose":        {outcome: runner.Interrupted, stopped: true, want: ledger.Interrupted},
		"stopped by something else": {outcome: runner.Interrupted, want: ledger.Lost},

		"unchecked work stands":   {mission: ledger.Mission{Head: "old"}, outcome: runner.Passed, want: ledger.Finished},
		"not after a fresh start": {mission: ledger.Mission{Head: "old", Fresh: true}, outcome: runner.Passed, want: ledger.WorkerFailed},
		"failed work stands":      {mission: judged(ledger.Evidence{}), outcome: runner.Passed, want: ledger.Finished},
		"sent-back work does not": {mission: judged(ledger.Evidence{Outcome: pass}), outcome: runner.Passed, want: ledger.WorkerFailed},
	} {
		ending, _ := classify(&c.mission, endedJob{Result: runner.Result{Outcome: c.outcome}, stopped: c.stopped}, c.report)
		want(t, name, ending, c.want)
	}
}
