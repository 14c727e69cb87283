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
	// Queued says that the queue has it already, just like this.
	Queued bool
	// Needless says why else there is nothing to queue, if so.
	Needless string
}

// Offers pins the heads of branches, missions and pull requests, as the queue will see them.
// The forge may be nil. With a nil priority, a change keeps the one that it has.
func (p Project) Offers(ctx context.Context, state ledger.State, forge Forge, names []string, priority *int) ([]Offer, error) {
	src, err := p.source()
	if err != nil {
		return nil, err
	}
	r := resolver{source: src, forge: forge, work: state.Work}
	if r.branches, r.base, err = src.branchesAndBase(ctx, p.Policy); err != nil {
		return nil, err
	}
	if r.local, err = branchesUnder(p.Repo, git.Heads); err != nil {
		return nil, err
	}
	var changes []ledger.Enqueue
	tips := []git.Hash{r.base.tip}
	for _, name := range names {
		change, err := r.resolve(ctx, name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(changes, change.SameSource) {
			changes = append(changes, change)
			tips = append(tips, change.Head)
		}
	}
	h, err := src.history(ctx, r.base.tip, tips, nil)
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		if err := r.check(change); err != nil {
			return nil, err
		}
	}
	return weigh(changes, &state.Work.Queue, r.base, h, priority), nil
}

// weigh says of each change whether queueing it would do anything.
func weigh(changes []ledger.Enqueue, q *ledger.Queue, b base, h history, priority *int) []Offer {
	byHead := map[git.Hash]ledger.Enqueue{}
	for _, change := range q.Changes {
		byHead[change.Head] = change.Enqueue
	}
	offers := make([]Offer, len(changes))
	for i, change := range changes {
		earlier := q.From(change)
		if priority != nil {
			change.Priority = *priority
		} else if earlier != nil {
			change.Priority = earlier.Priority
		}
		offer := Offer{Enqueue: change}
		switch twin, taken := byHead[change.Head]; {
		case h.inBase(change.Head):
			offer.Needless = b.branch + " already holds it"
		case taken && !twin.SameSource(change):
			offer.Needless = "it is the same commit as " + twin.Name() + ", which is queued"
		case change.Head != "":
			byHead[change.Head] = change
			// Queueing it again is how a person clears its count of lost jobs.
			offer.Queued = earlier != nil && earlier.Head == change.Head && earlier.Priority == change.Priority && earlier.Lost == 0
		}
		offers[i] = offer
	}
	return offers
}

// resolver finds the change that a person means by a name.
type resolver struct {
	source
	forge           Forge
	work            ledger.Work
	base            base
	branches, local map[string]git.Hash
}

// resolve takes a name for a branch, or else a pull request, or else a mission.
func (r resolver) resolve(ctx context.Context, name string) (ledger.Enqueue, error) {
	branch := strings.TrimPrefix(name, git.Heads)
	if r.branches[branch] == "" && r.remote != "" {
		branch = strings.TrimPrefix(branch, r.remote+"/")
	}
	mission, _ := r.work.FindMission(name) // nil if the name is no one mission's
	number, err := strconv.Atoi(strings.TrimPrefix(name, "#"))
	isNumber := err == nil
	switch {
	case branch == r.base.branch:
		return ledger.Enqueue{}, problem.Newf("%s is the base that changes land on", name).Hint("name the branch that holds the change")
	case r.branches[branch] != "":
		return r.resolveBranch(ctx, branch)
	case r.local[branch] != "":
		return ledger.Enqueue{}, r.unpushed(branch)
	case isNumber && r.forge != nil && (mission == nil || name != string(mission.ID)):
		return r.resolvePull(ctx, number)
	case mission != nil:
		return missionChange(mission), nil
	case isNumber:
		return ledger.Enqueue{}, problem.Newf("%s is no branch or mission, and no forge is set up here for pull requests", name).
			Hint("see `git uap github setup -h`")
	}
	return ledger.Enqueue{}, r.unknown(name)
}

func (r resolver) resolveBranch(ctx context.Context, branch string) (change ledger.Enqueue, err error) {
	change = ledger.Enqueue{ID: ledger.NewID[ledger.ChangeID](), Branch: branch, Head: r.branches[branch]}
	if r.forge != nil {
		change.Pull, err = r.forge.PullOf(ctx, branch, r.base.branch)
	}
	return AsMission(r.work, change), err
}

func (r resolver) resolvePull(ctx context.Context, number int) (ledger.Enqueue, error) {
	pulls, err := r.forge.Pulls(ctx, r.base.branch, []int{number}, true)
	pull, found := pulls[number]
	switch {
	case err != nil:
		return ledger.Enqueue{}, err
	case !found:
		return ledger.Enqueue{}, problem.Newf("there is no pull request %d", number)
	case pull.Merged != "":
		return ledger.Enqueue{}, problem.Refusef("pull request %d has been merged", number)
	case pull.Gone != "":
		return ledger.Enqueue{}, problem.Refusef("pull request %d cannot be queued: %s", number, pull.Gone)
	}
	return AsMission(r.work, ledger.Enqueue{ID: ledger.NewID[ledger.ChangeID](), Branch: pull.Branch, Pull: number, Head: pull.Head}), nil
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

// check refuses now what the queue could only stumble over later.
func (r resolver) check(change ledger.Enqueue) error {
	if change.Head == "" {
		return nil // a mission with no work, which the ledger refuses in its own words
	}
	if local := r.local[change.Branch]; local != "" && local != change.Head && change.Mission == "" {
		pushed, err := r.repo.IsAncestor(local, change.Head)
		if err != nil {
			return err
		}
		if !pushed {
			return r.unpushed(change.Branch)
		}
	}
	_, err := r.repo.Run("merge-base", string(r.base.tip), string(change.Head))
	if git.ExitCode(err) == 1 {
		return problem.Refusef("%s has no history in common with %s", change.Name(), r.base.branch).
			Hint("rebase it onto %s; in a shallow clone, `git fetch --unshallow` first", r.base.branch)
	}
	return err
}

func (r resolver) unpushed(branch string) error {
	return problem.Newf("%s has commits that %s lacks, and the queue takes branches from there", branch, r.remote).
		Hint("git push %s %s", r.remote, text.Quote(branch))
}

func (r resolver) unknown(name string) error {
	unknown := problem.Newf("%q is no branch of %s, and not one mission's id", name, r.source)
	tracked, _ := r.repo.Refs("refs/remotes/"+name, "refs/remotes/*/"+name) // only the hint depends on it
	if len(tracked) > 0 && r.remote == "" {
		return unknown.Hint("the queue takes a remote's branches once `git uap sync` has published the ledger; " +
			"until then, make a local branch of it")
	}
	return unknown.Hint("see `git branch -a` and `git uap mission list`")
}
