package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"git-uap/cmd/git-uap/internal/setup"
	"git-uap/hooks/machinewide"
	"git-uap/internal/keyring"
	"git-uap/internal/problem"
	"git-uap/ledger/approvals"
	"git-uap/ui"
)

// breadth is what a standing allowance covers, as --always takes it.
type breadth string

const (
	oneCommand breadth = "command"
	wholeRule  breadth = "rule"
)

// offers returns the standing allowances that would cover a request, the narrowest first.
func (d decider) offers(r approvals.Request) ([]ui.Offer, error) {
	if err := keyring.RefuseAgent(); err != nil {
		return nil, err
	}
	covers, err := d.book.Covers(r)
	var offers []ui.Offer
	for _, terms := range covers {
		here := ui.Offer{Coverage: terms, Repository: d.book.OriginOf(r).Repository}
		terms.Only = ""
		offers = append(offers, here, ui.Offer{Coverage: terms})
	}
	return offers, err
}

// alwaysAs signs the allowance that the flags of approve ask for.
func alwaysAs(what breadth, everywhere bool) decision {
	return func(d decider, ctx context.Context, r approvals.Request) (approvals.Request, error) {
		offers, err := d.offers(r)
		if err != nil {
			return r, err
		}
		at := slices.IndexFunc(offers, func(o ui.Offer) bool {
			return (o.Digest == "") == (what == wholeRule) && o.Everywhere() == everywhere
		})
		if at < 0 {
			return r, problem.Refusef("what is human-only, or stopped by several rules, " +
				"can be allowed only as the exact command").Hint("leave out =rule")
		}
		d.preview(ui.CardOf(r))
		d.preview(offers[at])
		if err := d.confirm("Allow that until you revoke it?"); err != nil {
			return r, err
		}
		return d.stand(ctx, r, offers[at])
	}
}

// askAlways lets the person at the terminal choose among the offers.
func (d decider) askAlways(ctx context.Context, r approvals.Request) (approvals.Request, error) {
	offers, err := d.offers(r)
	if err != nil {
		return r, err
	}
	ui.Offers(offers).Print(d.stderr)
	answer, err := d.readAnswer(fmt.Sprintf("Sign which? [1-%d, or Enter for none] ", len(offers)))
	if err != nil {
		return r, err
	}
	chosen, _ := strconv.Atoi(answer) // any other word is a no
	if isYes(answer) {
		chosen = 1
	}
	if chosen < 1 || chosen > len(offers) {
		return r, errNoneChosen
	}
	return d.stand(ctx, r, offers[chosen-1])
}

// errNoneChosen is no refusal, so that a screen puts the request again.
var errNoneChosen = problem.Newf("no allowance was chosen, so nothing was signed")

// stand signs an allowance, and approves the request too, for a call that is held.
func (d decider) stand(
	ctx context.Context, r approvals.Request, offer ui.Offer,
) (approvals.Request, error) {
	keeper := d.env
	if offer.Everywhere() {
		var err error
		if keeper, err = d.atMachine(); err != nil {
			return r, err
		}
	}
	book, err := keeper.book()
	if err != nil {
		return r, err
	}
	person, err := keeper.person()
	if err != nil {
		return r, err
	}
	allowance, err := book.AllowAlways(ctx, person, offer.Coverage)
	if err != nil {
		return r, err
	}
	d.stderr.Printf("Allowed. `git uap allow` lists it, and `git uap revoke %s` ends it.\n",
		allowance.ID)
	if r.Status != approvals.Pending {
		return r, nil
	}
	return d.grant(ctx, r)
}

// atMachine returns the env of the machine's repository, which it makes if there is none.
func (e *env) atMachine() (*env, error) {
	home, err := setup.OpenMachine(e.key)
	if err != nil {
		return nil, err
	}
	return e.in(home), nil
}

// placedAllowance is an allowance, and the place that keeps it.
type placedAllowance struct {
	ui.Allowance
	place *env
}

// allowances returns those that hold in the places that the command is about.
func (e *env) allowances() ([]placedAllowance, error) {
	all, err := gather(e, (*env).ownAllowances)
	site, shared := e.machineSite()
	if err != nil || e.isGlobal() {
		return all, err
	}
	if home := machinewide.SetUp(); home != nil && !shared {
		var wider []placedAllowance
		wider, err = e.in(home).ownAllowances()
		all = append(all, wider...)
	}
	return slices.DeleteFunc(all, func(a placedAllowance) bool {
		return a.Only != "" && a.Only != site.Root()
	}), err
}

func (e *env) ownAllowances() (placed []placedAllowance, err error) {
	project, err := e.desk()
	if err != nil {
		return nil, err
	}
	allowances, err := project.Book().Allowances()
	for _, a := range allowances {
		shown := ui.Allowance{Allowance: a, Repository: a.Only}
		if project.Repo.Worktree != "" {
			shown.Repository = project.Repo.MainWorktree()
		}
		placed = append(placed, placedAllowance{shown, e})
	}
	return placed, err
}

// revokeAllowance ends the allowance whose id starts with prefix, if exactly one does.
func (e *env) revokeAllowance(ctx context.Context, prefix string) (found bool, err error) {
	const shortest = 6 // so that it is not taken for the start of a request's id
	if len(prefix) < shortest {
		return false, nil
	}
	all, _ := e.allowances() // looking for a request reports any fault
	all = slices.DeleteFunc(all, func(a placedAllowance) bool {
		return !strings.HasPrefix(a.ID, strings.ToLower(prefix))
	})
	if len(all) != 1 {
		return false, nil
	}
	ended := all[0]
	person, err := ended.place.person()
	if err != nil {
		return true, err
	}
	book, err := ended.place.book()
	if err == nil {
		err = book.Allow(ctx, person, ended.Coverage, 0)
	}
	if err != nil {
		return true, err
	}
	return true, e.answer(ended.Allowance,
		func() { e.printf("Revoked the allowance %s.\n", ended.ID) })
}
