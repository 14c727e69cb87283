package github

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator"
)

const noticeMarker = "<!-- git-uap: standing -->\n"

// notice is what one issue or pull request should show. It holds no time and no place in the
// queue, so it changes only when its own subject does.
type notice struct {
	body   string
	status status // none if it has no head
	// over is when its subject ended, or zero. With done, the thread is to be closed.
	over time.Time
	done bool
}

// notices returns, by thread, all that a summary has to say.
func notices(s orchestrator.Summary, requests []approvals.Request) map[int]notice {
	all := map[int]notice{}
	for _, change := range s.State.Work.Queue.Left {
		all[change.Pull] = leftNotice(change)
	}
	waits := map[ledger.MissionID]orchestrator.Wait{}
	for _, standing := range s.Missions {
		waits[standing.ID] = standing.Wait
	}
	for _, m := range s.State.Work.MissionList() {
		n := missionNotice(m, waits[m.ID], requests)
		all[m.Issue] = n
		if earlier, left := all[m.Pull]; !m.Closed() {
			if left && earlier.status.head == m.Head {
				n.body, n.status = earlier.body+"\n"+n.body, earlier.status
			}
			all[m.Pull] = n
		} else if !left || !earlier.done {
			all[m.Pull] = notice{body: n.body, status: earlier.status, over: n.over}
		}
	}
	for _, place := range s.Queue {
		all[place.Pull] = queuedNotice(place)
	}
	delete(all, 0)
	return all
}

func queuedNotice(place orchestrator.QueuedChange) notice {
	return notice{
		body:   fmt.Sprintf("**Queued** at %s by %s: %s\n", place.Head.Short(), plain(place.By), showWait(place.Wait)),
		status: status{place.Head, queueStatus, "pending", place.Wait.Reason},
	}
}

func leftNotice(change *ledger.Change) notice {
	n := notice{status: status{change.Head, queueStatus, "failure", change.Reason}, over: change.LeftAt}
	headline, next := "Ejected from the queue", "\nOnce that is mended, write `/uap queue`.\n"
	switch {
	case change.Exit == ledger.Landed || change.Exit == ledger.Merged:
		headline, next, n.status.state, n.done = "Landed", "", "success", true
	case !change.Exit.Ejected():
		headline, next = "Out of the queue", ""
	case change.Mission != "":
		next = ""
	}
	n.body = fmt.Sprintf("**%s** at %s: %s.\n", headline, change.Head.Short(), plain(change.Reason))
	if change.Detail != "" {
		n.body += "\n" + block(change.Detail)
	}
	n.body += next
	return n
}

func missionNotice(m *ledger.Mission, wait orchestrator.Wait, requests []approvals.Request) notice {
	name := "**Mission " + code(m.ID)
	switch m.State() {
	case ledger.Proposed:
		return notice{body: fmt.Sprintf("%s is proposed.** Nothing runs until a person confirms exactly these terms:\n\n%s\n%s",
			name, showTerms(m.Terms), block(commandPrefix+" confirm "+termsCode(m)))}
	case ledger.Delivered:
		return notice{body: fmt.Sprintf("%s is delivered** as %s.\n", name, m.Landed.Short()), over: m.Since, done: true}
	case ledger.Cancelled:
		return notice{body: fmt.Sprintf("%s is cancelled:** %s.\n", name, plain(cmp.Or(m.Note, "a person cancelled it"))), over: m.Since}
	}
	var body strings.Builder
	fmt.Fprintf(&body, "%s is %s:** %s\n", name, m.State(), showWait(steadyWait(m, wait)))
	for _, request := range requests {
		if slices.Contains(m.Requests, request.ID) {
			body.WriteString("\n" + showRequest(request))
		}
	}
	if m.Pull != 0 {
		fmt.Fprintf(&body, "\nIts work is in #%d.", m.Pull)
	}
	return notice{body: body.String() + fmt.Sprintf("\n%s confirmed its terms, and no edit here changes them.\n", plain(m.ConfirmedBy))}
}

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
	if part("Commands that must pass:", strings.Join(terms.Checks, "\n")); terms.NoCheck {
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
