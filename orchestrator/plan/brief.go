package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

const workerRules = `You work unattended in a clone of your own, on the branch %s.
Commit as you go. Whatever is left uncommitted is committed for you, so delete scratch files.
Do not push, merge or switch branches.
A gate refuses weakened tests, stubs, credentials, and changes to the policy, hooks or workflows.
If a command is stopped for approval, do not work around it: do what else you can and end.
You will be run again once it is decided.
If the task is unclear, contradicts itself or cannot be done honestly, do not guess or bend a test.
Write what you need to know to the file that $UAP_QUESTION names, and end. That is a good outcome:
it costs no attempt, your work is kept, and you will be run again with a person's answer.
End with a few plain sentences on what you did and what you left undone. A person reads them.`

type brief struct{ strings.Builder }

func (b *brief) section(title, body string) {
	if body = strings.Trim(body, "\n"); body != "" {
		fmt.Fprintf(b, "\n## %s\n\n%s\n", title, body)
	}
}

// standByRule follows a doubt that sent work back.
const standByRule = `If that is right, mend it. If your work is right as it is, change nothing, and
say why in your last message: that costs no attempt, and a person will read your reason.`

// conflictRule follows a list of the files in which a head holds conflicts.
const conflictRule = `Those files are committed with their conflicts. Resolve them first, keeping
what both sides meant. A file that git cannot merge as text shows no sign of the conflict. It holds
the other side's version, and this branch's change to it is gone: make that again.`

// Brief is what a worker reads on standard input. Its first line is the goal's.
func Brief(snap *Snapshot, ops Git, m *mission.Mission, claim ledger.Claim) string {
	var b brief
	b.WriteString(strings.TrimSpace(m.Goal) + "\n")
	b.section("Acceptance", Acceptance(m.Terms))
	isNew := func(check string) bool { return !slices.Contains(m.Checks, check) }
	if checks := list.Filter(snap.Policy.Queue.Checks, isNew); len(checks) > 0 {
		intro := "These commands must pass once your branch is merged with " +
			snap.Base.Branch + ":\n\n"
		b.section("The project's checks", intro+indent(strings.Join(checks, "\n")))
	}
	if len(m.Scope) > 0 {
		b.section("Scope", "Change only files that match:\n\n"+indent(strings.Join(m.Scope, "\n")))
	}
	b.section("What you build on", builtOn(snap, m))
	b.section("What people told you", notes(m))
	b.section("What happened so far", story(snap, m, claim))
	if claim.Commit != m.Head && claim.Commit != snap.Ground(m) {
		start, _ := caughtUp(snap, ops, m)
		b.section("The base has moved", catchingUp(snap.Base.Branch, m.Head, start.Conflicts))
	}
	b.section("Approvals", decisions(snap, m, claim))

	rules := fmt.Sprintf(workerRules, m.Branch())
	if timeout := time.Duration(snap.Policy.Missions.Timeout); timeout > 0 {
		rules += "\nYou are stopped after " + text.Span(timeout) +
			", and a later attempt goes on from what you leave."
	}
	b.section("How this works", rules)
	return b.String()
}

// Acceptance words when a mission is done.
func Acceptance(terms mission.Terms) string {
	if len(terms.Checks) == 0 {
		return strings.TrimSpace(terms.Accept)
	}
	commands := indent(strings.Join(terms.Checks, "\n"))
	return strings.TrimSpace(terms.Accept +
		"\n\nThese commands must pass in a fresh clone of your branch:\n\n" + commands)
}

func story(snap *Snapshot, m *mission.Mission, claim ledger.Claim) string {
	var parts []string
	last, ground := m.LastAttempt(), cmp.Or(m.Below.Short(), snap.Base.Branch)
	switch {
	case last == nil && m.Head == "":
	case claim.Commit == snap.Ground(m):
		parts = append(parts, "You start from "+ground+", with no earlier work.")
	default:
		read := "Read it with `git log -p " + ground + "..`, and go on from it."
		parts = append(parts, "The branch holds earlier work. "+read)
	}
	if last != nil && last.Revision < m.Revision {
		parts = append(parts,
			"The goal or the acceptance has changed since the last attempt. "+
				"What stands above counts.")
	}
	if s := m.Setback; s != nil {
		parts = append(parts, "The work was sent back: "+s.Reason)
		if status.JobNamedIn(snap.Work().Missions[m.ID].Setback.Detail) == "" {
			// Output has a section of its own.
			parts = append(parts, indent(pastReason(*s)))
		}
		if s.Conflicted {
			parts = append(parts, conflictRule)
		}
		if m.AwaitsAnswer() {
			parts = append(parts, standByRule)
		}
	}
	switch {
	case last == nil, last.Ending == mission.Finished, last.Ending == mission.Questioned:
	case last.Ending.Waits():
		parts = append(parts,
			"The last attempt was stopped from outside, through no fault of its work.")
	default:
		parts = append(parts, text.Because("The last attempt "+last.Ending.Phrase(), last.Reason),
			indent(last.Tail))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }),
		"\n\n")
}

// pastReason leaves out a detail that only repeats the reason, as that of a single finding does.
func pastReason(s mission.Setback) string {
	if strings.EqualFold(strings.TrimSpace(s.Detail), s.Reason) {
		return ""
	}
	return s.Detail
}

func builtOn(snap *Snapshot, m *mission.Mission) string {
	if !m.Stacked() {
		return ""
	}
	titles := list.Map(list.Keys(m.On), func(id mission.ID) string {
		return "- " + snap.Work().Missions[id].Title()
	})
	const format = "Your branch starts at %s, with finished work that lands before yours:\n\n%s"
	return fmt.Sprintf(format, m.Below.Short(), indent(strings.Join(titles, "\n")))
}

// notes leaves out those on other terms, and the one that the story tells.
func notes(m *mission.Mission) string {
	var parts []string
	for _, note := range m.Notes {
		switch {
		case note.Question != "":
			asked := "An earlier attempt asked:\n\n" + indent(note.Question)
			parts = append(parts, asked+"\n\n"+note.By+" answered:\n\n"+indent(note.Text))
		case note.Revision == m.Revision && (m.Setback == nil || m.Setback.Detail != note.Text):
			parts = append(parts, note.By+" said of earlier work:\n\n"+indent(note.Text))
		}
	}
	return strings.Join(parts, "\n\n")
}

func catchingUp(base string, head git.Hash, conflicts []string) string {
	if len(conflicts) == 0 {
		return "The newest " + base + " has been merged in for you."
	}
	return "The newest " + base +
		" has been merged in for you, and committed with its conflicts. " +
		"Resolve them first, keeping what both sides meant, in:\n\n" +
		indent(strings.Join(conflicts, "\n")) + "\n\n" +
		"A file that git cannot merge as text shows no sign of the conflict. It holds " + base +
		"'s version, and your own change to it is gone: make that again. " +
		"`git show " + string(head) + ":PATH` prints your version."
}

func decisions(snap *Snapshot, m *mission.Mission, claim ledger.Claim) string {
	var parts []string
	for _, id := range m.Requests {
		request, known := snap.Requests[id]
		if !known {
			continue
		}
		commands := indent(strings.Join(request.Commands(), "\n"))
		refused := request.Status == approvals.Denied || request.Status == approvals.Revoked
		switch closed := cmp.Or(request.Revocation, request.Decision); {
		case slices.Contains(claim.Grants, id):
			const format = "You may now run this once, exactly as written, in the folder %s:\n\n%s"
			parts = append(parts, fmt.Sprintf(format, request.Actions[0].Folder, commands))
		case refused && closed != nil:
			denied := text.Because("This was denied, so find another way", closed.Message)
			parts = append(parts, denied+"\n\n"+commands)
		}
	}
	return strings.Join(parts, "\n\n")
}

// indent sets others' text apart, so that none of it reads as part of the brief.
func indent(s string) string {
	if s = strings.Trim(s, "\n"); s == "" {
		return ""
	}
	return "    " + strings.ReplaceAll(s, "\n", "\n    ")
}

// FailedRun is the run of checks that sent a mission back, and the commands that would show it
// again.
type FailedRun struct {
	Job    mission.ClaimID
	Checks []string
}

// FailedRunOf returns the zero value if no run did, or if the ledger still quotes its output.
func FailedRunOf(m *mission.Mission, queueChecks []string) FailedRun {
	if m.Setback == nil || len(m.Evidence) == 0 {
		return FailedRun{}
	}
	if m.Setback.Behind {
		if job := status.JobNamedIn(m.Setback.Detail); job != "" {
			return FailedRun{job, list.AppendNew(slices.Clone(queueChecks), m.Checks...)}
		}
		return FailedRun{}
	}
	last := m.Evidence[len(m.Evidence)-1]
	switch {
	case last.Passed, last.Tail != "", last.Revision != m.Revision:
		return FailedRun{}
	case last.Failed == "": // the setup failed, which the worker's job runs anyway
		return FailedRun{Job: last.Claim}
	}
	return FailedRun{last.Claim, []string{last.Failed}}
}
