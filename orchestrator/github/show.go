package github

import (
	"fmt"
	"strings"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator"
)

// steadyWait is a mission's wait without the times in it, and without hints that other parts of a notice give.
func steadyWait(m *ledger.Mission, wait orchestrator.Wait) orchestrator.Wait {
	switch state := m.State(); {
	case state == ledger.Running && m.Offered:
		return orchestrator.Wait{Reason: "its acceptance commands are running"}
	case state == ledger.Running:
		return orchestrator.Wait{Reason: "a worker is on it"}
	case wait.For == orchestrator.ForApproval:
		return orchestrator.Wait{Reason: "its worker asks for an approval"}
	case wait.For == orchestrator.ForBackoff:
		return orchestrator.Wait{Reason: "it will be tried again, after " + m.Attempts[len(m.Attempts)-1].Reason}
	}
	return wait
}

// showWait gives a hint as a comment command where there is one.
func showWait(wait orchestrator.Wait) string {
	reason := plain(wait.Reason) + "."
	switch {
	case wait.Hint == "" || wait.For == orchestrator.ForTick:
		return reason
	case wait.For == orchestrator.ForRetry || wait.For == orchestrator.ForResume:
		return reason + " Next: " + code(commandPrefix+strings.TrimPrefix(wait.Hint, "git uap mission")) + "."
	case wait.For == orchestrator.ForThaw:
		return reason + " Next: " + code(commandPrefix+" thaw") + "."
	case wait.For == orchestrator.ForQueueing:
		return reason + " Next: `/uap queue` in its pull request, or " + code(wait.Hint) + "."
	case !strings.HasPrefix(wait.Hint, "git "):
		return reason + " Next: " + prose(wait.Hint) + "."
	}
	return reason + " Next: " + code(wait.Hint) + "."
}

// showTerms puts the commands first, so that no goal is long enough to push them out of sight.
func showTerms(terms ledger.Terms) string {
	var out strings.Builder
	part := func(name, content string) {
		if content != "" {
			fmt.Fprintf(&out, "%s\n%s", name, block(content))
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

// maxShownCommands is the most of a request that a page shows, and so the most that a comment can approve.
const maxShownCommands = 4000

func showCommands(request approvals.Request) string {
	return block(text.Clip(strings.Join(request.Commands(), "\n"), maxShownCommands))
}

// needsKey says why a comment cannot approve a request, or "".
func needsKey(request approvals.Request) string {
	switch {
	case request.HumanOnly():
		return "it is human-only"
	case len(strings.Join(request.Commands(), "\n")) > maxShownCommands:
		return "it is too long to show here"
	}
	return ""
}

func showRequest(request approvals.Request) string {
	asker, action := plain(request.Requester.DisplayName()), request.Gravest()
	if request.Mission != "" {
		asker = "mission " + code(request.Mission)
	}
	how := fmt.Sprintf("Write `/uap approve %s` or `/uap deny %[1]s WHY`.", request.ID)
	if why := needsKey(request); why != "" {
		how = fmt.Sprintf("This needs your key, since %s: `git uap approve %s`.", why, request.ID)
	}
	return fmt.Sprintf("Request %s of %s, in %s, was stopped by %s: %s\n%s%s\n",
		code(request.ID), asker, code(action.Folder), code(action.Rule), plain(action.Reason), showCommands(request), how)
}

func showLead(lead *ledger.Lead, now time.Time) string {
	switch {
	case !lead.Holds(now):
		return "There is no lead: only people decide requests."
	case lead.Until.IsZero():
		return plain(lead.Name) + " is the lead."
	}
	return plain(lead.Name) + " is the lead until " + lead.Until.UTC().Format("2006-01-02 15:04 UTC") + "."
}

func showDecision(request approvals.Request) string {
	return fmt.Sprintf("Request %s is %s.\n\n%s", code(request.ID), request.Status, showCommands(request))
}

func showFailure(command string, err error) string {
	said := code(command) + " did not go through: " + plain(err.Error()) + "."
	if hint := problem.HintOf(err); hint != "" {
		said += "\n\nNext: " + prose(hint) + "."
	}
	return said
}
