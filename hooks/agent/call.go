package agent

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"git-uap/hooks/classifier"
	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/hooks/internal/gitargs"
	"git-uap/hooks/turn"
	"git-uap/hooks/verdicts"
	"git-uap/internal/attempt"
	"git-uap/policies"
	"git-uap/policies/guard"
)

// Call is a tool call on its way through the hook.
type Call struct {
	client.Call
	Site
	Payload []byte      // as the client sent it
	Caller  client.Name // as the verdict log names it
	Now     func() time.Time

	// These are set by [Call.Judge].
	Attempt *attempt.Attempt // nil outside a worker's clone
	Guard   Guard
	Verdict guard.Verdict
}

// Judge gets the guard's verdict.
func (c *Call) Judge() (err error) {
	c.Action.Dir = absolute(c.Dir, c.Action.Dir)
	if c.Attempt, err = c.Guard.setUp(c.Site, c.Now()); err != nil {
		return err
	}
	c.Guard.IsOwnEdit = func(path string) bool {
		session, ok := c.turn()
		return ok && session.IsOwnEdit(c.Repo, path)
	}
	c.Verdict = c.Guard.Judge(c.Action)
	if c.Inert && c.Verdict.Classifiable() {
		c.Verdict = guard.Verdict{Effect: policies.Harmless, Decision: policies.Pass}
	}
	return nil
}

// turn returns the session in which the call's turn is kept, if it has one.
func (c *Call) turn() (turn.Session, bool) {
	isOwnSession := c.Session != "" && !c.Subagent && c.Attempt == nil
	if !isOwnSession || !c.Guarded() || c.Repo == nil {
		return turn.Session{}, false
	}
	session, err := turn.Of(c.Session)
	return session, err == nil
}

// MayBeClassified reports whether a classifier may have a say on the call. It starts no process.
func (c *Call) MayBeClassified() bool {
	open := c.Verdict.Classifiable() && !slices.Contains(c.Guard.Allowed, c.Verdict.Rule)
	return open && c.Repo != nil && classifier.MayBeConfigured(c.Repo, os.Getenv)
}

// Folder is where the action runs, in one spelling however the client came to it.
func (c *Call) Folder() string {
	if resolved, err := filepath.EvalSymlinks(c.Action.Dir); err == nil {
		return resolved
	}
	return filepath.Clean(c.Action.Dir)
}

// RelativeFolder is the folder as seen from the checkout, if it is inside.
func (c *Call) RelativeFolder() string { return shortPath(c.Repo.Worktree, c.Folder()) }

// Record adds the call to the verdict log.
func (c *Call) Record(r Ruling) {
	if !c.Guarded() || c.Home == nil || r.relayed || isProbe() {
		return
	}
	row := verdicts.Row{
		Time: c.Now().UTC(), Client: c.Caller, Session: c.Session,
		Tool: c.Action.Tool, Command: c.summary(), Folder: c.Action.Dir,
		Effect: c.Verdict.Effect, Rule: c.Verdict.Rule, Decision: r.decision(), Fate: r.Fate,
		Request: r.Request, Allowance: r.Allowance, Unsigned: r.Fate == verdicts.Prompted,
		Classifier: r.Classified, Override: r.Classified != nil && r.Fate == verdicts.Approved,
	}
	if r.Fate != verdicts.Passed {
		row.Reason = r.Reason
	}
	_ = verdicts.Append(c.Home, row) // a failed audit write never changes a decision
}

// isProbe reports whether the call is doctor's, which leaves no trace.
func isProbe() bool { return os.Getenv(contract.ProbeVariable) != "" }

// MayLeak reports whether the call commits or pushes, which git-uap may have to search for secrets.
func (c *Call) MayLeak() bool {
	if !c.Guarded() || c.Attempt != nil {
		return false
	}
	return slices.ContainsFunc(c.Verdict.Parts, func(p guard.Part) bool {
		_, commits := gitargs.After(p.Words, "commit")
		_, pushes := gitargs.After(p.Words, "push")
		return commits || pushes
	})
}

// summary is the call in brief, without the content of any file.
func (c *Call) summary() string {
	action := c.Action
	paths := slices.Concat(action.Reads, action.Writes, action.Deletes)
	if action.Patch != "" {
		for _, part := range c.Verdict.Parts {
			paths = append(paths, part.Text)
		}
	}
	switch {
	case action.Command != "":
		return action.Command
	case len(paths) > 0 || c.Inert || action.Patch != "":
		return strings.Join(paths, " ")
	}
	return c.Arguments
}
