package phone

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/list"
	"git-uap/internal/sleep"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

const (
	lookEvery = time.Second
	// retryEvery is the pace that ntfy allows a visitor for good.
	retryEvery = 5 * time.Second
	// listenFor bounds one connection, which a sleeping laptop can leave dead without a sign.
	listenFor = 5 * time.Minute
)

// Desk deals with the phone for one repository. With no phone paired it does nothing. Any number
// of desks, in any processes, can be open for the same repository.
type Desk struct {
	Requests *approvals.Book
	// Needs, if set, returns what waits for a person besides requests.
	Needs func() ([]status.Need, error)
	// Warn, if set, hears of a fault once, until things have worked again. It may be called from
	// another goroutine.
	Warn func(error)
}

// session is a desk under the pairing of one moment.
type session struct {
	Desk
	Pairing
	Repo     *git.Repo
	Ledger   *ledger.Ledger
	attester approvals.Actor
	box      box
}

func (d Desk) open() (s session, err error) {
	s.Desk, s.Repo, s.Ledger = d, d.Requests.Repo(), d.Requests.Ledger()
	if s.Pairing, err = Paired(); err != nil {
		return s, err
	}
	s.attester.Attestation = chain.Attestation{Pairing: &s.Signed}
	if s.attester.Signer, err = keyring.Runner(); err != nil {
		return s, err
	}
	s.box, err = boxOf(s.Pairing, s.Repo)
	return s, err
}

// Attend records the taps that have come. Then, until leave is called, it sends each need as it
// arises and records each tap as it comes. Leaving sends what arose last.
func (d Desk) Attend(ctx context.Context) (leave func()) {
	attempt := d.attempter()
	attempt(ctx, func(s session) error { return s.pickUp(ctx, cached) })
	open, cancel := context.WithCancel(ctx)
	var loops sync.WaitGroup
	repeat := func(work func(session) error) {
		for pause := time.Duration(0); sleep.For(open, pause) == nil; {
			if pause = lookEvery; !attempt(open, work) {
				pause = retryEvery
			}
		}
	}
	loops.Go(func() { repeat(func(s session) error { return s.sendAll(open) }) })
	loops.Go(func() { repeat(func(s session) error { return s.pickUp(open, live) }) })
	return func() {
		cancel()
		loops.Wait()
		attempt(ctx, func(s session) error { return s.sendAll(ctx) })
	}
}

// attempter returns a function that does some work if a phone is paired, and reports whether all
// went well. It warns of a fault unless there was one a moment ago.
func (d Desk) attempter() func(context.Context, func(session) error) bool {
	const sameOutage = 5 * time.Minute
	var mu sync.Mutex
	var lastFault time.Time
	return func(ctx context.Context, work func(session) error) bool {
		s, err := d.open()
		if err == nil {
			err = work(s)
		}
		if err == nil || errors.Is(err, ErrNotPaired) || ctx.Err() != nil {
			return true
		}
		mu.Lock()
		defer mu.Unlock()
		if d.Warn != nil && time.Since(lastFault) > sameOutage {
			d.Warn(err)
		}
		lastFault = time.Now()
		return false
	}
}

// Carry sends one request, unless that has been done, and records its tap. It returns when ctx
// ends, and as soon as no tap can come: with no phone, no buttons or no server.
func (d Desk) Carry(ctx context.Context, r approvals.Request) {
	d.attempter()(ctx, func(s session) error {
		o := s.ofRequest(r)
		if err := s.send(ctx, []occasion{o}, time.Time{}); err != nil {
			return err
		}
		ls, err := s.box.read()
		l := ls.All[o.key]
		if open := l != nil && (l.awaited() || l.unobeyed()); err != nil || !open {
			return err
		}
		return s.pickUp(ctx, live)
	})
}

// Await keeps carrying the request that an id names, through outages too, until leave is called.
func (d Desk) Await(ctx context.Context, id string) (leave func()) {
	ctx, cancel := context.WithCancel(ctx)
	var loop sync.WaitGroup
	loop.Go(func() {
		for pause := time.Duration(0); sleep.For(ctx, pause) == nil; pause = retryEvery {
			if r, err := d.Requests.Get(id); err == nil && r.Status == approvals.Pending {
				d.Carry(ctx, r)
			}
		}
	})
	return func() {
		cancel()
		loop.Wait()
	}
}

func (s session) sendAll(ctx context.Context) error {
	began := time.Now()
	pending, err := s.Requests.Pending()
	var needs []status.Need
	var needsErr error
	if s.Needs != nil {
		needs, needsErr = s.Needs()
	}
	if err := cmp.Or(err, needsErr); err != nil {
		return err
	}
	needs = list.Without(needs, func(n status.Need) bool { // its request is the need
		return n.Mission != nil && n.Mission.State() == mission.Waiting
	})
	return s.send(ctx, append(list.Map(pending, s.ofRequest), list.Map(needs, s.ofNeed)...), began)
}
