package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"strings"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge"
	"git-uap/forge/command"
	"git-uap/forge/github/api"
	"git-uap/forge/markdown"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/backlog"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

const (
	termsFence = "```uap"
	// withdrawn is why the tick cancels its own proposal. Unlike a person's word, that is not final.
	withdrawn = "its issue was closed, lost its label or no longer makes a mission"
	// maxIssues bounds those that one step acts on, since anyone may be able to open labelled ones.
	maxIssues     = 10
	maxShownTerms = 60_000
)

// labelledIssues lists the open issues and pull requests with a label, oldest first.
func labelledIssues(ctx context.Context, c *api.Client, label string) ([]*gh.Issue, error) {
	query := url.Values{"labels": {label}, "direction": {"asc"}}
	return api.List[*gh.Issue](ctx, c, c.Path("/issues"), query)
}

// specOf reads an issue: its title and text are the goal, and a block of YAML has the other terms.
func specOf(title, body string, usualChecks policies.Commands) (backlog.Spec, error) {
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
	var spec backlog.Spec
	if err := policies.Decode([]byte(terms.String()), &spec); err != nil {
		return spec, fmt.Errorf("in its uap block, %w", err)
	}
	spec.Goal = strings.TrimSpace(title) + "\n\n" + strings.TrimSpace(goal.String()+spec.Goal)
	if len(spec.Check) == 0 && !spec.NoCheck {
		spec.Check, spec.NoCheck = policies.List(usualChecks), usualChecks.None()
	}
	return spec, nil
}

// draftOf returns nil for no issue, and for one that makes no mission also why not.
func draftOf(issue *gh.Issue, work ledger.Work, policy policies.Policy) (*mission.Draft, error) {
	if issue == nil {
		return nil, nil
	}
	spec, err := specOf(issue.GetTitle(), issue.GetBody(), policy.Queue.Checks)
	if err != nil {
		return nil, err
	}
	drafts, err := backlog.Drafts(work, []backlog.Spec{spec})
	if err != nil {
		return nil, err
	}
	draft := &drafts[0]
	if len(showTerms(draft.Terms)) > maxShownTerms {
		const tooLong = "its terms are longer than the %d KB that a comment can show for confirming"
		return nil, fmt.Errorf(tooLong, maxShownTerms/1000)
	}
	draft.Issue = issue.GetNumber()
	if len(draft.Checks) == 0 {
		draft.Checks = nil // as the ledger will give it back
	}
	return draft, nil
}

// proposalFor returns the entry that brings the ledger in line with an issue's draft, or nil.
// Confirmed terms stay frozen.
func proposalFor(work ledger.Work, issue int, draft *mission.Draft) ledger.Entry {
	m := forge.MissionIn(work, issue)
	proposed := m != nil && m.Stage == mission.Proposed
	sameTerms := m != nil && draft != nil && reflect.DeepEqual(m.Terms, draft.Terms)
	same := sameTerms && (m.ConfirmedBy != "" || m.Priority == draft.Priority)
	switch {
	case draft == nil && proposed:
		return mission.Cancel{Mission: m.ID, Reason: withdrawn}
	case draft == nil:
	case m == nil || m.Stage == mission.Cancelled && (!same || m.Note == withdrawn):
		return mission.Create{Missions: []mission.Draft{*draft}, Propose: true}
	case proposed && !same:
		seen := mission.Revision{Mission: m.ID, Number: m.Revision}
		return mission.Replan{Seen: seen, Terms: &draft.Terms, Priority: draft.Priority}
	}
	return nil
}

// followIssues keeps a proposed mission for each open issue with the label, and for no other.
func (f *Forge) followIssues(
	ctx context.Context, work ledger.Work, issues []*gh.Issue, tell func(status.Event),
) error {
	followed := issuesToFollow(work, issues)
	f.notes.keepOnly(flawTopic, func(number int) bool { _, is := followed[number]; return is })
	acts := 0
	for _, number := range list.Keys(followed) {
		if acts == maxIssues {
			f.tickLater = true
			break
		}
		acted, err := f.followIssue(ctx, work, number, followed[number], tell)
		if err != nil {
			return err
		}
		if acted {
			acts++
		}
	}
	return nil
}

// issuesToFollow returns, by number, the listed issues that have no confirmed mission, and nil for
// a proposal whose issue is gone.
func issuesToFollow(work ledger.Work, listed []*gh.Issue) map[int]*gh.Issue {
	followed := map[int]*gh.Issue{}
	for _, m := range work.Missions {
		if m.Stage == mission.Proposed && m.Issue != 0 {
			followed[m.Issue] = nil
		}
	}
	for _, issue := range listed {
		m := forge.MissionIn(work, issue.GetNumber())
		confirmed := m != nil && m.Stage != mission.Proposed && m.Stage != mission.Cancelled
		if !confirmed && !issue.IsPullRequest() && !isStatusIssue(issue) {
			followed[issue.GetNumber()] = issue
		}
	}
	return followed
}

// followIssue brings the ledger in line with one issue, and says once why it makes no mission.
func (f *Forge) followIssue(
	ctx context.Context, work ledger.Work, number int, issue *gh.Issue, tell func(status.Event),
) (acted bool, err error) {
	draft, flaw := draftOf(issue, work, f.Policy)
	if proposalFor(work, number, draft) != nil {
		refusal, err := f.propose(ctx, number, draft, tell)
		if err != nil {
			return false, err
		}
		acted = refusal == nil
		flaw = cmp.Or(refusal, flaw)
	}
	if flaw == nil {
		f.notes.flaw(number).forget()
		return acted, nil
	}
	err = f.once(f.notes.flaw(number), markOf(flaw.Error()), func() error {
		acted = true
		_, err := f.Client.Comment(ctx, number, showFlaw(flaw))
		return err
	})
	return acted, err
}

// propose records an issue's entry, unless the ledger's rules refuse it.
func (f *Forge) propose(
	ctx context.Context, issue int, draft *mission.Draft, tell func(status.Event),
) (refusal, err error) {
	runner, err := f.Signer()
	if err != nil {
		return nil, err
	}
	state, err := f.Ledger.Read()
	entry := proposalFor(state.Work, issue, draft)
	if err != nil || entry == nil {
		return nil, err
	}
	self, err := state.Actor(runner.PublicKey())
	if err != nil {
		return nil, err
	}
	m := forge.MissionIn(state.Work, issue)
	if m != nil && m.Stage == mission.Proposed && m.ProposedBy != self.Name {
		return othersProposal{m.ProposedBy}, nil
	}
	if refusal := state.Rehearse(self, f.Ledger.Now(), entry); refusal != nil {
		return errors.Unwrap(refusal), nil // without the subject, whose id is new each time
	}
	state, err = f.record(ctx, func(s ledger.State) ([]ledger.Entry, error) {
		entry = proposalFor(s.Work, issue, draft)
		if entry == nil {
			return nil, nil
		}
		return []ledger.Entry{entry}, nil
	})
	if err == nil && entry != nil {
		event := status.Remarking(status.Progress,
			fmt.Sprintf("%s, from issue %d", entry.Subject(), issue))
		if _, isNew := entry.(mission.Create); isNew {
			event.Type = status.MissionCreated
		}
		tell(event.About(forge.MissionIn(state.Work, issue).ID, ""))
	}
	return nil, err
}

// othersProposal says that an issue has changed since another runner proposed it. The ledger lets
// only that one, or a person, follow.
type othersProposal struct{ runner string }

func (e othersProposal) Error() string { return "the proposal is " + e.runner + "'s" }

func showFlaw(flaw error) string {
	if other, is := errors.AsType[othersProposal](flaw); is {
		return fmt.Sprintf("The proposal here no longer matches this issue, and only %s, which made it, "+
			"can update it. Write `%s cancel`. If the issue is open and has its label, "+
			"it is then proposed as it now stands.", markdown.Plain(other.runner), command.Prefix)
	}
	return "This issue cannot become a mission as it stands: " + markdown.Plain(flaw.Error()) +
		".\n\nEdit it. Its terms go in a block like this, with the keys " +
		"`check`, `no_check`, `scope`, `accept`, `after` and `priority`:\n\n" +
		markdown.Block(termsFence+"\ncheck: make test\nscope: src/**\n```")
}
