package program

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// The flags of the clients of database servers. Those that sqlClient needs also go by one name in
// all of them.
var (
	psqlSyntax = rule.Syntax{
		Values: rule.Words{
			"--execute|-c|--command", "--file|-f", "--host|-h", "--dbname|-d", "--output|-o",
			"-U|--username", "-p|--port", "-v|--set|--variable", "-F|--field-separator",
			"-R|--record-separator", "-P|--pset", "-T|--table-attr", "-L|--log-file",
		},
		Switches: rule.Words{"--list|-l"},
	}
	mysqlSyntax = rule.Syntax{Values: rule.Words{
		"--execute|-e|--init-command", "--host|-h", "-u|--user", "-P|--port", "-D|--database",
		"-S|--socket",
	}}
	sqlcmdSyntax = rule.Syntax{
		Values: rule.Words{
			"--execute|-Q|-q", "--file|-i", "--host|-S", "--dbname|-d", "--output|-o", "-U", "-P",
			"-l", "-t",
		},
	}
	otherSQLSyntax = rule.Syntax{
		Values: rule.Words{
			"--execute|-e|-q|--query", "--file|-f|--queries-file", "--host|-h", "-u|--user",
			"--port",
		},
	}
)

func (c *call) mysql() {
	// -pPASSWORD is one flag.
	isPassword := func(arg string) bool { return strings.HasPrefix(arg, "-p") }
	c.sqlClient(mysqlSyntax, list.Without(c.args, isPassword))
}

func (c *call) dropdb() {
	a := rule.Syntax{Values: rule.Words{
		"--host|-h", "--dbname|--maintenance-db", "-U|--username", "-p|--port",
	}}.Parse(c.args)
	isLocal := !slices.ContainsFunc(c.sqlAddresses(a), rule.IsRemote) && c.isDevelopmentServer()
	switch {
	case c.asksForHelp(a):
	case isLocal && len(a.Operands) == 1 && isTestDatabase(a.Operand(0)):
		c.is(rule.LocalService)
	default:
		c.is(rule.DatabaseChange)
	}
}

func (c *call) sqlClient(syntax rule.Syntax, args []string) {
	a := syntax.Parse(args)
	if c.asksForHelp(a) || a.Has("--list") {
		c.is(rule.Reads)
		return
	}
	c.write(a.Values("--output")...)
	script := strings.Join(a.Values("--execute"), "\n;\n")
	remote := slices.ContainsFunc(c.sqlAddresses(a), rule.IsRemote)
	if script == "" || a.Has("--file") {
		script += "\n;\n" + cmp.Or(c.input(a.Values("--file")), shell.Hole)
		for _, file := range c.sqlFiles(a.Values("--file")) {
			c.sqlIn(file, rule.DatabaseChange)
		}
	}
	switch effect := c.statements(script); {
	case effect == sqlUnknown && remote && !c.readsOnly(a):
		c.because(rule.DatabaseChange,
			"it runs statements from a file or a pipe, on another machine")
	case effect == sqlAdds && !remote && c.isDevelopmentServer():
		c.is(rule.LocalService)
	default:
		c.is(effect.rule())
	}
}

// isDevelopmentServer reports whether nothing suggests that a client which is given no other
// machine's address reaches a shared database, by its settings or through a tunnel.
func (c *call) isDevelopmentServer() bool {
	redirects := func(name string) bool { return rule.IsRemote(c.variable(name)) }
	elsewhere := func(arg string) bool {
		return rule.Glob("*{prod,staging,service=,--defaults-,--login-path}*", strings.ToLower(arg))
	}
	settings := []string{"PGHOST", "PGHOSTADDR", "PGSERVICE", "MYSQL_HOST"}
	return c.Confinement == nil && rule.Glob("{psql,dropdb,mysql,mariadb}", c.name) &&
		!slices.ContainsFunc(settings, redirects) && !slices.ContainsFunc(c.args, elsewhere)
}

// sqlFiles reads the files on disk that a client takes its statements from, or that are fed to it.
func (c *call) sqlFiles(names []string) []shell.File {
	var files []shell.File
	if file, ok := c.fed(); ok {
		files = append(files, file)
	}
	for _, name := range names {
		if file, ok := c.load(name); ok && c.command.OnDisk(name) {
			files = append(files, file)
		}
	}
	return files
}

// readsOnly reports whether all of a client's statements are in one file on disk, and change
// nothing.
func (c *call) readsOnly(a rule.Args) bool {
	files := c.sqlFiles(a.Values("--file"))
	isAll := len(files) == 1 && len(a.Values("--file")) <= 1 && !a.Has("--execute")
	return isAll && c.statements(files[0].Text) == sqlReads
}

// sqlIn puts the first statement of a file that destroys something under a rule.
func (c *call) sqlIn(file shell.File, name rule.Name) {
	c.within(file, nil, func() {
		if worst, line := c.worstStatement(file.Text); worst == sqlDestroys {
			c.origin = shell.Origin{File: file.File, Line: line}
			c.because(name, "it drops or overwrites whole tables")
		}
	})
}

// sqlAddresses returns whatever may name the server that a client connects to.
func (c *call) sqlAddresses(a rule.Args) []string {
	addresses := a.Values("--host")
	for _, word := range slices.Concat(a.Operands, a.Values("--dbname")) {
		if _, settings, ok := strings.Cut(word, "host="); ok {
			host, _, _ := strings.Cut(settings, " ")
			addresses = append(addresses, host)
		} else if strings.Contains(word, "://") || shell.StartsUnknown(word) {
			addresses = append(addresses, word)
		}
	}
	if host := c.command.Var("PGHOST"); shell.Evident(host) {
		addresses = append(addresses, host)
	}
	return addresses
}

var sqliteSyntax = rule.Syntax{
	Style:  rule.Go,
	Values: rule.Words{"-cmd|-c|-s", "-init", "-separator", "-nullvalue", "-newline"},
}

// sqlite is a database that is a file, and so is judged by where that is.
func (c *call) sqlite() {
	a := sqliteSyntax.Parse(c.args)
	file := a.Operand(0)
	statements := slices.Concat(a.Values("-cmd"), a.Rest(), []string{c.command.Stdin})
	script := strings.Join(statements, "\n;\n")
	database := c.locate(file)
	isScratch := database.Zone == place.Scratch
	if fed, ok := c.fed(); ok && c.Places.Exists(database.Abs) && !isScratch {
		c.sqlIn(fed, rule.DeletesData)
	}
	switch effect := c.statements(script); {
	case file == "" || file == ":memory:":
		c.is(rule.Reads)
	case effect == sqlReads || a.Has("-readonly"):
		c.read(file)
	case effect == sqlDestroys && !isScratch:
		c.because(rule.DeletesData, "it drops or overwrites whole tables in %s", file)
	default:
		c.amend(file)
	}
}
