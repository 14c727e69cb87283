package policies

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"git-uap/internal/list"
	"git-uap/policies/guard/rule"
)

// GuardSettings holds the policy's top-level keys, which steer the guard.
type GuardSettings struct {
	// Profile is the kind of machine that agents work on: workstation or disposable.
	// The default is disposable on GitHub Actions, and workstation elsewhere.
	Profile Profile `yaml:"profile"`
	// Unknown decides an action that no rule knows, when no classifier is set: pass or ask.
	Unknown Decision `yaml:"unknown"`
	// Decide changes what the guard does about a rule that is no refusal, as in {own-branch: ask}.
	Decide map[rule.Name]Decision `yaml:"decide"`
	// LongLived lists globs for more branches that are nobody's own, so that a push to one asks.
	// The base, main, master, develop and release/* always count.
	LongLived Branches `yaml:"long_lived"`
	// Read lists the paths outside its checkout that a job, and a worker's file tools, may read.
	Read List `yaml:"read"`
	// Wrappers lists programs that only run the command that follows their flags, which is judged
	// in their place.
	Wrappers List `yaml:"wrappers"`
	// Programs maps the repository's own programs to rules, in the form of the built-in ones, and
	// before them.
	Programs []rule.Program `yaml:"programs"`
	// Tools maps other tools, such as an MCP server's, to rules. The first entry that matches wins.
	Tools []Tool `yaml:"tools"`
	// Rules adds rules that programs and tools may name.
	Rules []OwnRule `yaml:"rules"`
}

// Tool puts some of a client's tools under a rule.
type Tool struct {
	// Tool lists globs for the tools' names, as the client spells them.
	Tool List `yaml:"tool"`
	// Is names the rule.
	Is rule.Name `yaml:"is"`
}

func (t Tool) check(known func(rule.Name) bool) error {
	switch {
	case len(t.Tool) == 0:
		return errors.New("an entry of tools names no tool")
	case !known(t.Is):
		return fmt.Errorf("tool %s: there is no rule named %q", t.Tool[0], t.Is)
	}
	return rule.CheckGlobs(t.Tool)
}

// OwnRule is a rule that a repository adds to the built-in ones.
type OwnRule struct {
	// Name is what programs, tools and `git uap allow` call it.
	Name rule.Name `yaml:"name"`
	// Effect is harmless, contained, unknown, dangerous (the default) or refused.
	Effect Effect `yaml:"effect"`
	// Reason tells the agent and the approver why it stops.
	Reason string `yaml:"reason"`
	// Advice tells the agent what to do instead.
	Advice string `yaml:"advice"`
	// HumanOnly keeps a lead from deciding it.
	HumanOnly bool `yaml:"human_only"`
}

func (r OwnRule) rule() Rule {
	return Rule{
		Name: r.Name, Effect: cmp.Or(r.Effect, Dangerous),
		Reason: cmp.Or(r.Reason, "the policy lists it"),
		Advice: r.Advice, HumanOnly: r.HumanOnly,
	}
}

// Entries returns the repository's own entries, with one for its wrappers.
func (s GuardSettings) Entries() []rule.Program {
	if len(s.Wrappers) == 0 {
		return s.Programs
	}
	return append(slices.Clip(s.Programs), rule.Program{
		Program: rule.Words(s.Wrappers), Roles: rule.Roles{Runs: rule.All},
	})
}

// ToolRule returns the rule that the policy puts a client's tool under.
func (s GuardSettings) ToolRule(name string) (rule.Name, bool) {
	entry, found := list.Find(s.Tools, func(t Tool) bool {
		return name != "" && rule.AnyGlob(t.Tool, name)
	})
	return entry.Is, found
}

// check reports the first mistake that decoding lets through, with the line of its entry in file.
func (s GuardSettings) check(file []byte) error {
	var written struct{ Rules, Programs, Tools []lineNumber }
	// Finding a line takes another parse, which a sound policy should not cost each hook call.
	at := func(lines *[]lineNumber, i int, mistake error) error {
		if err := yaml.Unmarshal(file, &written); err != nil {
			return err
		}
		return &LineError{int((*lines)[i]), mistake}
	}
	for i, own := range s.Rules {
		if own.Name == "" {
			return at(&written.Rules, i, errors.New("each rule needs a name"))
		}
		if _, taken := (GuardSettings{Rules: s.Rules[:i]}).Rule(own.Name); taken {
			return at(&written.Rules, i, fmt.Errorf("there is already a rule named %q", own.Name))
		}
	}
	for i, entry := range s.Programs {
		if err := entry.Check(s.hasRule); err != nil {
			return at(&written.Programs, i, err)
		}
	}
	for i, entry := range s.Tools {
		if err := entry.check(s.hasRule); err != nil {
			return at(&written.Tools, i, err)
		}
	}
	if err := rule.CheckGlobs(s.LongLived); err != nil {
		return fmt.Errorf("long_lived: %w", err)
	}
	return s.checkDecide(file)
}

func (s GuardSettings) checkDecide(file []byte) error {
	for _, name := range list.Keys(s.Decide) {
		var mistake string
		switch named, known := s.Rule(name); {
		case !known:
			mistake = "there is no rule named %q; `git uap explain --rules` lists them"
		case named.Effect == Refused:
			mistake = "the rule %q refuses, and a refusal cannot be changed"
		case s.Decide[name] == "":
			mistake = "the rule %q needs pass or ask"
		default:
			continue
		}
		var written struct{ Decide map[rule.Name]yaml.Node }
		if err := yaml.Unmarshal(file, &written); err != nil {
			return err
		}
		return faultAt(written.Decide[name].Line, "decide: "+mistake, name)
	}
	return nil
}

// lineNumber decodes any value as the line that it starts on.
type lineNumber int

func (n *lineNumber) UnmarshalYAML(node *yaml.Node) error {
	*n = lineNumber(node.Line)
	return nil
}

func (s GuardSettings) hasRule(name rule.Name) bool {
	_, ok := s.Rule(name)
	return ok
}

// Profile is the kind of machine that an agent works on.
type Profile string

// The profiles.
const (
	Workstation Profile = "workstation" // a person's machine
	Disposable  Profile = "disposable"  // a throw-away machine
)

// UnmarshalYAML reads a profile's name.
func (p *Profile) UnmarshalYAML(node *yaml.Node) error {
	return decodeChoice(node, p, Workstation, Disposable)
}

// UnmarshalYAML reads the decisions that a policy may choose.
func (d *Decision) UnmarshalYAML(node *yaml.Node) error { return decodeChoice(node, d, Pass, Ask) }

// UnmarshalYAML reads an effect's name.
func (e *Effect) UnmarshalYAML(node *yaml.Node) error { return decodeChoice(node, e, Effects...) }
