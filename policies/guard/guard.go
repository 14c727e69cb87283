// Package guard judges an agent's action by a policy: an action in, a verdict out.
//
// A [Guard] joins a policy to a [Workspace]. [Guard.Judge] takes an [Action] apart, puts each part
// under a rule, and answers with the worst of them:
//
//	g := guard.Guard{Policy: policy, Workspace: guard.LocalWorkspace(root, gitDir)}
//	verdict := g.Judge(guard.Action{Command: "make test && git push"})
//
// Judging runs nothing of the action and writes nothing. It reads the scripts that the action would
// run, and asks git what would be lost or reached. An action that cannot be read, or is past a
// limit, is refused. It is a guardrail against mistakes: a program can do what no parser sees.
package guard

import (
	"encoding/json"
	"path"
	"slices"

	"git-uap/policies"
	"git-uap/policies/guard/internal/program"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// Action is one tool call of an agent: a shell line, some file accesses, or a call of another tool.
type Action struct {
	// Tool is the client's name for the tool.
	Tool string
	// Input is the JSON input of a tool that the fields below do not describe, such as an MCP
	// server's. Without it, an action that has only a tool is unknown unless the policy names that.
	Input json.RawMessage
	// Command is a shell line.
	Command string
	// Reads, Writes and Deletes are a file tool's paths or URIs, as the client gave them.
	Reads, Writes, Deletes []string
	// Patch is the text of a "*** Begin Patch" call, whose paths are judged.
	Patch string
	// Dir is the folder that the action starts in. A relative one is below the workspace's root.
	Dir string
}

// Guard judges actions. It runs nothing that it judges, and writes nothing.
type Guard struct {
	Policy    policies.Policy
	Workspace Workspace
	// Worker confines file tools to the workspace and refuses changing branches, for a mission's
	// attempt.
	Worker bool
	// Allowed names rules that a person lets pass for now. A refusal stays a refusal.
	Allowed []rule.Name
	// IsOwnEdit, if set, says of a file that all its uncommitted changes are the agent's own.
	IsOwnEdit func(path string) bool
}

// Judge returns the verdict on an action. What it cannot read, it stops.
func (g Guard) Judge(action Action) Verdict {
	judge := g.examine(action)
	matches := g.matches(action, judge)
	isFileTool := len(action.Writes)+len(action.Deletes) > 0 || action.Patch != ""
	verdict := Verdict{Footprint: Footprint{
		MayChange: slices.ContainsFunc(matches, program.Match.MayChangeFiles),
		Bounded:   isFileTool && action.Command == "",
		Targets:   judge.Targets,
	}}
	for _, match := range g.withRootsRights(matches) {
		g.add(&verdict, match)
	}
	if verdict.Decision != policies.Pass || verdict.Classifiable() {
		verdict.Scripts = scriptsOf(judge.Scripts)
	}
	return verdict
}

// Adding returns a verdict with one more part, which the caller found to fall under a rule.
func (g Guard) Adding(verdict Verdict, name rule.Name, text, reason string) Verdict {
	match := program.Match{Text: text, Rule: name, Reason: reason}
	verdict.Parts = slices.Clone(verdict.Parts)
	g.add(&verdict, match)
	return verdict
}

func (g Guard) add(verdict *Verdict, match program.Match) {
	applied := g.apply(match)
	_, decided := g.Policy.Decide[match.Rule]
	// The call of a script already stands for the everyday commands in it.
	grave := applied.Effect == policies.Dangerous || applied.Effect == policies.Refused ||
		applied.Asks
	chosen := decided && applied.Decision == policies.Ask
	outweighs := grave && match.Rule != rule.Branches
	if !match.Inner || chosen || outweighs {
		verdict.add(match, applied, decided)
	}
}

// examine takes an action apart.
func (g Guard) examine(action Action) *program.Judge {
	judge := &program.Judge{
		Places:     g.Workspace.places(),
		Own:        g.Policy.Entries(),
		Git:        g.Workspace.Git,
		Env:        g.Workspace.Env,
		LongLived:  append([]string{g.Policy.Queue.Base}, g.Policy.LongLived...),
		Disposable: g.Policy.Profile == policies.Disposable,
		NamedAgent: g.Workspace.Agent != "",
		IsOwnEdit:  g.IsOwnEdit,
	}
	judge.Places.AllWorktrees = !g.Worker
	if g.Worker {
		judge.Confinement = &program.Confinement{Readable: g.Policy.Read}
	}
	dir := path.Clean(shell.Join(judge.Places.Root, slashed(action.Dir)))
	if action.Command != "" {
		judge.Line(action.Command, dir)
	}
	if action.Patch != "" {
		judge.Patch(action.Patch, dir)
	}
	if action.Input != nil {
		judge.Tool(action.Tool, action.Input, dir)
	}
	judge.Files(program.Read, action.Reads, dir)
	judge.Files(program.Write, action.Writes, dir)
	judge.Files(program.Delete, action.Deletes, dir)
	return judge
}

// matches puts each part of an action under a rule. There is always at least one.
func (g Guard) matches(action Action, judge *program.Judge) []program.Match {
	switch name, named := g.Policy.ToolRule(action.Tool); {
	case named:
		if action.Input != nil { // the policy's word replaces the guess, but lifts no refusal
			judge.Matches = slices.DeleteFunc(judge.Matches, func(m program.Match) bool {
				return g.apply(m).Effect != policies.Refused
			})
		}
		return append(judge.Matches, program.Match{Text: action.Tool, Rule: name})
	case slices.ContainsFunc(judge.Matches, func(m program.Match) bool { return !m.Inner }):
		return judge.Matches
	case action.Command == "" && action.Tool != "":
		return []program.Match{{Text: action.Tool, Rule: rule.Unknown}}
	}
	return append(judge.Matches, program.Match{
		Text: action.Command, Rule: rule.Reads, Reason: "it runs nothing",
	})
}

// withRootsRights adds a match for each change that is made as another user, which nothing
// contains.
func (g Guard) withRootsRights(matches []program.Match) []program.Match {
	all := make([]program.Match, 0, len(matches))
	for _, match := range matches {
		all = append(all, match)
		if !match.AsRoot {
			continue
		}
		r, _ := g.Policy.Rule(match.Rule)
		if r.Effect == policies.Contained || r.Name == rule.Unknown {
			match.Rule = rule.HostChange
			match.Reason = "it acts with the rights of another user, such as root"
			all = append(all, match)
		}
	}
	return all
}

// apply returns a match's rule, with the effect that it has here.
func (g Guard) apply(match program.Match) policies.Rule {
	if match.InContainer {
		g.Policy.Profile = policies.Disposable
	}
	applied, ok := g.Rule(match.Rule)
	if !ok {
		applied, _ = g.Rule(rule.Unreadable)
		applied.Reason = "the policy names a rule that does not exist: " + string(match.Rule)
	}
	return applied
}
