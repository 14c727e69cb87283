package approvals

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/wait"
)

const (
	// A watcher keeps a file in this folder fresh. One that is killed or suspended stops holding calls within three beats.
	watchersFolder = "watchers"
	heartbeat      = time.Second
	holdPoll       = 100 * time.Millisecond
)

// Attend makes hooks hold their calls for a decision, until leave is called.
func (b *Book) Attend() (leave func(), err error) {
	file := privateFile(b.repo, watchersFolder, fmt.Sprint(os.Getpid()))
	if err := atomicfile.Write(file, nil, 0o600); err != nil {
		return nil, err
	}
	done := make(chan struct{})
	go func() {
		for beats := time.Tick(heartbeat); ; {
			select {
			case <-done:
				return
			case now := <-beats:
				_ = os.Chtimes(file, now, now) // a missed beat only lets a held call go
			}
		}
	}()
	return func() {
		close(done)
		_ = os.Remove(file)
	}, nil
}

func (b *Book) attended() bool {
	dir := privateFile(b.repo, watchersFolder)
	watchers, _ := os.ReadDir(dir)
	for _, watcher := range watchers {
		if info, err := os.Stat(filepath.Join(dir, watcher.Name())); err == nil && time.Since(info.ModTime()).Abs() < 3*heartbeat {
			return true
		}
	}
	return false
}

// hold waits while a watcher is open, and reports whether the request has changed.
// The watcher fetches, so a decision from another clone shows here too.
func (b *Book) hold(ctx context.Context, r Request, until time.Time) bool {
	for time.Now().Before(until) && b.attended() && wait.For(ctx, holdPoll) == nil {
		if tip, err := b.repo.Lookup(refOf(r.ID)); err == nil && tip != r.Tip {
			return true
		}
	}
	return false
}
