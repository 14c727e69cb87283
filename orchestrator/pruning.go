package orchestrator

import (
	"git-uap/internal/git"
	"git-uap/orchestrator/plan"
)

// maxPrunings bounds the passes that one step repeats beside `git gc`, which may not be the cause.
const maxPrunings = 20

// pruning looks out for `git gc --prune=now`, which deletes the merges, fetched commits and
// imported work that a tick has given no ref. What fails beside it is done again, and is blamed on
// nobody.
type pruning struct {
	collector git.Collector
	inPass    bool
	repeats   int
	// fault is such a failure in this pass. A plan would take it for a fault of the change.
	fault    error
	releases []func()
}

// explains reports whether a pass that met err should be repeated.
func (p *pruning) explains(err error) bool {
	return p.repeats < maxPrunings && p.collector.MayHaveCaused(err)
}

func (p *pruning) seen() bool { return p.repeats > 0 || p.collector.Ran() }

// note is deferred by the git work whose errors do not end a pass.
func (p *pruning) note(err *error) {
	if p.explains(*err) {
		p.fault = *err
	}
}

// hold keeps a merge for the rest of the pass, once gc has been seen.
func (g *cachedGit) hold(merge git.Hash) error {
	if !g.pruning.inPass || !g.pruning.seen() {
		return nil
	}
	release, err := g.repo.Keep(git.Move{New: merge})
	if err == nil {
		g.pruning.releases = append(g.pruning.releases, release)
	}
	return err
}

func (g *cachedGit) endPass() {
	for _, release := range g.pruning.releases {
		release()
	}
	g.pruning.releases, g.pruning.inPass = nil, false
}

// beginPass forgets the merges if they may be gone. The step has repeated so many passes.
func (g *cachedGit) beginPass(repeats int) {
	g.repo.RestorePruned()
	if g.pruning.collector.Ran() {
		g.merges = memo[[2]git.Hash, plan.Merged]{}
	}
	g.pruning = pruning{collector: g.repo.WatchCollector(), inPass: true, repeats: repeats}
}
