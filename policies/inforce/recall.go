package inforce

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
	"git-uap/policies"
)

// stampOf is empty for a file that does not exist.
func stampOf(path string) (stamp string, modified time.Time) {
	info, err := os.Stat(path)
	if err != nil {
		return "", modified
	}
	modified = info.ModTime()
	size, nanos := strconv.FormatInt(info.Size(), 10), strconv.FormatInt(modified.UnixNano(), 10)
	return size + " " + nanos, modified
}

// clockGrain is how far the time on a file may lag behind the clock.
const clockGrain = 20 * time.Millisecond

// recall starts no process while git's last answer still holds. It writes only to remember.
func recall(repo *git.Repo, remember bool) (memory, error) {
	gitDir := repo.MainCheckout().GitDir
	file := filepath.Join(gitDir, "uap", "cache", "policy")
	data, _ := os.ReadFile(file) // without it, git is asked
	if last := decodeMemory(data); last.holds(gitDir) {
		return last, nil
	}
	asked := time.Now().Add(-clockGrain)
	known, refs, err := readCommitted(repo)
	if err != nil {
		return memory{}, fmt.Errorf("cannot tell which policy is in force: %w", err)
	}
	fresh := memory{committed: known}
	for _, path := range watchList(repo, refs) {
		stamp, modified := stampOf(path)
		if !modified.Before(asked) && !modified.After(time.Now()) {
			return fresh, nil // git may have read it before or after that change
		}
		fresh.watched = append(fresh.watched, stamped{path, stamp})
	}
	// A clone that is not set up is left as it is.
	if setUp, _ := stampOf(repo.Private()); remember && setUp != "" {
		fresh.base, fresh.onlyBase = policies.OnlyBase(known.Newest.Data)
		_ = atomicfile.Write(file, fresh.encode(), 0o600) // if not, the next call asks again
	}
	return fresh, nil
}

// holds is false for the memory that a copy of the repository took along.
func (m memory) holds(gitDir string) bool {
	ours, headFile := false, filepath.Join(gitDir, head)
	for _, was := range m.watched {
		if stamp, _ := stampOf(was.path); stamp != was.stamp {
			return false
		}
		ours = ours || was.path == headFile
	}
	return ours
}

// watchList covers each way in which git stores a ref: in a file, packed, or in a reftable.
func watchList(repo *git.Repo, refs []string) []string {
	gitDir := repo.MainCheckout().GitDir
	paths := []string{filepath.Join(gitDir, head), filepath.Join(gitDir, "reftable", "tables.list")}
	for _, name := range append(refs, "config", "packed-refs", "reftable/tables.list") {
		paths = append(paths, filepath.Join(repo.CommonDir, name))
	}
	return paths
}
