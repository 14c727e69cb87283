package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/hooks/agent"
	"git-uap/hooks/undo"
	"git-uap/internal/fspath"
	"git-uap/internal/keyring"
	"git-uap/internal/list"
	"git-uap/ui"
)

func newUndoCommand(e *env) *cobra.Command {
	var listing, all bool
	cmd := &cobra.Command{
		Use:   "undo [POINT] [PATH...]",
		Short: "Bring back files that an agent changed or deleted",
		Long: `Bring back files as they were before an agent's call. The hook saves uncommitted
work, and the ignored files that a call names, before it lets the call run; each save is a point.

undo shows what it would bring back, and asks. With no POINT it takes the newest point whose files
differ from those on disk, and with paths it does so for each. It saves what it replaces, so a
bare undo that comes next takes it back. It changes neither the index, the stash nor a branch.`,
		Example: `  git uap undo
  git uap undo .env src/cart.js
  git uap undo --list
  git uap undo 3fa9c21e src`,
		RunE: func(cmd *cobra.Command, args []string) error {
			dash := cmd.ArgsLenAtDash()
			if dash < 0 {
				dash = pointsIn(args)
			}
			ids, paths := args[:dash], args[dash:]
			switch {
			case len(ids) > 1:
				return usageError(cmd, errors.New("name one point; paths go after --"))
			case all && (!listing || len(args) > 0):
				return usageError(cmd, errors.New("--all goes with --list alone"))
			case slices.Contains(args, ""):
				return usageError(cmd, errors.New("an argument is empty"))
			}
			return runUndo(e, ids, paths, listing, all)
		},
	}
	cmd.Flags().BoolVarP(&listing, "list", "l", false, "show the points, newest first")
	cmd.Flags().BoolVar(&all, "all", false, "with --list, show those of every folder")
	addJSONFlag(cmd, e)
	return cmd
}

// pointsIn returns how many of the first arguments look like the id of a point, and name no file.
func pointsIn(args []string) int {
	for i, arg := range args {
		if strings.Trim(strings.ToLower(arg), "0123456789abcdef") != "" || fspath.Exists(arg) {
			return i
		}
	}
	return len(args)
}

func runUndo(e *env, ids, paths []string, listing, all bool) error {
	if err := keyring.RefuseAgent(); err != nil {
		return err
	}
	store, err := undo.Open(e.now)
	if err != nil {
		return err
	}
	dir, err := currentFolder()
	if err != nil {
		return err
	}
	wish := undo.Wish{Workspace: agent.SiteAt(dir).Workspace()}
	if len(ids) > 0 {
		wish.Point = ids[0]
	}
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		path = filepath.Clean(path)
		// A symlink is saved when it is deleted, and the file behind it when it is written to.
		wish.Paths = append(wish.Paths,
			filepath.Join(fspath.Real(filepath.Dir(path)), filepath.Base(path)))
	}
	if !listing {
		return restore(e, store, wish)
	}
	var points []undo.Point
	if all {
		points, err = store.Points()
	} else {
		points, err = store.List(wish)
	}
	if err != nil {
		return err
	}
	return e.show(ui.Points{Here: wish.Root, Points: list.Map(points, ui.PointOf)})
}

func restore(e *env, store undo.Store, wish undo.Wish) error {
	steps, err := store.Choose(wish)
	if err != nil {
		return err
	}
	view := ui.RestorationOf(wish.Root, steps)
	e.preview(view)
	if err := e.agree("Make these changes?", "nothing was changed"); err != nil {
		return err
	}
	way, err := store.Restore(wish.Workspace, steps)
	if err != nil {
		return err
	}
	view.UndoneBy = way.ID()
	err = e.answer(view, func() {
		e.printf("%s. `git uap undo %s` takes that back.\n", view.Result(), way.ID())
	})
	return cmp.Or(err, noUnless(way.Files >= len(steps))) // some may be pruned, as the preview said
}
