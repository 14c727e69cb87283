package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/approvals"
	"git-uap/ui"
)

// placedItem is an item of a review, with its repository.
type placedItem struct {
	ui.Item
	Repository string `json:"repository"`
	place      *env
}

// runGlobalReview reviews one repository after another, of those that need a person.
func runGlobalReview(ctx context.Context, e *env) error {
	items, fault := gather(e,
		func(place *env) ([]placedItem, error) { return place.placedAgenda(ctx) })
	switch {
	case e.json:
		return cmp.Or(e.printJSON(list.OrEmpty(items)), fault)
	case len(items) == 0 && fault == nil:
		e.printf("Nothing needs you.\n")
	}
	samePlace := func(a, b placedItem) bool { return a.place == b.place }
	for _, item := range slices.CompactFunc(items, samePlace) {
		var err error
		if item.place.site.Repo == nil {
			err = runApproveWaiting(ctx, item.place)
		} else {
			e.printf("%s\n", e.stdout.Paint(ui.Bold, "In "+text.Line(item.Repository)+":"))
			err = runReview(ctx, item.place)
		}
		if err != nil && !errors.Is(err, errNo) {
			return err
		}
	}
	return fault
}

func (e *env) placedAgenda(ctx context.Context) (placed []placedItem, err error) {
	var items []ui.Item
	if e.site.Repo == nil {
		var pending []approvals.Request
		pending, err = e.pending(ctx)
		items = ui.Agenda(nil, pending)
	} else if d, openErr := e.reviewDesk(ctx); openErr != nil {
		return nil, openErr
	} else {
		items, err = d.Agenda()
	}
	for _, item := range items {
		repository := e.site.Home.Worktree
		if item.Request != nil {
			repository = cmp.Or(repository, item.Request.Repository)
		}
		placed = append(placed, placedItem{item, repository, e})
	}
	return placed, err
}
