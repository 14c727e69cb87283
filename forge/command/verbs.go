package command

import (
	"context"
	"fmt"
	"math"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/problem"
)

// effect decides who may give a command, and how.
type effect int

const (
	grants effect = iota // needs a linked writer, and must be the whole comment
	stops                // needs a linked writer
	asks                 // is open to anyone
)

// verb is a kind of command.
type verb struct {
	name, args string
	// Words beyond maxWords are refused: they may be a condition that the command would not honour.
	minWords, maxWords int
	effect             effect
	// run returns the answer, in Markdown.
	run  func(execution, context.Context) (string, error)
	help string
}

func verbs() []verb {
	const many = math.MaxInt
	return []verb{
		{"queue", "[HEAD]", 0, 1, grants, execution.queue,
			"Queues this pull request, or this issue's mission"},
		{"dequeue", "", 0, many, stops, execution.dequeue, "Takes it out of the queue"},
		{"confirm", "[CODE]", 0, 1, grants, execution.confirm,
			"Freezes the terms that this issue proposes"},
		{"retry", "[ID] [NOTE]", 0, many, grants, execution.retry,
			"Tries a mission again, or answers its question"},
		{"revert", "[ID] WHY", 1, many, grants, execution.revert,
			"Takes a delivered mission's work out again"},
		{"pause", "[ID] [WHY]", 0, many, stops, execution.pause, "Pauses a mission"},
		{"resume", "[ID]", 0, 1, grants, execution.resume, "Lets it go on"},
		{"cancel", "[ID] [WHY]", 0, many, grants, execution.cancel, "Ends it"},
		{"close", "[ID] [HOW]", 0, many, grants, execution.close,
			"Ends it, because its task was done already"},
		{"approve", "ID", 1, 1, grants, execution.approve, "Approves a request"},
		{"deny", "ID [WHY]", 1, many, stops, execution.deny, "Denies it"},
		{"freeze", "[WHY]", 0, many, stops, execution.freeze, "Stops landings"},
		{"thaw", "", 0, 0, grants, execution.thaw, "Lets them go on"},
		{"lead", "", 0, 0, asks, execution.lead, "Says who is the lead"},
		{"lead set", "NAME [8h]", 1, 2, grants, execution.setLead,
			"Chooses the lead, for good or for that long"},
		{"lead clear", "", 0, 0, grants, execution.clearLead, "Leaves the post empty"},
		{"help", "", 0, many, asks, execution.help, "Lists the commands"},
	}
}

func verbNamed(name string) (verb, bool) {
	return list.Find(verbs(), func(v verb) bool { return v.name == name })
}

func (v verb) usage() string { return strings.TrimSpace(Prefix + " " + v.name + " " + v.args) }

func (v verb) misused() error {
	return problem.Refusef("its words do not fit").
		Hint("write `%s`, or see `%s help`", v.usage(), Prefix)
}

// HelpTable lists the commands in Markdown.
func HelpTable() string {
	var table strings.Builder
	table.WriteString("\n| Command | Does |\n|---|---|\n")
	for _, v := range verbs() {
		fmt.Fprintf(&table, "| `%s` | %s |\n", v.usage(), v.help)
	}
	return table.String()
}
