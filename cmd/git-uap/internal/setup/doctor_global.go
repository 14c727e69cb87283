package setup

import (
	"context"
	"fmt"
	"os"
	"strings"

	"git-uap/hooks/agent"
	"git-uap/hooks/install/githooks"
	"git-uap/hooks/undo"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/policies"
	"git-uap/policies/inforce"
)

// ExamineGlobal makes the checks for a folder that only the machine's hooks guard. Open gives the
// machine's project, and Repo is the folder's worktree, or nil.
func (d *Doctor) ExamineGlobal(ctx context.Context) Examination {
	project, err := d.Open()
	if d.failed("policy", err) || !d.checkPersonalPolicy() {
		return d.conclude()
	}
	d.checkUntrustedPolicy()
	d.checkAllowances()
	d.checkClients(ctx)
	d.checkUndo()
	d.checkGitHooks(githooks.CheckGlobal(ctx, d.orFolder()))
	if state, err := project.Ledger.Glance(); !d.failed("ledger", err) {
		d.ok("ledger", "requests from here are kept for the whole machine, in %s",
			project.Repo.GitDir)
		d.checkPersonKey(ctx, project.Repo, state.Authority)
	}
	return d.conclude()
}

func (d *Doctor) checkUntrustedPolicy() {
	guard, _ := agent.GuardAt(d.Dir, d.Now) // it has just loaded
	switch {
	case guard.Unheeded != nil:
		d.warn("policy",
			"this repository's does not load, so only yours counts: "+guard.Unheeded.Error(),
			"correct "+policies.Path+", or install the git uap that it was written for")
	case d.Repo != nil && fspath.Exists(inforce.Path(d.Repo)):
		d.ok("policy", "%s can only tighten the guard here, until you run `git uap init`",
			policies.Path)
	}
}

// orFolder returns something to ask git's config through, also outside a repository.
func (d *Doctor) orFolder() *git.Repo {
	if d.Repo != nil {
		return d.Repo
	}
	return &git.Repo{Worktree: d.Dir, GitDir: os.DevNull, CommonDir: os.DevNull}
}

// checkPersonalPolicy reports whether the hooks can load their policies.
func (d *Doctor) checkPersonalPolicy() bool {
	judge, err := agent.GuardAt(d.Dir, d.Now)
	if d.failed("policy", err) {
		return false
	}
	for _, entry := range judge.Policy.Programs {
		for _, name := range entry.Program {
			if program, verb, has := strings.Cut(name, " "); has {
				d.warn("policy", fmt.Sprintf("%q matches only a program with a space in its name", name),
					fmt.Sprintf("write {program: %s, rules: [{verb: %s, is: RULE}]}", program, verb))
			}
		}
	}
	d.checkMisnamedPolicy(inforce.PersonalPath())
	if personal, found, _ := inforce.Personal(); found { // it has just loaded
		d.ok("policy", "your own, in %s, has profile %s; unknown commands %s",
			inforce.PersonalPath(), personal.Profile, personal.Unknown)
	}
	return true
}

func (d *Doctor) checkUndo() {
	store, err := undo.Open(nil)
	if err == nil {
		err = store.Check()
	}
	if err != nil {
		d.warn("undo", "work cannot be saved, so deleting it asks: "+err.Error(),
			"make that folder writable, or set XDG_STATE_HOME")
		return
	}
	d.ok("undo", "work is saved in %s", store.Dir)
}
