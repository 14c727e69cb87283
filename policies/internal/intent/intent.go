// Package intent guesses what a call does from its words, for programs and tasks that no rule knows.
//
// Command lines share a vocabulary: `acme cluster delete eu-1` says what it does to someone who has
// never heard of acme. A verb alone is often too little, so most must be borne out by signs that the
// call reaches something shared: a live target, a kind of resource, another machine, or a flag
// such as --yes. A guess only ever makes a verdict stricter.
package intent

import (
	"path"
	"slices"
	"strings"

	"git-uap/policies/internal/rule"
)

// Kind is how far a program's words can be taken at face value.
type Kind int

// The kinds.
const (
	// Installed is someone else's tool, whose verbs mean what they usually do.
	Installed Kind = iota
	// Familiar is the project's own program, which agents try out all day, or one whose entry has no opinion.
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
	// Rule is empty if they give no cause to stop it. Otherwise Word is the cause, and Does what that means.
	Rule       rule.Name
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
	reading := Reading{Changes: s.changes(deleting.has(verb.word))}
	switch statement := s.destroyingStatement(); {
	case call.Kind == Installed && s.subcommands.has(revealing) && s.subcommands.hasNoun(secrets):
		reading.Rule, reading.Word, reading.Does = rule.Secrets, strings.Join(s.subcommands, " "), "reads a credential"
	case call.Kind == Installed && statement != "" && !s.subcommands.has(harmless):
		reading.Rule, reading.Word, reading.Does = rule.DatabaseChange, statement, "changes a database"
	case found && s.bearsOut(verb):
		reading.Rule, reading.Word, reading.Does = verb.rule, verb.word, verb.does
	}
	return reading
}

// verb is the word that says what a call does.
type verb struct {
	verbClass
	word string
	// isSubcommand is false for a word in the program's name or in a flag, which may only describe a mode.
	isSubcommand bool
}

func classify(word string, isSubcommand bool) (verb, bool) {
	for _, class := range verbClasses {
		if class.verbs.has(word) {
			return verb{class, word, isSubcommand}, true
		}
	}
	return verb{}, false
}

// verb finds the first verb in the subcommands, else in the name, else in the flags. A harmless one ends the search.
func (s sentence) verb() (verb, bool) {
	if s.name.has(harmless) && !s.name.has("and") { // check-deploy.sh, but not build-and-deploy.sh
		return verb{}, false
	}
	for i, word := range s.subcommands {
		if harmless.has(word) {
			return verb{}, false
		}
		isNoun := (word == "deploy" || word == "release") && s.subcommands[i+1:].startsWith(harmless) // as in release list
		if v, ok := classify(word, true); ok && !isNoun {
			return v, true
		}
	}
	for _, word := range s.name {
		if v, ok := classify(word, false); ok {
			return v, true
		}
	}
	for _, flag := range s.flags {
		if word := flagVerbs.prefixOf(flag); word != "" {
			return classify(word, false)
		}
	}
	return verb{}, false
}

// bearsOut reports whether the rest of the call shows that the verb reaches something shared.
func (s sentence) bearsOut(v verb) bool {
	switch {
	case s.all.has(liveTargets):
		return true
	case s.all.has(localTargets), s.local:
		return false
	}
	needed := v.signs
	switch {
	case s.Kind == Familiar:
		needed = max(needed, 2)
	case !v.isSubcommand, deleting.has(v.word) && slices.ContainsFunc(s.operands, s.isSmallThing):
		needed++
	}
	signs := 0
	for _, sign := range []bool{s.all.hasNoun(resources), s.flags.has(insistence), s.remote} {
		if sign {
			signs++
		}
	}
	return signs >= needed
}

// isSmallThing reports whether an operand is a file or an item of a short list, as in todo delete 3.
func (s sentence) isSmallThing(operand string) bool {
	return len(operand) <= 3 && isNumber(operand) || s.IsFile(operand)
}

// destroyingStatement returns the start of an argument such as DROP TABLE t, or "".
func (s sentence) destroyingStatement() string {
	for _, arg := range s.Args {
		first, rest, _ := strings.Cut(strings.ToLower(arg[:min(len(arg), maxName)]), " ")
		second, _, _ := strings.Cut(rest, " ")
		if (first == "drop" || first == "truncate") && sqlObjects.has(second) || first == "delete" && second == "from" {
			return first + " " + second
		}
	}
	return ""
}

// changes returns the paths that the call writes its output to, and the files that it says it edits or deletes.
func (s sentence) changes(deletes bool) []string {
	// Any other output is in the folder where it runs, or is no path at all, as in -o json.
	paths := slices.DeleteFunc(slices.Clone(s.outputs), func(output string) bool { return !path.IsAbs(output) && !strings.HasPrefix(output, "../") })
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
