package program

import (
	"path"
	"slices"
	"strings"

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

// databaseVariables lists the usual names for the address of a project's database, commonest first.
var databaseVariables = []string{
	"DATABASE_URL", "POSTGRES_PRISMA_URL", "POSTGRES_URL", "DB_URL", "DATABASE_URI",
	"SQLALCHEMY_DATABASE_URI", "MYSQL_URL", "MONGODB_URI", "MONGO_URI", "TURSO_DATABASE_URL",
	"GOOSE_DBSTRING", "FLYWAY_URL", "DB_HOST", "DATABASE_HOST", "POSTGRES_HOST", "PGHOST",
	"MYSQL_HOST",
}

// usualEnvFiles are those that a program of the project most likely loads. The first to set a
// variable wins.
var usualEnvFiles = []string{".env.local", ".env"}

// remoteDatabase returns the address of the project's database if that is on another machine, or
// "". It looks where a tool would: in the line, then in the environment, then in its .env files.
func (c *call) remoteDatabase(files []string) string {
	inLine := func(name string) string {
		value := c.command.Var(name)
		given := slices.ContainsFunc(c.command.Env, func(pair string) bool {
			return strings.HasPrefix(pair, name+"=")
		})
		if shell.StartsUnknown(value) && !given {
			return ""
		}
		return value
	}
	pairs := c.projectVariables(files)
	inFiles := func(name string) string {
		if i := slices.IndexFunc(pairs,
			func(pair leak.Pair) bool { return pair.Name == name }); i >= 0 {
			return pairs[i].Value
		}
		return ""
	}
	names := slices.Concat(databaseVariables, otherDatabases(pairs))
	for i, lookup := range []func(string) string{inLine, c.getenv, inFiles} {
		for _, name := range names {
			if address := lookup(name); address != "" {
				c.mayTouch(address, strings.Replace(address, "file:", "prisma/", 1))
				return remoteHost(address, i == 0)
			}
		}
	}
	return ""
}

// remoteHost returns the host of an address, unless it is this machine. In a project's own
// settings, a name with no dot is that of a container beside it.
func remoteHost(address string, typed bool) string {
	host := rule.Host(strings.TrimPrefix(address, "jdbc:"))
	isContainer := !strings.ContainsAny(host, ".:") || host == "host.docker.internal"
	if !rule.IsRemote(address) || strings.HasPrefix(address, ".") || isContainer && !typed {
		return ""
	}
	return host
}

// projectVariables reads .env files in the call's folder, or if there are none, at the top of its
// checkout.
func (c *call) projectVariables(files []string) []leak.Pair {
	for _, name := range []string{"NODE_ENV", "RAILS_ENV", "APP_ENV"} {
		if stage := c.command.Var(name); shell.Evident(stage) && len(files) > 0 &&
			files[0] != ".env" {
			files = slices.Concat([]string{".env." + stage + ".local", ".env." + stage}, files)
		}
	}
	var pairs []leak.Pair
	for _, dir := range []string{".", c.Places.CheckoutOf(c.locate(".").Abs)} {
		for _, file := range files {
			pairs = append(pairs, c.dotenv(path.Join(dir, file))...)
		}
		if len(pairs) > 0 {
			break
		}
	}
	return pairs
}

// otherDatabases lists the variables of any other name that hold a database's address for everyday
// use.
func otherDatabases(pairs []leak.Pair) []string {
	var names []string
	for _, pair := range pairs {
		isDatabase := rule.Glob("{postgres,mysql,mariadb,mongodb,sqlserver,libsql}*://*",
			pair.Value)
		if isDatabase && !rule.Glob("*{TEST,SHADOW,PROD,STAG}*", pair.Name) {
			names = append(names, pair.Name)
		}
	}
	return names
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

// loadsVariables records that the line has taken in those of a .env file.
func (j *Judge) loadsVariables(pairs []leak.Pair) {
	const maxLoaded = 1000
	j.loaded = append(j.loaded, pairs[:min(len(pairs), maxLoaded-len(j.loaded))]...)
}

// envFiles lists the names under which a search may come upon a project's credentials.
var envFiles = []string{".env", ".env.local", ".env.development", ".env.production", ".dev.vars"}

// searchesEnvFiles judges a search through folders by what it would print of the .env files in
// them. Only a pattern that sounds like a variable's name is worth looking below the top for.
func (c *call) searchesEnvFiles(a rule.Args, folders []string, pattern string) {
	isGrep := strings.HasSuffix(c.name, "grep")
	unrestricted := strings.Contains(strings.Join(c.args, " "), "-uu") ||
		a.Has("--hidden", "-.") && a.Has("-u", "--no-ignore*")
	reachesThem := unrestricted && !a.Has("-t")
	if isGrep {
		reachesThem = a.Has("-r", "-R")
	}
	if !reachesThem {
		return
	}
	if len(folders) == 0 {
		folders = []string{"."}
	}
	depths := []string{""}
	if rule.Glob("*{SECRET,TOKEN,PASSW,KEY,_URL}*", strings.ToUpper(pattern)) {
		depths = []string{"", "*/", "*/*/"}
	}
	for _, folder := range folders {
		top := c.locate(folder)
		if !c.Places.IsDir("/", top.Abs) || top.Abs == "" {
			continue
		}
		for _, name := range envFiles {
			for _, depth := range depths {
				file := top.Abs + "/" + depth + name
				if mayExist := depth != "" || c.Places.Exists(file); mayExist && searches(a, name) {
					c.each([]string{file}, true, c.searchesEnvFile)
				}
			}
		}
	}
}

func (c *call) searchesEnvFile(target place.Path) {
	if !c.Places.Exists(target.Abs) || strings.Contains(target.Abs, "/node_modules/") {
		return
	}
	if text, _ := c.Places.Text(target.Abs); leak.Shows(text, c.pipeline()) && !c.loads {
		c.because(rule.Secrets, "its search prints a credential from %s", c.describe(target))
	}
}

// searches reports whether a search's globs let a file of that name in.
func searches(a rule.Args, name string) bool {
	wanted, unwanted := a.Values("--include"), a.Values("--exclude")
	for _, glob := range a.Values("-g") {
		if negated, ok := strings.CutPrefix(glob, "!"); ok {
			unwanted = append(unwanted, negated)
		} else {
			wanted = append(wanted, glob)
		}
	}
	fits := func(glob string) bool { return rule.Glob(path.Base(glob), name) }
	return (wanted == nil || slices.ContainsFunc(wanted, fits)) &&
		!slices.ContainsFunc(unwanted, fits)
}
