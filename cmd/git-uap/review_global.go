package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"git-uap/internal/list"
	"git-uap/internal/text"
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

func (e *env) placedAgenda(ctx context.Context) ([]placedItem, error) {
	items, err := e.siteAgenda(ctx)
	return list.Map(items, func(item ui.Item) placedItem {
		repository := e.site.Home.Worktree
		if item.Request != nil {
			repository = cmp.Or(repository, item.Request.Repository)
		}
		return placedItem{item, repository, e}
	}), err
}

func (e *env) siteAgenda(ctx context.Context) ([]ui.Item, error) {
	if e.site.Repo == nil { // the machine's repository has no missions
		pending, err := e.pending(ctx)
		return ui.Agenda(nil, pending), err
	}
	d, err := e.reviewDesk(ctx)
	if err != nil {
		return nil, err
	}
	return d.Agenda()
}
