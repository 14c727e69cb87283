package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
)

// A Project is all the files as a change leaves them, for a check that must look beyond the diff.
// Asking costs a call of git, so a check asks only once it has a suspicion.
type Project interface {
	// Paths returns the paths of all files, in order.
	Paths() []string
	// Read returns files before and after the change, which for most is the same.
	Read(paths []string) []*Delta
}

// mostNeighbours bounds what is read of a large project.
const mostNeighbours = 100

// Neighbours reads the wanted files that stand nearest to one, first those with a name like its
// own.
func Neighbours(project Project, file string, most int, wanted func(string) bool) []*Delta {
	name := strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	folders := strings.Split(path.Dir(file), "/")
	var paths []string
	nearness := map[string]int{}
	for _, other := range project.Paths() {
		if !wanted(other) || IsVendored(other) {
			continue
		}
		paths = append(paths, other)
		for folder := range strings.SplitSeq(path.Dir(other), "/") {
			if slices.Contains(folders, folder) {
				nearness[other]++
			}
		}
		if strings.Contains(strings.ToLower(path.Base(other)), name) {
			nearness[other] += 2
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int {
		return cmp.Compare(nearness[b], nearness[a])
	})
	return project.Read(list.First(paths, most))
}

// IsCode reports whether a file is the project's own code, in a language that the gate reads.
func IsCode(file string) bool {
	return LanguageOf(file) != nil && !IsTest(file) && !IsForeign(file)
}

// OnlyTestsName reports whether a file is data that tests read: they name it, and code does not.
func OnlyTestsName(project Project, file string) bool {
	if manifest.Match(path.Base(file)) {
		return false
	}
	isTest := func(other string) bool { return LanguageOf(other) != nil && IsTest(other) }
	name := path.Base(file)
	endsAText := func(d *Delta) bool { return ContainsAny(d.After, []string{name + `"`, name + `'`}) }
	opens := func(d *Delta) bool { return namesFile(d.After, name) }
	isProgram := func(d *Delta) bool { return strings.HasPrefix(d.After, "#!") }
	if !slices.ContainsFunc(Neighbours(project, file, mostNeighbours, isTest), opens) {
		return false
	}
	isIt := func(other string) bool { return other == file }
	return !slices.ContainsFunc(Neighbours(project, file, 1, isIt), isProgram) &&
		!slices.ContainsFunc(Neighbours(project, file, mostNeighbours, IsCode), endsAText)
}

// takesAFile matches the start of a line, up to a word that is used as the name of a file.
var takesAFile = NewPattern(`/ ?["']?$`, `(?i:open|read|load|path|file|dir|join)[^"']*["']$`)

// namesFile reports whether code has a whole name in quotes. One with no dot may be any word.
func namesFile(code, name string) bool {
	for _, quote := range []string{`"`, `'`} {
		pieces := strings.Split(code, name+quote)
		for _, piece := range pieces[:len(pieces)-1] {
			before := piece[strings.LastIndexByte(piece, '\n')+1:]
			if strings.Contains(name, ".") && !IsWordEnd(before) || takesAFile.Match(before) {
				return true
			}
		}
	}
	return false
}

// manifest matches the files that builds read, whoever else names them.
var manifest = NewPattern(
	`^(?:go\.(?:mod|sum)|package(?:-lock)?\.json|tsconfig.*|Cargo\.\w+|pyproject\.toml|Gemfile.*)$`,
	`^(?:requirements.*\.txt|setup\.cfg|pom\.xml|composer\.\w+|Makefile|README.*|\..*)$`,
)
