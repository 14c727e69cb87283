package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/metering"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
)

// storyTail is how many lines of a log are shown.
const storyTail = 10

// Story is a mission with all that has happened to it.
type Story struct {
	Mission
	Whole *mission.Mission `json:"-"`
	// Place is where its branch is, and Repo has its logs.
	Place string    `json:"-"`
	Repo  *git.Repo `json:"-"`
}

// Print puts each run of the checks after the attempt whose work it tested.
func (s Story) Print(p *Printer) {
	m := s.Whole
	Terms{m.ID, m.Terms}.Print(p)
	p.printFacts(m, s.Place)
	for n := 0; n <= len(m.Attempts); n++ {
		if n > 0 {
			p.printAttempt(s.Repo, n, m.Attempts[n-1])
		}
		for _, evidence := range evidenceOf(m, n) {
			p.printEvidence(s.Repo, m, evidence)
		}
		for _, note := range m.Notes {
			if note.Attempt == n {
				p.printNote(note)
			}
		}
	}
	p.printNow(s.Repo, m, s.WaitsFor)
	s.printKeptBranch(p)
}

// evidenceOf returns the runs of the checks that came after so many attempts.
func evidenceOf(m *mission.Mission, attempts int) []mission.Evidence {
	return list.Filter(m.Evidence, func(e mission.Evidence) bool { return e.Attempt == attempts })
}

func (p *Printer) printFacts(m *mission.Mission, branch string) {
	if m.Priority != 0 {
		p.Field("priority", fmt.Sprint(m.Priority))
	}
	if m.ProposedBy != m.ConfirmedBy {
		p.Field("proposed", "by "+m.ProposedBy)
	}
	if m.ConfirmedBy != "" {
		p.Field("signed", fmt.Sprintf("by %s, revision %d", m.ConfirmedBy, m.Revision))
	}
	if m.Head != "" && m.Landed == "" {
		p.Field("branch", branch)
	}
	p.Field("built on", text.Join(list.Keys(m.On), ", "))
	if spend := m.Spend(); spend.Priced > 0 {
		p.Field("cost", spend.String())
	}
	if m.Pull != 0 {
		p.Field("pull", fmt.Sprint("#", m.Pull))
	}
}

func (p *Printer) printAttempt(repo *git.Repo, n int, a mission.Attempt) {
	facts := []string{toMinute(a.Started), "ran " + text.Span(a.Elapsed), "on " + a.Runner}
	if a.Head != "" {
		facts = append(facts, "left "+a.Head.Short())
	}
	if !a.Confined {
		facts = append(facts, "not confined")
	}
	if a.HooksFired {
		facts = append(facts, "hooks fired")
	}
	p.Printf("\n%s %s (%s)\n", p.Paint(Bold, fmt.Sprint("Attempt ", n)), a.Ending.Phrase(),
		strings.Join(facts, ", "))
	if a.Usage != (metering.Usage{}) {
		p.Printf("  %s\n", text.Line(usageLine(a.Account)))
	}
	if a.Question != "" {
		a.Reason = ""
	}
	p.quote("it says", a.Summary)
	p.quote("it asks", a.Question)
	for _, line := range slices.Concat([]string{a.Reason}, a.Notes) {
		if line != "" {
			p.Printf("  %s\n", text.Line(line))
		}
	}
	for _, request := range a.Requests {
		p.Printf("  raised request %s\n", text.Line(request))
	}
	hasWords := a.Summary != "" || a.Question != ""
	if !hasWords || a.Ending == mission.WorkerFailed {
		if hasWords && a.Tail != "" { // or the log would pass for more of them
			p.Printf("  its log ends:\n")
		}
		p.tail("  ", a.Tail, storyTail)
	}
	p.printLogPath(repo, a.Claim)
}

// usageLine says what an attempt used, and what of that is not known.
func usageLine(a mission.Account) string {
	tokens, cost := "tokens unknown", "cost unknown"
	if t := a.Usage.Tokens; t != nil {
		tokens = fmt.Sprintf("%d tokens in, %d cached, %d out", t.Input, t.Cached, t.Output)
	}
	if a.Usage.Cost != nil {
		cost = mission.Dollars(*a.Usage.Cost)
	}
	return fmt.Sprintf("%s, %s: %s; %s", a.Worker, cmp.Or(a.Usage.Model, "model unknown"), cost,
		tokens)
}

// quote sets someone's words apart from ours, if there are any.
func (p *Printer) quote(intro, words string) {
	if words != "" {
		p.Printf("  %s:\n", intro)
		p.printWords(words)
	}
}

func (p *Printer) printWords(words string) {
	for line := range strings.SplitSeq(text.Block(strings.TrimSpace(words)), "\n") {
		p.Printf("  %s %s\n", p.Paint(Faint, "|"), line)
	}
}

func (p *Printer) printNote(note mission.Note) {
	what := "Note"
	if note.Question != "" {
		what = "Answer"
	}
	p.Printf("%s by %s\n", p.Paint(Bold, what), text.Line(note.By))
	p.printWords(note.Text)
}

func (p *Printer) printEvidence(repo *git.Repo, m *mission.Mission, evidence mission.Evidence) {
	result := p.Paint(Green, "passed")
	if !evidence.Passed {
		result = p.Paint(Red, "failed") + ": " + text.Line(evidence.Reason)
	}
	if evidence.Revision != m.Revision {
		result += ", under terms that have changed since"
	}
	p.Printf("%s of %s %s\n", p.Paint(Bold, "Checks"), evidence.Head.Short(), result)
	p.tail("  ", evidence.Tail, storyTail)
	p.printLogPath(repo, evidence.Claim)
	for _, finding := range evidence.Findings {
		p.Printf("  the gate %s %s\n", p.Paint(Red, "blocks"), text.Line(finding.String()))
	}
	p.printProof(evidence.Proof)
	p.printDoubts(evidence.Doubts)
	p.printOpinion(evidence)
	if evidence.StoodBy {
		p.Printf("  sent back once, and its worker left it as it was\n")
	}
}

// clean reports whether both the checks and the gate passed.
func clean(evidence mission.Evidence) bool { return evidence.Passed && len(evidence.Findings) == 0 }

// toldBy reports whether a setback is only the evidence over again, and not a person's or the
// queue's.
func toldBy(evidence *mission.Evidence, setback *mission.Setback) bool {
	if evidence == nil || clean(*evidence) {
		return false
	}
	return setback.Reason == evidence.Reason || strings.HasPrefix(setback.Reason, "the gate blocks ")
}

func (p *Printer) printLogPath(repo *git.Repo, claim mission.ClaimID) {
	if path := projects.LogPath(repo, claim); claim != "" && path != "" {
		p.Printf("  %s\n", p.Paint(Faint, "log: "+ShortPath(repo, path)))
	}
}

func (p *Printer) printNow(repo *git.Repo, m *mission.Mission, wait status.Wait) {
	evidence := m.CurrentEvidence()
	noted := func(note mission.Note) bool { return note.Text == m.Setback.Detail }
	if m.Setback != nil && !toldBy(evidence, m.Setback) && !slices.ContainsFunc(m.Notes, noted) {
		p.Printf("%s: %s\n", p.Paint(Bold, "Sent back"), text.Line(m.Setback.Reason))
		p.tail("  ", m.Setback.Detail, storyTail)
	}
	p.Printf("\n%s %s\n", p.Paint(Bold, "The mission"), p.sayState(m.Shown()))
	switch {
	case m.Stage == mission.Delivered:
		p.Printf("  its work is in %s\n", m.Landed.Short())
	case m.Stage == mission.Reverted:
		p.Printf("  mission %s took its work out: %s\n", m.Revert, text.Line(m.Note))
	case m.Stage == mission.Cancelled && m.Note != "":
		p.Printf("  %s\n", text.Line(m.Note))
	case !m.Closed():
		p.printWait(wait)
		if wait.For == status.ForJudgement {
			accept := "to land it all the same: " + status.QueueCommand("add", string(m.ID))
			p.Printf("  %s\n", p.Paint(Faint, accept))
		}
		p.printLogPath(repo, m.Claim)
	}
	if waive := waiveCommand(m); waive != "" {
		p.Printf("  %s\n", p.Paint(Faint, "to accept the findings, first: "+text.Line(waive)))
	}
}

// waiveCommand returns the one that accepts the findings with which a mission has failed, or "".
func waiveCommand(m *mission.Mission) string {
	evidence := m.CurrentEvidence()
	if m.Stage != mission.Failed || evidence == nil || len(evidence.Findings) == 0 {
		return ""
	}
	ids := list.Map(evidence.Findings, func(finding mission.Objection) string { return finding.ID })
	const format = "git uap waive %s --head %s -m REASON"
	return fmt.Sprintf(format, strings.Join(ids, " "), m.Head.Short())
}
