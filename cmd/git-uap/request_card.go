package main

import (
	"fmt"
	"strings"

	"git-uap/internal/text"
	"git-uap/ledger/approvals"
	"git-uap/policies"
)

// requestReport is a request as --json prints it.
type requestReport struct {
	approvals.Request
	Commands  []string          `json:"commands"`
	Rule      policies.RuleName `json:"rule"`
	Reason    string            `json:"reason"`
	Folder    string            `json:"folder"`
	Requester string            `json:"requester"`
	HumanOnly bool              `json:"human_only"`
}

func reportRequest(r approvals.Request) requestReport {
	return requestReport{
		Request: r, Commands: r.Commands(), Rule: r.Gravest().Rule, Reason: r.Gravest().Reason, Folder: r.Gravest().Folder,
		Requester: r.Requester.DisplayName(), HumanOnly: r.HumanOnly(),
	}
}

// card shows all that an approver signs for. Nothing is cut short, and nothing
// that a requester wrote can start a line of its own or act on the terminal.
func (e *env) card(r approvals.Request) string {
	var card strings.Builder
	field := func(name, value string) { card.WriteString(e.field(name, text.Line(value))) }
	fmt.Fprintf(&card, "%s  %s\n", e.paint(yellow, string(r.ID)), strings.Join(e.headline(r), ", "))
	if r.Status != approvals.Pending {
		field("status", r.Why)
	}
	for i, action := range r.Actions {
		if i > 0 {
			card.WriteString("\n")
		}
		field("tool", action.Tool)
		card.WriteString(e.commandBlock(action.Command))
		field("folder", action.Folder)
		field("rule", ruleLine(action))
		field("purpose", action.Purpose)
		if action.Classifier != "" {
			field("note", "the classifier "+action.Classifier+" stopped this, so an approval overrides it")
		}
		if action.Redacted() {
			field("note", "a secret is redacted; the approval covers the exact bytes, by their digest")
		}
		if text.Block(action.Command) != action.Command {
			field("note", "it holds control or invisible characters, shown escaped")
		}
	}
	return card.String()
}

func (e *env) headline(r approvals.Request) []string {
	facts := []string{"from " + r.Requester.DisplayName()}
	if r.Requester.Name == "" {
		facts = append(facts, "not enrolled")
	}
	if r.Mission != "" {
		facts = append(facts, "for mission "+text.Line(r.Mission))
	} else if r.Shared {
		facts = append(facts, "shared")
	}
	if len(r.Actions) > 1 {
		facts = append(facts, "a set of "+text.Count(len(r.Actions), "command"))
	}
	switch {
	case !r.Status.Open():
		return append(facts, atMinute(r.Asked))
	case r.Deadline().IsZero():
		return append(facts, "no deadline")
	}
	return append(facts, e.until(r.Deadline())+" left")
}

// commandBlock numbers the lines of a long command, so that none can scroll away unnoticed.
func (e *env) commandBlock(command string) string {
	lines := strings.Split(text.Block(command), "\n")
	var block strings.Builder
	for i, line := range lines {
		margin := "$"
		if len(lines) > 1 {
			margin = fmt.Sprintf("%3d|", i+1)
		}
		fmt.Fprintf(&block, "  %s %s\n", e.paint(faint, margin), e.paint(bold, line))
	}
	return block.String()
}

func ruleLine(action approvals.Action) string {
	if action.HumanOnly {
		return string(action.Rule) + " (human-only): " + action.Reason
	}
	return string(action.Rule) + ": " + action.Reason
}

// decided says what a decision has just done.
func (e *env) decided(r approvals.Request) string {
	switch {
	case r.Status == approvals.Denied:
		return fmt.Sprintf("%s %s.\n", e.paint(red, "Denied"), r.ID)
	case r.Status == approvals.Revoked && len(r.Spends) > 0:
		return fmt.Sprintf("Revoked %s.\n%s of %d had already run.\n", r.ID, text.Count(len(r.Spends), "command"), len(r.Actions))
	case r.Status == approvals.Revoked:
		return fmt.Sprintf("Revoked %s.\n", r.ID)
	case r.Mission != "":
		return fmt.Sprintf("%s %s, for one run in the mission's next attempt.\n", e.paint(green, "Approved"), r.ID)
	case len(r.Actions) > 1:
		return fmt.Sprintf("%s %s. Each command may run once in the next %s.\n", e.paint(green, "Approved"), r.ID, e.until(r.Deadline()))
	}
	return fmt.Sprintf("%s %s. It may run once in the next %s.\n", e.paint(green, "Approved"), r.ID, e.until(r.Deadline()))
}
