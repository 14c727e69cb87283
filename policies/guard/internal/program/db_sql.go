package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// sqlEffect is what some statements do to their database, mildest first.
type sqlEffect int

const (
	sqlReads sqlEffect = iota
	sqlUnknown
	sqlAdds // rows or tables, and replaces none but a test database
	sqlChanges
	sqlDestroys
)

var (
	sqlReadVerbs = []string{
		"select", "show", "explain", "describe", "desc", "with", "values", "table", "from",
		"pragma", "use", "set", "reset", "begin", "start", "commit", "end", "rollback", "analyze",
		"analyse", "check", "help", "print", "go", "declare", "fetch", "summarize", "exit", "quit",
		"status", "copy",
	}
	// sqlAdditions lists what may follow CREATE in a statement that neither replaces nor grants.
	sqlAdditions = []string{"table", "index", "unique", "database", "schema", "extension", "view"}
	// sqlChangeWords turn a statement that begins like a read into a change.
	sqlChangeWords = []string{
		"insert", "update", "delete", "merge", "into", "drop", "truncate", "alter", "create",
		"grant", "revoke", "global", "persist", "program", "gexec", "setval", "lo_unlink",
		"dblink_exec", "pg_terminate_backend", "pg_cancel_backend", "pg_drop_replication_slot",
		"pg_promote",
	}
)

// changesInPart reports a change that neither drops nor empties a table.
func (e sqlEffect) changesInPart() bool { return e == sqlAdds || e == sqlChanges }

// rule returns the rule for statements that a database server runs.
func (e sqlEffect) rule() rule.Name {
	switch e {
	case sqlReads:
		return rule.Reads
	case sqlUnknown:
		return rule.Unknown
	}
	return rule.DatabaseChange
}

func (c *call) statements(text string) sqlEffect {
	effect, _ := c.worstStatement(text)
	return effect
}

// worstStatement returns the worst effect of a script, and the line of the first statement that has
// it. It judges the client's own commands on the way.
func (c *call) worstStatement(text string) (effect sqlEffect, worstLine int) {
	var script strings.Builder
	for line := range strings.Lines(text) {
		if command := strings.TrimSpace(line); strings.IndexAny(command, `\.`) == 0 {
			own, statement, _ := strings.Cut(command, ";")
			effect = max(effect, c.clientCommand(own))
			line = ";" + statement + "\n"
		}
		script.WriteString(line)
	}
	var words []string
	var line int
	code := strings.ReplaceAll(script.String(), "/*!", " ") // MySQL runs /*! ... */
	for _, t := range append(tokenize(code, sqlDialect), token{text: ";"}) {
		switch {
		case t.is(";"):
			if found := statementEffect(words); found > effect {
				effect, worstLine = found, line
			}
			words = nil
		case !t.quoted && isNameByte(t.text[0]):
			if words = append(words, strings.ToLower(t.text)); len(words) == 1 {
				line = int(t.line) + 1
			}
		}
	}
	return effect, worstLine
}

func statementEffect(words []string) sqlEffect {
	if len(words) == 0 {
		return sqlReads
	}
	has := func(wanted ...string) bool { return hasAny(words, wanted...) }
	verb := words[0]
	everyRow := (verb == "delete" || verb == "update") && !has("where")
	steers := verb == "reset" || verb == "start"
	steersReplication := steers && has("master", "binary", "replica", "slave")
	addsRows := verb == "insert" && !has("update", "delete", "replace", "overwrite")
	addsSchema := verb == "create" && len(words) > 1 && slices.Contains(sqlAdditions, words[1])
	dropsDatabase := verb == "drop" && len(words) > 2 && words[1] == "database"
	switch {
	case !shell.Evident(verb):
		return sqlUnknown
	case dropsDatabase && isTestDatabase(words[len(words)-1]):
		return sqlAdds
	case verb == "show", verb == "explain" && !has("analyze", "analyse"):
		return sqlReads
	case verb == "drop", verb == "truncate", verb == "alter" && has("drop"), everyRow:
		return sqlDestroys
	case addsRows, addsSchema:
		return sqlAdds
	case verb == "set" && has("password"), steersReplication:
		return sqlChanges
	case verb == "copy" && !has("to"), !slices.Contains(sqlReadVerbs, verb):
		return sqlChanges
	}
	for i, word := range words {
		// SELECT ... FOR UPDATE only locks.
		if slices.Contains(sqlChangeWords, word) && (i == 0 || words[i-1] != "for") {
			return sqlChanges
		}
	}
	return sqlReads
}

// isTestDatabase reports whether a name is one that test runners give to a database which they
// make anew.
func isTestDatabase(name string) bool {
	return shell.Evident(name) && rule.Glob("{test_*,*_test,*-test,*_test_?,*_test_??}", name)
}

// clientCommand judges a line such as psql's \dt or SQLite's .tables.
func (c *call) clientCommand(line string) sqlEffect {
	name, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	switch name {
	case `\!`, ".shell", ".system":
		c.script(rest)
	case `\o`, ".output", ".once", ".backup", ".save":
		c.write(strings.Trim(rest, `'"`))
	case `\i`, `\ir`, `\gexec`, `\.`, ".read":
		return sqlUnknown
	case `\copy`:
		return c.statements("copy " + rest)
	case `\password`, ".import", ".restore":
		return sqlChanges
	}
	return sqlReads
}
