package gate

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/secret"
	"git-uap/policies"
)

func checkSecrets(s *subject) []Finding {
	search := secretSearch{oldBlobs: map[git.Hash]scrutiny{}, reported: map[leak]bool{}}
	excluded := excludedFromSecrets(s.policy)
	searched := list.Filter(s.files, func(f file) bool {
		return f.old.exists() && !excluded.Match(f.path)
	})
	for _, f := range searched {
		search.oldBlobs[f.old.hash] = max(search.oldBlobs[f.old.hash], scrutinyOf(f.path))
	}
	search.oldCredentials = sync.OnceValue(func() map[string]scrutiny {
		known := map[string]scrutiny{}
		for _, f := range searched {
			for _, m := range secret.FindInFile(f.path, f.old.text) {
				known[m.Value] = max(known[m.Value], scrutinyOfMatch(f.path, f.old.text, m))
			}
		}
		return known
	})
	for _, f := range s.files {
		search.inEdit(f.asEdit())
	}
	for _, e := range s.history().edits {
		search.inEdit(e)
	}
	for _, c := range s.history().commits {
		search.inMessage(c)
	}
	return search.findings
}

func excludedFromSecrets(policy policies.Gate) policies.Globs {
	return slices.Concat(policy.Exclude, policy.ExcludeFrom.Secrets)
}

// scrutiny is what the gate does about a credential in some place. Zero is nothing.
type scrutiny int

const (
	warns scrutiny = iota + 1
	blocks
)

func scrutinyOf(path string) scrutiny {
	if holdsExamples(path) {
		return warns
	}
	return blocks
}

// scrutinyOfMatch returns what becomes of one match in a file.
func scrutinyOfMatch(path, text string, m secret.Match) scrutiny {
	switch {
	case m.Confidence == secret.Possible || testsRedaction(path, text, m):
		return warns
	case m.Confidence == secret.Likely:
		return scrutinyOf(path)
	}
	return blocks
}

var hidesSecrets = source.NewPattern(`redact|scrub|censor|obfuscat|(?:^|[^a-z])mask|` +
	`(?:secret|credential|token|key)s?[_-]?(?:scan|detect|mask|filter|sanitiz)|` +
	`(?:scan|detect|find|mask|filter|sanitiz|strip)[a-z]{0,3}[_-]?(?:secret|credential)`)

// looksTyped matches a sample that a person or a model made up, and that no provider gave out.
var looksTyped = source.NewPattern(`abcde|12345|a1b2c3|fake|dummy|sample`)

// testsRedaction reports whether a match is a sample in a test of code that hides or finds
// credentials, which needs ones that look real.
func testsRedaction(path, text string, m secret.Match) bool {
	const near = 600
	inRustTests := strings.HasSuffix(path, ".rs") &&
		strings.Contains(text[:m.Start], "#[cfg(test)]")
	inTests := source.IsTest(path) || source.IsFixture(path) || inRustTests
	around := text[max(0, m.Start-near):m.Start] + " " + text[m.End:min(len(text), m.End+near)]
	return inTests && hidesSecrets.Match(strings.ToLower(path+" "+around))
}

// A secretSearch passes over what the base already holds, which is not this change's doing,
// unless it comes from a place where the gate is more lenient.
type secretSearch struct {
	oldBlobs       map[git.Hash]scrutiny
	oldCredentials func() map[string]scrutiny
	reported       map[leak]bool
	findings       []Finding
}

type leak struct{ path, credential string }

func (s *secretSearch) inEdit(e edit) {
	if s.oldBlobs[e.new.hash] >= scrutinyOf(e.path) {
		return
	}
	if e.new.size > readLimit {
		s.findings = append(s.findings, Finding{
			Path: e.path, Commit: e.commit, content: string(e.new.hash),
			Message: fmt.Sprint("too large to search for credentials: the limit is ",
				policies.Size(readLimit)),
		})
	}
	isEdited := e.commit == "" && e.parents[0].text != ""
	if isEdited && !mayBringCredential(e.path, e.parents[0].text, e.new.text) {
		return
	}
	inParents := sync.OnceValue(func() map[string]bool { return credentialsInParents(e) })
	for _, m := range secret.FindInFile(e.path, e.new.text) {
		key, verdict := leak{e.path, m.Value}, scrutinyOfMatch(e.path, e.new.text, m)
		if s.reported[key] || inParents()[m.Value] || s.oldCredentials()[m.Value] >= verdict {
			continue
		}
		s.reported[key] = true
		finding := Finding{Message: describeSecret(m, e), Commit: e.commit, content: m.Value}
		if verdict == warns {
			finding.Severity, finding.Doubt = Warn, doubt.Credential
		}
		if verdict == warns && looksTyped.Match(strings.ToLower(m.Value)) {
			finding.Doubt = ""
		}
		finding = finding.at(e.path, e.new.blob, m.Start)
		if secret.IsEnvFile(e.path) { // redaction goes by forms, and the value may have none
			finding.Excerpt = ""
		}
		s.findings = append(s.findings, finding)
	}
}

func (s *secretSearch) inMessage(c commit) {
	for _, m := range secret.Find(c.message) {
		message := fmt.Sprintf("%s in the message of commit %s: revoke it, and reword the commit",
			m.Kind, c.hash.Short())
		finding := Finding{Message: message, Commit: c.hash, content: m.Value}
		if m.Confidence != secret.Certain {
			finding.Severity, finding.Doubt = Warn, doubt.Credential
		}
		s.findings = append(s.findings, finding)
	}
}

// holdsExamples reports whether a random value in a file is more often invented than real.
func holdsExamples(file string) bool {
	isForTests := source.IsFixture(file) || source.IsTest(file)
	isForReaders := source.IsProse(file) ||
		source.InFolder(file, "docs", "doc", "examples", "example")
	inTestFolder := source.InFolder(file, "test", "tests", "spec")
	return isForTests || inTestFolder || isForReaders || source.IsVendored(file)
}

func describeSecret(m secret.Match, e edit) string {
	if e.commit == "" {
		return m.Kind + ": take it out, and revoke it if it is real"
	}
	return fmt.Sprintf("%s in commit %s: a later commit removes it, but history keeps it; "+
		"revoke it, and rewrite the commit",
		m.Kind, e.commit.Short())
}

func credentialsInParents(e edit) map[string]bool {
	values := map[string]bool{}
	for _, v := range e.parents {
		for _, m := range secret.FindInFile(e.path, v.text) {
			values[m.Value] = true
		}
	}
	return values
}
