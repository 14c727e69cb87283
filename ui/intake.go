package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/backlog"
)

// Intake is the missions that a backlog would make.
type Intake struct {
	backlog.Backlog
	backlog.Intake
	// Usual are the checks of a mission that names none of its own.
	Usual []string
}

// Print cuts nothing that a signature would freeze. It gives the usual checks just once.
func (in Intake) Print(p *Printer) {
	p.Printf("%s %s.\n", p.Paint(Bold, text.Line(in.Name)+":"), in.counts())
	s, usualShown := p.NewSheet(p.Width()), false
	s.add("")
	names := map[mission.ID]string{}
	for _, known := range in.Known {
		names[known.ID] = known.Title()
	}
	for i, draft := range in.New {
		names[draft.ID] = strings.ToLower(labelOf(i, draft))
	}
	for i, draft := range in.New {
		if len(in.Usual) > 0 && slices.Equal(draft.Checks, in.Usual) {
			usualShown, draft.Checks = true, nil
		}
		if in.Markdown {
			draft.Accept = "" // it is shared, and given below
		}
		s.section(labelOf(i, draft))
		s.draft(draft, names)
		if warning := in.Repeated(draft.ID); warning != "" {
			s.say(Yellow, "!", warning)
		}
	}
	if usualShown {
		s.gap()
		s.section("Checks")
		s.say(Faint, "", "A task with none of its own must pass:")
		for _, check := range in.Usual {
			s.say(Faint, "$", check)
		}
	}
	in.shared(s)
	in.edited(s)
	if len(s.Lines) > 1 {
		s.gap()
		s.Print(p)
	}
}

// shared gives the text from outside the tasks, once for all the tasks that get the same.
func (in Intake) shared(s *Sheet) {
	var texts []string
	readers := map[string][]int{}
	for i, draft := range in.New {
		if shared, ok := strings.CutPrefix(draft.Accept, backlog.SharedIntro); ok && in.Markdown {
			texts, readers[shared] = list.AppendNew(texts, shared), append(readers[shared], i+1)
		}
	}
	for _, shared := range texts {
		tasks := readers[shared]
		who := "tasks " + strings.Join(list.Map(tasks, strconv.Itoa), ", ")
		switch len(tasks) {
		case len(in.New):
			who = "every task"
		case 1:
			who = fmt.Sprint("task ", tasks[0])
		}
		s.gap()
		s.section("Shared")
		s.say(Faint, "", "This goes with "+who+":")
		s.say(Faint, quoted, shared)
	}
	if in.SharedLimit > 0 && len(in.New) > 0 {
		s.gap()
		s.section("Left out")
		const tooLong = "The text outside the tasks is past the limit of %d bytes, so it reaches " +
			"no worker. Shorten it, or move it to AGENTS.md or CLAUDE.md."
		s.say(Yellow, "!", fmt.Sprintf(tooLong, in.SharedLimit))
	}
	if in.Outdated > 0 {
		s.gap()
		s.section("Edited")
		const outdated = "The text outside the tasks is not what was signed for %s. " +
			"Change that with `git uap mission replan ID --accept TEXT`."
		s.say(Yellow, "!", fmt.Sprintf(outdated, text.Count(in.Outdated, "mission")))
	}
}

// labelOf calls a draft by its issue's number, or else by its place among the new ones.
func labelOf(place int, draft mission.Draft) string {
	if draft.Issue != 0 {
		return fmt.Sprint("#", draft.Issue)
	}
	return fmt.Sprint("Task ", place+1)
}

func (s *Sheet) draft(draft mission.Draft, names map[mission.ID]string) {
	title, detail, _ := strings.Cut(draft.Goal, "\n")
	s.say(Faint, "○", title)
	s.say(Faint, quoted, detail)
	term := func(name string, values ...string) {
		for _, value := range values {
			s.say(Faint, "·", name+": "+value)
		}
	}
	term("check", draft.Checks...)
	if draft.NoCheck {
		term("check", "none, so only the gate judges it")
	}
	if draft.Accept != "" {
		term("accept", draft.Accept)
	}
	term("scope", draft.Scope...)
	for _, id := range draft.After {
		term("after", cmp.Or(names[id], "mission "+string(id)))
	}
	if draft.Priority != 0 {
		term("priority", fmt.Sprint(draft.Priority))
	}
}

func (in Intake) edited(s *Sheet) {
	for _, known := range in.Known {
		if known.Edited {
			s.gap()
			s.section("Edited")
			const edited = "%q is now written otherwise, but its mission keeps the terms that " +
				"were signed. Change those with `git uap mission replan %s`."
			s.say(Yellow, "!", fmt.Sprintf(edited, known.Title(), known.ID))
		}
	}
}

func (in Intake) counts() string {
	counts := []string{"no new task"}
	if len(in.New) > 0 {
		counts[0] = text.Count(len(in.New), "new mission")
	}
	states := map[mission.State]int{}
	for _, known := range in.Known {
		states[known.Shown()]++
	}
	if len(in.Known) > 0 {
		known := fmt.Sprintf("%d made before (%s)", len(in.Known), describeCounts(states))
		counts = append(counts, known)
	}
	if in.Ticked > 0 {
		counts = append(counts, fmt.Sprint(in.Ticked, " ticked"))
	}
	if in.Unboxed > 0 {
		counts = append(counts, text.Count(in.Unboxed, "item")+" with no [ ] taken for notes")
	}
	return strings.Join(counts, ", ")
}
