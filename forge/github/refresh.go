package github

import (
	"context"
	"fmt"
	"slices"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge/github/api"
	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
)

// maxRunPages bounds the search for runs to repeat.
const maxRunPages = 5

// factsMark changes when the ledger comes to hold something that can turn a red gate green.
func factsMark(state ledger.State) mark {
	facts := list.Keys(state.ActiveWaivers())
	for _, m := range state.Work.MissionList() {
		if m.Pull != 0 && len(m.Evidence) > 1 { // a pull request is opened only after the first evidence
			facts = append(facts, fmt.Sprint(m.ID, " ", len(m.Evidence)))
		}
	}
	if len(facts) == 0 {
		return ""
	}
	return markOf(facts...)
}

// refreshGates repeats the gate's failed runs that a waiver, evidence or a review has overtaken.
// A new run would not do, since GitHub goes on counting the old one.
func (f *Forge) refreshGates(ctx context.Context, s status.Summary) error {
	facts := factsMark(s.State)
	if f.notes.gateFacts().get() == facts && !f.staleGate {
		return nil
	}
	runs, err := f.gateRuns(ctx)
	if err != nil {
		return f.tolerate(err)
	}
	hasFailed := func(run *gh.WorkflowRun) bool { return run.GetConclusion() == "failure" }
	c := f.Client
	for _, head := range list.Keys(runs) {
		failed := list.Filter(runs[head], hasFailed)
		if len(failed) == 0 {
			continue
		}
		passedSince := runs[head][0].GetConclusion() == "success"
		if !passedSince && !f.overtaken(ctx, s, head) {
			continue
		}
		for _, run := range failed {
			_, err := c.REST.Actions.RerunWorkflowByID(ctx, c.Owner, c.Name, run.GetID())
			if err = f.tolerate(api.Explain(err)); err != nil {
				return err
			}
		}
	}
	f.notes.gateFacts().set(facts)
	return nil
}

// gateRuns returns the gate's runs on the heads of open pull requests, newest first.
func (f *Forge) gateRuns(ctx context.Context) (map[git.Hash][]*gh.WorkflowRun, error) {
	c := f.Client
	open, err := api.List[*gh.PullRequest](ctx, c, c.Path("/pulls"), nil)
	if err != nil {
		return nil, err
	}
	runs, read := map[git.Hash][]*gh.WorkflowRun{}, 0
	for _, pull := range open {
		runs[headOf(pull)] = nil
	}
	path := c.Path("/actions/workflows/%s/runs", GateWorkflow)
	for page, err := range api.Pages[gh.WorkflowRuns](ctx, c, path, nil) {
		if err != nil {
			return nil, err
		}
		for _, run := range page.WorkflowRuns {
			if newer, isOpen := runs[git.Hash(run.GetHeadSHA())]; isOpen {
				runs[git.Hash(run.GetHeadSHA())] = append(newer, run)
			}
		}
		read++
		if read == maxRunPages {
			break
		}
	}
	return runs, nil
}

// overtaken reports whether the gate could now say something else of a head. If that cannot be
// told, a run will tell.
func (f *Forge) overtaken(ctx context.Context, s status.Summary, head git.Hash) bool {
	r, err := f.rulesOf(ctx, s.Base)
	if err != nil || f.obtain(ctx, head) != nil {
		return true
	}
	change, err := gate.Between(f.Repo, r.tip, head)
	if err != nil {
		return true
	}
	report, err := Judge(f.Repo, change, s.State, r.tip, "")
	waived := func(f gate.Finding) bool { return f.Waiver != nil }
	return err != nil || len(report.Blocking()) == 0 || slices.ContainsFunc(report.Findings, waived)
}

// Judge runs the gate on a change, with what the ledger knows and the writer who approved it.
func Judge(
	repo *git.Repo, change gate.Diff, state ledger.State, base git.Hash, reviewer string,
) (gate.Report, error) {
	facts, err := projects.GateFacts(repo, state, base, change.Head())
	if err != nil {
		return gate.Report{}, err
	}
	facts.Reviewer = reviewer
	return change.Judge(facts)
}
