package confine

import (
	"context"
	"errors"
	"time"

	"git-uap/internal/sleep"
)

// Await is [Lock] that tries again after each pause, until the lock is free or the context ends.
func Await(ctx context.Context, path string, pause time.Duration) (*Held, error) {
	for {
		if lock, err := Lock(path); !errors.Is(err, ErrLocked) {
			return lock, err
		}
		if err := sleep.For(ctx, pause); err != nil {
			return nil, err
		}
	}
}
