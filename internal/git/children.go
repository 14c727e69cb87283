package git

import (
	"os"
	"slices"
	"syscall"
	"time"

	"git-uap/internal/process"
)

// grace is how long git and its children get to remove their locks.
const grace = 200 * time.Millisecond

// endWithChildren ends git and all that it started, since git leaves its transport running. A
// process group would be simpler, but ssh could not ask for a passphrase from one of its own.
func endWithChildren(git *os.Process) error {
	family := []*os.Process{git}
	for _, id := range process.Descendants(process.All(), git.Pid) {
		if child, err := os.FindProcess(id); err == nil {
			family = append(family, child)
		}
	}
	signal := func(s os.Signal) (reached bool) {
		family = slices.DeleteFunc(family, func(p *os.Process) bool { return p.Signal(s) != nil })
		return len(family) > 0
	}
	if !signal(syscall.SIGTERM) {
		return git.Kill()
	}
	deadline := time.Now().Add(grace)
	for signal(syscall.Signal(0)) && time.Now().Before(deadline) {
		time.Sleep(grace / 20)
	}
	signal(os.Kill)
	return nil
}
