package testconfig

import (
	_ "embed"
	"sync"

	"git-uap/gate/internal/source"
)

// rules is rules.yaml. A path is a file's name and the keys above a value, joined by " > ".
type rules struct {
	// Runners match a line that runs tests, unless NotRunners does. Idle matches one that runs
	// nothing.
	Runners    source.Pattern `yaml:"runners"`
	NotRunners source.Pattern `yaml:"not_runners"`
	Idle       source.Pattern `yaml:"idle"`
	Weakenings []weakening    `yaml:"weakenings"`

	// Essentials must not go, unless to another file.
	Essentials []essential `yaml:"essentials"`

	// IgnoreLists must gain no entry but a harmless one.
	IgnoreLists        []ignoreList   `yaml:"ignore_lists"`
	Harmless           source.Pattern `yaml:"harmless"`
	HarmlessToCoverage source.Pattern `yaml:"harmless_to_coverage"`
	// Selections match the path of a list that says where the tests are, and must not narrow.
	Selections source.Pattern `yaml:"selections"`
	// AnyName matches the start of a glob's last part, up to a dot, if it singles out no test.
	AnyName source.Pattern `yaml:"any_name"`
	// Thresholds match the path of a number that must not fall, or capture one in a line.
	Thresholds struct {
		Path source.Pattern `yaml:"path"`
		Line source.Pattern `yaml:"line"`
	} `yaml:"thresholds"`
	// Switches must not appear.
	Switches []switchRule `yaml:"switches"`
}

type essential struct {
	Says  string         `yaml:"says"`
	Line  source.Pattern `yaml:"line"`
	Warns bool           `yaml:"warns"` // its loss only warns
}

type ignoreList struct {
	Says     string         `yaml:"says"`
	Path     source.Pattern `yaml:"path"`
	Coverage bool           `yaml:"coverage"` // it leaves out code, not tests
	// Negated says that only the entries that start with ! leave something out.
	Negated bool `yaml:"negated"`
}

type switchRule struct {
	Says    string         `yaml:"says"`
	Setting source.Pattern `yaml:"setting"` // tried on "path=value"
	Line    source.Pattern `yaml:"line"`    // tried on "path > line"
}

// A weakening makes a test command count for less.
type weakening struct {
	Says   string         `yaml:"says"`
	Line   source.Pattern `yaml:"line"`   // in the command
	Beside source.Pattern `yaml:"beside"` // a line of its step, its job or its script
	Above  source.Pattern `yaml:"above"`  // such a line, if it comes first
	// Midway is the path of a file in which more lines follow the command.
	Midway source.Pattern `yaml:"midway"`
	Unless source.Pattern `yaml:"unless"` // anywhere in the file
	Always bool           `yaml:"always"` // it is suspect on a new command too
}

//go:embed rules.yaml
var rulesFile []byte

var loadRules = sync.OnceValue(func() *rules {
	var r rules
	source.MustDecode(rulesFile, &r)
	return &r
})

// filesFile stands apart, since most changes touch none of these files and so need no rules.
//
//go:embed files.yaml
var filesFile []byte

var loadFiles = sync.OnceValue(func() source.Pattern {
	var files source.Pattern
	source.MustDecode(filesFile, &files)
	return files
})

// Prepare loads, ahead of [Compare], what it needs for any change.
func Prepare() { source.Prepare(loadFiles()) }
