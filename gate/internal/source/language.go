// Package source reads code just well enough for the gate: it tells code from comments and
// strings, and nests statements. It never fails, since a change may hold code that does not
// compile.
//
// What is particular to a language is data, in languages/*.yaml.
package source

import (
	"bytes"
	"embed"
	"fmt"
	"path"
	"sync"

	"gopkg.in/yaml.v3"
)

// Language is how a family of languages is written, and its conventions.
// Its patterns are those of languages/common.yaml followed by its own.
type Language struct {
	Syntax Syntax `yaml:"syntax"`
	// Function and Type match the start of a declaration, and capture its name.
	Function Pattern `yaml:"function"`
	Type     Pattern `yaml:"type"`
	// Constant captures the name of one on any line, Global on a line that is not indented, and
	// Member on a line that is indented under one that Members matches.
	Constant Pattern `yaml:"constant"`
	Global   Pattern `yaml:"global"`
	Member   Pattern `yaml:"member"`
	Members  Pattern `yaml:"members"`
	// Branch matches a statement whose block may not run, and Never one whose block cannot.
	Branch Pattern `yaml:"branch"`
	Never  Pattern `yaml:"never"`
	// Inert matches a statement that does no work, such as a log line.
	Inert Pattern `yaml:"inert"`

	Tests     TestConventions     `yaml:"tests"`
	Stubs     StubConventions     `yaml:"stubs"`
	Shortcuts ShortcutConventions `yaml:"shortcuts"`
	// Suppression matches a line that silences a linter or a type checker, and captures the directive.
	Suppression Pattern `yaml:"suppression"`
}

// Prepare readies, ahead of their first use, the patterns that most statements are tried on.
func (l *Language) Prepare() {
	t, s := &l.Tests, &l.Shortcuts
	Prepare(l.Type, l.Never, l.Suppression, s.Equality, s.Aware, s.Caller, s.Exit, s.Fallback,
		t.Group, t.Setup, t.Assertion, t.Failure, t.Exit, t.Subtest, t.Table, t.Skip, t.SkipIf,
		t.Focus, t.Silence, t.Tautology, t.Weak, t.Loose, t.Presence)
	Compile(l.Function, l.Branch, l.Inert, s.Handler, t.Files, t.Test, t.Closure)
}

//go:embed languages/*.yaml
var definitions embed.FS

// LanguageOf returns the language of a file, or nil if it is not code that the gate knows.
func LanguageOf(file string) *Language {
	if load := byExtension()[path.Ext(file)]; load != nil {
		return load()
	}
	return nil
}

// Common returns what all languages have. They share its expressions, which are then made once.
var Common = sync.OnceValue(func() *Language {
	var common Language
	MustDecode(definition("common"), &common)
	return &common
})

var byExtension = sync.OnceValue(func() map[string]func() *Language {
	var extensions map[string][]string
	MustDecode(definition("extensions"), &extensions)
	loaders := map[string]func() *Language{}
	for name, list := range extensions {
		load := sync.OnceValue(func() *Language {
			language := *Common()
			MustDecode(definition(name), &language)
			return &language
		})
		for _, extension := range list {
			loaders[extension] = load
		}
	}
	return loaders
})

func definition(name string) []byte {
	data, err := definitions.ReadFile("languages/" + name + ".yaml")
	if err != nil {
		panic(err)
	}
	return data
}

// MustDecode reads embedded YAML, in which a mistake is a bug.
func MustDecode[T any](data []byte, into *T) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil {
		panic(fmt.Errorf("embedded %T: %w", into, err))
	}
}
