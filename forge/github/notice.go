package github

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/forge/command"
	"git-uap/forge/github/api"
	"git-uap/forge/markdown"
	"git-uap/internal/git"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
)

const noticeMarker = "<!-- git-uap: standing -->\n"

// notice is what one issue or pull request should show. It holds no time and no place in the
// queue, so it changes only when its own subject does.
type notice struct {
	body   string
	status api.Status // none if it has no head
	// doubts is the digest of those that the body lists.
	doubts string
	// question is a comment of its own, since an edit notifies nobody.
	question string
	// ended is when its subject did, or zero. If that was delivered, the thread is to be closed.
	ended     time.Time
	delivered bool
}

// notices returns, by thread, all that a summary has to say.
func notices(s status.Summary, requests []approvals.Request) map[int]notice {
	all := map[int]notice{}
	for _, change := range s.State.Work.Queue.Left {
		all[change.Pull] = leftNotice(change)
	}
	waits := map[mission.ID]status.Wait{}
	for _, open := range s.Missions {
		waits[open.ID] = open.Wait
	}
	for _, m := range s.State.Work.MissionList() {
		n := missionNotice(m, waits[m.ID], requests)
		all[m.Issue] = n
		all[m.Pull] = missionPullNotice(m, n, all[m.Pull])
	}
	for _, queued := range s.Queue {
		all[queued.Pull] = queuedNotice(queued)
	}
	for _, m := range s.State.Work.MissionList() {
		n := all[threadOf(m)]
		// A closed mission's issue may have gone on to another.
		if m.Pull != 0 || m.Head != "" && !m.Closed() {
			n.body, n.doubts = n.body+showScrutiny(m), m.DoubtDigest()
		}
		if m.State() == mission.Blocked {
			n.question = showQuestion(m)
		}
		all[threadOf(m)] = n
	}
	delete(all, 0)
	return all
}

// threadOf returns where a mission's work is shown. That is its issue if it has no pull request,
// as where Actions may not open one.
func threadOf(m *mission.Mission) int { return cmp.Or(m.Pull, m.Issue) }

// missionPullNotice joins a mission's notice with the one on how its pull request last left the
// queue, which may be empty.
func missionPullNotice(m *mission.Mission, own, left notice) notice {
	switch {
	case m.Closed() && left.delivered:
		return left
	case m.Closed():
		return notice{body: own.body, status: left.status, ended: own.ended}
	case left.body != "" && left.status.Head == m.Head:
		return notice{body: left.body + "\n" + own.body, status: left.status}
	}
	return own
}

func statusInQueue(head git.Hash, state api.State, why string) api.Status {
	return api.Status{Head: head, Name: queueStatus, State: state, Description: why}
}

func queuedNotice(queued status.QueuedChange) notice {
	head, by := queued.Head.Short(), markdown.Plain(queued.By)
	return notice{
		body:   fmt.Sprintf("**Queued** at %s by %s: %s\n", head, by, showWait(queued.Wait)),
		status: statusInQueue(queued.Head, api.Pending, queued.Wait.Reason),
	}
}

func leftNotice(change *queue.Change) notice {
	n := notice{status: statusInQueue(change.Head, api.Failure, change.Reason), ended: change.LeftAt}
	headline, next := "Ejected from the queue", "\nOnce that is mended, write `/uap queue`.\n"
	switch {
	case change.Exit == queue.Landed || change.Exit == queue.Merged:
		headline, next = "Landed", ""
		n.status.State = api.Success
		n.delivered = true
	case !change.Exit.Ejected():
		headline, next = "Out of the queue", ""
	case change.Mission != "":
		next = ""
	}
	reason := markdown.Plain(change.Reason)
	n.body = fmt.Sprintf("**%s** at %s: %s.\n", headline, change.Head.Short(), reason)
	if change.Detail != "" {
		n.body += "\n" + markdown.Block(change.Detail)
	}
	n.body += next
	return n
}

func missionNotice(m *mission.Mission, wait status.Wait, requests []approvals.Request) notice {
	name := "**Mission " + markdown.Code(m.ID)
	switch m.Shown() {
	case mission.Proposed:
		const proposed = "%s is proposed.** Nothing runs until a person confirms exactly these terms:"
		confirm := markdown.Block(command.Prefix + " confirm " + command.TermsCode(m))
		return notice{body: fmt.Sprintf(proposed+"\n\n%s\n%s", name, showTerms(m.Terms), confirm)}
	case mission.Delivered:
		body := fmt.Sprintf("%s is delivered** as %s.\n", name, m.Landed.Short())
		return notice{body: body, ended: m.Since, delivered: true}
	case mission.Reverted:
		why := markdown.Plain(m.Note)
		return notice{body: fmt.Sprintf("%s is reverted:** %s.\n", name, why), ended: m.Since}
	case mission.Cancelled:
		why := markdown.Plain(cmp.Or(m.Note, "a person cancelled it"))
		body := fmt.Sprintf("%s is cancelled:** %s.\n%s", name, why, showKeptBranch(m))
		return notice{body: body, ended: m.Since}
	case mission.DoneAlready:
		how := strings.TrimLeft(strings.TrimPrefix(m.Note, mission.DoneReason), ": ")
		how = markdown.Plain(cmp.Or(how, "it needed no work"))
		body := fmt.Sprintf("%s is done already:** %s.\n%s", name, how, showKeptBranch(m))
		return notice{body: body, ended: m.Since, delivered: true}
	}
	var body strings.Builder
	fmt.Fprintf(&body, "%s is %s:** %s\n", name, m.State(), showWait(steadyWait(m, wait)))
	for _, request := range requests {
		if slices.Contains(m.Requests, request.ID) {
			body.WriteString("\n" + command.ShowRequest(request))
		}
	}
	if m.Pull != 0 {
		fmt.Fprintf(&body, "\nIts work is in #%d.", m.Pull)
	}
	by := markdown.Plain(m.ConfirmedBy)
	fmt.Fprintf(&body, "\n%s confirmed its terms, and no edit here changes them.\n", by)
	return notice{body: body.String()}
}
