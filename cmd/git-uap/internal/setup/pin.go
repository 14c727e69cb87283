package setup

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/policies"
)

// withPin returns the policy file with the pin set, or nil if it has that pin.
func withPin(repo *git.Repo, id ledger.Hash) ([]byte, error) {
	file, err := policies.ReadFile(PolicyFile(repo))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if policy, err := policies.Parse(file); err != nil || ledger.Hash(policy.Ledger) == id {
		return nil, err
	}
	return policies.WithPin(file, policies.Pin(id))
}

// checkPinnable fails if the policy file cannot take a ledger's id. With none, it tries one that a new ledger could have.
func checkPinnable(repo *git.Repo, id ledger.Hash) error {
	_, err := withPin(repo, cmp.Or(id, ledger.Hash(strings.Repeat("a", 40))))
	return err
}

func pinLedger(repo *git.Repo, id ledger.Hash) (wrote bool, err error) {
	file, err := withPin(repo, id)
	if err != nil || file == nil {
		return false, err
	}
	return true, atomicfile.Write(PolicyFile(repo), file, 0o644)
}

// PolicyFile is the main checkout's policy, which all worktrees share.
func PolicyFile(repo *git.Repo) string { return filepath.Join(repo.MainWorktree(), policies.Path) }
