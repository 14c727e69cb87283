package backlog

import (
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
)

// afterLine is an `after:` in Markdown, which names a task by its title or a mission by its id.
type afterLine struct {
	name   string
	number int
	// mayBeProse is set for one such as "After: 5 ms", which counts only if a task has that title.
	mayBeProse bool
}

var afterPattern = text.Pattern(`(?i)^(after) ?:\s*(\S.*)$`)

// readAfter notes what a line says that its task comes after, and reports whether that is all that
// the line is for.
func (r *taskReader) readAfter(text string, number int) bool {
	found, t := afterPattern().FindStringSubmatch(text), r.innermost().task
	if found == nil || t == nil {
		return false
	}
	after := afterLine{name: found[2], number: number, mayBeProse: found[1] != "after"}
	t.afterLines = append(t.afterLines, after)
	return !after.mayBeProse
}

// titleKey is the same for a title and for what a person would write to name it.
func titleKey(goal string) string {
	title := mission.Terms{Goal: goal}.Title()
	return strings.Trim(words(marks.Replace(title)), `"'.`)
}

var marks = strings.NewReplacer("`", "", "**", "", "~~", "")

// titles finds tasks and missions by the key of their title.
type titles struct {
	work     ledger.Work
	tasks    map[string][]mission.ID
	ticked   map[string]bool
	missions map[string]*mission.Mission // the newest that was not dropped
}

func (b Backlog) titlesOf(work ledger.Work, specs []Spec) titles {
	t := titles{work, map[string][]mission.ID{}, map[string]bool{}, map[string]*mission.Mission{}}
	for _, key := range b.tickedTitles {
		t.ticked[key] = true
	}
	for _, spec := range specs {
		t.tasks[titleKey(spec.Goal)] = append(t.tasks[titleKey(spec.Goal)], spec.id)
	}
	for _, m := range work.MissionList() {
		if !m.Dropped() || m.Shown() == mission.DoneAlready {
			t.missions[titleKey(m.Goal)] = m
		}
	}
	return t
}

// awaitedBy returns the missions that a task's `after:` lines name.
func (t titles) awaitedBy(spec Spec) (ids []mission.ID, err error) {
	for _, after := range spec.afterLines {
		id, err := t.find(after)
		if err != nil && !after.mayBeProse {
			return nil, fmt.Errorf("line %d: %w", after.number, err)
		}
		if id != "" {
			ids = list.AppendNew(ids, id)
		}
	}
	return ids, nil
}

// find returns "" for a task that is ticked, since nothing need wait for that.
func (t titles) find(after afterLine) (mission.ID, error) {
	key := titleKey(after.name)
	switch tasks := t.tasks[key]; {
	case len(tasks) == 1:
		return tasks[0], nil
	case len(tasks) > 1:
		return "", problem.Newf("%d tasks have the title %q", len(tasks), after.name).
			Hint("reword one of them, or nest this task under the one that it follows")
	case t.ticked[key]:
		return "", nil
	case t.missions[key] != nil:
		return t.missions[key].ID, nil
	}
	if m := t.work.Missions[mission.ID(strings.TrimPrefix(key, "mission "))]; m != nil {
		return m.ID, nil
	}
	return "", problem.Newf("it comes after %q, and no task has that title", after.name).
		Hint("give one task's whole first line on each `after:`, or write `After:` if it is a note")
}

// link fills in what each task comes after. A task that has its mission is not held to its lines,
// since the file may have lost the tasks that they name.
func (t titles) link(specs []Spec) error {
	waits := map[mission.ID][]mission.ID{}
	for i := range specs {
		spec := &specs[i]
		var err error
		if spec.awaits, err = t.awaitedBy(*spec); spec.exists {
			continue
		} else if err != nil {
			return err
		}
		waits[spec.id] = slices.Clone(spec.awaits)
		if spec.under > 0 {
			waits[spec.id] = append(waits[spec.id], specs[spec.under-1].id)
		}
	}
	return checkNoCircle(specs, waits)
}

// checkNoCircle says before the trial, and with a line, what the ledger would say at the signing.
func checkNoCircle(specs []Spec, waits map[mission.ID][]mission.ID) error {
	finished := map[mission.ID]bool{} // false while what it waits for is being walked
	var circles func(mission.ID) bool
	circles = func(id mission.ID) bool {
		if done, seen := finished[id]; seen {
			return !done
		}
		finished[id] = false
		finished[id] = !slices.ContainsFunc(waits[id], circles)
		return !finished[id]
	}
	for _, spec := range specs {
		if len(spec.awaits) > 0 && circles(spec.id) {
			return problem.Newf("line %d: this task would wait for a circle of tasks", spec.line).
				Hint("take out one of their `after:` lines")
		}
	}
	return nil
}

// repeats returns, for each new task, the finished mission that had its title. That is most likely
// the same task with a note added, unless the file has that one as well or has it in a new place.
func (t titles) repeats(specs []Spec) map[mission.ID]*mission.Mission {
	found := map[mission.ID]*mission.Mission{}
	for _, spec := range specs {
		key := titleKey(spec.Goal)
		m := t.missions[key]
		if m == nil || !m.Closed() || spec.exists || spec.issue != 0 {
			continue
		}
		listedToo := t.ticked[key] || slices.Contains(t.tasks[key], m.ID)
		inOldPlace := spec.under == 0 || specs[spec.under-1].exists ||
			found[specs[spec.under-1].id] != nil
		if inOldPlace && !listedToo {
			found[spec.id] = m
		}
	}
	return found
}
