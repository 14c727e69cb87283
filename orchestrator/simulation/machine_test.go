//go:build linux

package simulation

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

// machine is a clone with its runner's key and its clock. It travels to a process as JSON.
type machine struct {
	Name string
	Repo *git.Repo
	Key  []byte
	// Clock is a file whose time of change is the machine's time. A full disk cannot stop it.
	Clock string
}

func (m machine) now() time.Time {
	info, err := os.Stat(m.Clock)
	if err != nil {
		panic(err)
	}
	return info.ModTime()
}

func (m machine) signer() sign.Signer {
	signer, err := sign.InProcess(m.Key)
	if err != nil {
		panic(err)
	}
	return signer
}

// project is the clone as an act sees it: each git that it starts asks in the act's name.
func (m machine) project(act string) projects.Project {
	repo := m.Repo.WithEnv(actVariable + "=" + act)
	p := projects.Project{Repo: repo, Ledger: ledger.In(repo, ""), Policy: policies.Default()}
	p.Ledger.Now, p.Policy.Approvals.Share = m.now, true
	return p
}

func bookOf(p projects.Project) *approvals.Book {
	return approvals.In(p.Repo, p.Ledger, p.Policy)
}

// tickOrder is one tick to be run.
type tickOrder struct {
	Machine machine
	Style   tickStyle
}

type tickStyle string

const (
	once      tickStyle = "once"
	untilIdle tickStyle = "until idle"
	inSteps   tickStyle = "in steps" // plan, run and settle, as on a hosted runner
)

func (o tickOrder) run(p projects.Project, tell func(string)) (status.Summary, error) {
	ctx := context.Background()
	tick := orchestrator.Tick{
		Project: p, Signer: o.Machine.signer(), Parallel: 1,
		Tell: func(e status.Event) { tell(e.Text) },
	}
	if o.Style != inSteps {
		return tick.Run(ctx, o.Style == untilIdle)
	}
	jobs, summary, err := tick.Plan(ctx)
	if err != nil || len(jobs) == 0 {
		return summary, err
	}
	if _, err := tick.RunJobs(ctx, jobs[0].Dir); err != nil {
		tell("The run step failed: " + err.Error())
	}
	return tick.Settle(ctx, true)
}

// tickVariable makes the test program a tick, which can be killed as a real one is.
const tickVariable = "SIMULATED_TICK"

func tickAsProcess(encoded string) (exitCode int) {
	signal.Ignore(syscall.SIGXFSZ) // so that a write past the limit fails, as on a full disk
	var order tickOrder
	if err := json.Unmarshal([]byte(encoded), &order); err != nil {
		panic(err)
	}
	p := order.Machine.project(os.Getenv(actVariable))
	if _, err := order.run(p, func(line string) { fmt.Println(line) }); err != nil {
		fmt.Println(err)
		return 1
	}
	return 0
}
