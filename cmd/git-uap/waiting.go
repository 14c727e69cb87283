package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"git-uap/internal/fspath"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/approvals"
)

// placedRequest is a request, and the place to decide it.
type placedRequest struct {
	approvals.Request
	place *env
}

// allWaiting returns what waits, oldest first. Only for one repository does it fetch.
func (e *env) allWaiting(ctx context.Context) ([]placedRequest, error) {
	all, err := gather(e, func(place *env) (found []placedRequest, err error) {
		pending, err := place.pending(ctx)
		for _, r := range pending {
			found = append(found, placedRequest{r, place})
		}
		return found, err
	})
	slices.SortStableFunc(all, func(a, b placedRequest) int { return a.Asked.Compare(b.Asked) })
	return onceEach(all), err
}

// onceEach keeps one copy of a shared request that several clones have. It prefers that of the
// clone which asked, since only that one knows the branch and the client.
func onceEach(all []placedRequest) (kept []placedRequest) {
	for _, w := range all {
		seen := slices.IndexFunc(kept, func(other placedRequest) bool { return other.Root == w.Root })
		if seen < 0 {
			kept = append(kept, w)
		} else if fspath.Within(w.Gravest().Folder, w.Repository) {
			kept[seen] = w
		}
	}
	return kept
}

// waitingHere is [env.allWaiting] for a decision that names no request. Clones with no ledger keep
// their requests together, and without --global it leaves out those of the others.
func (e *env) waitingHere(ctx context.Context) ([]placedRequest, error) {
	all, err := e.allWaiting(ctx)
	site, shared := e.machineSite()
	if !shared || e.isGlobal() {
		return all, err
	}
	here := list.Filter(all, func(w placedRequest) bool { return w.Repository == site.Root() })
	if others := len(all) - len(here); others > 0 {
		e.stderr.Printf("Left out %s from elsewhere, which --global takes in.\n",
			text.Count(others, "request"))
	}
	return here, err
}

func (e *env) pending(ctx context.Context) ([]approvals.Request, error) {
	if e.site != nil {
		return approvals.Glance(e.site.Home, e.now(), e.book)
	}
	book, err := e.book()
	if err != nil {
		return nil, err
	}
	if err := e.catchUp(ctx, book); err != nil {
		return nil, err
	}
	return book.Pending()
}

func requestsOf(all []placedRequest) []approvals.Request {
	return list.Map(all, func(w placedRequest) approvals.Request { return w.Request })
}

// placeOf returns the place that has the request whose id starts with prefix.
func (e *env) placeOf(ctx context.Context, prefix string) (*env, error) {
	if !e.isGlobal() {
		return e, nil
	}
	all, _ := e.allWaiting(ctx) // the slower search reports any fault
	found := list.Filter(all, func(w placedRequest) bool {
		return prefix != "" && strings.HasPrefix(string(w.ID), strings.ToLower(prefix))
	})
	var err error
	if len(found) == 0 {
		search := func(place *env) ([]placedRequest, error) { return place.search(prefix) }
		found, err = gather(e, search)
		found = onceEach(found)
	}
	switch len(found) {
	case 0:
		unknown := problem.Newf("%w: %.40q", approvals.ErrUnknown, prefix)
		return nil, cmp.Or[error](err, unknown.Hint("see `git uap inbox --global`"))
	case 1:
		return found[0].place, nil
	}
	return nil, problem.Newf("%d requests start with %.40q", len(found), prefix).
		Hint("give more of the id")
}

// search finds no request or one, whether or not it still waits.
func (e *env) search(prefix string) ([]placedRequest, error) {
	book, err := e.book()
	if err != nil {
		return nil, err
	}
	switch r, err := book.Get(prefix); {
	case errors.Is(err, approvals.ErrUnknown):
		return nil, nil
	case err != nil:
		return nil, err
	default:
		r.Origin = book.OriginOf(r)
		return []placedRequest{{r, e}}, nil
	}
}
