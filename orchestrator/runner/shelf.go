package runner

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"git-uap/gate/proof"
	"git-uap/internal/confine"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
)

const shelfFolder = "runs"

// shelfLife lets a night share its runs. By the next, the machine may well have changed.
const shelfLife = 12 * time.Hour

// A shelf keeps the runs of one setup and one list of checks, by tree, where no job can reach them.
// So missions share the run of their base, and a revised change only runs what is new in it.
type shelf struct{ dir, commands string }

func (j *run) shelf() shelf {
	return shelf{j.Source.Private(shelfFolder), fmt.Sprintf("%q %q", j.job.Setup, j.job.Checks)}
}

func (s shelf) path(tree git.Hash) string {
	return filepath.Join(s.dir, fmt.Sprintf("%x", sha256.Sum256([]byte(string(tree)+s.commands))))
}

// share returns the run of a tree, and calls run only if no other job has, or is at it.
func (s shelf) share(
	ctx context.Context, tree git.Hash, run func() (proof.Run, error),
) (proof.Run, error) {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return proof.Run{}, err
	}
	lock, err := confine.Await(ctx, s.path(tree)+".lock", 100*time.Millisecond)
	if err != nil {
		return proof.Run{}, err
	}
	defer lock.Close()
	var kept proof.Run
	if fresh(s.path(tree)) && readJSON(s.path(tree), &kept) == nil {
		return kept, nil
	}
	made, err := run()
	if err == nil {
		s.put(tree, made)
	}
	return made, err
}

// put reports nothing, since a run that it cannot keep is only made again.
func (s shelf) put(tree git.Hash, run proof.Run) {
	if run.Obstacle == "" {
		_ = writeJSON(s.path(tree), run)
	}
}

// PruneRuns removes the runs that are too old to be shared. What it cannot now, it will next time.
func (r Runner) PruneRuns() {
	fspath.RemoveOlder(r.Source.Private(shelfFolder), time.Now().Add(-shelfLife))
}

func fresh(path string) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < shelfLife
}
