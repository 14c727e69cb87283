package runner

import (
	"context"
	"path/filepath"
	"slices"

	"git-uap/internal/git"
	"git-uap/orchestrator/runner/cache"
)

func (j *run) openCache(ctx context.Context) (*cache.Cache, error) {
	store, err := cache.Open(filepath.Join(j.space.stateDir(), "caches"), j.Source)
	if err != nil {
		return nil, err
	}
	if j.job.Work != nil {
		return store.ForWorkers()
	}
	// A tree that was only a step of a merged branch was never the base's.
	trees, err := j.Source.RunContext(ctx, "rev-list", "--first-parent", "--max-count=1000",
		"--no-commit-header", "--format=%T", string(j.job.Base))
	if err != nil {
		return nil, err
	}
	tree, err := j.cloneRepo().RunContext(ctx, "rev-parse", "HEAD^{tree}")
	if err != nil {
		return nil, err
	}
	landed := git.ParseHashes(trees)
	j.tree = git.Hash(tree)
	j.landed = slices.Contains(landed, j.tree)
	return store.ForCheck(ctx, landed)
}

func (j *run) closeCache(ctx context.Context) {
	defer j.cache.Close()
	mayLand := j.result.Outcome == Passed && !j.job.Mixture
	ranLanded := j.landed && (j.result.Outcome == Passed || j.result.Outcome == Failed)
	var err error
	switch {
	case j.job.Work != nil:
	case mayLand || ranLanded:
		err = j.cache.Keep(ctx, j.tree)
	case j.landed && j.result.Outcome == TimedOut: // as a rehearsal of a long first build does
		err = j.cache.Salvage(ctx, j.tree)
	}
	if err != nil {
		j.note("the checks' caches were not kept: %v", err)
	}
}
