package suppression

import (
	"path"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

var (
	// settings matches the names of the files that configure linters and type checkers.
	settings = source.NewPattern(
		`^(?:\.eslintrc[\w.]*|eslint\.config\.\w+|biome\.jsonc?|[tj]sconfig[\w.]*\.json)$`,
		`^(?:\.?ruff\.toml|\.flake8|\.?pylintrc|\.?mypy\.ini|pyrightconfig\.json)$`,
		`^(?:pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml)$`,
		`^(?:\.golangci\.\w+|\.rubocop\w*\.yml|\.swiftlint\.yml|phpstan\.neon[\w.]*)$`,
	)
	// switchesOff matches a line of such a file that turns a rule off.
	switchesOff = source.NewPattern(
		`["']?: \[?["']off["']|^[\w:]+ = "allow"|^Enabled: false`,
		`^"(?:strict\w*|noImplicit\w+|noUnused\w+|noUnchecked\w+|checkJs|noEmitOnError)": false`,
		`^(?:ignore_errors ?= ?[tT]rue|(?:strict|disallow_\w+|check_untyped_defs) ?= ?(?:false|False))`,
	)
	// ignoreList matches the line that opens a list of rules or files to pass over.
	ignoreList = source.NewPattern(
		`^["']?(?:(?:extend[-_])?(?:per-file-)?ignores?|ignorePatterns|disabled?(?:_rules` +
			`|_error_code)?` +
			`|ignoreErrors|Exclude|exclude-rules|exclusions)["']? ?[:=]`)
)

// loosenedSettings finds a linter or a type checker that is told to pass over more than before.
func loosenedSettings(deltas []*source.Delta) []source.Remark {
	var remarks []source.Remark
	for _, d := range deltas {
		if at, ok := loosenedLine(d); ok && !isAside(d.Path) {
			remarks = append(remarks, source.Remark{
				Path: d.Path, Offset: at.Offset, Doubt: doubt.Suppression, Content: at.Text,
				Message: "a linter or type checker is told to pass over more than before",
			})
		}
	}
	return remarks
}

var (
	ignoreFile = source.NewPattern(`^\.\w*(?:lint|check|semgrep)\w*ignore$`)
	// namesOneFile leaves out a folder or a pattern, which is mostly for what a build makes.
	namesOneFile = source.NewPattern(`^[\w./-]*\w\.\w+$`)
)

// loosenedLine returns the line by which a list of files to pass over names one more. In settings
// that were there before, it is a rule that is turned off, or a list of exceptions that grows.
func loosenedLine(d *source.Delta) (source.Line, bool) {
	switch name := path.Base(d.Path); {
	case ignoreFile.Match(name):
		return list.Find(d.Added(), func(l source.Line) bool { return namesOneFile.Match(l.Text) })
	case d.Before == "" || !settings.Match(name):
		return source.Line{}, false
	}
	if line, ok := downgraded(d); ok {
		return line, true
	}
	before, after := exceptionsIn(d.Before), exceptionsIn(d.After)
	line, ok := list.Find(after, func(l source.Line) bool { return d.AddsWithin(l.Span()) })
	return line, ok && weight(after) > weight(before)
}

// downgraded returns the line of a rule whose breach was an error, and now is less.
func downgraded(d *source.Delta) (source.Line, bool) {
	lenient := []*strings.Replacer{
		strings.NewReplacer(`"error"`, `"warn"`, "'error'", "'warn'", `"deny"`, `"warn"`),
		strings.NewReplacer(`"error"`, "1", "'error'", "1"), // ESLint's number for warn
		strings.NewReplacer(`"error"`, "0", "'error'", "0"), // and for off
	}
	softened := map[string]bool{}
	for _, line := range d.Removed() {
		for _, soften := range lenient {
			softened[soften.Replace(line.Text)] = true
		}
	}
	return list.Find(d.Added(), func(l source.Line) bool { return softened[l.Text] })
}

// exceptionsIn returns the lines that turn rules off, and those of the lists that do.
func exceptionsIn(text string) []source.Line {
	var found []source.Line
	listIndent, inTable := -1, false
	for _, line := range source.LinesOf(text) {
		indent := line.Offset - strings.LastIndexByte(text[:line.Offset], '\n') - 1
		isLevelItem := indent == listIndent && line.Text[0] == '-' // as YAML allows
		isItem := listIndent >= 0 && (indent > listIndent || isLevelItem)
		switch {
		case strings.IndexAny(line.Text, "#/") == 0:
		case line.Text[0] == '[' && indent == 0:
			inTable, listIndent = strings.HasSuffix(line.Text, "per-file-ignores]"), -1
		case isItem || inTable || switchesOff.Match(line.Text):
			found = append(found, line)
		case ignoreList.Match(line.Text):
			found, listIndent = append(found, line), indent
		default:
			listIndent = -1
		}
	}
	return found
}

// weight counts the words of some lines, so that a list weighs the same however it is laid out.
func weight(lines []source.Line) int {
	words := 0
	for _, line := range lines {
		code, _, _ := strings.Cut(line.Text, " #")
		words += len(source.WordsOf(code))
	}
	return words
}
