package main

import (
	"context"
	"fmt"
	"os"

	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
)

// book returns this clone's requests.
func (e *env) book() (*approvals.Book, error) {
	c, err := e.clone()
	if err != nil {
		return nil, err
	}
	return approvals.In(c.repo, c.ledger, c.policy), nil
}

// agent returns the key of the agent that UAP_PRINCIPAL names, or else of the clone's own.
func (e *env) agent() (ledger.Signer, error) {
	repo, err := e.repo()
	if err != nil {
		return nil, err
	}
	return keyring.Agent(repo)
}

// personOrLead returns a named agent's key if UAP_PRINCIPAL is set, and else the person's.
// Whether that agent is the lead is for the ledger to say.
func (e *env) personOrLead() (ledger.Signer, error) {
	if os.Getenv(keyring.PrincipalVariable) != "" && e.key == "" {
		return e.agent()
	}
	return e.person()
}

// catchUp fetches the shared requests. Offline it warns, since this clone's own can still be decided.
func (e *env) catchUp(ctx context.Context, book *approvals.Book) error {
	err := book.Fetch(ctx)
	if git.Offline(err) {
		fmt.Fprintf(e.stderr, "warning: shared requests may be out of date: %s\n", text.Block(err.Error()))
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

func (e *env) decider() (decider, error) {
	signer, err := e.personOrLead()
	if err != nil {
		return decider{}, err
	}
	book, err := e.book()
	return decider{e, book, approvals.Actor{Signer: signer}}, err
}

// decide finds the request that an id names, and acts on it.
func (e *env) decide(ctx context.Context, id string, act func(decider, approvals.Request) error) error {
	d, err := e.decider()
	if err != nil {
		return err
	}
	r, err := d.book.Find(ctx, id)
	if err != nil {
		return err
	}
	return act(d, r)
}
