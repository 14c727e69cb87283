package gate

import (
	"slices"
	"sync"

	"git-uap/gate/internal/shortcut"
	"git-uap/gate/internal/source"
	"git-uap/gate/internal/stub"
	"git-uap/gate/internal/suite"
	"git-uap/gate/internal/testconfig"
)

func checkTests(s *subject) []Finding {
	inConfiguration := make(chan []source.Remark, 1)
	go func() { inConfiguration <- testconfig.Compare(s.work) }()
	return s.place(suite.AsAsked(s.work, slices.Concat(suite.Compare(s.work), <-inConfiguration)))
}

func checkStubs(s *subject) []Finding {
	return s.place(slices.Concat(stub.Compare(s.work), shortcut.Compare(s.work)))
}

// Prepare starts to load the checks' rules, which is best done while there is else only git to wait
// for. A command that will judge a change may call it before it opens the repository.
func Prepare() { go loadRules() }

var loadRules = sync.OnceFunc(func() {
	source.Common().Prepare()
	stub.Prepare()
	testconfig.Prepare()
	shortcut.Prepare()
})

func loadLanguages(files []file) {
	for _, f := range files {
		if language := source.LanguageOf(f.path); language != nil {
			language.Prepare()
		}
	}
}

func textChanges(files []file) []*source.Delta {
	var changes []*source.Delta
	for _, f := range files {
		if before, after := f.old.sourceText(), f.new.sourceText(); before != after {
			changes = append(changes, &source.Delta{Path: f.path, Before: before, After: after})
		}
	}
	return changes
}

// place gives findings in source text their lines.
func (s *subject) place(found []source.Remark) []Finding {
	byPath := map[string]file{}
	for _, f := range s.files {
		byPath[f.path] = f
	}
	findings := make([]Finding, len(found))
	for i, f := range found {
		finding := Finding{
			Message: f.Message, Removed: f.Removed, content: f.Content,
			excusedBy: []attribute{generated, vendored},
		}
		if f.Warns || f.Doubt != "" {
			finding.Severity, finding.Doubt = Warn, f.Doubt
		}
		side := byPath[f.Path].new
		if f.Removed {
			side = byPath[f.Path].old
		}
		findings[i] = finding.at(f.Path, side.blob, f.Offset)
	}
	return findings
}
