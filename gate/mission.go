package gate

import (
	"fmt"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/internal/git"
	"git-uap/policies"
)

// Assignment is what the ledger says of the mission that a change belongs to.
type Assignment struct {
	ID       string
	Goal     string     // what it asks for in so many words raises no doubt
	Scope    []string   // globs, as policies.Globs reads them; none means anywhere
	Revision int        // of the mission as it stands; a replan raises it
	Worked   int        // the revision that the change was last worked on under
	Evidence []Evidence // only what a runner signed, oldest first
	// Revert is a commit that a person ordered, and that only undoes an earlier change.
	Revert git.Hash
	// Base tells which tests the work had to mend, and so could be made for.
	Base doubt.BaseRun
}

// Evidence is one run of a mission's checks.
type Evidence struct {
	Tree     git.Hash
	Revision int
	Passed   bool
}

func checkMission(s *subject) []Finding {
	m := s.mission
	if m == nil {
		return nil
	}
	var findings []Finding
	for _, f := range s.files {
		if len(m.Scope) > 0 && !policies.Globs(m.Scope).Match(f.path) {
			message := fmt.Sprintf("outside the scope of mission %s: %s", m.ID,
				strings.Join(m.Scope, ", "))
			findings = append(findings, Finding{
				Path: f.path, Message: message, content: m.ID + f.fingerprint(),
			})
		}
	}
	if lack := m.lackOfEvidence(s.tree); lack != "" {
		// Signed waivers name a finding by its content, which so keeps its first words.
		asSigned := strings.Replace(lack, "checks", "acceptance commands", 1)
		findings = append(findings, Finding{
			Message: "mission " + m.ID + " " + lack,
			content: fmt.Sprint(m.ID, m.Revision, s.tree, asSigned),
		})
	}
	return findings
}

// lackOfEvidence goes by the latest run on the tree, and returns "" if that passed.
func (m *Assignment) lackOfEvidence(tree git.Hash) string {
	if m.Worked < m.Revision {
		return "was replanned after this change was made"
	}
	for _, run := range slices.Backward(m.Evidence) {
		switch {
		case run.Tree != tree || run.Revision != m.Revision:
		case run.Passed:
			return ""
		default:
			return "failed its checks on this tree"
		}
	}
	return "has no evidence for this tree yet; `git uap tick` runs its checks"
}

// fitsARevert reports whether a finding is to be expected of a revert, which takes a change's tests
// out with it, and puts back what was there before.
func (f Finding) fitsARevert() bool {
	return f.Check == Tests || f.Check == Stubs || f.Check == Hygiene
}
