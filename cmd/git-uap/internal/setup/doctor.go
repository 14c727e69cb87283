package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"git-uap/hooks/install/githooks"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/orchestrator/projects"
	"git-uap/policies"
	"git-uap/policies/inforce"
)

// Health is the outcome of a check.
type Health string

// The outcomes. Weak is a protection that holds, and could be stronger.
const (
	Sound  Health = "ok"
	Weak   Health = "warn"
	Broken Health = "fail"
)

// Diagnosis is what one check found. All but a sound one have a fix.
type Diagnosis struct {
	Check  string `json:"check"`
	Status Health `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// Examination is OK if no check is broken.
type Examination struct {
	OK     bool        `json:"ok"`
	Checks []Diagnosis `json:"checks"`
}

// Doctor examines a checkout.
type Doctor struct {
	Repo *git.Repo
	Dir  string // where hooks are tried
	// Open fails if the policy does not load, which is a finding like any other.
	Open    func() (projects.Project, error)
	Now     time.Time
	Version string // of git-uap

	found []Diagnosis
}

// Examine makes every check. One that cannot be made is broken, and the others go on.
func (d *Doctor) Examine(ctx context.Context) Examination {
	project, err := d.Open()
	if invalid, ok := errors.AsType[*policies.FileError](err); ok {
		d.fail("policy", invalid.Error(), "correct the file; until then hooks deny every call")
	} else if !d.failed("policy", err) && d.checkPersonalPolicy() {
		// Without a policy, each of these would only say so again.
		d.checkPolicy(project.Policy)
		d.checkMisnamedPolicy(inforce.Path(d.Repo))
		d.checkAllowances()
		d.checkClients(ctx)
		d.checkUndo()
		d.checkClassifier(ctx)
		d.checkGitHooks(githooks.Check(ctx, d.Repo))
		d.checkLedger(ctx, project)
		d.checkGitHub(ctx, project)
		d.checkConfinement(ctx, project.Policy)
	}
	return d.conclude()
}

func (d *Doctor) conclude() Examination {
	broken := slices.ContainsFunc(d.found,
		func(found Diagnosis) bool { return found.Status == Broken })
	return Examination{OK: !broken, Checks: d.found}
}

func (d *Doctor) ok(check, format string, args ...any) {
	d.found = append(d.found, Diagnosis{check, Sound, fmt.Sprintf(format, args...), ""})
}

func (d *Doctor) warn(check, detail, fix string) {
	d.found = append(d.found, Diagnosis{check, Weak, detail, fix})
}

func (d *Doctor) fail(check, detail, fix string) {
	d.found = append(d.found, Diagnosis{check, Broken, detail, fix})
}

// failed records an error, and reports whether there was one.
func (d *Doctor) failed(check string, err error) bool {
	if err != nil {
		d.fail(check, err.Error(),
			cmp.Or(problem.HintOf(err), "mend that, and run `git uap doctor` again"))
	}
	return err != nil
}
