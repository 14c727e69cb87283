package policies

import "gopkg.in/yaml.v3"

// Gate is the policy's gate section.
type Gate struct {
	// Checks sets each check to block, warn or off. All of them block by default.
	Checks Checks `yaml:"checks"`
	// Protected lists paths that need a person's consent to change, beyond the built-in ones.
	Protected Globs `yaml:"protected"`
	// Exclude lists paths that the tests, stubs, secrets and hygiene checks pass over.
	Exclude Globs `yaml:"exclude"`
	// ExcludeFrom lists paths that one check passes over.
	ExcludeFrom Exclusions `yaml:"exclude_from"`
	// MaxFileSize is the largest file that a change may add, such as 500KB or 5MB.
	MaxFileSize Size `yaml:"max_file_size"`
	// CommitSubject is a regular expression that each commit's first line must match. Merges are
	// exempt.
	CommitSubject Pattern `yaml:"commit_subject"`
}

// Checks holds the level of each of the gate's checks.
type Checks struct {
	// Tests finds tests that stop running, or stop being able to fail.
	Tests Level `yaml:"tests"`
	// Stubs finds unimplemented bodies and placeholders for code.
	Stubs Level `yaml:"stubs"`
	// Secrets finds credentials in any commit of the change.
	Secrets Level `yaml:"secrets"`
	// Protected finds changes to the policy, hooks, workflows and other protected paths.
	Protected Level `yaml:"protected"`
	// Hygiene finds conflict markers, oversized files and malformed commit subjects.
	Hygiene Level `yaml:"hygiene"`
	// Mission finds a mission's change that leaves its scope or lacks evidence.
	Mission Level `yaml:"mission"`
}

// Exclusions holds the paths that each check passes over.
type Exclusions struct {
	// Tests lists paths that the tests check passes over.
	Tests Globs `yaml:"tests"`
	// Stubs lists paths that the stubs check passes over.
	Stubs Globs `yaml:"stubs"`
	// Secrets lists paths that the secrets check passes over.
	Secrets Globs `yaml:"secrets"`
	// Hygiene lists paths that the hygiene check passes over.
	Hygiene Globs `yaml:"hygiene"`
}

// Level is what a check's findings do to a change.
type Level string

// The levels.
const (
	Block Level = "block"
	Warn  Level = "warn"
	Off   Level = "off"
)

// UnmarshalYAML reads a level's name.
func (l *Level) UnmarshalYAML(node *yaml.Node) error {
	return decodeChoice(node, l, Block, Warn, Off)
}
