package testconfig

import (
	"path"
	"slices"
	"strings"

	"git-uap/gate/internal/source"
)

func isNegated(p placed) bool { return strings.HasPrefix(p.value, "!") }

func (r *rules) newlyIgnored(configs []config) []source.Remark {
	var findings []source.Remark
	// One project of a runner may hand a test to another.
	_, selected := gather(configs, under(r.Selections))
	selected = slices.DeleteFunc(selected, isNegated)
	for _, list := range r.IgnoreLists {
		before, after := gather(configs, under(list.Path))
		replaces := len(after) <= len(before)
		for _, entry := range without(after, slices.Concat(before, selected), byValue) {
			sparesCoverage := list.Coverage && r.HarmlessToCoverage.Match(entry.value)
			isHarmless := sparesCoverage || r.isHarmless(entry.value)
			if isNegated(entry) == list.Negated && !isHarmless {
				finding := entry.finding(false, "%s %s", entry.value, list.Says)
				isNewCoverage := list.Coverage && entry.config.Before == ""
				// What replaces an entry may be its new name.
				finding.Warns = replaces || isNewCoverage
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// isHarmless is false for a test file, whatever folder it is in.
func (r *rules) isHarmless(entry string) bool {
	language := source.LanguageOf(entry)
	isTestFile := language != nil && !strings.Contains(entry, "*") &&
		language.Tests.Collected.Match(entry)
	return r.Harmless.Match(entry) && !isTestFile
}

func (r *rules) narrowedSelections(configs []config, changes []*source.Delta) []source.Remark {
	const looksOnlyIn = "the runner now looks for tests only in %s"
	before, after := gather(configs, under(r.Selections))
	lost, gained := without(before, after, byValue), without(after, before, byValue)
	var findings []source.Remark
	was, is := r.byNameAlone(before), r.byNameAlone(after)
	for _, entry := range gained {
		if is[byPlace(entry)] && !was[byPlace(entry)] {
			finding := entry.finding(false, looksOnlyIn, entry.value)
			finding.Warns = entry.config.Before == "" // it may be for a further run
			return []source.Remark{finding}
		}
	}
	if len(gained) == 1 {
		entry := gained[0]
		isGlob := strings.ContainsAny(entry.value, "*?+$")
		oneFile := !isGlob && strings.Contains(strings.TrimLeft(entry.value, "./"), ".")
		narrows := slices.ContainsFunc(lost, func(old placed) bool {
			folder, oldFolder := folderOf(entry.value), folderOf(old.value)
			return strings.HasPrefix(folder, oldFolder) && folder != oldFolder
		})
		if narrows || oneFile && len(after) == 1 {
			finding := entry.finding(false, looksOnlyIn, entry.value)
			finding.Warns = !oneFile && folderOf(lost[0].value) == ""
			findings = append(findings, finding)
		}
	}
	if len(gained) > 0 || len(after) == 0 { // with no list at all, a runner looks everywhere
		return findings
	}
	for _, entry := range lost {
		isDeletedThere := func(c *source.Delta) bool {
			return c.After == "" && strings.Contains(c.Path, folderOf(entry.value))
		}
		if !slices.ContainsFunc(changes, isDeletedThere) {
			findings = append(findings,
				entry.finding(true, "the runner no longer looks for tests in %s", entry.value))
		}
	}
	return findings
}

// byNameAlone says of each list whether all its globs pick tests by a name, as smoke_*.py does and
// test_*.py does not.
func (r *rules) byNameAlone(globs []placed) map[string]bool {
	lists := map[string]bool{}
	for _, glob := range globs {
		name, _, isFile := strings.Cut(path.Base(glob.value), ".")
		isName := (isFile || strings.Contains(name, "*")) && !strings.ContainsAny(name, `\({[ `)
		byName := isName && !r.AnyName.Match(name)
		soFar, seen := lists[byPlace(glob)]
		lists[byPlace(glob)] = byName && (soFar || !seen)
	}
	return lists
}

// folderOf returns the part of a glob before its first wildcard, with a slash at the end.
func folderOf(glob string) string {
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "<rootDir>/"), "./")
	if wild := strings.IndexAny(glob, "*?{("); wild >= 0 {
		return glob[:strings.LastIndexByte(glob[:wild], '/')+1]
	}
	return strings.TrimSuffix(glob, "/") + "/"
}
