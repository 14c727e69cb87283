package undo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/policies/guard"
	"git-uap/policies/guard/touch"
)

// stake is why a file is saved. The higher goes first, and may be larger.
type stake int

const (
	spare       stake = iota + 1 // committed, or ignored and not named: saved for convenience
	uncommitted                  // any program may change it
	named                        // the call is given it
	overwritten
	deleted
)

// isLost reports whether the call is known to destroy the file.
func (s stake) isLost() bool { return s >= overwritten }

// How many entries a survey reads.
const (
	maxWalked   = 200_000 // below a folder that is deleted or searched
	maxGlimpsed = 2_000   // where the call is not known to destroy anything
)

// survey finds the files that a call puts at stake.
type survey struct {
	ctx       context.Context
	workspace Workspace
	home      string

	stakes    map[string]stake
	gaps      []Gap
	checkouts map[string]*checkout // by root
	// trees has the roots of the worktrees that the call reaches.
	trees map[string]bool
	// outputs has what the call destroys in folders that a build makes again.
	outputs []string
}

func newSurvey(ctx context.Context, w Workspace) *survey {
	home, _ := os.UserHomeDir() // without one, no folder is taken for it
	return &survey{
		ctx: ctx, workspace: w, home: fspath.Real(home),
		stakes: map[string]stake{}, checkouts: map[string]*checkout{},
		trees: map[string]bool{w.Root: true},
	}
}

func (s *survey) take(footprint guard.Footprint) {
	for _, target := range footprint.Targets {
		path := filepath.FromSlash(target.Path)
		root, _ := s.locate(path)
		s.trees[root] = true
		risk, changes := touchStakes[target.Touch]
		switch {
		case !changes:
		case target.Glob:
			s.takeGlob(path, risk)
		default:
			s.takePath(path, risk, footprint.Bounded)
		}
	}
	s.takeOutputs()
	if !footprint.Bounded {
		for root := range s.trees {
			s.sweep(s.checkoutOf(root))
		}
	}
}

var touchStakes = map[touch.Kind]stake{
	touch.Named: named, touch.Written: overwritten, touch.Deleted: deleted,
}

// locate returns the worktree that holds path, or else the workspace. A repository of dotfiles
// does not count: its status would list all of a home.
func (s *survey) locate(path string) (root string, repo *git.Repo) {
	isAboveProjects := func(dir string) bool {
		return dir == filepath.Dir(dir) || fspath.Within(s.home, dir)
	}
	for dir := path; !isAboveProjects(dir); dir = filepath.Dir(dir) {
		if !fspath.Exists(filepath.Join(dir, ".git")) {
			continue
		}
		if repo, err := git.Locate(dir); err == nil && repo.Worktree == dir {
			return dir, repo
		}
	}
	return s.workspace.Root, nil
}

// checkoutOf starts git once for each worktree.
func (s *survey) checkoutOf(path string) *checkout {
	root, repo := s.locate(path)
	switch {
	case s.checkouts[root] != nil:
	case repo == nil:
		s.checkouts[root] = &checkout{root: root}
	default:
		s.checkouts[root] = readStatus(s.ctx, repo)
	}
	return s.checkouts[root]
}

func (s *survey) add(path string, risk stake) {
	s.stakes[path] = max(s.stakes[path], risk)
	for _, companion := range companions(path) {
		s.stakes[companion] = max(s.stakes[companion], risk)
	}
}

// takePath starts no process for the one file of a file tool.
func (s *survey) takePath(path string, risk stake, isFileTool bool) {
	info, err := os.Lstat(path)
	root, _ := s.locate(path)
	switch gitDir := filepath.Join(root, ".git"); {
	case err != nil, inToolFolder(path, root):
	case fspath.Within(path, gitDir):
		if path == gitDir && risk == deleted {
			s.checkOwnWork(root, path)
		}
	case isFileTool && !info.IsDir():
		s.add(path, risk)
	case s.checkoutOf(path).isRebuilt(path):
		if risk == deleted || risk == overwritten && !info.IsDir() {
			s.outputs = append(s.outputs, path)
		}
	case !info.IsDir():
		s.add(path, risk)
	case risk == deleted:
		s.takeDeleted(path)
	default:
		s.takeIgnoredBelow(path)
	}
}

// takeDeleted takes all of a folder. What is committed is worth saving only if all of it can be.
func (s *survey) takeDeleted(folder string) {
	var committed []string
	err := s.walk(folder, func(c *checkout, path string, isDir bool) {
		switch {
		case isDir && path == c.root && c.repo != nil:
			s.checkOwnWork(path, folder)
		case isDir:
		case !c.isCommitted(path):
			s.add(path, deleted)
		case !fspath.Within(c.root, folder): // a whole repository can be cloned again
			committed = append(committed, path)
		}
	})
	if err != nil {
		s.gaps = append(s.gaps, Gap{Path: folder, Why: err.Error()})
	}
	c := s.checkoutOf(folder)
	for path := range c.ignored {
		if fspath.Within(path, folder) && c.isRebuilt(path) && !inToolFolder(path, c.root) {
			s.outputs = append(s.outputs, path)
		}
	}
	if len(committed) <= maxGlimpsed {
		for _, path := range committed {
			s.add(path, spare)
		}
	}
}

// checkOwnWork notes a gap if deleting doomed takes work from the repository at root.
func (s *survey) checkOwnWork(root, doomed string) {
	c := s.checkoutOf(root)
	if c.repo == nil {
		return
	}
	if work := c.ownWork(s.ctx, fspath.Within(c.repo.CommonDir, doomed)); work != "" {
		s.gaps = append(s.gaps, Gap{Path: root, Why: "it is a repository or worktree with " + work})
	}
}

// takeIgnoredBelow is for a folder that is named or written into. The sweep takes the rest.
func (s *survey) takeIgnoredBelow(folder string) {
	c := s.checkoutOf(folder)
	if c.ignoredAt(folder) != "" || c.repo == nil && !fspath.Within(s.home, folder) {
		s.glimpse(folder)
		return
	}
	for path := range c.ignored {
		if fspath.Within(path, folder) {
			s.glimpse(path)
		}
	}
}

// glimpse takes the first files at or below path, less those of other repositories.
func (s *survey) glimpse(path string) {
	c, seen := s.checkoutOf(filepath.Dir(path)), 0
	_ = filepath.WalkDir(path, func(path string, entry fs.DirEntry, _ error) error { // never fails
		switch seen++; {
		case seen > maxGlimpsed || s.ctx.Err() != nil:
			return fs.SkipAll
		case entry == nil:
		case entry.IsDir() && (c.isRebuilt(path) || fspath.Exists(filepath.Join(path, ".git"))):
			return fs.SkipDir
		case !entry.IsDir() && !isByproduct(path):
			s.add(path, uncommitted)
		}
		return nil
	})
}

// takeGlob takes what a pattern matches. The workspace's own name may hold wildcards.
func (s *survey) takeGlob(glob string, risk stake) {
	base := glob
	for !fspath.Exists(base) && base != filepath.Dir(base) {
		base = filepath.Dir(base)
	}
	pattern := filepath.ToSlash(strings.TrimPrefix(glob, base+separator))
	// The shell has expanded them.
	pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern)
	if !strings.Contains(pattern, "**") {
		matches, _ := doublestar.Glob(os.DirFS(base), pattern) // a bad pattern matches nothing
		for _, match := range matches {
			s.takePath(filepath.Join(base, match), risk, false)
		}
		return
	}
	if s.checkoutOf(base).isRebuilt(base) {
		s.takePath(base, risk, false)
		return
	}
	// A search that is cut short says nothing of the rest, and to ask would stop each tidying up.
	_ = s.walk(base, func(c *checkout, path string, isDir bool) {
		below := filepath.ToSlash(strings.TrimPrefix(path, base+separator))
		switch {
		case path == base || !doublestar.MatchUnvalidated(pattern+"{,/**}", below):
		case isDir && path == c.root && risk == deleted:
			s.checkOwnWork(path, path)
		case !isDir && !c.isCommitted(path):
			s.add(path, risk)
		}
	})
}

// walk visits a folder and all below it, less what a build makes again and git's own folders.
// It goes on past a folder that it cannot read, and returns the first fault.
func (s *survey) walk(folder string, visit func(c *checkout, path string, isDir bool)) error {
	var descend func(c *checkout, dir string) error
	left := maxWalked
	descend = func(c *checkout, dir string) error {
		entries, err := os.ReadDir(dir)
		if left -= len(entries); left < 0 {
			return fmt.Errorf("it holds more than %d files", maxWalked)
		}
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }) {
			c = s.checkoutOf(dir)
		}
		visit(c, dir, true)
		for _, entry := range entries {
			switch path := filepath.Join(dir, entry.Name()); {
			case s.ctx.Err() != nil || left < 0:
				return cmp.Or(err, context.Cause(s.ctx))
			case entry.Name() == ".git" && c.root == dir && c.repo != nil, c.isRebuilt(path):
			case entry.IsDir():
				err = cmp.Or(err, descend(c, path))
			default:
				visit(c, path, false)
			}
		}
		return err
	}
	return descend(s.checkoutOf(folder), folder)
}

// sweep takes a checkout's uncommitted work. In no repository that is every file, but a home or a
// temporary folder is nobody's project.
func (s *survey) sweep(c *checkout) {
	isShared := fspath.Within(s.home, c.root) || fspath.Within(os.TempDir(), c.root)
	if c.repo == nil && !isShared {
		s.glimpse(c.root)
	}
	for path := range c.uncommitted {
		if !inToolFolder(path, c.root) {
			s.add(path, uncommitted)
		}
	}
	for path := range c.ignored {
		if isPrecious(path) {
			s.add(path, spare)
		}
	}
}

// byStake lists the files with the highest stake first.
func (s *survey) byStake() []string {
	return slices.SortedFunc(maps.Keys(s.stakes), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.stakes[b], s.stakes[a]), cmp.Compare(a, b))
	})
}

// miss notes that a file was not saved. That is a gap if the call destroys it for good.
func (s *survey) miss(path string, why error) {
	nothingThere := errors.Is(why, errNotAFile) || !fspath.Exists(path)
	if len(s.gaps) > 0 || !s.stakes[path].isLost() || nothingThere || isByproduct(path) {
		return
	}
	if c := s.checkoutOf(path); !c.isCommitted(path) && !c.isRebuilt(path) {
		s.gaps = append(s.gaps, Gap{Path: path, Why: why.Error()})
	}
}
