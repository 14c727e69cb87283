package rule

import (
	"slices"
	"strings"
)

// Args is a command's arguments, told apart into flags and operands.
type Args struct {
	Raw      []string
	Operands []string

	syntax Syntax
	flags  []flag
	places []int // of each operand in Raw
	dashes int   // where the words after -- begin in Raw, or 0
}

type flag struct {
	spellings string // as declared, or else as given
	value     string
	place     int
	// off is set for a switch that is given as --name=false or --name=none.
	off bool
}

// is reports whether f goes by one of the spellings in pattern.
func (a Args) is(f flag, pattern string) bool {
	for wanted := range strings.SplitSeq(pattern, "|") {
		for spelling := range strings.SplitSeq(f.spellings, "|") {
			isGlob := strings.ContainsAny(wanted, "*{")
			if a.syntax.same(spelling, wanted) || isGlob && Glob(wanted, spelling) {
				return true
			}
		}
	}
	return false
}

// Has reports whether one of the flags is given; see [Case.Flag] for the patterns.
func (a Args) Has(patterns ...string) bool {
	for _, pattern := range patterns {
		name, value, exact := strings.Cut(pattern, "=")
		// The last one counts, as in --dry-run=client --dry-run=none.
		for _, f := range slices.Backward(a.flags) {
			if !a.is(f, name) {
				continue
			}
			if exact && Glob(value, f.value) {
				return true
			}
			if f.off {
				break
			}
			if !exact {
				return true
			}
		}
	}
	return false
}

// AsksForHelp reports whether the arguments ask only for the usage or the version.
// A short flag counts only if the program has no other use for it.
func (a Args) AsksForHelp() bool {
	if a.Has("--help") {
		return true
	}
	if len(a.flags) == 0 || a.flags[len(a.flags)-1].place != len(a.Raw)-1 {
		return false
	}
	last := a.Raw[len(a.Raw)-1]
	_, _, declared := a.syntax.find(last)
	version := len(a.Raw) == 1 &&
		slices.Contains([]string{"--version", "-version", "-v", "-V"}, last)
	return (last == "-h" || version) && !declared
}

// Values returns the values given to any of the flags.
func (a Args) Values(names ...string) []string {
	var values []string
	for _, f := range a.flags {
		goesBy := func(name string) bool { return a.is(f, name) }
		if f.value != "" && slices.ContainsFunc(names, goesBy) {
			values = append(values, f.value)
		}
	}
	return values
}

// Value returns the last value given to any of the flags, or "".
func (a Args) Value(names ...string) string {
	if values := a.Values(names...); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Operand returns the operand at index i, or "".
func (a Args) Operand(i int) string {
	if i < 0 || i >= len(a.Operands) {
		return ""
	}
	return a.Operands[i]
}

// Rest returns the operands after the first.
func (a Args) Rest() []string { return a.Operands[min(1, len(a.Operands)):] }

// From returns the raw words from the operand at index i on.
func (a Args) From(i int) []string {
	if i >= len(a.places) {
		return nil
	}
	return a.Raw[a.places[i]:]
}

// AfterDashes returns the words after "--", and whether there is one.
func (a Args) AfterDashes() ([]string, bool) {
	if a.dashes == 0 {
		return nil, false
	}
	return a.Raw[a.dashes:], true
}

// before returns the arguments that come before a place in Raw.
func (a Args) before(place int) Args {
	operands, _ := slices.BinarySearch(a.places, place)
	flags, _ := slices.BinarySearchFunc(a.flags, place, func(f flag, place int) int {
		return f.place - place
	})
	a.Raw, a.flags = a.Raw[:place], a.flags[:flags]
	a.Operands, a.places = a.Operands[:operands], a.places[:operands]
	if a.dashes > place {
		a.dashes = 0
	}
	return a
}

// after returns the arguments less the first n operands.
func (a Args) after(n int) Args {
	a.Operands, a.places = a.Operands[n:], a.places[n:]
	return a
}
