package rule

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Check reports the mistakes that decoding lets through. known tells which rules exist.
func (p *Program) Check(known func(Name) bool) error {
	if len(p.Program) == 0 {
		return errors.New("an entry names no program")
	}
	problems := []error{p.check(), checkName(p.Default, known), checkFlags(p.Values, p.Switches)}
	if !slices.Contains([]Style{"", GNU, Go, Greedy}, p.Style) {
		problems = append(problems, fmt.Errorf("style %q is not one of: gnu, go, greedy", p.Style))
	}
	for _, c := range p.Rules {
		problems = append(problems, c.check(known))
	}
	if err := errors.Join(problems...); err != nil {
		return fmt.Errorf("program %s: %w", p.Program[0], err)
	}
	return nil
}

func (c Case) check(known func(Name) bool) error {
	problems := []error{
		c.Roles.check(), checkName(c.Is, known), checkFlags(c.Flag, c.With),
		checkSelectors(c.Remote),
	}
	if c.Is == "" && !c.acts() {
		problems = append(problems, errors.New(`a rule needs "is", or a role such as "runs"`))
	}
	problems = append(problems,
		CheckGlobs(slices.Concat(c.Verb, c.Arg, c.Flag, c.With, c.Without, c.Env)))
	for _, verb := range c.Verb {
		if CheckGlobs(strings.Fields(verb)) != nil {
			problems = append(problems,
				fmt.Errorf("verb %q has a space inside braces: list the verbs one by one", verb))
		}
	}
	return errors.Join(problems...)
}

func (r Roles) check() error {
	if !slices.Contains([]Selector{"", All, First, Second, Rest, Dashes}, r.Runs) {
		return fmt.Errorf("runs: %q is not one of: args, first, second, rest, dashes", r.Runs)
	}
	if !slices.Contains([]Output{"", PrintsInput, PrintsDecoded, PrintsFetched}, r.Prints) {
		return fmt.Errorf("prints: %q is not one of: input, decoded, fetched", r.Prints)
	}
	return checkSelectors(slices.Concat(r.Reads, r.Writes, r.Deletes, r.Chdir, r.Shell, r.Code,
		r.SQL, r.Tasks, r.Loads))
}

// CheckGlobs reports the first pattern that [Glob] could never match.
func CheckGlobs(patterns []string) error {
	for _, pattern := range patterns {
		if !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("%q is not a valid glob", pattern)
		}
	}
	return nil
}

func checkName(name Name, known func(Name) bool) error {
	if name != "" && !known(name) {
		return fmt.Errorf("there is no rule named %q", name)
	}
	return nil
}

func checkFlags(lists ...Words) error {
	for _, flag := range slices.Concat(lists...) {
		if !strings.HasPrefix(flag, "-") {
			return fmt.Errorf("flag %q does not begin with a dash", flag)
		}
	}
	return nil
}

func checkSelectors(selectors Selectors) error {
	for _, s := range selectors {
		isWord := slices.Contains([]Selector{
			All, First, Second, Last, Rest, Leading, Dashes, Stdin, Verb, Database, Daemon,
		}, s)
		if !isWord && !s.isFlag() && !s.isPath() && !s.isVariable() {
			return fmt.Errorf("%q is not a flag, a path, a $VARIABLE or one of: "+
				"verb, args, first, second, last, rest, leading, dashes, stdin, database, daemon",
				s)
		}
	}
	return nil
}
