package program

import (
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/leak"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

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
		value, _ := c.lineVariable(name)
		return value
	}
	pairs := c.projectVariables(files)
	inFiles := func(name string) string {
		first, _ := list.Find(pairs, func(pair leak.Pair) bool { return pair.Name == name })
		return first.Value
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
		loadsStages := len(files) > 0 && files[0] != ".env"
		if stage := c.command.Var(name); loadsStages && shell.Evident(stage) {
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
	const address = "{postgres,mysql,mariadb,mongodb,sqlserver,libsql}*://*"
	var names []string
	for _, pair := range pairs {
		if rule.Glob(address, pair.Value) && !rule.Glob("*{TEST,SHADOW,PROD,STAG}*", pair.Name) {
			names = append(names, pair.Name)
		}
	}
	return names
}
