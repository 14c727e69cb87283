//go:build linux || darwin

package confine

import (
	"errors"
	"os"
	"syscall"
)

// Lock takes the file at path for this process, or returns [ErrLocked].
func Lock(path string) (*Held, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, ErrLocked
		}
		return nil, err
	}
	return &Held{file}, nil
}

// Close frees the lock at once. Closing the file alone would not: a child that
// another goroutine is just starting shares it until that child's exec.
func (h *Held) Close() {
	_ = syscall.Flock(int(h.file.Fd()), syscall.LOCK_UN)
	_ = h.file.Close()
}
