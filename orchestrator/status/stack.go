package status

import (
	"slices"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
)

// Dependency returns why a mission cannot be built on those that it comes after, as they stand.
func (o *Outlook) Dependency(m *mission.Mission) Wait {
	if wait := undermined(o.work, m); wait.Holds() {
		return wait
	}
	for _, lower := range o.work.Awaited(m) {
		if m.Reverts == nil && o.bears(lower) {
			continue
		}
		which := lower.State().Phrase()
		switch {
		case !lower.Passed() && m.Stacked():
			which += ", and follows once that is ready again"
		case !lower.Passed() || m.Reverts != nil:
		case o.format < 2:
			which += "; after `git uap upgrade` it would start on top of that work"
		default:
			which = "waits for the work below it"
		}
		return ComesAfter(lower, which)
	}
	return Wait{}
}

// bears reports whether a mission's work has passed, on work that still stands as it did.
func (o *Outlook) bears(m *mission.Mission) bool {
	if o.format < 2 || !m.Passed() || m.Shaken {
		return false
	}
	sound, known := o.bearing[m.ID]
	if !known {
		sound = !slices.ContainsFunc(o.work.Awaited(m), func(lower *mission.Mission) bool {
			return m.On[lower.ID] != lower.Head || !o.bears(lower)
		})
		o.bearing[m.ID] = sound
	}
	return sound
}

// footingHold is what keeps finished work from being checked or reviewed. Format 1 has no stacks,
// so there such work is a person's, and was built on nothing.
func (o *Outlook) footingHold(m *mission.Mission) Wait {
	if o.format < 2 {
		return Wait{}
	}
	return o.Dependency(m)
}

// undermined says that work which a mission comes after is out of the base, or on its way out.
func undermined(work *ledger.Work, m *mission.Mission) Wait {
	if lower := work.DroppedBelow(m); lower != nil { // only this never clears by itself
		wait := ComesAfter(lower, "was "+string(lower.Shown()))
		wait.For, wait.Hint = ForReplan, work.ReplanWithout(m)
		return wait
	}
	var wait Wait
	for _, id := range m.After {
		if lower := work.Missions[id]; lower != nil && work.RevertOf(lower) != nil {
			wait = ComesAfter(lower, "is being reverted")
			wait.Hint = missionCommand("show", lower.Revert)
		}
	}
	return wait
}

// landsAfter holds a queued mission until all that it comes after has landed.
func landsAfter(work *ledger.Work, m *mission.Mission) Wait {
	if wait := undermined(work, m); wait.Holds() {
		return wait
	}
	if awaited := work.Awaited(m); len(awaited) > 0 {
		lower := awaited[0]
		for lower.State() == mission.Queued && len(work.Awaited(lower)) > 0 {
			lower = work.Awaited(lower)[0] // it is held too
		}
		wait := ComesAfter(lower, lower.State().Phrase())
		if lower.State() == mission.Ready {
			wait.Hint = TowardsLanding(lower)
		}
		return wait
	}
	if m.Stacked() || m.Shaken {
		return AwaitsTick("the next tick puts it on the base")
	}
	return Wait{}
}

// ComesAfter is the wait for another mission. which completes "It comes after mission X, which".
func ComesAfter(lower *mission.Mission, which string) Wait {
	return Wait{
		Reason: "it comes after mission " + string(lower.ID) + ", which " + which,
		Brief:  "after “" + text.Clip(lower.Title(), 32) + "”, which " + which,
		Hint:   missionCommand("show", lower.ID),
	}
}

// OpenAbove returns the open missions that are built on m, the nearest first.
func OpenAbove(work *ledger.Work, m *mission.Mission) []*mission.Mission {
	stack, all := []*mission.Mission{m}, work.MissionList()
	for i := 0; i < len(stack); i++ {
		for _, upper := range all {
			if !upper.Closed() && slices.Contains(upper.After, stack[i].ID) {
				stack = list.AppendNew(stack, upper)
			}
		}
	}
	return stack[1:]
}
