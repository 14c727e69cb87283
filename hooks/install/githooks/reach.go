package githooks

import (
	"fmt"
	"path/filepath"
	"slices"

	"git-uap/hooks/internal/contract"
	"git-uap/internal/git"
)

// ReachesOwn reports whether git calls the hook that init installed in a clone.
func ReachesOwn(repo *git.Repo, name Name) (bool, error) {
	if !contract.Installed(repo) {
		return false, nil
	}
	place, pending, err := placeFor(repo, name)
	if err != nil || pending != "" {
		return false, err
	}
	setting, err := repo.Setting("core.hooksPath")
	filesOff := setting.Scope != "" && setting.Value == "" // then the clone's config hook acts
	return filesOff || place.holds(), err
}

// Reaches reports whether git calls us in a repository, by the clone's hook or by the machine's.
// With filesOff, it answers for a shell that has turned the hook files off.
func Reaches(repo *git.Repo, name Name, filesOff bool) (bool, error) {
	modern, err := hasConfigHooks(repo)
	if err != nil || filesOff && !modern {
		return false, err
	}
	if own, err := ReachesOwn(repo, name); own || err != nil {
		return own, err
	}
	if modern {
		event, err := repo.Config("hook.git-uap-global-" + string(name) + ".event")
		return event != "", err
	}
	dir, err := repo.ConfigPath("core.hooksPath")
	hook := filepath.Join(dir, string(name))
	return isGlobalDir(dir) && holdsExactly(hook, passOnScript(dir, name), 0o755), err
}

// hasConfigHooks reports whether this git runs the hooks in its config.
func hasConfigHooks(repo *git.Repo) (bool, error) {
	printed, err := repo.Run("version")
	if err != nil {
		return false, err
	}
	version := make([]int, 2)
	if _, err := fmt.Sscanf(printed, "git version %d.%d", &version[0], &version[1]); err != nil {
		return false, fmt.Errorf("cannot read git's version from %.80q: %w", printed, err)
	}
	return slices.Compare(version, []int{2, 54}) >= 0, nil
}
