package program

import (
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/leak"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// masked puts a mark in place of the secret in a variable's value, so that no verdict can show it.
func masked(name, value string) string {
	hidden := leak.Pair{Name: name, Value: value}.Secret()
	switch {
	case hidden == "" || !shell.Evident(value):
		return value
	case hidden == value:
		return shell.Secret
	}
	return strings.Replace(value, ":"+hidden+"@", ":"+shell.Secret+"@", 1)
}

// maskedLines is [masked] for each variable of a .env file.
func maskedLines(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		for _, pair := range leak.Parse(line) {
			name, value, _ := strings.Cut(line, "=")
			line = name + "=" + strings.Replace(value, pair.Value, masked(pair.Name, pair.Value), 1)
		}
		lines.WriteString(line)
	}
	return lines.String()
}

// assignments rewrites a .env file as shell text that only sets its variables.
func assignments(text string) string {
	var script strings.Builder
	for _, pair := range leak.Parse(text) {
		value := masked(pair.Name, pair.Value)
		if strings.ContainsAny(value, "$`'") {
			value = shell.Hole
		}
		script.WriteString("export " + pair.Name + "='" + value + "'\n")
	}
	return script.String()
}

// dotenv reads the variables of a .env file.
func (c *call) dotenv(file string) []leak.Pair {
	text, _ := c.contentOf(file) // most of those that a tool looks for are not there
	return leak.Parse(text)
}

// swapsEnvFile lets the rest of the line see the variables of a file that is put in place of a
// .env, which may name another database.
func (c *call) swapsEnvFile(source, target string) {
	if !strings.HasPrefix(path.Base(target), ".env") {
		return
	}
	if text, isKnown := c.contentOf(source); isKnown {
		c.command.Wrote(target, maskedLines(text))
	}
}

// loadsEnvFiles gives the variables of some files to the command that the call starts.
func (c *call) loadsEnvFiles(files []string) {
	for _, file := range files {
		pairs := c.dotenv(file)
		c.loadsVariables(pairs)
		for _, pair := range pairs {
			if shell.StartsUnknown(c.command.Var(pair.Name)) {
				c.command.Env = append(slices.Clip(c.command.Env),
					pair.Name+"="+masked(pair.Name, pair.Value))
			}
		}
	}
}

// dotenvPrinter returns the printenv that does what a dotenv program is asked to, or nil if that
// is to run a command.
func (c *call) dotenvPrinter() []string {
	if c.name != "dotenv" && c.name != "dotenvx" {
		return nil
	}
	a := rule.Syntax{Values: rule.Words{"-e", "-f|--file|--env-file", "-p"}}.ParseLeading(c.args)
	switch verb := a.Operand(0); {
	case a.Has("-p"):
		return []string{"printenv", a.Value("-p")}
	case verb == "get", verb == "list":
		after := rule.Syntax{Values: rule.Words{"-f|--env-file", "--format"}}.Parse(a.From(1))
		return append([]string{"printenv"}, after.Operands...)
	}
	return nil
}

// hidesValues reports whether a part that reads a file of credentials prints none of them.
func (p part) hidesValues(target place.Path) bool {
	// The project's own program reads its .env to use it.
	runsOwnCode := func() bool { return p.codeFile != "" && p.isCommitted(p.codeFile) }
	if target.Zone == place.Workspace && (p.loads || runsOwnCode()) {
		return true
	}
	name := path.Base(target.Abs)
	if p.pipeline == nil || !strings.Contains(name, "env") && !strings.Contains(name, ".vars") {
		return false
	}
	pipeline := p.pipeline()
	text, _ := p.Places.Text(target.Abs)
	if len(leak.Parse(text)) == 0 {
		return !leak.ShowsValues(pipeline)
	}
	// A file that is printed whole asks, even if nothing in it looks like a secret.
	const secretLine = "\nUNSEEN_SECRET=unseen-secret-value\n"
	return !leak.Shows(text+secretLine, pipeline)
}

// loadsVariables records that the line has taken in those of a .env file.
func (j *Judge) loadsVariables(pairs []leak.Pair) {
	const maxLoaded = 1000
	j.loaded = append(j.loaded, list.First(pairs, maxLoaded-len(j.loaded))...)
}

// envFiles lists the names under which a search may come upon a project's credentials.
var envFiles = []string{".env", ".env.local", ".env.development", ".env.production", ".dev.vars"}
