package rule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match is what a program's entry makes of a call.
type Match struct {
	// Rule is empty if the roles say it all, or if the entry has no opinion.
	Rule Name
	// Roles holds the program's own roles and those of the case.
	Roles Roles
	// Call holds the operands after the verb, up to the wrapped command.
	Call    Call
	Wrapped []string
}

// Decided reports whether the entry has an opinion.
func (m Match) Decided() bool { return m.Rule != "" || m.Roles.acts() }

// Match finds the first case that fits the call.
func (p *Program) Match(call Call) Match {
	for i := range p.Rules {
		if match, ok := p.try(&p.Rules[i], call); ok {
			return match
		}
	}
	match, _ := p.try(&Case{Is: p.Default, Roles: Roles{Runs: p.Runs}}, call)
	return match
}

func (p *Program) try(c *Case, call Call) (Match, bool) {
	length, ok := matchVerbs(c.Verb, call.Operands)
	if !ok {
		return Match{}, false
	}
	call.verb = call.Operands[:length]
	call.Args = call.after(length)
	operands := call.Operands
	call, wrapped := call.split(cmp.Or(c.Runs, p.Runs))
	if c.Runs == "" {
		wrapped = nil
	}
	if !c.holds(call, operands) {
		return Match{}, false
	}
	return Match{Rule: c.Is, Roles: p.plus(c.Roles), Call: call, Wrapped: wrapped}, true
}

// holds reports whether all the conditions besides the verb do. The last may have to read files.
func (c *Case) holds(call Call, operands []string) bool {
	switch {
	case c.Bare && len(operands) > 0,
		c.Arg != nil && !AnyGlob(c.Arg, operands...),
		c.Flag != nil && !call.Has(c.Flag...),
		c.With != nil && !call.Has(c.With...),
		c.Env != nil && !AnyGlob(c.Env, call.Env...),
		call.Has(c.Without...), AnyGlob(c.Without, operands...):
		return false
	}
	return c.Remote == nil || slices.ContainsFunc(call.Select(c.Remote), IsRemote)
}

// matchVerbs returns how many operands the first fitting verb takes up.
func matchVerbs(verbs, operands []string) (int, bool) {
	for _, verb := range verbs {
		if length, ok := matchVerb(verb, operands); ok {
			return length, true
		}
	}
	return 0, verbs == nil
}

// maxSkipped bounds the operands that ** passes over. No command set is deeper.
const maxSkipped = 8

func matchVerb(verb string, operands []string) (int, bool) {
	if verb == "" {
		return 0, true
	}
	word, rest, _ := strings.Cut(verb, " ")
	if word == "**" {
		for skipped := range min(len(operands), maxSkipped) + 1 {
			if length, ok := matchVerb(rest, operands[skipped:]); ok {
				return skipped + length, true
			}
		}
		return 0, false
	}
	if len(operands) == 0 || !Glob(word, operands[0]) {
		return 0, false
	}
	length, ok := matchVerb(rest, operands[1:])
	return 1 + length, ok
}

// AnyGlob reports whether any of the patterns matches any of the words.
func AnyGlob(patterns []string, words ...string) bool {
	for _, pattern := range patterns {
		if slices.ContainsFunc(words, func(word string) bool { return Glob(pattern, word) }) {
			return true
		}
	}
	return false
}

// Glob matches a word that need not be a path: * also crosses slashes.
func Glob(pattern, word string) bool {
	if !strings.ContainsAny(pattern, "*?[{") {
		return pattern == word
	}
	const slash = "\x01"
	return doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, "/", slash),
		strings.ReplaceAll(word, "/", slash))
}
