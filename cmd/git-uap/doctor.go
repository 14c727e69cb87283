package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
)

func newDoctorCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Prove which protections hold here",
		Long: `Fire each hook with a test call, verify the ledger and compare it with the remote's, and look at
keys, confinement and the last tick. Each problem comes with its fix. Nothing is signed or pushed.

The exit status is 1 if something is broken. A warning is a protection that could be stronger.`,
		Example: "  git uap doctor",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return runDoctor(cmd.Context(), e) },
	}
	addJSONFlag(cmd, e)
	return cmd
}

// health is the outcome of one of doctor's checks.
type health string

const (
	sound  health = "ok"
	weak   health = "warn"
	broken health = "fail"
)

type diagnosis struct {
	Check  string `json:"check"`
	Status health `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// doctor collects diagnoses. A check that cannot be made is a failure, and the others go on.
type doctor struct {
	env   *env
	repo  *git.Repo
	found []diagnosis
}

func (d *doctor) ok(check, format string, args ...any) {
	d.found = append(d.found, diagnosis{check, sound, fmt.Sprintf(format, args...), ""})
}

func (d *doctor) warn(check, detail, fix string) {
	d.found = append(d.found, diagnosis{check, weak, detail, fix})
}

func (d *doctor) fail(check, detail, fix string) {
	d.found = append(d.found, diagnosis{check, broken, detail, fix})
}

// failed records an error, and reports whether there was one.
func (d *doctor) failed(check string, err error) bool {
	if err != nil {
		d.fail(check, err.Error(), cmp.Or(problem.HintOf(err), "mend that, and run `git uap doctor` again"))
	}
	return err != nil
}

func runDoctor(ctx context.Context, e *env) error {
	repo, err := e.checkout()
	if err != nil {
		return err
	}
	d := &doctor{env: e, repo: repo}
	if d.checkPolicy() {
		d.checkClients(ctx)
		d.checkGitHooks(ctx)
		d.checkLedger(ctx)
	}
	d.checkConfinement()

	healthy := !slices.ContainsFunc(d.found, func(found diagnosis) bool { return found.Status == broken })
	err = e.answer(struct {
		OK     bool        `json:"ok"`
		Checks []diagnosis `json:"checks"`
	}{healthy, d.found}, d.print)
	if err == nil && !healthy {
		return errNo
	}
	return err
}

func (d *doctor) print() {
	colours := map[health]style{sound: green, weak: yellow, broken: red}
	for _, found := range d.found {
		d.env.printf("%s %-11s %s\n", d.env.paint(colours[found.Status], fmt.Sprintf("%-4s", found.Status)), found.Check, text.Line(found.Detail))
		if found.Fix != "" {
			d.env.printf("%16s fix: %s\n", "", text.Line(found.Fix))
		}
	}
	d.env.printf("\nHooks catch mistakes, and a script can do what they never see. The gate and the queue are the authority.\n")
}
