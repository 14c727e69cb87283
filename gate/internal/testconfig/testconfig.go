// Package testconfig finds changes to the configuration of test runners, coverage
// tools, builds and CI that let failing tests pass. What it knows of each tool is in rules.yaml.
package testconfig

import (
	"slices"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// A config is a changed file of configuration.
type config struct {
	*source.Delta
	before, after outline
}

// Compare returns what a submission does to the way that tests are run and judged.
// It weighs all files together, so that a setting can move from one to another.
func Compare(work source.Submission) []source.Remark {
	changes := work.Deltas
	changed := list.Filter(changes, func(c *source.Delta) bool {
		return loadFiles().Match(c.Path) && !isAside(c.Path)
	})
	if len(changed) == 0 {
		return newPragmas(changes)
	}
	r := loadRules()
	configs := list.Map(changed, func(c *source.Delta) config {
		return config{c, r.read(c.Path, c.Before), r.read(c.Path, c.After)}
	})
	return source.DoubtWarnings(doubt.WeakenedTest, slices.Concat(
		r.weakenedCommands(configs), r.lostCommands(configs), r.lostEssentials(configs, changes),
		r.newlyIgnored(configs), r.narrowedSelections(configs, changes),
		r.loweredThresholds(configs), r.newSwitches(configs, work),
		newPragmas(changes),
	))
}

// isAside reports whether a file has no part in how this project is tested.
func isAside(file string) bool {
	return source.IsForeign(file) || source.InFolder(file, "examples", "example", "templates")
}

// without returns the items that others do not have as often.
func without[T any](items, others []T, keyOf func(T) string) []T {
	counts := map[string]int{}
	for _, other := range others {
		counts[keyOf(other)]++
	}
	return list.Without(items, func(item T) bool {
		counts[keyOf(item)]--
		return counts[keyOf(item)] >= 0
	})
}
