//go:build linux || darwin

package confine

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"git-uap/internal/process"
)

// The names under which the program starts itself, and the files that it passes.
const (
	supervisorName = "uap-supervisor"
	entryName      = "uap-entry"

	rulesetFD  = 3
	lifelineFD = 4
	holdFD     = 5
)

// grace is the time between SIGTERM and SIGKILL.
const grace = 3 * time.Second

const exitCannotRun = 126

// confinement is the first argument of both roles. The rest is the shell's command line.
type confinement struct {
	Landlock bool
	Covers   []cover
	Sockets  *socketRules
	Holds    bool
	Wraps    bool
}

// Taking over in init serves every program that links this package, tests too. It also
// keeps both roles on the main thread, which Landlock and the parent-death signal attach to.
func init() {
	var role func(confinement) error
	switch os.Args[0] {
	case supervisorName:
		role = supervise
	case entryName:
		role = enter
	case insideName:
		os.Exit(inside())
	default:
		return
	}
	var limits confinement
	err := json.Unmarshal([]byte(os.Args[1]), &limits)
	if err == nil {
		err = role(limits)
	}
	fmt.Fprintln(os.Stderr, "git uap: starting the job:", err)
	os.Exit(exitCannotRun)
}

// enter returns only if it fails.
func enter(limits confinement) error {
	if limits.Landlock {
		if err := restrictThread(limits.Covers); err != nil {
			return fmt.Errorf("entering confinement: %w", err)
		}
	}
	return syscall.Exec(os.Args[2], os.Args[2:], os.Environ())
}

// supervise exits with the script's status, and returns only if it cannot start it.
func supervise(limits confinement) error {
	syscall.CloseOnExec(lifelineFD)
	syscall.CloseOnExec(holdFD)
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	go func() {
		// However it ends, the caller is done.
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline"))
		stop <- syscall.SIGHUP
	}()

	self, err := os.Executable()
	if err != nil {
		return err
	}
	attributes, err := becomeSupervisor(limits)
	if err != nil {
		return err
	}
	leader, err := syscall.ForkExec(self, append([]string{entryName}, os.Args[1:]...),
		&syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: attributes})
	if err != nil {
		return err
	}
	exited, childless := make(chan int, 1), make(chan struct{})
	go reap(leader, exited, childless)

	select {
	case status := <-exited:
		if !leftNothing(childless) {
			endTree(leader, childless)
		}
		os.Exit(status)
	case <-stop:
		if limits.Wraps {
			stopInside(leader, exited)
		}
		endTree(leader, childless)
	}
	if limits.Holds {
		_, _ = syscall.Write(holdFD, []byte("stopped\n")) // only its time is read
	}
	// Dying by a signal is the one end that no script's status can be mistaken for.
	return syscall.Kill(os.Getpid(), syscall.SIGKILL)
}

// reap collects every child, adopted ones too, and reports the leader's status as a shell would.
func reap(leader int, exited chan<- int, childless chan<- struct{}) {
	defer close(childless)
	for {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, 0, nil); {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return
		case pid == leader && status.Signaled():
			exited <- 128 + int(status.Signal())
		case pid == leader:
			exited <- status.ExitStatus()
		}
	}
}

// leftNothing spares the usual script three readings of all the machine's processes. Only on Linux
// are orphans adopted, so that a supervisor with no child has no descendant.
func leftNothing(childless <-chan struct{}) bool {
	select {
	case <-childless:
		return runtime.GOOS == "linux"
	case <-time.After(5 * time.Millisecond):
		return false
	}
}

// endTree returns when no process of the script is left. It gives up on one that
// cannot be killed, such as one that sudo started.
func endTree(leader int, childless <-chan struct{}) {
	signalTree(leader, syscall.SIGTERM)
	signalTree(leader, syscall.SIGCONT)
	for start := time.Now(); time.Since(start) < 2*grace; {
		send := syscall.Signal(0)
		if time.Since(start) > grace {
			send = syscall.SIGKILL
		}
		pause := time.After(20 * time.Millisecond)
		if signalTree(leader, send) == 0 {
			select {
			case <-childless: // a listing alone can miss a process that forks and exits
				return
			case <-pause:
				continue
			}
		}
		<-pause
	}
}

// stopInside lets the supervisor within srt end its own tree. A signal to srt itself would
// kill that tree at once, with no time to finish a write.
func stopInside(leader int, exited <-chan int) {
	own, signalled := process.Name(os.Getpid()), false
	for _, id := range tree(leader) {
		if process.Name(id) == own {
			signalled = syscall.Kill(id, syscall.SIGTERM) == nil || signalled
		}
	}
	if signalled {
		select {
		case <-exited:
		case <-time.After(grace + time.Second):
		}
	}
}

// tree lists this process's descendants and the leader's group.
func tree(leader int) []int {
	all := process.All()
	for i, p := range all {
		if p.Group == leader {
			all[i].Parent = os.Getpid()
		}
	}
	return process.Descendants(all, os.Getpid())
}

// signalTree signals the processes of the [tree], and counts them.
func signalTree(leader int, send syscall.Signal) int {
	ids := tree(leader)
	for _, id := range ids {
		_ = syscall.Kill(id, send) // it may have ended by itself
	}
	return len(ids)
}
