package chain

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/sleep"
)

const (
	maxLosses = 200
	// maxCollections bounds the tries that fail beside `git gc`, which may not be the cause.
	maxCollections = 10
)

// Retry calls try again for as long as it loses races, to other writers or to `git gc`. A race for
// the ref of one of the fixed moves ends it, since every try would hold the same stale lease.
func Retry[T any](
	ctx context.Context, repo *git.Repo, try func() (T, error), fixed ...git.Move,
) (T, error) {
	for losses, collections := 0, 0; ; losses++ {
		collector := repo.WatchCollector()
		result, err := try()
		moved, lost := errors.AsType[*git.MovedError](err)
		isLost := func(m git.Move) bool { return m.Ref == moved.Ref }
		switch {
		case lost && slices.ContainsFunc(fixed, isLost):
			return result, err
		case lost && losses >= maxLosses:
			return result, problem.Newf(
				"other writers got in first %d times, so nothing was recorded", losses).
				Hint("try again")
		case lost:
		case errors.Is(err, ErrUnclear), collections == maxCollections,
			!collector.MayHaveCaused(err):
			return result, err
		default:
			collections++
		}
		// The jitter keeps writers that collided once from colliding again.
		if err := sleep.For(ctx, rand.N(10*time.Millisecond<<min(losses, 6))); err != nil {
			return result, err
		}
	}
}
