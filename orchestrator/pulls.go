package orchestrator

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"git-uap/forge"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/status"
)

// forgeMemory is what the forge has said during one step, so that it is asked nothing twice.
type forgeMemory struct {
	pulls map[int]forge.Pull
	// updating has the heads of the branches that the forge is bringing up to date. The next step
	// looks at them.
	updating            map[string]git.Hash
	askedMerges, merges bool
	unproposed          status.Wait // why missions get no pull request
}

func (s *step) observePulls(ctx context.Context, snap *plan.Snapshot) (err error) {
	if s.Forge == nil {
		return nil
	}
	unknown := slices.DeleteFunc(pullsOfInterest(snap.Work()), func(number int) bool {
		_, known := s.forge.pulls[number]
		return known
	})
	if len(unknown) > 0 {
		pulls, err := s.Forge.Pulls(ctx, snap.Base.Branch, unknown, false)
		if err != nil {
			return err
		}
		maps.Copy(s.forge.pulls, pulls)
	}
	if !s.forge.askedMerges && len(s.forge.pulls) > 0 {
		if s.forge.merges, err = s.Forge.Merges(ctx, snap.Base.Branch); err != nil {
			return err
		}
		s.forge.askedMerges = true
	}
	snap.Pulls, snap.ViaForge = s.forge.pulls, s.forge.merges
	s.forge.overlookUpdates(snap.Branches)
	return nil
}

// overlookUpdates gives a branch the head that was queued, if it has only been brought up to date.
func (m forgeMemory) overlookUpdates(tips map[string]git.Hash) {
	for _, pull := range m.pulls {
		if pull.Updated != "" && tips[pull.Branch] == pull.Updated {
			tips[pull.Branch] = pull.Head
		}
		if head := m.updating[pull.Branch]; pull.Branch != "" && head != "" {
			tips[pull.Branch] = head
		}
	}
}

func pullsOfInterest(work *ledger.Work) []int {
	numbers := map[int]bool{}
	for _, m := range work.Missions {
		if !m.Closed() {
			numbers[m.Pull] = true
		}
	}
	for _, change := range work.Queue.Changes {
		numbers[change.Pull] = true
	}
	if intent := work.Queue.Intent; intent != nil {
		numbers[intent.Changes[0].Pull] = true
	}
	delete(numbers, 0)
	return list.Keys(numbers)
}

// recheckPulls returns errStale if a pull request that is about to land has changed in any way.
func (s *step) recheckPulls(ctx context.Context, l *plan.Landing) error {
	var numbers []int
	for _, arrival := range l.Changes {
		if arrival.Pull != 0 {
			numbers = append(numbers, arrival.Pull)
		}
	}
	if len(numbers) == 0 {
		return nil
	}
	fresh, err := s.Forge.Pulls(ctx, l.Branch, numbers, true)
	if err != nil {
		return err
	}
	changed := func(n int) bool { return !reflect.DeepEqual(fresh[n], s.forge.pulls[n]) }
	if slices.ContainsFunc(numbers, changed) {
		maps.Copy(s.forge.pulls, fresh)
		return errStale
	}
	return nil
}

// proposePull gives one mission that is ready its pull request, and reports whether there was one.
func (s *step) proposePull(ctx context.Context, snap *plan.Snapshot) (bool, error) {
	if s.Forge == nil || s.forge.unproposed.Holds() {
		return false, nil
	}
	m, found := list.Find(snap.Work().MissionList(), func(m *mission.Mission) bool {
		// That of a stacked mission would show the work below as its own.
		return m.Pull == 0 && m.Passed() && !m.Stacked()
	})
	if !found {
		return false, nil
	}
	number, err := s.Forge.Propose(ctx, m, snap.Base.Branch)
	if problem.IsRefusal(err) {
		s.forge.unproposed = status.Wait{
			Reason: "missions get no pull request: " + err.Error(), Hint: problem.HintOf(err),
		}
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, s.writeOne(ctx, snap, mission.LinkPull{Mission: m.ID, Pull: number})
}
