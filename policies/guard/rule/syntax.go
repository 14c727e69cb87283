package rule

import "strings"

// Syntax says how a program reads its arguments. A flag with several spellings is written
// -n|--name.
type Syntax struct {
	// Values lists the flags that take a value.
	Values Words `yaml:"values"`
	// Switches lists flags that take none. Only those with several spellings need be listed,
	// and the exceptions to the greedy style.
	Switches Words `yaml:"switches"`
	// Style is gnu (the default: -abc is three flags, and --na may stand for --name), go (-name
	// is one flag, the same as --name), or greedy (as gnu, but a long flag that is not listed takes
	// a value).
	Style Style `yaml:"style"`
}

// Style is a convention for flags.
type Style string

// The styles.
const (
	GNU    Style = "gnu"
	Go     Style = "go"
	Greedy Style = "greedy"
)

// Parse reads raw, in which flags may come anywhere before a "--".
func (s Syntax) Parse(raw []string) Args { return s.parse(raw, false) }

// ParseLeading reads raw, in which the flags end at the first operand.
func (s Syntax) ParseLeading(raw []string) Args { return s.parse(raw, true) }

func (s Syntax) parse(raw []string, leading bool) Args {
	a := Args{Raw: raw, syntax: s}
	for i := 0; i < len(raw); i++ {
		switch word := raw[i]; {
		case a.dashes > 0, leading && len(a.Operands) > 0, len(word) < 2, word[0] != '-':
			a.Operands = append(a.Operands, word)
			a.places = append(a.places, i)
		case word == "--":
			a.dashes = i + 1
		case word[1] == '-' || s.Style == Go:
			i = a.long(i)
		default:
			i = a.cluster(i)
		}
	}
	return a
}

// long reads the flag at i, and returns the place of the last word that it used.
func (a *Args) long(i int) int {
	name, value, attached := strings.Cut(a.Raw[i], "=")
	spellings, takesValue, declared := a.syntax.find(name)
	f := flag{spellings: spellings, value: value, place: i}
	if !attached && i+1 < len(a.Raw) {
		greedy := !declared && a.syntax.Style == Greedy
		mayBeValue := !strings.HasPrefix(a.Raw[i+1], "-") && !strings.HasPrefix(name, "--no-")
		if takesValue || greedy && mayBeValue {
			i++
			f.value = a.Raw[i]
		}
	}
	f.off = !takesValue && turnsOff(f.value)
	a.flags = append(a.flags, f)
	return i
}

func turnsOff(value string) bool { return strings.EqualFold(value, "false") || value == "none" }

// cluster is like long, for one or more short flags.
func (a *Args) cluster(i int) int {
	word := a.Raw[i]
	if name, _, _ := strings.Cut(word, "="); len(name) > 2 {
		if _, _, declared := a.syntax.find(name); declared {
			return a.long(i)
		}
	}
	const maxCluster = 64
	for at := 1; at < min(len(word), maxCluster); at++ {
		name, rest := "-"+word[at:at+1], word[at+1:]
		spellings, takesValue, _ := a.syntax.find(name)
		f := flag{spellings: spellings, place: i}
		if takesValue || strings.HasPrefix(rest, "=") {
			f.value = strings.TrimPrefix(rest, "=")
			f.off = !takesValue && turnsOff(f.value)
			if rest == "" && i+1 < len(a.Raw) {
				i++
				f.value = a.Raw[i]
			}
			at = len(word)
		}
		a.flags = append(a.flags, f)
	}
	return i
}

// find looks a flag up among the declared ones. Only a switch may be abbreviated: to take
// an unlisted flag for the start of one with a value would swallow an operand.
func (s Syntax) find(name string) (spellings string, takesValue, declared bool) {
	same := func(spelling string) bool { return s.same(spelling, name) }
	if spellings, ok := findSpelling(s.Values, same); ok {
		return spellings, true, true
	}
	if spellings, ok := findSpelling(s.Switches, same); ok {
		return spellings, false, true
	}
	gnu := s.Style == "" || s.Style == GNU
	if gnu && len(name) > 3 && name[1] == '-' {
		abbreviated := func(spelling string) bool { return strings.HasPrefix(spelling, name) }
		if spellings, ok := findSpelling(s.Switches, abbreviated); ok {
			return spellings, false, true
		}
	}
	return name, false, false
}

func findSpelling(flags []string, matches func(string) bool) (string, bool) {
	for _, spellings := range flags {
		for spelling := range strings.SplitSeq(spellings, "|") {
			if matches(spelling) {
				return spellings, true
			}
		}
	}
	return "", false
}

func (s Syntax) same(a, b string) bool {
	return a == b || s.Style == Go && strings.TrimLeft(a, "-") == strings.TrimLeft(b, "-")
}
