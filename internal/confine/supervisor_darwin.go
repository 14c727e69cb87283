package confine

import (
	"errors"
	"syscall"
)

// becomeSupervisor cannot adopt orphans here, so one that also leaves its process group is lost.
func becomeSupervisor(confinement) (*syscall.SysProcAttr, error) {
	return &syscall.SysProcAttr{Setpgid: true}, nil
}

func restrictThread([]cover) error { return errors.ErrUnsupported }
