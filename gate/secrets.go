package gate

import (
	"fmt"
	"sync"

	"git-uap/gate/internal/source"
	"git-uap/internal/git"
	"git-uap/internal/secret"
	"git-uap/policies"
)

func checkSecrets(s *subject) []Finding {
	var olds []version
	search := secretSearch{oldBlobs: map[git.Hash]bool{}, reported: map[leak]bool{}}
	for _, f := range s.files {
		olds = append(olds, f.old)
		search.oldBlobs[f.old.hash] = true
	}
	search.oldCredentials = sync.OnceValue(func() map[string]bool { return credentialsIn(olds) })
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

// A secretSearch passes over what the base already holds, which is not this change's doing, wherever it moves.
type secretSearch struct {
	oldBlobs       map[git.Hash]bool
	oldCredentials func() map[string]bool
	reported       map[leak]bool
	findings       []Finding
}

type leak struct{ path, credential string }

func (s *secretSearch) inEdit(e edit) {
	if s.oldBlobs[e.new.hash] {
		return
	}
	if e.new.size > readLimit {
		message := fmt.Sprintf("too large to search for credentials: the limit is %s", policies.Size(readLimit))
		s.findings = append(s.findings, Finding{Path: e.path, Commit: e.commit, Message: message, content: string(e.new.hash)})
	}
	inParents := sync.OnceValue(func() map[string]bool { return credentialsIn(e.parents) })
	for _, m := range secret.Find(e.new.text) {
		value := e.new.text[m.Start:m.End]
		key := leak{e.path, value}
		if s.reported[key] || inParents()[value] || s.oldCredentials()[value] {
			continue
		}
		s.reported[key] = true
		finding := Finding{Message: describeSecret(m, e), Commit: e.commit, content: value}
		if m.Confidence == secret.Possible || m.Confidence == secret.Likely && holdsExamples(e.path) {
			finding.Severity = Warn
		}
		s.findings = append(s.findings, finding.at(e.path, e.new.blob, m.Start))
	}
}

func (s *secretSearch) inMessage(c commit) {
	for _, m := range secret.Find(c.message) {
		message := fmt.Sprintf("%s in the message of commit %s: revoke it, and reword the commit", m.Kind, c.hash.Short())
		finding := Finding{Message: message, Commit: c.hash, content: c.message[m.Start:m.End]}
		if m.Confidence != secret.Certain {
			finding.Severity = Warn
		}
		s.findings = append(s.findings, finding)
	}
}

// holdsExamples reports whether a random value in a file is more often invented than real.
func holdsExamples(file string) bool {
	language := source.LanguageOf(file)
	return source.IsFixture(file) || source.IsProse(file) || source.IsVendored(file) || language != nil && language.Tests.Files.Match(file) ||
		source.InFolder(file, "test", "tests", "spec", "docs", "doc", "examples", "example")
}

func describeSecret(m secret.Match, e edit) string {
	if e.commit == "" {
		return m.Kind + ": take it out, and revoke it if it is real"
	}
	return fmt.Sprintf("%s in commit %s: a later commit removes it, but history keeps it; revoke it, and rewrite the commit",
		m.Kind, e.commit.Short())
}

func credentialsIn(versions []version) map[string]bool {
	values := map[string]bool{}
	for _, v := range versions {
		for _, m := range secret.Find(v.text) {
			values[v.text[m.Start:m.End]] = true
		}
	}
	return values
}
