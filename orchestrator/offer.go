package orchestrator

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
)

// Offer is what a person named for the queue.
type Offer struct {
	ledger.Enqueue
	// Needless says why there is nothing to queue, if so.
	Needless string
}

// Offers pins the heads of branches, missions and pull requests, as the queue will see them.
func (t *Tick) Offers(ctx context.Context, state ledger.State, names []string) ([]Offer, error) {
	src, err := sourceOf(t.Repo, t.Ledger)
	if err != nil {
		return nil, err
	}
	w := &world{state: state, remote: src.remote}
	if err := src.readBranches(ctx, w, t.Policy); err != nil {
		return nil, err
	}
	local, err := branchesUnder(t.Repo, heads)
	if err != nil {
		return nil, err
	}
	var offers []Offer
	tips := []git.Hash{w.base.tip}
	for _, name := range names {
		change, err := t.resolve(ctx, w, name, local)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(offers, func(earlier Offer) bool { return earlier.SameSource(change) }) {
			offers, tips = append(offers, Offer{Enqueue: change}), append(tips, change.Head)
		}
	}
	present, err := src.obtain(ctx, tips, nil)
	if err != nil {
		return nil, err
	}
	if w.history, err = readHistory(t.Repo, w.base.tip, present); err != nil {
		return nil, err
	}
	queued := map[git.Hash]ledger.Enqueue{}
	for _, change := range state.Work.Queue.Changes {
		queued[change.Head] = change.Enqueue
	}
	for i, offer := range offers {
		if err := t.checkOffer(w, offer.Enqueue, local[offer.Branch]); err != nil {
			return nil, err
		}
		switch twin, taken := queued[offer.Head]; {
		case w.history.inBase(offer.Head):
			offers[i].Needless = w.base.branch + " already holds it"
		case taken && !twin.SameSource(offer.Enqueue):
			offers[i].Needless = "it is the same commit as " + twin.Name() + ", which is queued"
		case offer.Head != "":
			queued[offer.Head] = offer.Enqueue
		}
	}
	return offers, nil
}

func (t *Tick) resolve(ctx context.Context, w *world, name string, local map[string]git.Hash) (ledger.Enqueue, error) {
	change := ledger.Enqueue{ID: ledger.NewID[ledger.ChangeID](), Branch: strings.TrimPrefix(name, heads)}
	if w.branches[change.Branch] == "" && w.remote != "" {
		change.Branch = strings.TrimPrefix(change.Branch, w.remote+"/")
	}
	change.Head = w.branches[change.Branch]
	mission, unknown := w.work().FindMission(name)
	number, notNumber := strconv.Atoi(strings.TrimPrefix(name, "#"))
	var err error
	switch {
	case change.Branch == w.base.branch:
		return change, problem.Newf("%s is the base that changes land on", name).Hint("name the branch that holds the change")
	case change.Head != "" && t.Forge != nil:
		change.Pull, err = t.Forge.PullOf(ctx, change.Branch, w.base.branch)
	case change.Head != "":
	case local[change.Branch] != "":
		return change, unpushed(w, change.Branch)
	case notNumber == nil && t.Forge != nil && (unknown != nil || len(name) < len(mission.ID)):
		change, err = t.resolvePull(ctx, w, number)
	case unknown == nil:
		return missionChange(mission), nil
	case notNumber == nil:
		return change, problem.Newf("%s is no branch or mission, and no forge is set up here for pull requests", name).Hint("see `git uap github setup -h`")
	default:
		return change, t.unknownName(w, name)
	}
	return AsMission(w.state.Work, change), err
}

func (t *Tick) unknownName(w *world, name string) error {
	unknown := problem.Newf("%q is no branch of %s, and not one mission's id", name, source{remote: w.remote})
	if tracked, _ := t.Repo.Refs("refs/remotes/"+name, "refs/remotes/*/"+name); len(tracked) > 0 && w.remote == "" {
		return unknown.Hint("the queue takes a remote's branches once `git uap sync` has published the ledger; until then, make a local branch of it")
	}
	return unknown.Hint("see `git branch -a` and `git uap mission list`")
}

// AsMission returns change as its mission's if it is a mission's branch or head, so that the mission's terms hold for it.
func AsMission(work ledger.Work, change ledger.Enqueue) ledger.Enqueue {
	for _, m := range work.MissionList() {
		if m.Branch() == change.Branch || m.Head == change.Head && !m.Closed() {
			owned := missionChange(m)
			owned.Head = change.Head
			return owned
		}
	}
	return change
}

func (t *Tick) resolvePull(ctx context.Context, w *world, number int) (ledger.Enqueue, error) {
	pulls, err := t.Forge.Pulls(ctx, w.base.branch, []int{number}, true)
	pull, found := pulls[number]
	switch {
	case err != nil:
	case !found:
		err = problem.Newf("there is no pull request %d", number)
	case pull.Merged != "":
		err = problem.Refusef("pull request %d has been merged", number)
	case pull.Gone != "":
		err = problem.Refusef("pull request %d cannot be queued: %s", number, pull.Gone)
	}
	return ledger.Enqueue{ID: ledger.NewID[ledger.ChangeID](), Branch: pull.Branch, Pull: number, Head: pull.Head}, err
}

// checkOffer refuses now what the queue could only stumble over later.
func (t *Tick) checkOffer(w *world, change ledger.Enqueue, local git.Hash) error {
	if change.Head == "" {
		return nil // a mission with no work, which the ledger refuses in its own words
	}
	if local != "" && local != change.Head {
		if pushed, err := t.Repo.IsAncestor(local, change.Head); err != nil {
			return err
		} else if !pushed && change.Mission == "" {
			return unpushed(w, change.Branch)
		}
	}
	_, err := t.Repo.Run("merge-base", string(w.base.tip), string(change.Head))
	if git.ExitCode(err) == 1 {
		return problem.Refusef("%s has no history in common with %s", change.Name(), w.base.branch).
			Hint("rebase it onto %s; in a shallow clone, `git fetch --unshallow` first", w.base.branch)
	}
	return err
}

func unpushed(w *world, branch string) error {
	return problem.Newf("%s has commits that %s lacks, and the queue takes branches from there", branch, w.remote).
		Hint("git push %s %s", w.remote, text.Quote(branch))
}
