// Package allowed is the list of what a person lets pass for now. It repeats what the signed
// allowances come to, for hooks, which start no process to pass an action.
package allowed

import (
	"errors"
	"os"
	"slices"
	"syscall"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/jsonfile"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/policies/guard/rule"
)

// Permit lets a rule, or one action, pass until a time.
type Permit struct {
	// Rule is empty if the entry is for one action.
	Rule rule.Name `json:"rule,omitempty"`
	// Action is an action's key, and ID names its allowance.
	Action string `json:"action,omitempty"`
	ID     string `json:"id,omitempty"`
	// Only narrows it to one repository, by its main worktree, or to a folder in none.
	Only  string    `json:"only,omitempty"`
	Until time.Time `json:"until"`
}

// List is some entries.
type List []Permit

func file(repo *git.Repo) string { return repo.Private("approvals", "allowed.json") }

// Read returns those of repo's entries that hold now, in the repository or folder at root.
func Read(repo *git.Repo, root string, now time.Time) (List, error) {
	var all List
	err := jsonfile.ReadIfThere(file(repo), &all)
	if err != nil && !errors.Is(err, syscall.ENOTDIR) {
		return nil, problem.Newf("cannot read which rules are allowed: %w", err).
			Hint("`git uap allow` writes the list again")
	}
	return slices.DeleteFunc(all, func(e Permit) bool {
		return !now.Before(e.Until) || e.Only != "" && e.Only != root
	}), nil
}

// Rules returns the rules that pass as a whole.
func (l List) Rules() []rule.Name {
	var names []rule.Name
	for _, entry := range l {
		if entry.Rule != "" {
			names = list.AppendNew(names, entry.Rule)
		}
	}
	return names
}

// Covering returns the id of the allowance for an action's key, or "".
func (l List) Covering(action string) string {
	permit, _ := list.Find(l, func(e Permit) bool { return e.Action == action })
	return permit.ID
}

// Write replaces the list.
func Write(repo *git.Repo, entries List) error {
	if len(entries) == 0 {
		return os.RemoveAll(file(repo))
	}
	return jsonfile.Write(file(repo), entries)
}
