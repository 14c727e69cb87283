package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"git-uap/cmd/git-uap/internal/setup"
	"git-uap/internal/problem"
)

func newDoctorCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Prove which protections hold here",
		Long: `Fire each hook with a test call, verify the ledger and compare it with the remote's,
and look at keys, confinement and the last tick. Each problem comes with its fix. Nothing is signed
or pushed.

The exit status is 1 if something is broken. A warning is a protection that could be stronger.`,
		Example: "  git uap doctor",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return runDoctor(cmd.Context(), e) },
	}
	addJSONFlag(cmd, e)
	return cmd
}

func examine(ctx context.Context, e *env) (setup.Examination, error) {
	doctor := setup.Doctor{Now: e.now(), Version: version}
	if site, ok := e.machineSite(); ok {
		doctor.Repo, doctor.Dir, doctor.Open = site.Repo, site.Dir, e.desk
		return doctor.ExamineGlobal(ctx), nil
	}
	if _, err := e.repo(); err != nil {
		return setup.Examination{}, problem.Newf("no hook guards this folder: %w", err).
			Hint("run `git uap init --global` to guard every folder, or cd into a repository")
	}
	repo, err := e.checkout()
	if err != nil {
		return setup.Examination{}, err
	}
	doctor.Repo, doctor.Dir, doctor.Open = repo, repo.Worktree, e.project
	return doctor.Examine(ctx), nil
}

func runDoctor(ctx context.Context, e *env) error {
	report, err := examine(ctx, e)
	if err != nil {
		return err
	}
	return cmp.Or(e.show(report), noUnless(report.OK))
}
