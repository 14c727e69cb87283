package main

import (
	"cmp"
	"context"

	"git-uap/gate/proof"
	"git-uap/orchestrator"
	"git-uap/orchestrator/projects"
	"git-uap/ui"
)

// runGateWithProof goes by the base's checks unless it is given others.
func runGateWithProof(ctx context.Context, e *env, which changeFlags, checks []string) error {
	repo, err := e.repo()
	if err != nil {
		return err
	}
	change, err := which.change(repo)
	if err != nil {
		return err
	}
	report, err := judgeIn(repo, change)
	if err != nil {
		return err
	}
	if report.Files == 0 {
		return e.show(ui.Gate(report))
	}
	terms := proof.Terms{Checks: checks, OtherChecks: change.Policy().Queue.Checks}
	if len(checks) == 0 {
		terms.Checks = terms.OtherChecks
	}
	tick := &orchestrator.Tick{Project: projects.Project{Repo: repo}}
	e.equip(tick)
	if e.stderr.IsTerminal() && len(terms.Checks) > 0 {
		e.stderr.Printf("Running the checks on %s, and without it...\n", change.Head().Short())
	}
	proving, err := tick.Prove(ctx, change, terms)
	if err != nil {
		return err
	}
	proving.Proof = proving.Proof.Given(report.Doubts())
	passed := proving.Passed && len(report.Blocking()) == 0
	return cmp.Or(e.show(ui.ProvingOf(report, proving)), noUnless(passed))
}
