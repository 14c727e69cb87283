package ui

import (
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// Act is something that a person can do about an item.
type Act int

// The acts.
const (
	Land Act = iota
	Retry
	Drop
	Close
	Open
	Confirm
	Resume
	Approve
	Deny
	Replan
)

// Choice offers an act.
type Choice struct {
	Act        Act
	Key, Label string
	// Command does the same without a screen, given the item's id.
	Command string
	// Prompt asks for some words first, which may be left out unless NeedsWords is set.
	Prompt     string
	NeedsWords bool
}

var (
	drop = Choice{
		Drop, "x", "drop", "mission cancel %s", "Drop it for good. Why? (optional)", false,
	}
	closeAsDone = Choice{
		Close, "c", "close", "mission close %s",
		"Close it as done already, so its subtasks go on. A note? (optional)", false,
	}
	open      = Choice{Act: Open, Key: "o", Label: "open"}
	resumeAll = Choice{Act: Resume, Key: "y", Label: "resume", Command: "mission resume --all"}

	choices = map[ItemKind][]Choice{
		ReadyItem: {
			{Act: Land, Key: "y", Label: "land", Command: "queue add %s"},
			{Retry, "s", "send back", "mission retry %s -m NOTE", "What should change?", true},
			drop, open,
		},
		QuestionItem: {
			{Retry, "a", "answer", "mission retry %s -m ANSWER", "Your answer:", true},
			closeAsDone, drop, open,
		},
		FailedItem: {
			{Retry, "s", "send back", "mission retry %s", "A note for the worker? (optional)", false},
			closeAsDone, drop, open,
		},
		ProposedItem: {
			{Act: Confirm, Key: "y", Label: "confirm", Command: "mission confirm %s"}, drop,
		},
		PausedItem: {
			{Act: Resume, Key: "y", Label: "resume", Command: "mission resume %s"},
			closeAsDone, drop, open,
		},
		StuckItem: {
			{Replan, "r", "replan", "", "Let it go on without the dropped work? (Enter)", false}, drop,
		},
		RequestItem: {
			{Act: Approve, Key: "y", Label: "approve", Command: "approve %s"},
			{Act: Deny, Key: "n", Label: "deny", Command: "deny %s -m TEXT"},
			{Act: Deny, Key: "m", Label: "deny with a message", Prompt: "Tell the agent:"},
		},
	}
)

// Choices returns what can be done about the item.
func (i Item) Choices() []Choice {
	if i.Halted != nil {
		return []Choice{resumeAll}
	}
	offered := list.Filter(choices[i.Kind], func(c Choice) bool { return i.takes(c.Act) })
	if at := slices.Index(offered, drop); at >= 0 && len(i.Above) > 0 {
		offered[at].Prompt = builtOn(i.Above) + ". Drop it? Why? (optional)"
	}
	return offered
}

// takes reports whether an act that is usual for the item's kind applies to this one.
func (i Item) takes(act Act) bool {
	m := i.Mission
	hasWorkToLand := m != nil && (m.Passed() || m.HadPassed() && !m.Fresh || m.Reverts != nil)
	switch {
	case i.ID() == "":
		return false
	case act == Open:
		return i.HasWork()
	case act == Close:
		return !hasWorkToLand
	case act == Replan:
		return i.For == status.ForReplan
	}
	return true
}

// builtOn is short, since a prompt has one line.
func builtOn(above []*mission.Mission) string {
	first := "“" + Clipped(above[0].Title(), 24) + "”"
	if len(above) == 1 {
		return first + " is built on it"
	}
	return fmt.Sprintf("%s and %d more are built on it", first, len(above)-1)
}

// Commands returns the choices that a command stands for, with the whole command.
func (i Item) Commands() (commands []Choice) {
	for _, choice := range i.Choices() {
		if choice.Command != "" {
			choice.Command = "git uap " + strings.Replace(choice.Command, "%s", i.ID(), 1)
			commands = append(commands, choice)
		}
	}
	return commands
}

// Done is the verb that tells of an act on a mission, given the mission as it was.
func (a Act) Done(m *mission.Mission) string {
	if a == Retry && m.Stage == mission.Blocked {
		return "Answered"
	}
	return map[Act]string{
		Land: "Queued", Retry: "Sent back", Drop: "Dropped", Close: "Closed",
		Replan: "Replanned", Resume: "Resumed", Confirm: "Confirmed",
	}[a]
}
