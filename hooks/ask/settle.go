// Package ask settles a tool call that the guard has judged. The classifier has its say on what no
// rule knows. What needs approval runs on a grant, which it spends, or else becomes a request: in
// the clone's book of approvals, or in a worker's attempt, which has no key to sign one.
package ask

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"time"

	"git-uap/hooks/agent"
	"git-uap/hooks/classifier"
	"git-uap/hooks/classifier/chat"
	"git-uap/hooks/verdicts"
	"git-uap/policies"
	"git-uap/policies/guard"
)

// A held call is let go in time to record its spend, and the spend gives up in time to say why.
const (
	holdLimit  = agent.SettleLimit - 20*time.Second
	spendLimit = agent.SettleLimit - 5*time.Second
)

// call is a tool call that has the guard's verdict.
type call struct{ *agent.Call }

// Settle turns the guard's verdict on a call into a ruling.
func Settle(ctx context.Context, judged *agent.Call) (agent.Ruling, error) {
	c := call{judged}
	ctx, cancel := context.WithTimeout(ctx, spendLimit)
	defer cancel()
	c.Save(ctx)
	record, err := c.classify(ctx)
	if err != nil {
		return agent.Ruling{}, err
	}
	verdict := revised(c.Verdict, record)
	var result agent.Ruling
	switch {
	case record != nil && record.Class == classifier.InScope:
		result.Fate = verdicts.InScope
		if c.Attempt != nil {
			// A failed audit write never changes a decision.
			_ = c.Attempt.RanInScope(c.attemptRequest(verdict))
		}
	case verdict.Decision == policies.Pass:
		result = c.Pass(verdict)
	case verdict.Decision != policies.Ask:
		result = agent.Refuse(verdict,
			cmp.Or(verdict.Advice, "find another way, or tell the person that you work for"))
	case c.allowance(verdict) != "":
		result = c.runOnAllowance(ctx, verdict)
	case c.Subagent:
		result = agent.Refuse(verdict,
			"it needs a person's approval, which a subagent cannot ask for: "+
				"hand it back to the agent that started you")
	default:
		if result, err = c.ask(ctx, verdict, record); err != nil {
			result = agent.CouldNotAsk(verdict, err)
		}
	}
	if result.Fate == verdicts.Approved {
		c.Save(ctx) // the files may have changed while the call was held
	}
	result.Reason = cmp.Or(result.Reason, verdict.Reason)
	result.Classified = record
	return result, nil
}

// revised returns the verdict once the classifier, if it was asked, has had its say.
func revised(verdict guard.Verdict, record *classifier.Consultation) guard.Verdict {
	switch {
	case record == nil:
	case record.Class.Runs():
		verdict.Decision, verdict.Reason = policies.Pass, record.Reason
	case record.Class == classifier.NeedsDiscussion:
		verdict.Decision = policies.Ask
		verdict.Reason = "no rule knows it, and the classifier asks for a person: " + record.Reason
	default:
		verdict.Decision = policies.Ask
		verdict.Reason = "no rule knows it, and the classifier gave no verdict: " + record.Reason
	}
	return verdict
}

// classify returns nil unless the action is unknown and there is a classifier.
func (c call) classify(ctx context.Context) (*classifier.Consultation, error) {
	if !c.MayBeClassified() {
		return nil, nil
	}
	endpoint, err := chat.Configured(c.Repo, os.Getenv)
	if endpoint == nil {
		return nil, err
	}
	question := chat.Question{
		Scope: chat.Scope{Repository: filepath.Base(c.Repo.MainWorktree())},
		Action: chat.Action{
			Tool: c.Action.Tool, Input: cmp.Or(c.Action.Command, c.Arguments),
			Folder: c.RelativeFolder(),
		},
	}
	if c.Action.Command != "" {
		question.Action.Tool = "shell" // whatever the client calls it
	}
	if a := c.Attempt; a != nil {
		question.Scope.Mission, question.Scope.Revision = a.Mission, a.Revision
		question.Scope.Goal, question.Scope.Acceptance = a.Goal, a.Acceptance
	}
	record := endpoint.Classify(ctx, question, chat.Cache(c.Home.Private("cache", "classifier")))
	return &record, nil
}
