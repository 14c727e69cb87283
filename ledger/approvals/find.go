package approvals

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger/internal/ids"
	"git-uap/ledger/mission"
)

// ErrUnknown says that no request has an id.
var ErrUnknown = errors.New("no request has that id")

// Recent returns the open requests and the last to close, oldest first, as this
// clone has them. Its cost does not grow with the number that have closed.
func (b *Book) Recent() ([]Request, error) {
	v, err := b.read()
	if err != nil {
		return nil, err
	}
	return requests(v.chains), nil
}

// Pending returns the requests that wait for a decision, oldest first, as this clone has them.
func (b *Book) Pending() ([]Request, error) {
	recent, err := b.Recent()
	pending := slices.DeleteFunc(recent, func(r Request) bool { return r.Status != Pending })
	for i, r := range pending {
		pending[i].Origin = b.OriginOf(r)
	}
	return withAwaited(b.repo, pending), err
}

// History returns every request that this clone has, archived ones too, oldest first.
func (b *Book) History() ([]Request, error) {
	v, err := b.read()
	if err != nil {
		return nil, err
	}
	archived, err := v.archived(func(indexRow) bool { return true })
	all := requests(append(archived, v.chains...))
	slices.SortStableFunc(all, oldestFirst)
	return all, err
}

// Get returns the request whose id starts with prefix, as this clone has it, from its signed
// commits.
func (b *Book) Get(prefix string) (Request, error) {
	v, err := b.begin()
	if err != nil {
		return Request{}, err
	}
	f, err := v.find(prefix)
	return f.Request, err
}

// Find is [Book.Get] after catching up with the remote, unless the request is this clone's alone.
func (b *Book) Find(ctx context.Context, prefix string) (Request, error) {
	r, err := b.Get(prefix)
	isLocal := err == nil && !r.Shared
	failed := err != nil && !errors.Is(err, ErrUnknown)
	if isLocal || failed {
		return r, err
	}
	if err := b.Fetch(ctx); err != nil {
		return r, fmt.Errorf("looking for request %s: %w", prefix, err)
	}
	return b.Get(prefix)
}

// find looks in the archives only if no request with a ref matches.
func (v *snapshot) find(prefix string) (folded, error) {
	named := func(p chainTip) bool { return ids.Starts(p.id, prefix) }
	found, err := v.foldAll(list.Filter(chainTips(v.refs), named)...)
	if err == nil && !slices.ContainsFunc(found, folded.valid) {
		found, err = v.archived(func(s indexRow) bool { return named(s.chainTip) })
	}
	if err != nil {
		return folded{}, err
	}
	found = list.Filter(found, folded.valid)
	matches := list.Map(found, func(f folded) mission.RequestID { return f.ID })
	slices.Sort(matches)
	matches = slices.Compact(matches) // both sides of a fork are archived under one id
	switch len(matches) {
	case 0:
		return folded{}, problem.Newf("%w: %.40q", ErrUnknown, prefix).Hint("see `git uap inbox`")
	case 1:
		return found[0], nil
	}
	return folded{}, ids.Ambiguous(prefix, matches)
}
