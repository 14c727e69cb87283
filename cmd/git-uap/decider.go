package main

import (
	"context"
	"fmt"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger/approvals"
	"git-uap/ui"
	"git-uap/ui/screen"
)

// catchUp fetches the shared requests. Offline it warns, since this clone's own can still be
// decided.
func (e *env) catchUp(ctx context.Context, book *approvals.Book) error {
	err := book.Fetch(ctx)
	if git.Offline(err) {
		e.warn(fmt.Errorf("shared requests may be out of date: %w", err))
		return nil
	}
	return err
}

// decider is a person or the lead, at this clone's requests.
type decider struct {
	*env
	book  *approvals.Book
	actor approvals.Actor
}

// deciderOf returns one at the place that keeps the request whose id starts with prefix.
func (e *env) deciderOf(ctx context.Context, prefix string) (decider, error) {
	place, err := e.placeOf(ctx, prefix)
	if err != nil {
		return decider{}, err
	}
	signer, err := place.personOrLead()
	if err != nil {
		return decider{}, err
	}
	book, err := place.book()
	return decider{place, book, approvals.Actor{Signer: signer}}, err
}

// decision signs something about a request, and returns the request as it then is.
type decision func(decider, context.Context, approvals.Request) (approvals.Request, error)

func (d decider) grant(ctx context.Context, r approvals.Request) (approvals.Request, error) {
	return d.book.Approve(ctx, d.actor, r)
}

func denial(message string) decision {
	return func(d decider, ctx context.Context, r approvals.Request) (approvals.Request, error) {
		return d.book.Deny(ctx, d.actor, r, message)
	}
}

func revocation(message string) decision {
	return func(d decider, ctx context.Context, r approvals.Request) (approvals.Request, error) {
		return d.book.Revoke(ctx, d.actor, r, message)
	}
}

// carryOut signs a decision, and asks for a tick if a mission was waiting for it.
func (d decider) carryOut(
	ctx context.Context, decide decision, r approvals.Request,
) (approvals.Request, error) {
	r, err := decide(d, ctx, r)
	if err == nil && r.Mission != "" {
		d.wakeTick(ctx)
	}
	return r, err
}

// sign makes a decision on the request that an id names, wherever that is kept.
func (e *env) sign(
	ctx context.Context, id string, decide decision,
) (r approvals.Request, err error) {
	d, err := e.deciderOf(ctx, id)
	if err != nil {
		return r, err
	}
	if r, err = d.book.Find(ctx, id); err != nil {
		return r, err
	}
	r.Origin = d.book.OriginOf(r)
	return d.carryOut(ctx, decide, r)
}

// decide is [env.sign], and reports the outcome.
func (e *env) decide(ctx context.Context, id string, decide decision) error {
	r, err := e.sign(ctx, id, decide)
	if err != nil {
		return err
	}
	return e.show(ui.Decided{Card: ui.CardOf(r)})
}

// signShown is [env.sign] for a request as it was shown. The book refuses it if that has changed.
func (e *env) signShown(
	ctx context.Context, shown approvals.Request, decide decision,
) (approvals.Request, error) {
	d, err := e.deciderOf(ctx, string(shown.ID))
	if err != nil {
		return shown, err
	}
	if d.site != nil { // it was shown from a glance, which is unsigned
		signed, err := d.book.Get(string(shown.ID))
		if err != nil {
			return shown, err
		}
		if signed.Root != shown.Root || !slices.Equal(signed.Actions, shown.Actions) {
			return shown, problem.Refusef("request %s is not as it was shown", shown.ID).
				Hint("see it with `git uap approve %s --global`", shown.ID)
		}
		shown = signed
		shown.Origin = d.book.OriginOf(shown)
	}
	return d.carryOut(ctx, decide, shown)
}

// onScreen signs for a screen, which has shown the request.
func (e *env) onScreen(ctx context.Context) screen.Decider {
	return screen.Decider{
		Approve: func(r approvals.Request) (approvals.Request, error) {
			return e.signShown(ctx, r, decider.grant)
		},
		Deny: func(r approvals.Request, message string) (approvals.Request, error) {
			return e.signShown(ctx, r, denial(message))
		},
		Always: func(r approvals.Request) (approvals.Request, error) {
			return e.signShown(ctx, r, decider.askAlways)
		},
	}
}
