// Command git-uap lets people leave coding agents unattended in a repository.
//
// Each command has a file with its flags and wiring. The packages decide, and ui prints. A command
// reaches the repository, the keys and the streams through an env, and answers through env.show.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"git-uap/internal/buildinfo"
	"git-uap/internal/problem"
	"git-uap/ui"
)

// version is stamped by the build.
var version string

const (
	exitYes          = 0
	exitNo           = 1
	exitCouldNotTell = 2
)

// errNo ends a command that has already printed why its answer is no.
var errNo = errors.New("the answer is no")

// noUnless gives the exit status of an answer that has been printed.
func noUnless(yes bool) error {
	if yes {
		return nil
	}
	return errNo
}

func main() {
	version = buildinfo.Version(version)
	e := newEnv()
	cmd, err := newRootCommand(e).ExecuteContextC(context.Background())
	if err != nil && !cmd.HasParent() && problem.HintOf(err) == "" { // an unknown command
		err = unknownCommand(cmd, os.Args[1:], err)
	}
	os.Exit(e.exitStatus(err))
}

func (e *env) exitStatus(err error) int {
	if e.stdout.Err() != nil && (err == nil || errors.Is(err, errNo)) {
		err = e.stdout.Err()
	}
	if err == nil {
		return exitYes
	}
	if errors.Is(err, errNo) {
		return exitNo
	}
	fmt.Fprintln(e.stderr, "git uap:", ui.Explain(err))
	if problem.IsRefusal(err) {
		return exitNo
	}
	return exitCouldNotTell
}
