package policies

import (
	"cmp"
	"path"
	"slices"

	"git-uap/policies/internal/program"
	"git-uap/policies/internal/rule"
	"git-uap/policies/internal/shell"
)

// Action is one tool call of an agent: a shell line, some file accesses, or a call of another tool.
type Action struct {
	// Tool is the client's name for the tool. An action that has only a tool, such as
	// an MCP call, is unknown unless the policy names it.
	Tool string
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
	Policy    Policy
	Workspace Workspace
	// Worker confines file tools to the workspace and refuses changing branches, for a mission's attempt.
	Worker bool
	// Allowed names rules that a person lets pass for now. A refusal stays a refusal.
	Allowed []RuleName
}

// Judge returns the verdict on an action. What it cannot read, it stops.
func (g Guard) Judge(action Action) Verdict {
	var verdict Verdict
	var worst Part
	for i, finding := range g.withRootsRights(g.findings(action)) {
		applied := g.apply(finding)
		part := Part{
			Text: finding.Text, Words: finding.Words, Effect: applied.Effect, Rule: applied.Name,
			Reason: cmp.Or(finding.Reason, applied.Reason), Decision: g.decide(applied),
		}
		humanOnly := applied.HumanOnly && part.Decision != Pass
		// Of two commands that are as bad, the approver should first hear of one that only a person may decide.
		graver := humanOnly && !verdict.HumanOnly && part.Text != worst.Text && !worst.worseThan(part)
		if i == 0 || part.worseThan(worst) || graver {
			worst = part
			verdict.Advice = applied.Advice
		}
		verdict.HumanOnly = verdict.HumanOnly || humanOnly
		verdict.Parts = addPart(verdict.Parts, part)
	}
	verdict.Effect, verdict.Rule, verdict.Reason, verdict.Decision = worst.Effect, worst.Rule, worst.Reason, worst.Decision
	if verdict.Decision == Pass {
		verdict.Advice = ""
	}
	return verdict
}

// findings puts each part of an action under a rule. There is always at least one.
func (g Guard) findings(action Action) []program.Finding {
	judge := &program.Judge{
		Places:     g.Workspace.places(),
		Own:        g.Policy.programs(),
		Status:     g.Workspace.status,
		Disposable: g.Policy.Profile == Disposable,
		NamedAgent: g.Workspace.Agent != "",
	}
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
	judge.Files(program.Read, action.Reads, dir)
	judge.Files(program.Write, action.Writes, dir)
	judge.Files(program.Delete, action.Deletes, dir)

	switch name, named := g.Policy.toolRule(action.Tool); {
	case named:
		return append(judge.Findings, program.Finding{Text: action.Tool, Rule: name})
	case len(judge.Findings) > 0:
		return judge.Findings
	case action.Command == "" && action.Tool != "":
		return []program.Finding{{Text: action.Tool, Rule: rule.Unknown}}
	}
	return []program.Finding{{Text: action.Command, Rule: rule.Reads, Reason: "it runs nothing"}}
}

// withRootsRights adds a finding for each change that is made as another user, which nothing contains.
func (g Guard) withRootsRights(findings []program.Finding) []program.Finding {
	all := make([]program.Finding, 0, len(findings))
	for _, finding := range findings {
		all = append(all, finding)
		if !finding.AsRoot {
			continue
		}
		if r, _ := g.Policy.rule(finding.Rule); r.Effect == Contained || r.Name == rule.Unknown {
			finding.Rule, finding.Reason = rule.HostChange, "it acts with the rights of another user, such as root"
			all = append(all, finding)
		}
	}
	return all
}

// addPart gives a command one part for each rule that stops it, or else one for its worst rule.
func addPart(parts []Part, part Part) []Part {
	if len(parts) == 0 || parts[len(parts)-1].Text != part.Text {
		return append(parts, part)
	}
	switch last := &parts[len(parts)-1]; {
	case last.Decision != Pass && part.Decision != Pass && last.Rule != part.Rule:
		return append(parts, part)
	case part.worseThan(*last):
		*last = part
	}
	return parts
}

// apply returns a finding's rule, with the effect that it has here.
func (g Guard) apply(finding program.Finding) Rule {
	if finding.InContainer {
		g.Policy.Profile = Disposable
	}
	applied, ok := g.Rule(finding.Rule)
	if !ok {
		applied, _ = g.Rule(rule.Unreadable)
		applied.Reason = "the policy names a rule that does not exist: " + string(finding.Rule)
	}
	return applied
}

func (g Guard) decide(r Rule) Decision {
	switch {
	case r.Effect == Refused:
		return Refuse
	case slices.Contains(g.Allowed, r.Name):
		return Pass
	case r.Effect == Dangerous, r.asks:
		return Ask
	case r.Effect == Unknown:
		return cmp.Or(g.Policy.Unknown, Pass)
	}
	return Pass
}
