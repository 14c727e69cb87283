package policies

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"git-uap/internal/text"
)

// List is a list of strings, which a file may give as one string.
type List []string

// UnmarshalYAML reads a sequence or a single string.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*l = List{node.Value}
		return nil
	}
	if isShellTest(node) {
		return faultAt(node.Line, "YAML would take [ %s ] for a list: quote it",
			node.Content[0].Value)
	}
	return node.Decode((*[]string)(l))
}

// isShellTest reports whether a sequence was meant as the shell's [ -f FILE ] or [ A = B ].
func isShellTest(node *yaml.Node) bool {
	isFlowList := node.Kind == yaml.SequenceNode && node.Style == yaml.FlowStyle
	if !isFlowList || len(node.Content) != 1 || node.Content[0].Style != 0 {
		return false
	}
	words := strings.Fields(node.Content[0].Value)
	if len(words) < 2 {
		return false
	}
	comparisons := []string{"=", "==", "!=", "-eq", "-ne", "-lt", "-le", "-gt", "-ge"}
	isUnary := strings.HasPrefix(words[0], "-")
	isBinary := slices.Contains(comparisons, words[len(words)-2])
	return isUnary || isBinary
}

// Branches are globs for the names of branches.
type Branches []string

// UnmarshalYAML reads a list, and also what can only be meant as one, since no branch has a space
// in its name or a dash at its start: `a, b`, `-a` or `origin/a`.
func (b *Branches) UnmarshalYAML(node *yaml.Node) error {
	var written List
	err := written.UnmarshalYAML(node)
	*b = nil
	for word := range strings.FieldsSeq(strings.Join(written, " ")) {
		names := []string{strings.TrimSuffix(word, ",")}
		if !strings.Contains(word, "{") {
			names = strings.FieldsFunc(word, func(r rune) bool { return r == ',' })
		}
		for _, name := range names {
			name = strings.Trim(strings.TrimLeft(name, "-"), "“”‘’„")
			for _, prefix := range []string{"refs/heads/", "refs/remotes/", "origin/"} {
				name = strings.TrimPrefix(name, prefix)
			}
			*b = append(*b, name)
		}
	}
	return err
}

// Duration is a length of time, such as 90s, 30m, 2h or 7d.
type Duration time.Duration

// ParseDuration reads a length of time as people type it: in any case, with spaces, or in whole
// days.
func ParseDuration(written string) (time.Duration, error) {
	plain := strings.ToLower(strings.ReplaceAll(written, " ", ""))
	if number, inDays := strings.CutSuffix(plain, "d"); inDays {
		if days, err := strconv.ParseUint(number, 10, 16); err == nil {
			return time.Duration(days) * 24 * time.Hour, nil
		}
	}
	length, err := time.ParseDuration(plain)
	if err != nil || length < 0 {
		return 0, fmt.Errorf("%.40q is not a length of time", written)
	}
	return length, nil
}

// UnmarshalYAML reads a number with its unit.
func (d *Duration) UnmarshalYAML(node *yaml.Node) error {
	length, err := ParseDuration(node.Value)
	if err != nil {
		return faultAt(node.Line, "%w: write a number and a unit, such as 90s, 30m, 2h or 7d", err)
	}
	*d = Duration(length)
	return nil
}

// Positive is a whole number from 1 up.
type Positive int

// UnmarshalYAML reads the number.
func (p *Positive) UnmarshalYAML(node *yaml.Node) error {
	return decodeAtLeast(node, p, 1)
}

// Count is a whole number from 0 up.
type Count int

// UnmarshalYAML reads the number.
func (c *Count) UnmarshalYAML(node *yaml.Node) error {
	return decodeAtLeast(node, c, 0)
}

func decodeAtLeast[T ~int](node *yaml.Node, into *T, least int) error {
	n, err := strconv.Atoi(node.Value)
	if err != nil || n < least {
		return faultAt(node.Line, "%q is not a whole number from %d up", node.Value, least)
	}
	*into = T(n)
	return nil
}

// Size is a number of bytes, such as 500KB or 5MB. A KB is 1024 bytes.
type Size int64

// UnmarshalYAML reads a number with an optional unit.
func (s *Size) UnmarshalYAML(node *yaml.Node) error {
	written := strings.ToUpper(strings.ReplaceAll(node.Value, " ", ""))
	digits := strings.TrimRight(written, "KMGIB")
	shifts := map[string]int{"": 0, "K": 10, "M": 20, "G": 30}
	shift, known := shifts[strings.TrimRight(written[len(digits):], "IB")]
	number, err := strconv.ParseFloat(digits, 64)
	inRange := number > 0 && number < 1<<32
	if err != nil || !known || !inRange {
		return faultAt(node.Line,
			"%q is not a size: write a number and a unit, such as 500KB or 5MB", node.Value)
	}
	*s = Size(number * float64(int64(1)<<shift))
	return nil
}

func (s Size) String() string {
	switch {
	case s >= 1<<20:
		return strconv.FormatFloat(float64(s*10>>20)/10, 'f', -1, 64) + "MB"
	case s >= 1<<10:
		return fmt.Sprintf("%dKB", s>>10)
	}
	return fmt.Sprintf("%dB", int64(s))
}

// Pattern is a regular expression in Go's syntax.
type Pattern string

// UnmarshalYAML reads an expression that compiles.
func (p *Pattern) UnmarshalYAML(node *yaml.Node) error {
	if err := node.Decode((*string)(p)); err != nil {
		return err
	}
	if _, err := regexp.Compile(string(*p)); err != nil {
		return &LineError{node.Line, err}
	}
	return nil
}

// decodeChoice reads one of a fixed set of words, in any case.
func decodeChoice[T ~string](node *yaml.Node, into *T, choices ...T) error {
	for _, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(node.Value), string(choice)) {
			*into = choice
			return nil
		}
	}
	listed := text.Join(choices, ", ")
	return faultAt(node.Line, "%q is not one of: %s", node.Value, listed)
}
