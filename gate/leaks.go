package gate

import (
	"git-uap/internal/list"
	"git-uap/policies"
)

// Leaks searches the change for secrets alone, whatever the base's policy says. It is for a
// repository that has not agreed to be gated, and whose policy the person has not accepted.
func (d Diff) Leaks() (Report, error) {
	d.policy = policies.Default()
	checks := &d.policy.Gate.Checks
	checks.Tests, checks.Stubs, checks.Protected = policies.Off, policies.Off, policies.Off
	report, err := d.Judge(Facts{})
	return report.OnlyLeaks(), err
}

// OnlyLeaks returns the report with no findings but the secrets that block.
func (r Report) OnlyLeaks() Report {
	r.Findings = list.Filter(r.Blocking(), func(f Finding) bool { return f.Check == Secrets })
	return r
}
