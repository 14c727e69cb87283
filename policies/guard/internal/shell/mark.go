package shell

import (
	"slices"
	"strings"

	"git-uap/internal/agentenv"
)

// Marks stand in a value for text that the line does not show. They are Unicode
// noncharacters, so they survive being parsed again as part of a nested script.
const (
	Hole    = "\uFDD0" // any text
	Fetched = "\uFDD1" // text from the network
	Decoded = "\uFDD2" // text that was decoded or unpacked
	Secret  = "\uFDD3" // the value of a variable that is named like a credential
	// Some is no text at all: it says that a pattern stands for only some of its matches.
	Some = "\uFDD4"
	// Processes stands for the numbers of all processes that have a common name, whoever started
	// them.
	Processes = "\uFDD5"
	// Unset is the value, in a [File], of a variable that nothing sets. It is most likely empty.
	Unset = "\uFDD6"

	markPrefix = "\xEF\xB7"
)

func isMark(r rune) bool { return r >= '\uFDD0' && r <= '\uFDD6' }

// Evident reports whether value is known in full.
func Evident(value string) bool {
	return !strings.Contains(value, markPrefix) || !strings.ContainsFunc(value, isMark)
}

// StartsUnknown reports whether the beginning of value is not known.
func StartsUnknown(value string) bool { return !Evident(value[:min(len(value), len(Hole))]) }

// Fill replaces each unknown stretch of value with filler.
func Fill(value, filler string) string {
	if Evident(value) {
		return value
	}
	for _, mark := range []string{Hole, Fetched, Decoded, Secret, Processes, Unset} {
		value = strings.ReplaceAll(value, mark, filler)
	}
	return strings.ReplaceAll(value, Some, "")
}

// Derived returns the unknown text that is made from value. It keeps where value came from.
func Derived(value string) string {
	switch {
	case strings.Contains(value, Fetched):
		return Fetched
	case strings.Contains(value, Decoded):
		return Decoded
	case strings.Contains(value, Processes):
		return Processes
	}
	return Hole
}

// SomeOf returns an unknown choice among the lines of value.
func SomeOf(value string) string {
	lines := strings.TrimSuffix(strings.ReplaceAll(value, Some, ""), "\n")
	if lines == "" {
		return Hole
	}
	return strings.ReplaceAll(lines, "\n", Some+"\n") + Some + "\n"
}

var secretSuffixes = []string{
	"_TOKEN", "_SECRET", "PASSWORD", "_API_KEY", "_ACCESS_KEY", "SECRET_KEY", "PRIVATE_KEY",
	agentenv.RunnerKey,
}

// NamesSecret reports whether a variable's name says that it holds a credential.
func NamesSecret(name string) bool {
	return slices.ContainsFunc(secretSuffixes, func(suffix string) bool {
		return strings.HasSuffix(name, suffix)
	})
}

// mayHoldSecret reports whether a name makes it worth looking at the value that the agent inherits.
func mayHoldSecret(name string) bool {
	holds := func(word string) bool { return strings.Contains(name, word) }
	return slices.ContainsFunc([]string{"KEY", "TOKEN", "SECRET", "PASS", "URL", "URI", "DSN"},
		holds)
}
