package ui

import (
	"strings"

	"git-uap/internal/list"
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
		StuckItem: {drop},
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
	return list.Without(choices[i.Kind], func(c Choice) bool {
		hasWorkToLand := i.Mission != nil && (i.Mission.Passed() || i.Mission.Reverts != nil)
		return i.ID() == "" || c.Act == Open && !i.HasWork() || c.Act == Close && hasWorkToLand
	})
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
