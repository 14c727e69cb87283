// Package intent guesses what a call does from its words, for programs and tasks that no rule
// knows.
//
// Command lines share a vocabulary: `acme cluster delete eu-1` says what it does to someone who has
// never heard of acme. A verb alone is often too little, so most must be borne out by signs that
// the call reaches something shared: a live target, a kind of resource, another machine, or a flag
// such as --yes. A guess only ever makes a verdict stricter.
package intent

import (
	"path"
	"strings"

	"git-uap/internal/list"
)

// Kind is how far a program's words can be taken at face value.
type Kind int

// The kinds.
const (
	// Installed is someone else's tool, whose verbs mean what they usually do.
	Installed Kind = iota
	// Familiar is the project's own program, which agents try out all day, or one whose entry has
	// no opinion.
	Familiar
)

// Call is a program with its arguments.
type Call struct {
	Kind Kind
	Name string
	Args []string
	// IsFile tells an argument that names a file from one that may name anything.
	IsFile func(string) bool
}

// Reading is what the words of a call say.
type Reading struct {
	// Word is the cause to stop it, if they give one, and Does is what that means.
	Word, Does string
	// Changes lists the paths that it says it writes or deletes.
	Changes []string
}

// Read returns what the words of a call say.
func Read(call Call) Reading {
	s := parse(call)
	if s.flags.has(rehearsal) || len(call.Args) > 0 && call.Args[len(call.Args)-1] == "-h" {
		return Reading{}
	}
	verb, found := s.verb()
	var reading Reading
	switch statement := s.destroyingStatement(); {
	case s.Kind == Installed && s.subcommands.has(revealing) && s.subcommands.hasNoun(secrets):
		reading = Reading{Word: strings.Join(s.subcommands, " "), Does: "reads a credential"}
	case s.Kind == Installed && statement != "":
		reading = Reading{Word: statement, Does: "changes a database"}
	case found && s.bearsOut(verb):
		reading = Reading{Word: verb.word, Does: verb.does}
	}
	reading.Changes = s.changes(deleting.has(verb.word))
	return reading
}

// destroyingStatement returns the start of an argument such as DROP TABLE t, or "".
// A program that is told of no database, or is told to check or format, only looks at it.
func (s sentence) destroyingStatement() string {
	if len(s.Args) < 2 || s.subcommands.has(harmless) && !s.subcommands.has("query") {
		return ""
	}
	for _, arg := range s.Args {
		first, rest, _ := strings.Cut(strings.ToLower(arg[:min(len(arg), maxName)]), " ")
		second, _, _ := strings.Cut(rest, " ")
		dropsObject := (first == "drop" || first == "truncate") && sqlObjects.has(second)
		deletesRows := first == "delete" && second == "from"
		if dropsObject || deletesRows {
			return first + " " + second
		}
	}
	return ""
}

// changes returns the paths that the call writes its output to, and the files that it says it edits
// or deletes.
func (s sentence) changes(deletes bool) []string {
	// Any other output is in the folder where it runs, or is no path at all, as in -o json.
	staysHere := func(output string) bool {
		return !path.IsAbs(output) && !strings.HasPrefix(output, "../")
	}
	paths := list.Without(s.outputs, staysHere)
	if !deletes && !s.flags.has(inPlace) {
		return paths
	}
	for _, operand := range s.operands {
		if s.IsFile(operand) {
			paths = append(paths, operand)
		}
	}
	return paths
}
