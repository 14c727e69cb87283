package testconfig

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
)

func (r *rules) newSwitches(configs []config, work source.Submission) []source.Remark {
	var findings []source.Remark
	for _, rule := range r.Switches {
		before, after := gather(configs, rule.find)
		for _, entry := range without(after, before, byValue) {
			flag, glob, _ := strings.Cut(entry.value, " ")
			ignores := strings.HasPrefix(flag, "--ignore")
			takesAPath := ignores || flag == "--exclude-pattern"
			if ignores && r.isHarmless(entry.value) || takesAPath && isAskedForAndBare(work, glob) {
				continue
			}
			finding := entry.finding(false, "%s", rule.Says)
			finding.Warns = entry.config.Before == "" && isNewProject(entry.config.Path)
			findings = append(findings, finding)
		}
	}
	return findings
}

// isAskedForAndBare reports whether the goal names a folder to leave out, and it holds no code.
func isAskedForAndBare(work source.Submission, glob string) bool {
	folder := strings.Trim(folderOf(glob), "/")
	holdsCode := func(file string) bool {
		return strings.Contains(file, folder) && source.LanguageOf(file) != nil
	}
	return folder != "" && work.Names(folder) && !slices.ContainsFunc(work.Project.Paths(), holdsCode)
}

func (rule switchRule) find(o outline) []setting {
	var found []setting
	for _, s := range o.settings {
		if rule.Setting.Match(s.path + "=" + s.value) {
			name := s.path[strings.LastIndexByte(s.path, ' ')+1:]
			found = append(found, setting{s.offset, s.path, name + "=" + s.value})
		}
	}
	for _, l := range o.lines {
		for _, match := range everyMatch(rule.Line, l) {
			found = append(found, setting{l.offset, l.path, match})
		}
	}
	return found
}

// everyMatch takes each match out and looks again, since a pattern starts with the line's path and
// so matches once.
func everyMatch(pattern source.Pattern, l line) []string {
	const most = 20
	var matches []string
	for rest := l.text; len(matches) < most && !pattern.Empty(); {
		match, ok := pattern.Find(l.path + separator + rest)
		if !ok || match == "" || !strings.Contains(rest, match) {
			break
		}
		matches = append(matches, strings.NewReplacer("=", " ", `"`, "", ",", "").Replace(match))
		rest = strings.Replace(rest, match, "", 1)
	}
	return matches
}

// isNewProject reports whether a file, when it is new, starts a module that had no tests to switch
// off.
func isNewProject(file string) bool {
	return strings.Contains(file, "/") && !strings.HasSuffix(file, "conftest.py") &&
		!strings.HasPrefix(file, ".")
}
