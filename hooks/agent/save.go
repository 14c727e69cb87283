package agent

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"git-uap/hooks/undo"
	"git-uap/hooks/verdicts"
	"git-uap/internal/fspath"
	"git-uap/internal/text"
	"git-uap/policies"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// Save keeps what the call may destroy, for `git uap undo`. If it cannot, it makes the verdict ask.
// A worker's clone needs none of this: it holds only the worker's own work.
func (c *Call) Save(ctx context.Context) {
	footprint := c.Verdict.Footprint
	mayLoseWork := footprint.MayChange && !c.Inert && c.Verdict.Decision != policies.Refuse
	if !mayLoseWork || c.Attempt != nil {
		return
	}
	here := c.Workspace()
	gap := undo.Save(ctx, c.Now,
		undo.Call{Workspace: here, Summary: c.label(here.Root), Footprint: footprint})
	if gap != nil {
		name := shortPath(here.Root, gap.Path)
		reason := fmt.Sprintf("it destroys %s, which `git uap undo` could not bring back: %s", name,
			gap.Why)
		c.Verdict = c.Guard.Adding(c.Verdict, rule.CannotUndo, name, reason)
	}
	c.noteWrites()
}

// noteWrites lets the agent take the edits of a passing call back later in its turn.
func (c *Call) noteWrites() {
	var written []string
	for _, target := range c.Verdict.Footprint.Targets {
		if target.Touch == touch.Written && !target.Glob {
			written = append(written, target.Path)
		}
	}
	if session, ok := c.turn(); ok && len(written) > 0 && c.Verdict.Decision == policies.Pass {
		_ = session.Writes(c.Repo, written) // at worst, taking them back asks
	}
}

// label is the call as a person would look for it: a shell line, or a tool and its files.
func (c *Call) label(root string) string {
	words := []string{c.Action.Command}
	if c.Action.Command == "" {
		words[0] = c.Action.Tool
		for _, target := range c.Verdict.Footprint.Targets {
			words = append(words, shortPath(root, filepath.FromSlash(target.Path)))
		}
	}
	return text.Clip(verdicts.Excerpt(strings.Join(words, " ")), 200)
}

// shortPath returns a path as seen from root, if it is inside.
func shortPath(root, path string) string { return filepath.ToSlash(fspath.Shorten(root, path)) }

// Workspace is the site as the store of saved work knows it.
func (s Site) Workspace() undo.Workspace {
	if s.Repo != nil {
		return undo.Workspace{Root: s.Repo.Worktree, Clone: s.Repo.CommonDir}
	}
	return undo.Workspace{Root: fspath.Real(s.Dir)}
}
