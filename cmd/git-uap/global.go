package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"git-uap/hooks/agent"
	"git-uap/hooks/machinewide"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ui"
)

// With --global, a command does its usual work in an env for each repository that keeps requests.

func addGlobalFlag(cmd *cobra.Command, e *env) {
	cmd.Flags().BoolVar(&e.global, "global", false,
		"take in every repository on this machine (the default outside one)")
}

// isGlobal reports whether the command is about all of the machine's repositories.
func (e *env) isGlobal() bool {
	if e.site != nil || e.global {
		return e.site == nil
	}
	dir, err := currentFolder()
	if err != nil || agent.SiteAt(dir).Repo != nil {
		return false
	}
	_, err = e.repo() // a bare one, or one that GIT_DIR names
	homes, _ := machinewide.Homes()
	return err != nil && len(homes) > 0
}

// in returns the env of a command that runs in home, which is a clone or the machine's repository.
func (e *env) in(home *git.Repo) *env {
	there := *e
	there.site = &agent.Site{Home: home}
	if home.Worktree != "" {
		there.site.Repo = home
	}
	there.repo = func() (*git.Repo, error) { return home, nil }
	there.project = sync.OnceValues(there.openProject)
	return &there
}

// places returns an env for each repository that the command is about.
func (e *env) places() ([]*env, error) {
	if !e.isGlobal() {
		return []*env{e}, nil
	}
	homes, err := machinewide.Homes()
	return list.Map(homes, e.in), err
}

// gather joins what read finds in each place. One that fails does not hide the others.
func gather[T any](e *env, read func(*env) ([]T, error)) ([]T, error) {
	places, err := e.places()
	if err != nil {
		return nil, err
	}
	found, faults := make([][]T, len(places)), make([]error, len(places))
	var readers errgroup.Group
	readers.SetLimit(4)
	for i, place := range places {
		readers.Go(func() error {
			if found[i], faults[i] = read(place); faults[i] != nil && place.site != nil {
				faults[i] = fmt.Errorf("in %s: %w", place.site.Home.Dir(), faults[i])
			}
			return nil
		})
	}
	_ = readers.Wait() // the faults are kept by place
	return slices.Concat(found...), errors.Join(faults...)
}

// showDespite shows what was found, if anything was, before it fails for what could not be read.
func showDespite(e *env, view ui.View, found int, fault error) error {
	if fault != nil && found == 0 {
		return fault
	}
	return cmp.Or(e.show(view), fault)
}
