package policies

import (
	"gopkg.in/yaml.v3"
)

// Approvals is the policy's approvals section.
type Approvals struct {
	// Share pushes requests to the ledger's remote, so that they can be decided from any clone.
	// Whoever can read the remote can then read the commands, for good.
	Share bool `yaml:"share"`
	// Prompt is who asks about a routine action: inbox, for a signed approval, or client,
	// for the agent client's own prompt where it has a safe one.
	Prompt Prompt `yaml:"prompt"`
	// Wait is how long a request waits for a decision. A mission's request waits without limit.
	Wait Duration `yaml:"wait"`
	// Grant is how long an approval can be spent. A mission's has no limit.
	Grant Duration `yaml:"grant"`
}

// Prompt is who asks a person about a routine action.
type Prompt string

// The prompts.
const (
	PromptInbox  Prompt = "inbox"
	PromptClient Prompt = "client"
)

// UnmarshalYAML reads a prompt's name.
func (p *Prompt) UnmarshalYAML(node *yaml.Node) error {
	return decodeChoice(node, p, PromptInbox, PromptClient)
}
