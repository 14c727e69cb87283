package turn

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/git"
)

const (
	objectsDir = "objects"
	// maxFiles bounds the uncommitted files of a snapshot. One over maxSize is left as the index
	// has it.
	maxFiles = 5000
	maxSize  = 1 << 20
)

// withObjects returns a repository that reads its own objects, and writes new ones to the session.
func (s Session) withObjects(repo *git.Repo) (*git.Repo, error) {
	return repo.WritingTo(s.path(objectsDir)), os.MkdirAll(s.path(objectsDir), 0o700)
}

// snapshot returns a tree of the files in a worktree that git does not ignore, and the paths of
// those that differ from its last commit.
func (s Session) snapshot(ctx context.Context, repo *git.Repo) (git.Hash, []string, error) {
	private, err := s.withObjects(repo)
	if err != nil {
		return "", nil, err
	}
	scratch, err := os.MkdirTemp(s.dir, "index")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)
	if private, err = private.StagingIn(scratch); err != nil {
		return "", nil, err
	}
	status, err := private.RunContext(ctx, "status", "--porcelain", "-z", "--no-renames",
		"--untracked-files=all", "--ignore-submodules=all")
	if err != nil {
		return "", nil, err
	}
	paths := uncommitted(repo.Worktree, status)
	if len(paths) > maxFiles {
		return "", nil, fmt.Errorf("over %d files are uncommitted", maxFiles)
	}
	if len(paths) > 0 {
		err := private.Stream(ctx, strings.NewReader(strings.Join(paths, "\x00")+"\x00"), nil,
			"update-index", "--add", "--remove", "--replace", "-z", "--stdin")
		if err != nil {
			return "", nil, err
		}
	}
	tree, err := private.RunContext(ctx, "write-tree")
	return git.Hash(tree), paths, err
}

// uncommitted returns the paths in git's status, without large files and nested repositories.
func uncommitted(worktree, status string) []string {
	var paths []string
	for _, entry := range git.Fields(status) {
		path := entry[min(len("XY "), len(entry)):]
		info, err := os.Lstat(filepath.Join(worktree, path))
		isLarge := err == nil && info.Size() > maxSize
		if !isLarge && !strings.HasSuffix(path, "/") {
			paths = append(paths, path)
		}
	}
	return paths
}

// Edits is what changed in a worktree during a turn, as two commits that only Repo can read.
type Edits struct {
	Repo          *git.Repo
	Before, After git.Hash
	// Own has the paths that are uncommitted, or that a commit made here changed. What differs
	// elsewhere came with a pull or another branch.
	Own map[string]bool
}

// Since returns the work since a start. It has no commits if nothing changed.
func (s Session) Since(ctx context.Context, start Start) (Edits, error) {
	repo, err := git.Locate(start.Worktree)
	if err != nil {
		return Edits{}, err
	}
	tree, paths, err := s.snapshot(ctx, repo)
	if err != nil || tree == start.Tree {
		return Edits{}, err
	}
	committed, err := committedSince(repo, start.Head)
	if err != nil {
		return Edits{}, err
	}
	work := Edits{Own: map[string]bool{}}
	for _, path := range slices.Concat(paths, committed) {
		work.Own[path] = true
	}
	if work.Repo, err = s.withObjects(repo); err != nil {
		return Edits{}, err
	}
	if work.Before, err = work.Repo.ScratchCommit(start.Tree, "A turn"); err != nil {
		return Edits{}, err
	}
	work.After, err = work.Repo.ScratchCommit(tree, "A turn", work.Before)
	return work, err
}

// committedSince returns the paths that `git commit` has changed here since HEAD was last at a
// commit.
func committedSince(repo *git.Repo, start git.Hash) ([]string, error) {
	if head, err := repo.Lookup("HEAD"); err != nil || head == start {
		return nil, err
	}
	log, err := repo.Run("log", "--walk-reflogs", "--max-count=500", "--no-show-signature",
		"--format=%H %gs", "HEAD", "--")
	if err != nil {
		return nil, err
	}
	var commits []git.Hash
	for line := range strings.Lines(log) {
		hash, action, _ := strings.Cut(line, " ")
		if git.Hash(hash) == start {
			break
		}
		if strings.HasPrefix(action, "commit") {
			commits = append(commits, git.Hash(hash))
		}
	}
	paths, err := repo.RunInput(git.HashLines(commits...),
		"diff-tree", "--stdin", "-r", "-c", "--root", "--no-commit-id", "--name-only", "-z")
	return git.Fields(paths), err
}
