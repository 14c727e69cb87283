package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/approvals"
)

// keyPause keeps a key that was meant for one request from deciding the next.
const keyPause = 400 * time.Millisecond

func runWatch(ctx context.Context, e *env, book *approvals.Book) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	if _, err := book.Pending(); err != nil {
		return err
	}
	leave, err := book.Attend()
	if err != nil {
		return err
	}
	defer leave()
	if e.json || !isTerminal(e.stdin) || !isTerminal(e.stdout.file) {
		return streamRequests(e, book.Watch(ctx))
	}
	d, err := e.decider()
	if err != nil {
		return err
	}
	keys, err := openKeyboard(e.stdin, e.stdout.file)
	if err != nil {
		return err
	}
	defer keys.close()
	w := watcher{decider: d, keys: keys, passed: map[approvals.ID]bool{}}
	return w.run(ctx)
}

// streamRequests prints each request once, when it starts to wait.
func streamRequests(e *env, sightings <-chan approvals.Sighting) error {
	shown := map[approvals.ID]bool{}
	warned := false
	for seen := range sightings {
		if seen.Err != nil && !warned {
			e.warn(seen.Err)
		}
		warned = seen.Err != nil
		for _, r := range seen.Pending {
			if shown[r.ID] {
				continue
			}
			shown[r.ID] = true
			if !e.json {
				e.printf("%s\n", e.card(r))
			} else if err := text.JSONEncoder(e.stdout).Encode(reportRequest(r)); err != nil {
				return err
			}
		}
		if e.stdout.err != nil { // else hooks would hold their calls for a watcher that shows nothing
			return e.stdout.err
		}
	}
	return nil
}

// watcher puts waiting requests to a person, one at a time.
type watcher struct {
	decider
	keys *keyboard

	pending []approvals.Request
	passed  map[approvals.ID]bool // decided or skipped here
	current *approvals.Request
	// listenFrom is when a key starts to count for the current request.
	listenFrom time.Time
	warned     bool
}

func (w *watcher) run(ctx context.Context) error {
	w.keys.print("Watching. A stopped call waits here for your decision; q quits.\n")
	for sightings := w.book.Watch(ctx); ; w.showNext() {
		select {
		case seen, open := <-sightings:
			if !open {
				return nil
			}
			w.update(seen)
		case press := <-w.keys.next():
			w.keys.taken()
			if errors.Is(press.err, io.EOF) || press.key == "q" {
				w.keys.print("\n")
				return nil
			}
			if press.err != nil {
				return press.err
			}
			if w.current != nil && press.time.After(w.listenFrom) {
				w.act(ctx, press.key)
			}
		}
	}
}

func (w *watcher) update(seen approvals.Sighting) {
	if seen.Err != nil && !w.warned {
		w.keys.print("\nwarning: " + describeError(seen.Err) + "\n")
		w.current = nil // show it again, below the warning
	}
	w.warned = seen.Err != nil
	w.pending = seen.Pending
	if w.current != nil && !slices.ContainsFunc(w.pending, func(r approvals.Request) bool { return r.Root == w.current.Root }) {
		w.finish(fmt.Sprintf("\n%s no longer waits.\n", w.current.ID))
	}
}

func (w *watcher) showNext() {
	i := slices.IndexFunc(w.pending, func(r approvals.Request) bool { return !w.passed[r.ID] })
	if w.current != nil || i < 0 {
		return
	}
	w.current = &w.pending[i]
	w.keys.print("\a\n" + w.card(*w.current) + "[y] approve  [n] deny  [m] deny with a message  [s] skip  [q] quit ")
	if now := time.Now(); now.After(w.listenFrom) {
		w.listenFrom = now
	}
}

func (w *watcher) act(ctx context.Context, key string) {
	r := *w.current
	deny := func(message string) {
		w.sign(ctx, func() (approvals.Request, error) { return w.book.Deny(ctx, w.actor, r, message) })
	}
	switch key {
	case "y", "a":
		w.sign(ctx, func() (approvals.Request, error) { return w.book.Approve(ctx, w.actor, r) })
	case "n", "d":
		deny("")
	case "m":
		if message, err := w.keys.readLine("Tell the agent: "); err == nil {
			deny(strings.TrimSpace(message))
		} else {
			w.current = nil // the person thought better of it
		}
	case "s":
		w.passed[r.ID] = true
		w.finish(fmt.Sprintf("\nSkipped. It waits for `git uap approve %s`.\n", r.ID))
	}
}

// sign hands the terminal back meanwhile, since a key may ask for its passphrase.
func (w *watcher) sign(ctx context.Context, decide func() (approvals.Request, error)) {
	w.keys.print("\n")
	resume := w.keys.suspend()
	r, err := decide()
	if err == nil {
		w.wakeMission(ctx, r)
	}
	resume()
	// After a mistyped passphrase or a lost connection the request comes up again. A refusal is final.
	w.passed[w.current.ID] = err == nil || problem.IsRefusal(err)
	if err != nil {
		w.finish(describeError(err) + "\n")
	} else {
		w.finish(w.decided(r))
	}
}

func (w *watcher) finish(outcome string) {
	w.keys.print(outcome)
	w.current = nil
	w.listenFrom = time.Now().Add(keyPause)
}
