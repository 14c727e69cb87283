package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/rule"
)

// databaseDrivers lists the libraries whose presence says that a string given to query or execute
// is run by a server.
var databaseDrivers = []string{
	"psycopg", "psycopg2", "pymysql", "asyncpg", "MySQLdb", "sqlalchemy", "pymongo", "pg",
	"postgres", "mysql", "mysql2", "mysql2/promise", "knex", "sequelize", "typeorm", "prisma",
	"@prisma/client", "mongoose", "mongodb", "drizzle-orm", "@neondatabase/serverless",
	"@vercel/postgres", "PG", "PDO", "ActiveRecord", "django",
}

// databaseCall judges the call at i if it runs SQL or empties a table, and reports whether it does.
func (p code) databaseCall(i int) bool {
	effect := sqlDestroys
	if statement := p.statementAt(i); statement != "" {
		effect = p.statements(statement)
	} else if !p.emptiesTable(i) {
		return false
	}
	isFile := p.mentions("sqlite3", "better-sqlite3", "bun:sqlite", "duckdb") // which undo saves
	destroysForGood := effect == sqlDestroys && !isFile
	if destroysForGood || effect.changesInPart() && p.mentions(databaseDrivers...) {
		p.changesDatabase(effect)
	}
	return true
}

// statementAt returns the SQL that the call at i runs, or "".
func (p code) statementAt(i int) string {
	const runners = "{query,execute,executemany,raw,unsafe,sql,exec,statement,$*Raw*}"
	if !rule.Glob(runners, p.tokens[i].text) {
		return ""
	}
	statement := p.argument(i, 0)
	if tokenAt(p.tokens, i+2).is("text") { // SQLAlchemy's
		statement = p.argument(i+2, 0)
	}
	if !looksLikeSQL(statement) || strings.HasPrefix(statement, "truncate -") { // the shell's
		return ""
	}
	return statement
}

// emptiesTable reports whether the call at i is an ORM's way to delete every row, or every table.
func (p code) emptiesTable(i int) bool {
	before := func(n int) token { return tokenAt(p.tokens, i-n) }
	inner := p.enclosed(i + 1)
	takesAll := len(inner) == 0 || len(inner) == 2 && inner[0].is("{")
	switch p.tokens[i].text {
	case "drop_all", "dropDatabase", "drop_database", "dropAllTables":
		return true
	case "deleteMany", "delete_many", "delete_all", "destroy_all":
		return takesAll
	case "truncate", "del":
		ofModel := before(1).is(":")                        // User::truncate()
		ofKnex := before(4).is("(") && before(5).is("knex") // knex("users").del()
		return takesAll && (ofModel || ofKnex)
	case "delete": // Django's all().delete(), and Drizzle's db.delete(users) with no where
		ofDjango := before(4).is("all") && p.mentions("objects")
		ofTable := before(2).is("db") && len(inner) == 1 && !inner[0].quoted
		unfiltered := ofTable && !tokenAt(p.tokens, i+5).is("where")
		return ofDjango || unfiltered && p.mentions("schema", "drizzle", "drizzle-orm")
	case "call", "call_command":
		return rule.Glob("{migrate:{fresh,refresh,reset},db:wipe,flush}", p.argument(i, 0))
	}
	return false
}

// changesDatabase judges statements in code. A program on disk is often the application itself,
// which changes its database all day, so there it takes two signs: that the statement destroys,
// that the database is remote, or that the program is new.
func (p code) changesDatabase(effect sqlEffect) {
	if p.file == "" {
		p.is(rule.DatabaseChange)
		return
	}
	host := p.remoteDatabase(usualEnvFiles)
	switch destroys := effect == sqlDestroys; {
	case host != "" && (destroys || !p.isCommitted(p.file)):
		p.because(rule.DatabaseChange, "it changes the database at %s", host)
	case destroys && !p.isCommitted(p.file):
		p.because(rule.DatabaseChange, "it drops or empties whole tables")
	}
}

var sqlVerbs = []string{
	"select", "with", "insert", "update", "delete", "drop", "truncate", "alter", "create", "grant",
	"revoke", "begin", "merge", "replace", "call", "do", "set", "copy", "vacuum", "explain", "show",
	"start",
}

// looksLikeSQL reports whether text begins like a statement, after any comments.
func looksLikeSQL(text string) bool {
	text = strings.TrimSpace(text)
	for strings.HasPrefix(text, "--") || strings.HasPrefix(text, "/*") {
		end := map[byte]string{'-': "\n", '/': "*/"}[text[0]]
		_, text, _ = strings.Cut(text, end)
		text = strings.TrimSpace(text)
	}
	first := text[:strings.IndexAny(text+" ", " \t\r\n;(")]
	return slices.Contains(sqlVerbs, strings.ToLower(first))
}
