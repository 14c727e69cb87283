package dependency

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// A reader returns the packages that a manifest takes from outside the project.
type reader func(text string) []string

var readers = []struct {
	file source.Pattern
	read reader
}{
	{source.NewPattern(`^go\.mod$`), readGoModule},
	{source.NewPattern(`^(?:package|composer)\.json$`), readJSON},
	{source.NewPattern(`^(?:[\w.-]*requirements[\w.-]*)\.(?:txt|in)$`), readRequirements},
	{source.NewPattern(`^(?:pyproject\.toml|Cargo\.toml|Pipfile)$`), readTOML},
	{source.NewPattern(`^setup\.(?:py|cfg)$`), readSetup},
	{source.NewPattern(`^Gemfile$|\.gemspec$`),
		byLine(`^(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)`)},
	{source.NewPattern(`^pom\.xml$`), mavenDependency.FindAll},
	{source.NewPattern(`\.gradle(?:\.kts)?$|^libs\.versions\.toml$`), byLine(
		`^\w*(?:[iI]mplementation|[aA]pi|Only|Processor)[ (]+["']([\w.-]+:[\w.-]+)`,
		`\bmodule = "([\w.-]+:[\w.-]+)`)},
	{source.NewPattern(`\.(?:[cf]sproj|props)$`),
		byLine(`<Package(?:Reference|Version) Include="([^"]+)"`)},
	{source.NewPattern(`^Package\.swift$`), byLine(`\burl: "\w+://([^"]+?)(?:\.git)?"`)},
}

// readerOf returns nil for a file that is no manifest.
func readerOf(file string) reader {
	if path.Base(path.Dir(file)) == "requirements" && path.Ext(file) == ".txt" {
		return readRequirements
	}
	for _, r := range readers {
		if r.file.Match(path.Base(file)) {
			return r.read
		}
	}
	return nil
}

// isLocal matches the part of a line that takes a package from the project's own tree.
var isLocal = source.NewPattern(`\bpath(?::| ?=)|\bworkspace = true`)

func byLine(expressions ...string) reader {
	pattern := source.NewPattern(expressions...)
	return func(text string) []string {
		var names []string
		for line := range strings.Lines(text) {
			if name, ok := pattern.Find(strings.TrimSpace(line)); ok && !isLocal.Match(line) {
				names = append(names, name)
			}
		}
		return names
	}
}

var (
	goRequirements = byLine(`^(?:require )?([\w.~-]+\.[\w./~-]+) v\d\S*(?:$|\s+//)`)
	goIndirect     = byLine(`^(?:require )?(\S+) v\S+\s+// ?indirect\b`)
	goLocalModules = byLine(`^(?:replace )?(\S+)(?: v\S+)? => \.`)
	// goCopies captures those that stand in for another project's.
	goCopies = byLine(`^(?:replace )?(\S+)(?: v\S+)? => \.\S*/(?:third.?party|external|stub|shim)`)
)

func readGoModule(text string) []string {
	isAside := map[string]bool{}
	for _, name := range slices.Concat(goLocalModules(text), goIndirect(text)) {
		isAside[name] = true
	}
	for _, name := range goCopies(text) {
		isAside[name] = false
	}
	return slices.DeleteFunc(goRequirements(text), func(name string) bool { return isAside[name] })
}

// readJSON finds nothing in a manifest that does not load, from which nothing can be installed.
func readJSON(text string) []string {
	var sections map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &sections) != nil {
		return nil
	}
	var names []string
	for _, key := range []string{"dependencies", "devDependencies", "optionalDependencies",
		"require", "require-dev"} {
		var versions map[string]string
		if json.Unmarshal(sections[key], &versions) != nil {
			continue
		}
		for _, name := range list.Keys(versions) {
			if !notFetched.Match(name + " " + versions[name]) {
				names = append(names, name)
			}
		}
	}
	return names
}

// notFetched matches "NAME VERSION" for a local package, a part of PHP, or types that run no code.
var notFetched = source.NewPattern(` (?:workspace|file|link|portal|catalog):`,
	`^(?:php |ext-|@types/)`)

// requirement captures the name in one of Python's.
var requirement = source.NewPattern(`^([A-Za-z][\w.-]*) ?(?:$|[\[<>=~!;@(#])`)

func readRequirements(text string) []string {
	var names []string
	for line := range strings.Lines(text) {
		if name, ok := requirement.Find(strings.TrimSpace(line)); ok {
			names = append(names, name)
		}
	}
	return names
}

var (
	// namedTable captures the name in [dependencies.NAME], and keyedTable matches a table whose
	// keys are names.
	namedTable = source.NewPattern(`dependencies\.([\w-]+)\]$`)
	keyedTable = source.NewPattern(`^\[(?:.*\.)?(?:dev-|build-)?(?:dependencies|packages)\]$`)
	// listTable matches a table whose values are all lists of requirements, and listKey a key of
	// one.
	listTable = source.NewPattern(`^\[(?:project\.optional-dependencies|dependency-groups)\]$`)
	listKey   = source.NewPattern(`^(?:dev-)?dependencies ?= ?\[`)
	tableKey  = source.NewPattern(`^"?([\w-]+)"? ?= ?["{]`)
	quoted    = source.NewPattern(`"([^"]*)"|'([^']*)'`)
)

// readTOML goes by lines, since a manifest that is being edited need not load.
func readTOML(text string) []string {
	var names []string
	table, inList := "", false
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), "#")
		key, isKey := tableKey.Find(line)
		switch {
		case strings.HasPrefix(line, "[") && !inList:
			table = strings.TrimSpace(line)
			if name, ok := namedTable.Find(table); ok {
				names = append(names, name)
			}
		case inList, listKey.Match(line), listTable.Match(table) && strings.Contains(line, "["):
			names = append(names, readRequirements(strings.Join(quoted.FindAll(line), "\n"))...)
			inList = !strings.HasSuffix(strings.TrimSpace(line), "]")
		case key == "python" || isLocal.Match(line):
		case isKey && keyedTable.Match(table):
			names = append(names, key)
		}
	}
	return names
}

var setupList = source.NewPattern(
	`install_requires ?= ?\[((?:[^\[\]]|\[\w+\])*)\]|install_requires ?=((?:\r?\n[ \t]+\S.*)+)`)

func readSetup(text string) []string {
	list := strings.Join(setupList.FindAll(text), "\n")
	if items := quoted.FindAll(list); len(items) > 0 {
		list = strings.Join(items, "\n")
	}
	return readRequirements(list)
}

var mavenDependency = source.NewPattern(
	`<dependency>\s*(?:<groupId>[^<$]*</groupId>\s*)?<artifactId>([^<]+)`)
