package hooks

import (
	"context"
	"os"
	"strings"

	"git-uap/hooks/internal/gitargs"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/policies"
	"git-uap/policies/agentenv"
)

// prePush is the client in the verdict log's rows about a push that git's hook stopped.
const prePush Client = "pre-push"

// agentPush is a push that an agent started, seen as the tool call that it would have been if typed.
type agentPush struct {
	toolCall
	actual *gitargs.Push // nil where git's arguments cannot be seen
}

// unapproved returns the push if an agent started it and it has yet to be approved. It uses up any approval that it finds.
func (h GitHook) unapproved(push Push) (*agentPush, error) {
	if agentenv.Marker() == "" || !isInstalled(h.Repo) {
		return nil, nil
	}
	p := &agentPush{toolCall: toolCall{
		caller: prePush, getenv: os.Getenv, now: h.Now, site: site{repo: h.Repo, cwd: h.Repo.Dir(), installed: true},
	}}
	args, seen := gitargs.OfCaller("push")
	if seen {
		p.actual = new(gitargs.ParsePush(args))
	} else {
		args = push.arguments()
	}
	if seen && p.actual.IsDryRun() {
		return nil, nil
	}
	p.Action.Command = "git push"
	for _, arg := range args {
		p.Action.Command += " " + text.Quote(arg)
	}
	if err := p.judge(); err != nil || p.verdict.Decision == policies.Pass {
		return nil, err
	}
	if approved, err := p.redeem(); approved || err != nil || len(push.moves) == 0 {
		return nil, err
	}
	p.verdict.Reason += "; a program started it, to update " + push.summary()
	return p, nil
}

// askOrRefuse returns nil if the push may go on.
func (p *agentPush) askOrRefuse(ctx context.Context) error {
	result, err := p.settle(ctx)
	if err != nil {
		return err
	}
	p.record(result)
	if result.outcome.Stopped() {
		return problem.Refusef("%s", strings.TrimPrefix(result.message, "git uap "))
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
