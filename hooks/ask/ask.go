package ask

import (
	"cmp"
	"context"
	"time"

	"git-uap/forge/phone"
	"git-uap/hooks/agent"
	"git-uap/hooks/classifier"
	"git-uap/hooks/internal/onetime"
	"git-uap/hooks/machinewide"
	"git-uap/hooks/verdicts"
	"git-uap/internal/attempt"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/policies"
	"git-uap/policies/guard"
)

// receiptLife is the longest wait between the two hooks that one call can fire.
const receiptLife = time.Minute

// ask lets the call run on a grant, or else puts it before a person. Of two hooks for one call,
// the first spends the grant and leaves a receipt, which the second takes.
func (c call) ask(
	ctx context.Context, verdict guard.Verdict, classified *classifier.Consultation,
) (result agent.Ruling, err error) {
	if c.Home == nil {
		return agent.Stop(verdicts.Refused, verdict,
			"It needs approval, and outside a repository there is nowhere to ask. "+
				"Run it from the repository, or ask the user to run `git uap init --global`."), nil
	}
	receipts := onetime.Folder{Dir: c.Home.Private("receipts"), Life: receiptLife}
	switch {
	case c.Follows != "" && receipts.Take(c.Follows, c.Now()):
		return agent.Ruling{Fate: verdicts.Approved}, nil
	case c.Attempt != nil:
		result, err = c.askMission(verdict)
	default:
		result, err = c.askPeople(ctx, verdict, classified)
	}
	if result.Fate == verdicts.Approved && c.Leads != "" {
		receipts.Put(c.Leads, c.Now())
	}
	return result, err
}

func (c call) askMission(verdict guard.Verdict) (agent.Ruling, error) {
	granted, err := c.Attempt.Ask(c.attemptRequest(verdict))
	switch {
	case err != nil:
		return agent.Ruling{}, err
	case granted:
		return agent.Ruling{Fate: verdicts.Approved}, nil
	}
	return agent.Stop(verdicts.Waiting, verdict,
		"It is recorded as a request of this mission. Do not work around it: finish what you can "+
			"without it, then stop. Once a person approves, a later attempt can run "+
			"exactly the same action in the same folder."), nil
}

func (c call) askPeople(
	ctx context.Context, verdict guard.Verdict, classified *classifier.Consultation,
) (agent.Ruling, error) {
	if person, err := keyring.LocalPerson(c.Home); err != nil || person == "" {
		return agent.Stop(verdicts.Refused, verdict,
			"It needs approval, and nobody has set this clone up to give it. "+
				"Ask the user to run `git uap init`."), err
	}
	signer, err := keyring.Agent(c.Home)
	if err != nil {
		return agent.Ruling{}, err
	}
	if c.Home == c.Repo {
		_ = machinewide.Note(c.Repo) // if not, the request is still in this clone's own inbox
	}
	question := approvals.Question{
		Agent: signer, Action: c.exactAction(c.Folder(), verdict),
		Origin: c.origin(verdict), NoRequest: c.leftToClient(verdict),
	}
	if classified != nil {
		question.Action.Classifier = classified.Model
	}
	if deadline, ok := ctx.Deadline(); ok {
		question.HoldUntil = deadline.Add(holdLimit - spendLimit)
	}
	book := BookAt(c.Call)
	question.Messenger = Messenger{Desk: phone.Desk{Requests: book}, Here: cmp.Or(c.Repo, c.Home)}
	answer, err := book.Ask(ctx, question)
	if err == nil && !answer.AmongMany { // so that an inbox for the machine need not read this book
		opened := func() (*approvals.Book, error) { return book, nil }
		_, _ = approvals.Glance(c.Home, c.Now(), opened)
	}
	var result agent.Ruling
	switch {
	case err != nil:
		return agent.Ruling{}, err
	case answer.Granted:
		result.Fate = verdicts.Approved
	case answer.Request.ID == "":
		result = agent.Prompt(verdict)
	case answer.Request.Status == approvals.Pending:
		result = agent.Stop(verdicts.Waiting, verdict, answer.Message())
	default:
		result = agent.Stop(verdicts.Denied, verdict, answer.Message())
	}
	result.Request = string(answer.Request.ID)
	return result, nil
}

// allowance returns the id of the standing allowance for exactly this call, or "".
func (c call) allowance(verdict guard.Verdict) string {
	return c.Guard.Allowances.Covering(c.exactAction(c.Folder(), verdict).Key())
}

// runOnAllowance also spends the grant that was signed with the allowance, if no held call did.
// That would otherwise outlast it.
func (c call) runOnAllowance(ctx context.Context, verdict guard.Verdict) agent.Ruling {
	if c.Home != nil {
		if signer, err := keyring.Agent(c.Home); err == nil {
			action := c.exactAction(c.Folder(), verdict)
			_, _ = BookAt(c.Call).Ask(ctx,
				approvals.Question{Agent: signer, Action: action, NoRequest: true})
		}
	}
	return agent.Ruling{Fate: verdicts.Allowed, Allowance: c.allowance(verdict)}
}

func (c call) origin(verdict guard.Verdict) approvals.Origin {
	origin := approvals.Origin{Repository: c.Root(), Client: string(c.Caller)}
	if c.Repo != nil {
		origin.Branch, _ = c.Repo.CurrentBranch() // the request can do without
	}
	for _, part := range verdict.Parts {
		if part.Decision != policies.Pass {
			origin.Rules = list.AppendNew(origin.Rules, part.Rule)
		}
	}
	return origin
}

// leftToClient reports whether the client's own prompt may ask in place of a request.
func (c call) leftToClient(verdict guard.Verdict) bool {
	wanted := c.Guard.Policy.Approvals.Prompt == policies.PromptClient
	return wanted && c.CanPrompt && !verdict.HumanOnly
}

// BookAt opens the requests and grants of a call's site.
func BookAt(c *agent.Call) *approvals.Book { return Book(c.Home, c.Guard.Policy, c.Now) }

// Book opens a clone's requests and grants.
func Book(repo *git.Repo, policy policies.Policy, now func() time.Time) *approvals.Book {
	l := ledger.In(repo, git.Hash(policy.Ledger))
	l.Now = now
	return approvals.In(repo, l, policy)
}

// exactAction is what an approval binds: a shell line's bytes, or another tool's name and whole
// input.
func (c call) exactAction(folder string, verdict guard.Verdict) approvals.Action {
	if c.Action.Command != "" {
		return approvals.NewAction("", c.Action.Command, folder, verdict)
	}
	return approvals.NewAction(c.Action.Tool, c.Arguments, folder, verdict)
}

// attemptRequest is the action as it goes back from a worker's clone, which has no key and no
// ledger.
func (c call) attemptRequest(verdict guard.Verdict) attempt.Request {
	action := c.exactAction(c.RelativeFolder(), verdict)
	return attempt.Request{
		Tool: action.Tool, Command: action.Command, Digest: action.Digest, Folder: action.Folder,
		Rule: string(action.Rule), Reason: action.Reason, HumanOnly: action.HumanOnly,
	}
}
