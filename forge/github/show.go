package github

import (
	"fmt"
	"strings"

	"git-uap/forge/command"
	"git-uap/forge/markdown"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// steadyWait is a mission's wait without its times, and without hints that a notice gives anyway.
func steadyWait(m *mission.Mission, wait status.Wait) status.Wait {
	switch state := m.State(); {
	case state == mission.Running && m.Offered:
		return status.Wait{Reason: "its checks are running"}
	case state == mission.Running:
		return status.Wait{Reason: "a worker is on it"}
	case wait.For == status.ForApproval:
		return status.Wait{Reason: "its worker asks for an approval"}
	case wait.For == status.ForBackoff:
		return status.Wait{Reason: "it will be tried again, after " + m.LastAttempt().Reason}
	}
	return wait
}

// showWait gives a hint as a comment command where there is one.
func showWait(wait status.Wait) string {
	reason := markdown.Plain(wait.Reason) + "."
	next, typed := markdown.Code(wait.Hint), strings.TrimPrefix(wait.Hint, "git uap mission")
	switch {
	case wait.Hint == "" || wait.For == status.ForTick:
		return reason
	case wait.For == status.ForRetry, wait.For == status.ForResume:
		next = markdown.Code(command.Prefix + typed)
	case wait.For == status.ForAnswer:
		next = markdown.Code(command.Prefix + strings.Replace(typed, " -m ", " ", 1))
	case wait.For == status.ForThaw:
		next = markdown.Code(command.Prefix + " thaw")
	case wait.For == status.ForQueueing:
		next = "`/uap queue` in its pull request, or " + next
	case wait.For == status.ForJudgement:
		next = "read its changes, here or with " + next +
			". To accept its doubts, write `/uap queue` in its pull request"
	case !strings.HasPrefix(wait.Hint, "git "):
		next = markdown.Prose(wait.Hint)
	}
	return reason + " Next: " + next + "."
}

func showQuestion(m *mission.Mission) string {
	const format = "The worker of mission %s asks:\n\n%s\nAnswer with `%s retry YOUR ANSWER`. " +
		"If the task was done already, write `%[3]s close`.\n"
	return fmt.Sprintf(format, markdown.Code(m.ID), markdown.Block(m.Question), command.Prefix)
}

func showKeptBranch(m *mission.Mission) string {
	if remove := m.DeleteCommand(Origin); remove != "" {
		return "\nIts branch stays until you delete it: " + markdown.Code(remove) + "\n"
	}
	return ""
}

// showScrutiny is what a reviewer wants to know of a mission's head, beyond its diff.
func showScrutiny(m *mission.Mission) string {
	var out strings.Builder
	part := func(name, lead string, items []string) {
		if lead == "" && len(items) == 0 {
			return
		}
		fmt.Fprintf(&out, "\n**%s:** %s\n", name, markdown.Plain(lead))
		for _, item := range items {
			fmt.Fprintf(&out, "- %s\n", markdown.Plain(item))
		}
	}
	part("Proof", m.Proof().Summary, m.Proof().Notes)
	part("Doubts", "", list.Map(m.Doubts(), mission.Doubt.String))
	part("Doubts that the reviewer cleared", "",
		list.Map(status.ScrutinyOf(m).Cleared, mission.Doubt.String))
	part("Earlier work was sent back for", "", m.EarlierBlocks())
	if len(m.Attempts) > 0 {
		part("Cost", m.Spend().String()+", in "+text.Count(len(m.Attempts), "attempt"), nil)
	}
	if summary := m.Summary(); summary != "" {
		out.WriteString("\n**Its worker says:**\n" + markdown.Block(summary))
	}
	return out.String()
}

// showTerms puts the commands first, so that no goal is long enough to push them out of sight.
func showTerms(terms mission.Terms) string {
	var out strings.Builder
	part := func(name, content string) {
		if content != "" {
			fmt.Fprintf(&out, "%s\n%s", name, markdown.Block(content))
		}
	}
	part("Commands that must pass:", strings.Join(terms.Checks, "\n"))
	if terms.NoCheck {
		out.WriteString("No command checks it.\n\n")
	}
	part("Files that may change:", strings.Join(terms.Scope, "\n"))
	part("After the missions:", text.Join(terms.After, "\n"))
	part("Accepted when:", terms.Accept)
	part("Goal:", terms.Goal)
	return out.String()
}
