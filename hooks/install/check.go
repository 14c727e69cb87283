package install

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/hooks/internal/userfiles"
	"git-uap/hooks/machinewide"
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// State is the state of one client's hook in a folder.
type State struct {
	Client client.Name
	// Form is that of the entry that guards the folder: the user's own if the client runs it.
	Form client.Form
	// LeftOut is set if the client is in use and has no hook, since init was never asked for one.
	LeftOut bool
	// Problem is nil if the hook is as init wrote it and, run as the client runs it, denied a test
	// call.
	Problem error
	// Pending is a step in the client, such as trusting the folder, without which it skips the
	// hook.
	Pending string
	// Unguarded lists the clone's other worktrees that lack the hook, as those added since init do.
	Unguarded []string
	// Caveat is what the hook never sees in this client.
	Caveat string
}

// Check checks each client that has a hook or is in use, in dir. Its worktree is repo, which is nil
// outside a repository. It changes nothing.
func Check(ctx context.Context, repo *git.Repo, dir string) ([]State, error) {
	states, err := look(repo)
	for i, state := range states {
		if state.Problem == nil {
			states[i].Problem = probe(ctx, state, dir)
		}
	}
	return states, err
}

// look is [Check] without the test calls.
func look(repo *git.Repo) ([]State, error) {
	var local, global manifest
	var worktrees []*git.Repo
	var err error
	if repo != nil && contract.Installed(repo) {
		if local, err = readManifest(repo); err != nil {
			return nil, err
		}
		if worktrees, err = userfiles.Worktrees(repo); err != nil {
			return nil, err
		}
	}
	home := machinewide.Guarded()
	if home != nil {
		if global, err = readManifest(home); err != nil {
			return nil, err
		}
	}
	inUse := InUse(repo)
	var states []State
	for _, adapter := range client.All() {
		name := adapter.Name
		asked, used := slices.Contains(local.Clients, name), slices.Contains(inUse, name)
		askedGlobally := slices.Contains(global.Clients, name)
		state := stateOf(adapter, repo, worktrees)
		if !asked && !used {
			state.Pending, state.Caveat = "", "" // until it is used, there is nobody to trust it
		}
		switch {
		case !asked && !used && !askedGlobally:
			continue
		case state.Form == "":
			fix := "run `git uap init --agents %s`"
			onlyGlobal := worktrees == nil && (home != nil || repo == nil)
			if askedGlobally || onlyGlobal {
				fix = "run `git uap init --global --agents %s`"
			}
			state.LeftOut = !asked && !askedGlobally
			state.Problem = problem.Newf("its hook is missing or altered").Hint(fix, name)
		}
		states = append(states, state)
	}
	return states, nil
}

// stateOf leaves the form empty if there is no entry. With no worktrees, the clone's are off.
func stateOf(adapter *client.Adapter, repo *git.Repo, worktrees []*git.Repo) State {
	user := State{Client: adapter.Name, Caveat: adapter.Caveat}
	if adapter.Config.RunsGlobally() {
		user.Form, user.Pending = client.Global, adapter.Name.Pending(repo, client.Global)
	}
	if worktrees == nil || user.Form != "" && user.Pending == "" {
		return user
	}
	own := State{Client: adapter.Name, Form: adapter.Config.Runs(repo)}
	if own.Form == "" {
		return user
	}
	own.Pending = adapter.Name.Pending(repo, own.Form)
	own.Caveat = strings.Trim(adapter.ProjectCaveat+"; "+adapter.Caveat, "; ")
	for _, worktree := range worktrees {
		if adapter.Config.Runs(worktree) == "" {
			own.Unguarded = append(own.Unguarded, worktree.Worktree)
		}
	}
	return own
}

// probe sends a call that is always refused, and so files no request, through the installed
// command.
func probe(ctx context.Context, state State, dir string) error {
	adapter, err := client.Find(state.Client)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, contract.ProbeLimit)
	defer cancel()
	cmd := contract.Probe(ctx, dir, "-c", adapter.Config.Command(state.Form))
	if adapter.ProjectVar != "" {
		cmd.Env = append(cmd.Env, adapter.ProjectVar+"="+dir)
	}
	cmd.Stdin = bytes.NewReader(adapter.Sample(dir, "git update-ref -d refs/uap/ledger"))
	reply, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		complaint := bytes.TrimSpace(exit.Stderr)
		return problem.Newf("its hook fails and blocks every call: %s", complaint).
			Hint("%s, and run `git uap init`", contract.InstallBoth)
	}
	switch {
	case err != nil:
		return err
	case !bytes.Contains(reply, []byte(`"deny"`)):
		return problem.Newf("its hook let a forbidden test call through").
			Hint("see which program runs with `command -v git-uap-hook`")
	case !bytes.Contains(reply, []byte(contract.Refusal)):
		return fmt.Errorf("its hook denies every call: %s", bytes.TrimSpace(reply))
	}
	return nil
}
