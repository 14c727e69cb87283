//go:build linux

package simulation

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"git-uap/internal/testkit/expect"
)

// programsDir is on a disk, since /dev/shm is often mounted so that nothing on it runs.
var programsDir string

// actVariable tells the stand-in for git which act has started it.
const actVariable = "SIMULATED_ACT"

// askScript starts each program. Its ask stops until the simulation sends a line, and runs that.
// Pipes work on a full disk.
const askScript = `#!/bin/sh
wire='%s' git='%s'
ask() {
	mkfifo "$wire/answer.$$" && exec 8<>"$wire/answer.$$"
	echo "$$|$SIMULATED_ACT|$1|$2|$PWD" >"$wire/questions"
	read -r answer <&8
	exec 8<&-
}
`

const gitScript = `[ "$SIMULATED_ACT" ] || exec "$git" "$@"
previous=
for verb; do
	case $previous/$verb in -[cC]/* | */-*) previous=$verb ;; *) break ;; esac
done
case $verb in
push | fetch | ls-remote | update-ref | hash-object | unpack-objects | index-pack | pack-objects | \
	commit-tree | merge-tree | merge | checkout | branch)
	ask git "$verb" && eval "$answer" ;;
esac
exec "$git" "$@"
`

var programs = map[string]string{
	"bin/git":              gitScript,
	"worker":               `ask work "$UAP_MISSION" && eval "$answer"`,
	"check":                `ask check && eval "$answer"`,
	"refusing/pre-receive": `ask fired "` + string(refusedPush) + `"; echo not now; exit 1`,
}

// topic is what a program asks about.
type topic string

const (
	aboutGit    topic = "git"       // it is about to run the verb in the detail
	aboutWork   topic = "work"      // a worker has begun on the mission in the detail
	aboutCommit topic = "committed" // a worker has committed the blob in the detail
	aboutCheck  topic = "check"     // the project's check has begun
	aboutFault  topic = "fired"     // the fault in the detail has taken effect
)

// question comes from a program that now waits for its answer.
type question struct {
	pid, act    string
	topic       topic
	detail, dir string
}

// wire connects the simulation to the programs that acts start.
type wire struct {
	dir       string
	questions chan question
}

func newWire(t *testing.T) *wire {
	must := func(err error) {
		t.Helper()
		expect.OK(t, err)
	}
	realGit, err := exec.LookPath("git")
	must(err)
	dir, err := os.MkdirTemp(programsDir, "git-uap-wire-")
	must(err)
	t.Cleanup(func() { must(os.RemoveAll(dir)) })
	w := &wire{dir: dir, questions: make(chan question, 100)}
	for name, script := range programs {
		must(os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
		must(os.WriteFile(w.path(name), []byte(fmt.Sprintf(askScript, dir, realGit)+script), 0o700))
	}
	t.Setenv("UAP_REMOTE_TIMEOUT", "1h") // a push stands still for as long as its rival runs

	must(syscall.Mkfifo(w.path("questions"), 0o600))
	pipe, err := os.OpenFile(w.path("questions"), os.O_RDWR, 0)
	must(err)
	t.Cleanup(func() { must(pipe.Close()) })
	go func() {
		for lines := bufio.NewScanner(pipe); lines.Scan(); {
			part := strings.Split(lines.Text(), "|")
			w.questions <- question{part[0], part[1], topic(part[2]), part[3], part[4]}
		}
	}()
	return w
}

func (w *wire) path(name string) string { return filepath.Join(w.dir, name) }

// answer gives a program a line of shell to run, unless it has been killed meanwhile.
func (w *wire) answer(q question, line string) {
	path := w.path("answer." + q.pid)
	pipe, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0)
	_ = os.Remove(path) // first, since the program may ask again at once
	if err == nil {
		_, _ = fmt.Fprintln(pipe, line)
		_ = pipe.Close()
	}
}
