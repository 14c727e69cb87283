package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"git-uap/hooks/agent"
	"git-uap/internal/git"
	"git-uap/orchestrator/projects"
	"git-uap/ui"
)

// env is what commands know of the world outside them.
type env struct {
	stdin          *os.File
	stdout, stderr *ui.Printer
	now            func() time.Time

	// These are opened once, on first use, since not every command needs them.
	repo    func() (*git.Repo, error)
	project func() (projects.Project, error)

	// site is set if the env stands for another place than the current folder.
	site *agent.Site

	// answers are what a person has typed for the policy, and draft is its file with them. They are
	// saved only once they have been tried.
	answers []policyAnswer
	draft   []byte

	// The flags that many commands share.
	key               string
	yes, json, global bool
}

func newEnv() *env {
	e := &env{
		stdin: os.Stdin, now: time.Now,
		stdout: ui.NewPrinter(os.Stdout, time.Now), stderr: ui.NewPrinter(os.Stderr, time.Now),
		repo: sync.OnceValues(func() (*git.Repo, error) { return git.Open(".") }),
	}
	e.project = sync.OnceValues(e.openProject)
	return e
}

// interruptible ends its context on the first signal, and lets a second one end the process.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
