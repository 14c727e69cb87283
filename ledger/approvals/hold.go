package approvals

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
)

const (
	// A watcher keeps a file in this folder fresh. One that is killed or suspended stops holding
	// calls within three beats.
	watchersFolder = "watchers"
	// A call that waits for a decision keeps one fresh here, named after its request.
	callersFolder = "callers"
	heartbeat     = time.Second
	holdPoll      = 100 * time.Millisecond
)

// Attend makes hooks hold their calls for a decision, until leave is called.
func (b *Book) Attend() (leave func(), err error) {
	return keepFresh(privateFile(b.repo, watchersFolder, fmt.Sprint(os.Getpid())))
}

// markAwaited tells watchers that an agent waits on a request, until leave is called.
func (b *Book) markAwaited(r Request) (leave func()) {
	file := privateFile(b.repo, callersFolder, fmt.Sprintf("%s.%d", r.ID, os.Getpid()))
	leave, err := keepFresh(file)
	if err != nil {
		return func() {} // that costs the request only its place in the line
	}
	return leave
}

// withAwaited sets [Request.Awaited].
func withAwaited(repo *git.Repo, pending []Request) []Request {
	for i, r := range pending {
		pending[i].Awaited = anyFresh(privateFile(repo, callersFolder), string(r.ID))
	}
	return pending
}

func keepFresh(file string) (leave func(), err error) {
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

func (b *Book) attended() bool { return anyFresh(privateFile(b.repo, watchersFolder), "") }

func anyFresh(dir, prefix string) bool {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), prefix) {
			continue
		}
		info, err := os.Stat(filepath.Join(dir, file.Name()))
		if err == nil && time.Since(info.ModTime()).Abs() < 3*heartbeat {
			return true
		}
	}
	return false
}

// Messenger tells people of a request that waits.
type Messenger interface {
	// Announce is called once for each request, when it is filed. It must not wait for anything.
	Announce(Request)
	// Carry takes a request to a person who is away, and records their answer. It returns when ctx
	// ends, and as soon as no answer can come that way.
	Carry(context.Context, Request)
}

// hold waits while a watcher is open or a messenger is out, and reports whether the request has
// changed. The watcher fetches, so a decision from another clone shows here too.
func (b *Book) hold(ctx context.Context, r Request, q Question) bool {
	defer b.markAwaited(r)()
	ctx, cancel := context.WithDeadline(ctx, q.HoldUntil)
	back := make(chan struct{})
	go func() {
		defer close(back)
		if q.Messenger != nil {
			q.Messenger.Carry(ctx, r)
		}
	}()
	defer func() { <-back }()
	defer cancel()
	for polls, out := time.Tick(holdPoll), back; out != nil || b.attended(); {
		select {
		case <-ctx.Done():
			return false
		case <-out:
			out = nil
		case <-polls:
		}
		if tip, err := b.repo.Lookup(refOf(r.ID)); err == nil && tip != r.Tip {
			return true
		}
	}
	return false
}
