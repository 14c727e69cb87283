package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/chain"
)

// The git config keys that name the remote of a published ledger, and the ledger that this clone
// started.
const (
	remoteKey  = "uap.remote"
	startedKey = "uap.started"
)

// Remote returns the name of the remote that the ledger is published to, or "" while it is local.
// One that was fetched with plain git counts as published to origin, or else to the first
// remote, since a write that stayed here would fork it.
func (l *Ledger) Remote() (string, error) {
	config, err := l.repo.ConfigSection("uap")
	if err != nil || config["remote"] != "" || config["started"] != "" {
		return config["remote"], err
	}
	if head, err := l.repo.Lookup(Ref); head == "" || err != nil {
		return "", err
	}
	names, err := l.repo.Remotes()
	if len(names) == 0 {
		return "", err
	}
	return names[max(0, slices.Index(names, usualRemote))], err
}

// ChooseRemote returns where to share the ledger: the remote named, or else the one in use, the
// only one, or origin.
func (l *Ledger) ChooseRemote(named string) (string, error) {
	if inUse, err := l.Remote(); err != nil || named == "" && inUse != "" {
		return inUse, err
	}
	names, err := l.repo.Remotes()
	if err != nil {
		return "", err
	}
	if named == "" && len(names) == 1 {
		return names[0], nil
	}
	named = cmp.Or(named, usualRemote)
	if !slices.Contains(names, named) {
		return "", problem.Newf("this clone has no remote called %q", named).
			Hint("add one with `git remote add %s URL`", text.Quote(named))
	}
	return named, nil
}

const usualRemote = "origin"

// Fetch is [Ledger.Read] after catching up with the remote, if the ledger is published.
func (l *Ledger) Fetch(ctx context.Context) (State, error) {
	return chain.Retry(ctx, l.repo, func() (State, error) {
		f, _, err := l.current(ctx)
		if err != nil {
			return State{}, err
		}
		return f.State, nil
	})
}

// Behind returns how many entries the remote has that this clone lacks, and takes none of them.
func (l *Ledger) Behind(ctx context.Context) (int, error) {
	name, err := l.Remote()
	if err != nil || name == "" {
		return 0, err
	}
	f, err := l.read()
	if err != nil {
		return 0, err
	}
	had := f.Len()
	if _, f, err = l.lookTrusted(ctx, name, f); err != nil {
		return 0, err
	}
	return max(0, f.Len()-had), nil
}

// current returns the newest fold there is, and the remote's copy if the ledger is published.
func (l *Ledger) current(ctx context.Context) (*fold, *chain.Remote, error) {
	name, err := l.Remote()
	if err != nil {
		return nil, nil, err
	}
	f, err := l.read()
	if err != nil || name == "" {
		return f, nil, err
	}
	local := f.Head()
	remote, f, err := l.lookTrusted(ctx, name, f)
	if err != nil || f.Head() == local {
		return f, remote, err
	}
	if err := l.setAside(local, f); err != nil {
		return nil, nil, err
	}
	return f, remote, l.follow(f, local)
}

// lastSeen is [Ledger.current] without the look: it takes the remote to be where this clone is.
func (l *Ledger) lastSeen(context.Context) (*fold, *chain.Remote, error) {
	name, err := l.Remote()
	if err != nil {
		return nil, nil, err
	}
	f, err := l.read()
	if err != nil || name == "" {
		return f, nil, err
	}
	remote := chain.RemoteOf(l.repo, name)
	for _, ref := range refsOf(f) {
		remote.Refs[ref] = f.Head()
	}
	return f, remote, nil
}

// lookTrusted is [Ledger.look], refusing a remote that does not continue from f.
func (l *Ledger) lookTrusted(
	ctx context.Context, name string, f *fold,
) (*chain.Remote, *fold, error) {
	verified := f.State.Tip
	remote, f, err := l.look(ctx, name, f)
	if err == nil {
		err = l.checkContinues(f, verified, name)
	}
	if err == nil {
		err = checkAnchor(remote, f)
	}
	return remote, f, err
}

// follow adopts what the remote has, unless another process of this clone has seen more of it.
func (l *Ledger) follow(f *fold, old git.Hash) error {
	for {
		err := l.adopt(f, old)
		if _, lost := errors.AsType[*git.MovedError](err); !lost {
			return err
		}
		if old, err = l.repo.Lookup(Ref); err != nil || f.Position(old) == 0 || old == f.Head() {
			return err
		}
	}
}

// look fetches and folds a remote's ledger, using up f. It moves no ref and trusts nothing yet.
// With [ErrNotPinned] it still returns the remote.
func (l *Ledger) look(ctx context.Context, name string, f *fold) (*chain.Remote, *fold, error) {
	remote := chain.RemoteOf(l.repo, name)
	anchor := anchorRef(f)
	if err := remote.Look(ctx, refsOf(f)...); err != nil {
		return nil, nil, err
	}
	err := remote.Download(ctx, func(_ string, tip git.Hash) bool { return tip == f.Head() })
	if err != nil {
		return nil, nil, err
	}
	f, err = l.foldTo(remote.Refs[Ref], f)
	if errors.Is(err, ErrNotPinned) {
		return remote, nil, problem.Refusef("%s has another ledger: %w", name, err).
			Hint("if an owner replaced it, pull the policy and run `git uap init`; to publish " +
				"this clone's in its place, `git uap sync --keep ours`")
	}
	if err != nil {
		return nil, nil, fmt.Errorf("in %s, %w", name, err)
	}
	if anchor == "" && anchorRef(f) != "" {
		return l.look(ctx, name, f) // only now do we know where else to look
	}
	return remote, f, nil
}

// refsOf returns the refs that hold a published ledger: its own, and its anchor if it has one.
func refsOf(f *fold) []string {
	if anchor := anchorRef(f); anchor != "" {
		return []string{Ref, anchor}
	}
	return []string{Ref}
}

// movesTo returns the moves that bring the remote's ledger, and its anchor, to f's head.
func movesTo(ctx context.Context, remote *chain.Remote, f *fold) ([]git.Move, error) {
	if err := checkNewAnchor(ctx, remote, f); err != nil {
		return nil, err
	}
	return list.Map(refsOf(f), func(ref string) git.Move { return remote.Move(ref, f.Head()) }), nil
}

// push gives the remote entries that this clone has already.
func push(ctx context.Context, remote *chain.Remote, f *fold, more ...git.Move) error {
	moves, err := movesTo(ctx, remote, f)
	if err != nil {
		return err
	}
	return remote.Push(ctx, append(moves, more...)...)
}
