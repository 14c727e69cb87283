package orchestrator

import (
	"path"
	"time"

	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/policies"
)

// world is everything that a plan rests on, as one look found it.
type world struct {
	now   time.Time
	state ledger.State
	self  ledger.Principal

	policy     policies.Policy
	policyText string

	remote   string // empty while the ledger is local
	base     base
	branches map[string]git.Hash // without refs/heads/, on the remote if there is one
	history  history

	requests map[approvals.ID]approvals.Request // those that open missions raised
	pulls    map[int]Pull
	// viaForge says that pull requests land through the forge, one at a time.
	viaForge bool
}

// base is the branch that changes land on.
type base struct {
	branch    string
	tip, tree git.Hash
}

// baseName is the base as people type it in this clone.
func (w *world) baseName() string { return path.Join(w.remote, w.base.branch) }

func (w *world) work() *ledger.Work { return &w.state.Work }

func (w *world) outlook() *Outlook { return newOutlook(w.work(), w.policy.Missions, w.requests, w.now) }

// workbench is the git work that a plan may ask for. It moves no ref, and is asked only about what runs or lands next.
type workbench interface {
	merge(onto, head git.Hash) (merged, error)
	judge(w *world, head git.Hash, approver string) (gate.Report, error)
	tree(commit git.Hash) (git.Hash, error)
}

// merged is a merge commit. The files that conflict are in it as git leaves them, with markers.
type merged struct {
	commit, tree git.Hash
	conflicts    []string
}
