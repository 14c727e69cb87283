package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"git-uap/forge/github/actions"
	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/orchestrator/projects"
	"git-uap/ui"
)

func newGateCommand(e *env) *cobra.Command {
	var which changeFlags
	var asSARIF, run bool
	var checks []string
	cmd := &cobra.Command{
		Use:   "gate [--base REV] [--head REV] [--staged] [--run]",
		Short: "Check a change for faked work, secrets and protected paths",
		Long: `Check what the head adds since its merge base: weakened tests, stubs, secrets,
protected paths, hygiene, and a mission's scope and evidence. The policy is read from the base.

With --run it also runs the checks, confined and in fresh clones: on the head, on the base, and on
each half of the change. That shows whether the tests prove anything. A doubt is only a warning.

The exit status is 0 if nothing blocks, 1 if something does or a check fails,
and 2 if the change could not be read.`,
		Example: `  git uap gate
  git uap gate --staged
  git uap gate --run --check 'go test ./...'
  git uap gate --base origin/main --head feature --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if run || len(checks) > 0 {
				return runGateWithProof(cmd.Context(), e, which, checks)
			}
			report, err := which.judge(e)
			switch {
			case err != nil:
			case e.json:
				err = e.printJSON(report)
			case asSARIF:
				err = report.WriteSARIF(e.stdout, version)
			case onActions():
				err = e.annotate(actions.Judgement{Report: report})
			default:
				ui.Gate(report).Print(e.stdout)
			}
			return cmp.Or(err, noUnless(len(report.Blocking()) == 0))
		},
	}
	which.addTo(cmd)
	addJSONFlag(cmd, e)
	cmd.Flags().BoolVar(&asSARIF, "sarif", false, "print SARIF 2.1.0, for code scanning")
	cmd.Flags().BoolVar(&run, "run", false, "also prove the change by running its checks")
	cmd.Flags().StringArrayVar(&checks, "check", nil,
		"a `COMMAND` to run in place of queue.checks (repeatable)")
	cmd.MarkFlagsMutuallyExclusive("json", "sarif")
	cmd.MarkFlagsMutuallyExclusive("run", "sarif")
	cmd.MarkFlagsMutuallyExclusive("check", "sarif")
	return cmd
}

// changeFlags choose the change that gate and waive look at.
type changeFlags struct {
	base, head          string
	root, staged, amend bool
}

func (f *changeFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.base, "base", "",
		"the `REV` that the change would land on (default: the base branch)")
	cmd.Flags().StringVar(&f.head, "head", "", "the `REV` that holds the change (default: HEAD)")
	cmd.Flags().BoolVar(&f.root, "root", false, "have no base: take all of the head's history")
	cmd.Flags().BoolVar(&f.staged, "staged", false, "take what is staged for the next commit")
	cmd.Flags().BoolVar(&f.amend, "amend", false,
		"take what is staged together with HEAD, which it will replace")
}

func (f *changeFlags) judge(e *env) (gate.Report, error) {
	postponeCollection()
	gate.Prepare()
	repo, err := e.repo()
	if err != nil {
		return gate.Report{}, err
	}
	change, err := f.change(repo)
	if err != nil {
		return gate.Report{}, err
	}
	return judgeIn(repo, change)
}

func (f *changeFlags) change(repo *git.Repo) (gate.Diff, error) {
	index := f.staged || f.amend
	namesCommits := f.root || f.base+f.head != ""
	twoBases := f.root && f.base != ""
	if index && namesCommits || twoBases {
		return gate.Diff{}, problem.Newf("these flags name two different changes").
			Hint("give one of --staged, --base REV and --root; --head goes with the last two")
	}
	if index {
		return gate.Staged(repo, f.amend)
	}
	head, err := gate.Resolve(repo, cmp.Or(f.head, "HEAD"))
	if err != nil {
		if tip, lookupErr := repo.Lookup("HEAD"); f.head == "" && lookupErr == nil && tip == "" {
			err = problem.Newf("this branch has no commits yet").
				Hint("check the first one with `git uap gate --staged`")
		}
		return gate.Diff{}, err
	}
	base, err := f.baseFor(repo, head)
	if err != nil {
		return gate.Diff{}, err
	}
	return gate.Between(repo, base, head)
}

func (f *changeFlags) baseFor(repo *git.Repo, head git.Hash) (git.Hash, error) {
	if f.root {
		return "", nil
	}
	if f.base != "" {
		return gate.Resolve(repo, f.base)
	}
	return gate.DefaultBase(repo, head)
}

// judgeIn runs the gate with what a clone's ledger knows, if it has the ledger that the base pins.
func judgeIn(repo *git.Repo, change gate.Diff) (gate.Report, error) {
	postponeCollection()
	state, err := ledger.In(repo, git.Hash(change.Policy().Ledger)).Read()
	if errors.Is(err, ledger.ErrNoLedger) || errors.Is(err, ledger.ErrNotPinned) {
		return change.Judge(gate.Facts{})
	}
	if err != nil {
		return gate.Report{}, err
	}
	facts, err := projects.GateFacts(repo, state, change.Base(), change.Head())
	if err != nil {
		return gate.Report{}, err
	}
	return change.Judge(facts)
}
