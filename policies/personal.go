package policies

import (
	"errors"
	"maps"
	"slices"
)

// PersonalFile is the name of a user's own policy, in their configuration folder.
const PersonalFile = "policy.yaml"

// personal is the part of a policy that is one person's affair. The rest is a project's, and has
// to be the same for all who work on it.
type personal struct {
	GuardSettings `yaml:",inline"`
	Approvals     Approvals `yaml:"approvals"`
}

// ParsePersonal reads a user's own policy over the defaults.
func ParsePersonal(data []byte) (Policy, error) {
	policy := Default()
	own := personal{policy.GuardSettings, policy.Approvals}
	if err := Decode(data, &own); err != nil {
		return Policy{}, err
	}
	if own.Approvals.Share {
		return Policy{}, errors.New("approvals.share is for a repository's policy to say")
	}
	policy.GuardSettings, policy.Approvals = own.GuardSettings, own.Approvals
	return policy, policy.check(data)
}

// Beneath reads a repository's policy file over a personal policy. A value that the file gives
// wins, and its list entries come first.
func (p Policy) Beneath(data []byte) (Policy, error) {
	file, err := Parse(data)
	if err != nil {
		return Policy{}, err
	}
	both := p
	both.Decide = maps.Clone(p.Decide)
	if err := Decode(data, &both); err != nil {
		return Policy{}, &FileError{err}
	}
	both.LongLived = slices.Concat(file.LongLived, p.LongLived)
	both.Read = slices.Concat(file.Read, p.Read)
	both.Wrappers = slices.Concat(file.Wrappers, p.Wrappers)
	both.Programs = slices.Concat(file.Programs, p.Programs)
	both.Tools = slices.Concat(file.Tools, p.Tools)
	both.Rules = slices.Concat(file.Rules, p.Rules)
	file.GuardSettings, file.Approvals = both.GuardSettings, both.Approvals
	return file, nil
}
