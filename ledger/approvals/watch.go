package approvals

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/sleep"
)

const (
	readPoll  = 250 * time.Millisecond
	fetchPoll = 5 * time.Second
)

// Sighting is one look at what waits.
type Sighting struct {
	Pending []Request
	// Err says why the list may be out of date.
	Err error
}

// Watch keeps reporting what waits, until ctx is done. A slow remote does not hold up this clone's
// own requests.
func (b *Book) Watch(ctx context.Context) <-chan Sighting {
	sightings := make(chan Sighting)
	go func() {
		defer close(sightings)
		var last []Request
		var fetcher sync.WaitGroup
		defer fetcher.Wait()
		fetchErr := b.keepFetching(ctx, &fetcher)
		for ctx.Err() == nil {
			pending, err := b.Pending()
			if err == nil {
				last = pending
				err = fetchErr()
			}
			select {
			case sightings <- Sighting{last, err}:
			case <-ctx.Done():
			}
			_ = sleep.For(ctx, readPoll)
		}
	}()
	return sightings
}

// Wait returns the request that an id names, once it is no longer pending. It outlasts a remote
// that does not answer. If ctx ends first, it returns the request as it was, with the error.
func (b *Book) Wait(ctx context.Context, prefix string) (Request, error) {
	r, err := b.Get(prefix)
	if errors.Is(err, ErrUnknown) {
		r, err = b.Find(ctx, prefix)
	}
	if err != nil || r.Status != Pending {
		return r, err
	}
	defer b.markAwaited(r)()
	var fetcher sync.WaitGroup
	defer fetcher.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	fetchErr := func() error { return nil }
	if r.Shared {
		fetchErr = b.keepFetching(ctx, &fetcher)
	}
	for err == nil && r.Status == Pending {
		if sleep.For(ctx, readPoll) != nil {
			return r, cmp.Or(fetchErr(), errors.New("nobody has decided it"))
		}
		if err := fetchErr(); err != nil && !git.Offline(err) {
			return r, err
		}
		r, err = b.Get(string(r.ID))
	}
	return r, err
}

// keepFetching fetches until ctx is done. The function that it returns tells how the last try went.
func (b *Book) keepFetching(ctx context.Context, running *sync.WaitGroup) func() error {
	var last atomic.Pointer[error]
	last.Store(new(error))
	running.Go(func() {
		for err := b.Fetch(ctx); ctx.Err() == nil; err = b.Fetch(ctx) {
			last.Store(new(err))
			_ = sleep.For(ctx, fetchPoll)
		}
	})
	return func() error { return *last.Load() }
}
