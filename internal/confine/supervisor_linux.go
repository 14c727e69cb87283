package confine

import (
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"
)

// becomeSupervisor makes orphans, daemons too, children of this process.
func becomeSupervisor(limits confinement) (*syscall.SysProcAttr, error) {
	child := &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if len(limits.Covers) > 0 {
		allowMounting(child)
	}
	if limits.Sockets != nil {
		if err := limits.Sockets.guard(); err != nil {
			return nil, fmt.Errorf("closing sockets: %w", err)
		}
	}
	return child, unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}
