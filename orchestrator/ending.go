package orchestrator

import (
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/runner"
)

// classify says what a result means for its mission.
func classify(m *mission.Mission, job endedJob, account mission.Account) (mission.Ending, string) {
	// Work that stands unchanged is worth checking, unless it passed before and was sent back
	// anyway.
	stands := m.Head != "" && !m.Fresh
	worthChecking := account.Head != "" || stands && !m.HadPassed()
	// Only an attempt that has drawn on a budget may go on for free, since that cannot last.
	cost := account.Usage.Cost
	drewOnBudget := job.claim.CostCap > 0 && cost != nil && *cost >= job.claim.CostCap/2
	switch outcome := job.Outcome; {
	case len(account.Requests) > 0:
		return mission.Asked, "the worker needs an approval"
	case outcome == runner.Interrupted && job.stopped:
		return mission.Interrupted, ""
	case outcome == runner.Interrupted || outcome == runner.Broken:
		return mission.Lost, job.Reason
	case outcome == runner.Limited:
		return mission.Limited, job.Reason
	case outcome == runner.SignedOut:
		return mission.SignedOut, job.Reason
	case account.Question != "":
		return mission.Questioned, text.Flat(account.Question)
	case outcome == runner.Capped && drewOnBudget:
		return mission.Capped, job.Reason
	case outcome == runner.Capped, outcome == runner.TimedOut && account.Head != "":
		return mission.Unfinished, job.Reason
	case outcome == runner.TimedOut:
		return mission.WorkerFailed, job.Reason + ", with nothing to show"
	case outcome == runner.Failed, outcome == runner.Questioned:
		return mission.WorkerFailed, job.Reason
	case !worthChecking && len(job.Leftovers) > 0:
		return mission.WorkerFailed, "the worker changed nothing on its branch"
	case !worthChecking:
		return mission.WorkerFailed, changedNothing
	}
	return mission.Finished, ""
}
