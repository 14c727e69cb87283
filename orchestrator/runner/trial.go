package runner

import (
	"context"
	"slices"

	"git-uap/gate/proof"
	"git-uap/gate/proof/tally"
	"git-uap/internal/text"
)

// heedCounts fails a trial whose recipe lost its tests' status, as `pytest | tee log` does. Some
// sound checks report failures too, of what they test or tolerate, so it runs the base to compare.
func (j *run) heedCounts(ctx context.Context) {
	counted := j.result.Tally
	passed := j.result.Outcome == Passed && counted != nil
	if !j.job.HeedsCounts || !passed || j.job.Commit == j.job.Base {
		return
	}
	neverRan := counted.Ran() == 0 && counted.Unbuilt != ""
	if counted.Failed == 0 && !neverRan {
		return
	}
	_ = j.space.remove()                         // Discard reports
	defer func() { _ = Discard(j.innerDir()) }() // Discard of the job tries again, and reports
	switch base := j.runInner(ctx, proof.Mixture{Commit: j.job.Base}, j.job.Timeout, CountTests); {
	case base.Outcome == Interrupted || base.Outcome == Broken:
		j.end(base.Outcome, "%s", base.Reason)
	case neverRan:
		if base.asRun().Tally.Ran() > 0 {
			j.end(Failed, "the checks end with status 0, but their tests no longer load")
		}
	case base.Outcome != Passed || failsMore(*counted, base.asRun().Tally):
		j.end(Failed, "the checks end with status 0, but report %s",
			text.Count(counted.Failed, "failure"))
	}
}

func failsMore(now, before tally.Tally) bool {
	isNew := func(name string) bool { return !slices.Contains(before.Failures, name) }
	namesAll := len(before.Failures) == before.Failed
	return now.Failed > before.Failed || namesAll && slices.ContainsFunc(now.Failures, isNew)
}
