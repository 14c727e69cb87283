package git

import (
	"context"
	"strings"

	"git-uap/hooks/agent"
	"git-uap/hooks/ask"
	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/hooks/internal/gitargs"
	"git-uap/internal/agentenv"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/policies"
	"git-uap/policies/guard"
	"git-uap/policies/guard/rule"
)

// prePush is the client in the verdict log's rows about a push that git's hook stopped.
const prePush client.Name = "pre-push"

// agentPush is a push that an agent started, seen as the tool call that it would have been if
// typed.
type agentPush struct {
	*agent.Call
	actual *gitargs.Push // nil where git's arguments cannot be seen
	forced bool          // then, whether its moves overwrite or delete
}

// unapproved returns the push if an agent started it and it has yet to be approved. It uses up any
// approval that it finds.
func (h Hook) unapproved(push Push) (*agentPush, error) {
	site := agent.SiteAt(h.Repo.Dir())
	if site.Installed = contract.Installed(h.Repo); site.Installed {
		site.Repo, site.Home = h.Repo, h.Repo
	}
	if agentenv.Marker() == "" || !site.Guarded() {
		return nil, nil
	}
	p := &agentPush{Call: &agent.Call{Caller: prePush, Now: h.Now, Site: site}}
	args, seen := gitargs.OfCaller("push")
	if seen {
		p.actual = new(gitargs.ParsePush(args))
	} else {
		args = append(h.forceFlag(push), push.arguments()...)
		p.forced = gitargs.ParsePush(args).Overwrites()
	}
	if seen && p.actual.IsDryRun() {
		return nil, nil
	}
	p.Action.Command = pushLine(args)
	if err := p.Judge(); err != nil {
		return nil, err
	}
	passedAsOwn := p.Verdict.Decision == policies.Pass && p.Verdict.Rule == rule.OwnBranch
	if passedAsOwn && len(push.moves) > 0 {
		// The guard worked out where it goes, and git has now said.
		pushing := guard.Action{Command: pushLine(push.arguments()), Dir: p.Action.Dir}
		p.Verdict = p.Guard.Judge(pushing)
	}
	if p.Verdict.Decision == policies.Pass {
		return nil, nil
	}
	if approved, err := p.redeem(); approved || err != nil || len(push.moves) == 0 {
		return nil, err
	}
	p.Verdict.Footprint = guard.Footprint{} // there is nothing to save
	p.Verdict.Reason += "; a program started it, to update " + push.summary()
	return p, nil
}

func pushLine(args []string) string { return "git push " + text.Command(args) }

// forceFlag returns --force unless each move is known to be a step forward.
func (h Hook) forceFlag(push Push) []string {
	for _, move := range push.moves {
		if move.Old == "" || move.New == "" {
			continue
		}
		// The old tip may not be here.
		if forward, _ := h.Repo.IsAncestor(move.Old, move.New); !forward {
			return []string{"--force"}
		}
	}
	return nil
}

// askOrRefuse returns nil if the push may go on.
func (p *agentPush) askOrRefuse(ctx context.Context) error {
	result, err := ask.Settle(ctx, p.Call)
	if err != nil {
		return err
	}
	p.Record(result)
	if result.Fate.Stopped() {
		return problem.Refusef("%s", strings.TrimPrefix(result.Message, "git uap "))
	}
	_, err = p.redeem() // or the grant just spent would cover one more push
	return err
}

// arguments spell the push out, for when git's own are not known.
func (p Push) arguments() []string {
	args := []string{p.remote}
	for _, move := range p.moves {
		args = append(args, string(move.New)+":"+move.Ref)
	}
	return args
}

func (p Push) summary() string {
	var refs []string
	for _, move := range p.moves {
		if move.New == "" {
			move.Ref += " (deleting it)"
		}
		refs = append(refs, move.Ref)
	}
	return text.Clip(strings.Join(refs, ", "), 200)
}
