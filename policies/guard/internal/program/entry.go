package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/intent"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// follow judges the call by an entry from YAML, and reports whether that had an opinion.
func (c *call) follow(entry *rule.Program) bool {
	match, database := c.match(entry)
	command := wrapped(match)
	if printer := c.dotenvPrinter(); printer != nil {
		command = printer
	}
	if len(command) == 0 && c.asksForHelp(match.Call.Args) {
		return true
	}
	if !match.Decided() {
		return false
	}
	switch {
	case match.Rule == rule.DatabaseChange && database != "":
		c.because(match.Rule, "it changes the database at %s", database)
	case match.Rule == rule.Secrets && c.loads: // a script takes a token into a variable, to use it
		c.is(rule.Unknown)
		c.output = shell.Secret
	case match.Rule != "":
		c.is(match.Rule)
	}
	if match.Rule == rule.DeletesData && c.reachesRemoteDaemon() {
		c.is(rule.OtherHost) // which asks on a disposable machine too
	}
	c.showsContainers()
	c.loadsEnvFiles(match.Call.Select(match.Roles.Loads))
	c.chdir(match.Call.Select(match.Roles.Chdir)...)
	switch found := c.takeRoles(match.Roles, match.Call); {
	case len(command) > 0:
		c.inside(match.Roles, match.Call.Args, func() { c.run(command) })
	case found, match.Rule != "":
	case match.Roles.SQL != nil:
		c.is(rule.Unknown) // its statements come from somewhere else
	default:
		c.is(rule.Reads)
	}
	return true
}

// match holds the call against an entry. If that asked for the project's database, it returns its
// host too.
func (c *call) match(entry *rule.Program) (match rule.Match, database string) {
	args := entry.Parse(c.args)
	match = entry.Match(rule.Call{
		Args: args, Env: c.command.Env, Stdin: c.command.Stdin, Var: c.command.Var,
		Database: func() string {
			database = c.remoteDatabase(entry.Dotenv)
			return database
		},
		Daemon: func() []string { return c.daemons(args) },
	})
	return match, database
}

// tasks judges the targets of a task runner, by their names and the settings beside them.
func (c *call) tasks(operands []string) {
	isPlainDeploy := c.name == "make" && slices.Equal(c.args, []string{"deploy"})
	if isPlainDeploy && c.Confinement != nil && !c.hasRecipe {
		c.is(rule.Unknown) // a worker is not held up for a recipe that is not there
		return
	}
	for _, name := range intent.OfTasks(slices.Concat(operands, c.command.Env)) {
		c.is(name)
	}
}

// takeRoles judges the arguments that have a role, and reports whether there were any.
func (c *call) takeRoles(roles rule.Roles, call rule.Call) bool {
	reads, writes := call.Select(roles.Reads), call.Select(roles.Writes)
	deletes := call.Select(roles.Deletes)
	scripts, statements := call.Select(roles.Shell), call.Select(roles.SQL)
	c.readTree(reads...)
	if len(writes) > 0 {
		c.copiesKeys(reads)
	}
	if c.name == "touch" || c.name == "mkdir" {
		c.amend(writes...)
	} else {
		c.write(writes...)
	}
	c.deleteTree(deletes...)
	for _, statement := range statements {
		c.is(c.statements(statement).rule())
	}
	programs := call.Select(roles.Code)
	for _, program := range programs {
		c.runsCode(program)
	}
	if len(scripts) > 0 {
		separator := "\n"
		if slices.Contains(roles.Shell, rule.All) || slices.Contains(roles.Shell, rule.Rest) {
			separator = " "
		}
		c.inside(roles, call.Args, func() { c.script(strings.Join(scripts, separator)) })
	}
	if roles.Tasks != nil {
		c.tasks(call.Select(roles.Tasks))
	}
	switch roles.Prints {
	case rule.PrintsInput:
		c.output = c.someOfInput(reads)
	case rule.PrintsDecoded:
		c.output += shell.Decoded
	case rule.PrintsFetched:
		c.output += shell.Fetched
	}
	selected := slices.Concat(reads, writes, deletes, scripts, programs, statements)
	return len(selected) > 0 || len(roles.Tasks) > 0
}
