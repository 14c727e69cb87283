package github

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	gh "github.com/google/go-github/v62/github"

	"git-uap/ledger"
	"git-uap/orchestrator"
	"git-uap/policies"
)

const (
	termsFence = "```uap"
	// withdrawn is why the tick cancels its own proposal. Unlike a person's cancelling, that is not final.
	withdrawn = "its issue was closed, lost its label or no longer makes a mission"
	// maxProposals bounds what one step takes from issues, which anyone may be able to open with the label.
	maxProposals  = 10
	maxShownTerms = 60_000
)

// sketchOf reads an issue: the title and the text are the goal, and a block of YAML gives the other terms.
func sketchOf(title, body string, usualChecks []string) (orchestrator.MissionSpec, error) {
	var goal, terms strings.Builder
	inTerms := false
	for line := range strings.Lines(strings.ReplaceAll(body, "\r\n", "\n")) {
		switch fence := strings.ToLower(strings.Join(strings.Fields(line), "")); {
		case fence == termsFence && !inTerms, fence == "```" && inTerms:
			inTerms = !inTerms
		case inTerms:
			terms.WriteString(line)
		default:
			goal.WriteString(line)
		}
	}
	var sketch orchestrator.MissionSpec
	if err := policies.Decode([]byte(terms.String()), &sketch); err != nil {
		return sketch, fmt.Errorf("in its uap block, %w", err)
	}
	sketch.Goal = strings.Join([]string{strings.TrimSpace(title), strings.TrimSpace(goal.String() + sketch.Goal)}, "\n\n")
	if len(sketch.Check) == 0 && !sketch.NoCheck {
		sketch.Check = usualChecks
	}
	return sketch, nil
}

func draftOf(issue *gh.Issue, work ledger.Work, policy policies.Policy) (ledger.Draft, error) {
	sketch, err := sketchOf(issue.GetTitle(), issue.GetBody(), policy.Queue.Checks)
	if err != nil {
		return ledger.Draft{}, err
	}
	drafts, err := orchestrator.Drafts(work, []orchestrator.MissionSpec{sketch})
	if err != nil {
		return ledger.Draft{}, err
	}
	if len(showTerms(drafts[0].Terms)) > maxShownTerms {
		return ledger.Draft{}, fmt.Errorf("its terms are longer than the %d KB that a comment can show for confirming", maxShownTerms/1000)
	}
	if drafts[0].Issue = issue.GetNumber(); len(drafts[0].Checks) == 0 {
		drafts[0].Checks = nil // as the ledger will give it back
	}
	return drafts[0], nil
}

// proposalFor returns the entry that brings the ledger in line with an issue's draft, or nil. Confirmed terms stay frozen.
func proposalFor(work ledger.Work, issue int, draft *ledger.Draft) ledger.Entry {
	m := missionIn(work, issue)
	proposed := m != nil && m.Stage == ledger.Proposed
	same := m != nil && draft != nil && reflect.DeepEqual(m.Terms, draft.Terms)
	switch {
	case draft == nil && proposed:
		return ledger.CancelMission{Mission: m.ID, Reason: withdrawn}
	case draft == nil:
	case m == nil || m.Stage == ledger.Cancelled && (!same || m.Note == withdrawn):
		return ledger.CreateMissions{Missions: []ledger.Draft{*draft}, Propose: true}
	case proposed && (!same || m.Priority != draft.Priority):
		return ledger.ReplanMission{Seen: ledger.Revision{Mission: m.ID, Number: m.Revision}, Terms: &draft.Terms, Priority: draft.Priority}
	}
	return nil
}

// followIssues keeps a proposed mission for each open issue with the label, and for no other.
func (f *Forge) followIssues(ctx context.Context, state ledger.State, issues []*gh.Issue, tell func(string)) (ledger.State, error) {
	var numbers []int
	drafts := map[int]*ledger.Draft{}
	for _, issue := range issues {
		m := missionIn(state.Work, issue.GetNumber())
		if issue.IsPullRequest() || strings.HasPrefix(issue.GetBody(), boardMarker) || m != nil && m.Stage != ledger.Proposed && m.Stage != ledger.Cancelled {
			continue
		}
		if draft, flaw := draftOf(issue, state.Work, f.Policy); flaw == nil {
			numbers, drafts[draft.Issue] = append(numbers, draft.Issue), &draft
		} else if err := f.explainFlaw(ctx, issue.GetNumber(), flaw); err != nil {
			return state, err
		}
	}
	for _, m := range state.Work.MissionList() {
		if m.Stage == ledger.Proposed && m.Issue != 0 && drafts[m.Issue] == nil {
			numbers = append(numbers, m.Issue)
		}
	}
	recorded := 0
	for _, number := range numbers {
		if proposalFor(state.Work, number, drafts[number]) == nil {
			continue
		}
		if recorded == maxProposals {
			f.more = true
			break
		}
		next, err := f.propose(ctx, number, drafts[number], tell)
		if err != nil {
			return state, err
		}
		if next.Tip != "" {
			state, recorded = next, recorded+1
		}
	}
	return state, nil
}

// propose returns no state if the ledger's rules refuse the entry, which it then explains in the issue.
func (f *Forge) propose(ctx context.Context, issue int, draft *ledger.Draft, tell func(string)) (ledger.State, error) {
	trial, err := f.Ledger.Read()
	entry := proposalFor(trial.Work, issue, draft)
	if err != nil || entry == nil {
		return trial, err
	}
	runner, err := f.Signer()
	if err != nil {
		return trial, err
	}
	self, err := trial.Actor(runner.PublicKey(), "")
	if err != nil {
		return trial, err
	}
	if flaw := trial.Rehearse(self, f.Ledger.Now(), entry); flaw != nil {
		return ledger.State{}, f.explainFlaw(ctx, issue, errors.Unwrap(flaw)) // without the subject, whose id is new each time
	}
	f.note(shownFlaw.of(issue), ledger.Note{})
	state, err := f.record(ctx, func(s ledger.State) ([]ledger.Entry, error) {
		if entry = proposalFor(s.Work, issue, draft); entry == nil {
			return nil, nil
		}
		return []ledger.Entry{entry}, nil
	})
	if err == nil && entry != nil {
		tell(fmt.Sprintf("%s, from issue %d", ledger.Subject(entry), issue))
	}
	return state, err
}

// explainFlaw says once why an issue makes no mission.
func (f *Forge) explainFlaw(ctx context.Context, issue int, flaw error) error {
	why := flaw.Error()
	key, note := shownFlaw.of(issue), ledger.Note{Mark: digest(why)}
	if f.notes[key] == note {
		return nil
	}
	example := termsFence + "\ncheck: make test\nscope: src/**\n```"
	_, err := f.Client.comment(ctx, issue, "This issue cannot become a mission as it stands: "+plain(why)+".\n\n"+
		"Edit it. Its terms go in a block like this, with the keys `check`, `no_check`, `scope`, `accept`, `after` and `priority`:\n\n"+block(example))
	if err = f.tolerate(err); err == nil {
		f.note(key, note)
	}
	return err
}
