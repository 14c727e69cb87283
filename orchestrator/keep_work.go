package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"os"

	"git-uap/internal/confine"
	"git-uap/internal/git"
	"git-uap/internal/secret"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/runner/harvest"
	"git-uap/orchestrator/status"
)

// keep puts a commit on a branch of its own and says where that is. The branch goes to the
// remote too, since this clone may not outlast the tick, unless that could publish a credential.
func (s *step) keep(
	ctx context.Context, snap *plan.Snapshot, name string, commit git.Hash,
) (string, error) {
	local, err := s.Repo.Lookup(git.Heads + name)
	if err != nil {
		return "", err
	}
	if takenHere := local != "" && local != commit; takenHere || holdsOther(snap, name, commit) {
		name += "-" + commit.Short()
		if local, err = s.Repo.Lookup(git.Heads + name); err != nil {
			return "", err
		}
	}
	move := git.Move{Ref: git.Heads + name, Old: local, New: commit}
	if err := s.Repo.UpdateRefs(move); err != nil {
		return "", err
	}
	here := "the branch " + name + " where " + snap.Self.Name + " ran it"
	if snap.Remote == "" || s.unfitToPush(snap, commit) != "" {
		return here, nil
	}
	if snap.Branches[name] != commit {
		err = s.Repo.Remote(snap.Remote).Push(ctx, git.Move{Ref: git.Heads + name, New: commit})
	}
	if rejected, ok := errors.AsType[*git.RejectedError](err); ok && rejected.ForWorkflows() {
		if err = s.pushAsBundle(ctx, snap, name); err == nil {
			return bundleFile + " on the branch " + name + "-bundle of " + snap.Remote, nil
		}
	}
	if _, rejected := errors.AsType[*git.RejectedError](err); rejected {
		return here, nil
	}
	return "the branch " + name + " of " + snap.Remote, err
}

func holdsOther(snap *plan.Snapshot, branch string, commit git.Hash) bool {
	return snap.Branches[branch] != "" && snap.Branches[branch] != commit
}

// keepLeftovers gives each leftover a branch. It says where each is: those that the work is
// whole without, and those that it may lack.
func (s *step) keepLeftovers(
	ctx context.Context, snap *plan.Snapshot, prefix string, leftovers []harvest.Leftover,
) (spare, lacking []string, err error) {
	for i, left := range leftovers {
		told := secret.Redact(left.What)
		if left.Head != "" {
			where, err := s.keep(ctx, snap, fmt.Sprintf("%s-left-%d", prefix, i+1), left.Head)
			if err != nil {
				return nil, nil, err
			}
			told += ", kept on " + where
		}
		if left.Spare {
			spare = append(spare, told)
		} else {
			lacking = append(lacking, told)
		}
	}
	return spare, lacking, nil
}

// keepUnclaimed puts on branches the work of jobs whose claims ended without them, as when
// another machine saw the lease run out. Their folders would be pruned with it.
func (s *step) keepUnclaimed(ctx context.Context, snap *plan.Snapshot) {
	folders, _ := os.ReadDir(s.jobsDir()) // there is none before the first job
	accounted := accountedFor(snap.Work())
	for _, folder := range folders {
		id := mission.ClaimID(folder.Name())
		if accounted[id] || !runner.HoldsWork(s.jobDir(id)) {
			continue
		}
		if err := s.keepJob(ctx, snap, id); err != nil {
			s.noteOn("", id, "Could not keep the work in "+s.jobDir(id)+": "+err.Error())
		}
	}
}

// accountedFor returns the jobs that are still claimed, or whose ends are recorded.
func accountedFor(work *ledger.Work) map[mission.ClaimID]bool {
	accounted := map[mission.ClaimID]bool{}
	for id := range work.Claims {
		accounted[id] = true
	}
	for _, m := range work.Missions {
		for _, attempt := range m.Attempts {
			accounted[attempt.Claim] = true
		}
		for _, evidence := range m.Evidence {
			accounted[evidence.Claim] = true
		}
		for _, review := range m.Reviews {
			accounted[review.Claim] = true
		}
	}
	return accounted
}

func (s *step) keepJob(ctx context.Context, snap *plan.Snapshot, id mission.ClaimID) error {
	dir := s.jobDir(id)
	lock, err := ownJob(dir)
	if errors.Is(err, confine.ErrLocked) {
		return nil // it is still running
	}
	if err != nil {
		return err
	}
	defer lock.Close()
	result, err := s.resultOf(ctx, dir)
	if errors.Is(err, runner.ErrNoResult) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := runner.Import(ctx, s.Repo, dir, result.Commits()...); err != nil {
		return err
	}
	all := result.Leftovers
	if result.Head != "" {
		all = append([]harvest.Leftover{{What: "its work", Head: result.Head}}, all...)
	}
	spare, lacking, err := s.keepLeftovers(ctx, snap, "uap/job-"+string(id), all)
	if err != nil {
		return err
	}
	for _, told := range append(lacking, spare...) {
		words := "Job " + string(id) + " outlived its claim, and left " + told
		s.emit(status.Remarking(status.Setback, words).About("", id))
	}
	return runner.ReleaseWork(dir)
}
