package rule

import (
	"strings"

	"git-uap/policies/guard/internal/shell"
)

// Selector picks some of a command's arguments. It is a flag, for its values; a path that
// begins with ".", "/" or "~", for itself; $NAME, for a variable that the line sets; stdin;
// database, for the host of the project's database if that is another machine;
// daemon, for the container engine that the environment or its own settings pick;
// dashes, for what follows "--"; verb; or one of args, first, second, last, rest (all but
// the first) and leading (all but the last), for the operands after the verb.
type Selector string

// The selectors that are words.
const (
	All      Selector = "args"
	First    Selector = "first"
	Second   Selector = "second"
	Last     Selector = "last"
	Rest     Selector = "rest"
	Leading  Selector = "leading"
	Dashes   Selector = "dashes"
	Stdin    Selector = "stdin"
	Verb     Selector = "verb"
	Database Selector = "database"
	Daemon   Selector = "daemon"
)

func (s Selector) isFlag() bool     { return strings.HasPrefix(string(s), "-") }
func (s Selector) isVariable() bool { return strings.HasPrefix(string(s), "$") }
func (s Selector) isPath() bool     { return strings.IndexAny(string(s), "./~") == 0 }

// Call is a command as a case sees it.
type Call struct {
	Args
	Env   []string
	Stdin string
	// Var returns the value of a variable, with marks for what is not known.
	Var func(name string) string
	// Database returns the host of the project's database, or "" if that is this machine.
	Database func() string
	// Daemon returns the addresses and names of the container engines that it may reach.
	Daemon func() []string

	verb []string
}

// Select returns the words that the selectors pick.
func (c Call) Select(selectors Selectors) []string {
	var words []string
	for _, selector := range selectors {
		words = append(words, c.pick(selector)...)
	}
	return words
}

func (c Call) pick(selector Selector) []string {
	n := len(c.Operands)
	switch selector {
	case All:
		return c.Operands
	case Verb:
		return c.verb
	case First:
		return c.Operands[:min(1, n)]
	case Second:
		return c.Operands[min(1, n):min(2, n)]
	case Last:
		return c.Operands[max(0, n-1):]
	case Rest:
		return c.Rest()
	case Leading:
		return c.Operands[:max(0, n-1)]
	case Dashes:
		words, _ := c.AfterDashes()
		return words
	case Database:
		return []string{c.Database()}
	case Daemon:
		return c.Daemon()
	case Stdin:
		if c.Stdin == "" {
			return nil
		}
		return []string{c.Stdin}
	}
	if selector.isFlag() {
		return c.Values(string(selector))
	}
	if selector.isVariable() {
		if value := c.Var(string(selector[1:])); !shell.StartsUnknown(value) {
			return []string{value}
		}
		return nil
	}
	if below, ok := strings.CutPrefix(string(selector), "~"); ok {
		return []string{c.Var("HOME") + below}
	}
	return []string{string(selector)}
}

// split parts the call into its own arguments and the command that begins at the selector.
func (c Call) split(selector Selector) (own Call, wrapped []string) {
	switch selector {
	case All, First:
		wrapped = c.From(0)
	case Rest, Second:
		wrapped = c.From(1)
	case Dashes:
		wrapped, _ = c.AfterDashes()
	}
	c.Args = c.before(len(c.Raw) - len(wrapped))
	return c, wrapped
}
