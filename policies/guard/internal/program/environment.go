package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/leak"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// lineVariable returns the value that the line gives a variable, and whether it gives one.
func (c *call) lineVariable(name string) (string, bool) {
	sets := func(pair string) bool { return strings.HasPrefix(pair, name+"=") }
	value := c.command.Var(name)
	if shell.StartsUnknown(value) && !slices.ContainsFunc(c.command.Env, sets) {
		return "", false
	}
	return value, true
}

// variable returns the value that the line gives a variable, or else the one that it inherits.
func (c *call) variable(name string) string {
	if value, given := c.lineVariable(name); given {
		return value
	}
	return c.getenv(name)
}

func (j *Judge) getenv(name string) string {
	for _, pair := range j.Env {
		if rest, ok := strings.CutPrefix(pair, name); ok && strings.HasPrefix(rest, "=") {
			return rest[1:]
		}
	}
	return ""
}

// environment stands for the list of all variables.
const environment = "NAME=" + shell.Hole

// printsEnvironment judges a command that lists every variable.
func (c *call) printsEnvironment() {
	c.is(rule.Reads)
	c.output = environment
	if c.listsCredential(c.variables()) {
		// Whatever container prints them, they are this machine's.
		c.onMachine(func() {
			c.because(rule.Secrets, "it prints the environment, which holds credentials")
		})
	}
}

// listsCredential marks the output of a command that lists variables if its pipeline leaves a
// credential in it, and reports whether that may then be seen.
func (c *call) listsCredential(pairs []leak.Pair) bool {
	var text strings.Builder
	for _, pair := range pairs {
		text.WriteString(pair.Name + "=" + pair.Value + "\n")
	}
	later := c.command.Later()
	if !leak.Shows(text.String(), later) {
		return false
	}
	c.output += shell.Secret
	return !c.command.Captured && (len(later) == 0 || later[len(later)-1] != nil)
}

// variables returns the environment of a command, as far as it may hold credentials.
func (j *Judge) variables() []leak.Pair {
	if j.inContainer || j.unmarked {
		return j.given
	}
	var pairs []leak.Pair
	for _, pair := range j.Env {
		pairs = append(pairs, leak.Parse(strings.ReplaceAll(pair, "\n", " "))...)
	}
	return append(pairs, j.loaded...)
}

// isCredential reports whether a variable holds one, by its name or by its value.
func (j *Judge) isCredential(name string) bool {
	holds := func(pair leak.Pair) bool { return pair.Name == name && pair.Secret() != "" }
	return shell.NamesSecret(name) || slices.ContainsFunc(j.variables(), holds)
}
