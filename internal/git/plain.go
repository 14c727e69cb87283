package git

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/fspath"
)

// These can have git see another repository than the .git folder that stands here, or see it in
// another way.
var (
	movingVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}
	movingSettings  = []string{"worktree", "[extensions", "[include"}
)

// plainClone returns the repository if dir is the top of the user's own clone, laid out as
// `git clone` leaves it. That spares most commands a process. Otherwise git must be asked.
func plainClone(dir string) (*Repo, bool) {
	dir, err := realPath(dir)
	gitDir := filepath.Join(dir, ".git")
	isSet := func(variable string) bool { _, set := os.LookupEnv(variable); return set }
	if err != nil || slices.ContainsFunc(movingVariables, isSet) || !isWholeAndOwn(gitDir) {
		return nil, false
	}
	_, err = exec.LookPath("git")
	repo := &Repo{Worktree: dir, GitDir: gitDir, CommonDir: gitDir, memory: &memory{}}
	return repo, err == nil && hasPlainConfig(gitDir)
}

// isWholeAndOwn reports whether git would accept a .git folder, and not look further up.
func isWholeAndOwn(gitDir string) bool {
	for _, folder := range []string{"..", ".", "objects", "refs"} {
		if !fspath.IsOwnFolder(filepath.Join(gitDir, folder)) {
			return false
		}
	}
	head, _ := os.ReadFile(filepath.Join(gitDir, "HEAD"))
	_, err := os.Lstat(filepath.Join(gitDir, "commondir"))
	return strings.HasPrefix(string(head), "ref: "+Heads) && errors.Is(err, fs.ErrNotExist)
}

func hasPlainConfig(gitDir string) bool {
	saved, _ := os.ReadFile(filepath.Join(gitDir, "config"))
	config := strings.ToLower(string(saved))
	has := func(text string) bool { return strings.Contains(config, text) }
	isNotBare := strings.Count(config, "bare") == 1 && has("\tbare = false\n")
	return isNotBare && !slices.ContainsFunc(movingSettings, has)
}
