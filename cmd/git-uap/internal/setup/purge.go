package setup

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"git-uap/hooks/machinewide"
	"git-uap/hooks/undo"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
)

// Purge is all that a clone, or the machine, keeps besides its hooks.
type Purge struct {
	// Folder holds the agents' keys, the verdict log and the caches. It is empty if there is none.
	Folder string   `json:"folder,omitempty"`
	Config []string `json:"config"`
	Refs   []string `json:"refs"`
	// Remote is where the ledger is published. Without one, the refs are the only copy.
	Remote string `json:"remote,omitempty"`
	// Commits counts those of the project that only these refs hold, such as a mission's kept work.
	Commits int `json:"commits"`
	// Points counts those of `git uap undo`.
	Points int `json:"points"`

	repo      *git.Repo
	isMachine bool
	tips      map[string]git.Hash
	store     undo.Store
	points    []undo.Point
}

// IsEmpty reports whether there is nothing to remove.
func (p Purge) IsEmpty() bool { return p.Folder == "" && len(p.Config)+len(p.Refs)+p.Points == 0 }

// PlanPurge lists what a clone would lose. It changes nothing, and refuses an agent's shell.
func PlanPurge(repo *git.Repo, now func() time.Time) (Purge, error) {
	p, err := planPurge(repo, now)
	if err != nil {
		return p, err
	}
	p.points = slices.DeleteFunc(p.points,
		func(point undo.Point) bool { return point.Clone != repo.CommonDir })
	p.Points = len(p.points)
	if _, err := os.Stat(repo.Private()); err == nil {
		p.Folder = repo.Private()
	}
	keys, err := repo.Run("config", "--local", "--name-only", "--get-regexp", `^uap\.`)
	if err != nil && git.ExitCode(err) != 1 {
		return p, err
	}
	p.Config = list.OrEmpty(slices.Compact(slices.Sorted(strings.FieldsSeq(keys))))
	if p.Remote, err = ledger.In(repo, "").Remote(); err != nil {
		return p, err
	}
	p.Commits, err = p.countOwnCommits()
	return p, err
}

// PlanMachinePurge is [PlanPurge] for the machine's repository, and the saved work of every folder.
func PlanMachinePurge(now func() time.Time) (Purge, error) {
	home, err := machinewide.Repo()
	if err != nil {
		return Purge{}, err
	}
	p, err := planPurge(home, now)
	if _, statErr := os.Stat(filepath.Dir(home.GitDir)); statErr == nil {
		p.Folder = filepath.Dir(home.GitDir)
	}
	p.isMachine, p.Points = true, len(p.points)
	return p, err
}

func planPurge(repo *git.Repo, now func() time.Time) (p Purge, err error) {
	p = Purge{repo: repo, Config: []string{}, Refs: []string{}}
	if err := keyring.RefuseAgent(); err != nil {
		return p, err
	}
	if _, err := os.Stat(repo.GitDir); err == nil {
		if p.tips, err = repo.Refs("refs/uap"); err != nil {
			return p, err
		}
		p.Refs = list.OrEmpty(list.Keys(p.tips))
	}
	if p.store, err = undo.Open(now); err != nil {
		return p, err
	}
	p.points, err = p.store.Points()
	return p, err
}

// countOwnCommits leaves out the signed chains.
func (p Purge) countOwnCommits() (int, error) {
	var tips strings.Builder
	for ref, tip := range p.tips {
		if !approvals.Owns(ref) && !ledger.Owns(ref) {
			tips.WriteString(string(tip) + "\n")
		}
	}
	if tips.Len() == 0 {
		return 0, nil
	}
	count, err := p.repo.RunInput(tips.String(),
		"rev-list", "--count", "--stdin", "--not", "--branches", "--tags", "--remotes")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(count)
}

// Apply removes what was listed. The hooks have to be out first, since it removes their record.
func (p Purge) Apply() error {
	if p.isMachine {
		return os.RemoveAll(p.Folder)
	}
	var deletions strings.Builder
	for ref, tip := range p.tips {
		deletions.WriteString("delete " + ref + " " + string(tip) + "\n")
	}
	_, err := p.repo.RunInput(deletions.String(), "update-ref", "--no-deref", "--stdin")
	if err != nil {
		return problem.Newf("cannot delete the refs as they were shown: %w", err).
			Hint("let any tick or agent finish, and run it again")
	}
	for _, key := range p.Config {
		if err := p.repo.SetConfig(key, ""); err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(p.repo.Private()), machinewide.Forget(p.repo),
		p.store.Forget(p.points))
}
