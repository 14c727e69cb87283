package policies

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Queue is the policy's queue section.
type Queue struct {
	// Base is the branch that changes land on. The default is the repository's default branch.
	Base string `yaml:"base"`
	// Checks are the shell commands that must pass on the merged tree before it lands.
	// A project that has none says `none`, or `[]`; until it does, a change with no check waits.
	Checks Commands `yaml:"checks"`
	// Batch is the most changes that are tested together.
	Batch Positive `yaml:"batch"`
	// Timeout is how long one run of the checks may take.
	Timeout Duration `yaml:"timeout"`
}

// Commands is a list of shell commands. It is nil while the policy says nothing of them.
type Commands []string

// None reports whether the policy says that the project has no checks.
func (c Commands) None() bool { return c != nil && len(c) == 0 }

// UnmarshalYAML reads a [List], or the word none. A command that runs nothing says nothing.
func (c *Commands) UnmarshalYAML(node *yaml.Node) error {
	var written List
	if err := written.UnmarshalYAML(node); err != nil {
		return err
	}
	saysNone := len(written) == 1 && strings.EqualFold(strings.TrimSpace(written[0]), "none")
	if saysNone || len(node.Content) == 0 && node.Kind == yaml.SequenceNode {
		*c = Commands{}
		return nil
	}
	*c = append(Commands(nil), slices.DeleteFunc(written, runsNothing)...)
	return nil
}

// runsNothing reports whether a shell command has only blank lines and comments.
func runsNothing(command string) bool {
	for line := range strings.Lines(command) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return false
		}
	}
	return true
}
