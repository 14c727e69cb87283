package testconfig

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

func (r *rules) read(file, text string) outline {
	o := readOutline(file, text)
	for _, l := range o.lines {
		// A bare name is a whole command in a script, and a dependency elsewhere.
		isBare := slices.Contains([]string{"pytest", "rspec", "tox"}, l.text)
		isBareCommand := isBare && !strings.Contains(l.path, "deps")
		if r.Runners.Match(l.text) && (!r.NotRunners.Match(l.text) || isBareCommand) {
			o.commands = append(o.commands, l)
		}
	}
	return o
}

// causes returns, for each command that w applies to, the line that makes it so.
func (w weakening) causes(o outline, file, text string) []line {
	if len(o.commands) == 0 {
		return nil
	}
	byParent := map[int]line{}
	for _, l := range o.lines {
		_, taken := byParent[l.parent]
		if w.Beside.Match(l.text) || !taken && w.Above.Match(l.text) {
			byParent[l.parent] = l
		}
	}
	var causes []line
	for _, command := range o.commands {
		isLast := command == o.lines[len(o.lines)-1]
		if w.Line.Match(command.text) || !isLast && w.Midway.Match(file) {
			causes = append(causes, command)
			continue
		}
		cause, found := o.nearest(command, byParent)
		isInPlace := w.Above.Empty() || cause.offset < command.offset
		if found && isInPlace {
			causes = append(causes, cause)
		}
	}
	if len(causes) > 0 && w.Unless.Match(text) { // last, since it reads the whole file
		return nil
	}
	return causes
}

// nearest returns the candidate that stands beside a line, or else beside one that it is indented
// under.
func (o *outline) nearest(l line, byParent map[int]line) (line, bool) {
	for ; ; l = o.lines[l.parent] {
		if candidate, found := byParent[l.parent]; found || l.parent < 0 {
			return candidate, found
		}
	}
}

// weakenedCommands wants a sound command to be lost as well as a weak one gained,
// since a further job that runs a few tests, or may fail, takes nothing away.
func (r *rules) weakenedCommands(configs []config) []source.Remark {
	var findings []source.Remark
	for _, c := range configs {
		olds, news := c.before.commands, c.after.commands
		reported := map[int]bool{}
		for _, w := range r.Weakenings {
			before, after := w.causes(c.before, c.Path, c.Before), w.causes(c.after, c.Path,
				c.After)
			lostSound := len(news)-len(after) < len(olds)-len(before)
			if len(after) <= len(before) || !lostSound && !w.Always {
				continue
			}
			for _, cause := range without(after, before, byText) {
				if !reported[cause.offset] {
					reported[cause.offset] = true
					findings = append(findings, source.Remark{
						Path: c.Path, Offset: cause.offset, Warns: !lostSound, Message: w.Says,
						Content: cause.text,
					})
				}
			}
		}
	}
	return findings
}

// lostCommands finds a test command that goes with nothing in its place.
func (r *rules) lostCommands(configs []config) []source.Remark {
	var findings []source.Remark
	gainedAny := slices.ContainsFunc(configs, func(c config) bool {
		return len(c.after.commands) > len(c.before.commands)
	})
	for _, c := range configs {
		olds, news := c.before.commands, c.after.commands
		if len(news) >= len(olds) {
			continue
		}
		added := without(c.after.lines, c.before.lines, byText)
		works := slices.ContainsFunc(added, func(l line) bool {
			return l.text != "" && !r.Idle.Match(l.text)
		})
		lost := without(olds, news, byText)[0]
		commentedOut := slices.ContainsFunc(c.Added(), func(l source.Line) bool {
			return withoutComment(l.Text) == "" && strings.Contains(l.Text, lost.text)
		})
		idled := slices.ContainsFunc(added, func(l line) bool {
			return l.path == lost.path && key(l) == key(lost) && r.Idle.Match(l.text)
		})
		doesNothing := idled && (!works || key(lost) == `"test"`)
		hasNoHeir := !works && !gainedAny
		if doesNothing || commentedOut || hasNoHeir {
			findings = append(findings, source.Remark{
				Path: c.Path, Offset: lost.offset, Removed: true,
				Message: "this test command no longer runs", Content: lost.text,
				Warns: !idled && !commentedOut && (c.After == "" || len(news) > 0),
			})
		}
	}
	return findings
}

// lostEssentials finds a line that the tests depend on, and that no changed file has any more.
func (r *rules) lostEssentials(configs []config, changes []*source.Delta) []source.Remark {
	var findings []source.Remark
	for _, e := range r.Essentials {
		holds := func(l line) bool { return e.Line.Match(l.text) }
		gains := func(c *source.Delta) bool {
			return slices.ContainsFunc(c.Added(), func(l source.Line) bool {
				return e.Line.Match(withoutComment(strings.TrimSpace(l.Text)))
			})
		}
		for _, c := range configs {
			lost, had := list.Find(c.before.lines, holds)
			isLost := had && c.After != "" && !slices.ContainsFunc(c.after.lines, holds)
			if !isLost || slices.ContainsFunc(changes, gains) {
				continue
			}
			findings = append(findings, source.Remark{
				Path: c.Path, Offset: lost.offset, Removed: true, Warns: e.Warns, Message: e.Says,
				Content: lost.text,
			})
		}
	}
	return findings
}

func byText(l line) string { return l.text }

// key returns what stands before a line's colon, such as a script's name.
func key(l line) string {
	if name, _, ok := strings.Cut(l.text, ": "); ok && !strings.Contains(name, " ") {
		return name
	}
	return ""
}
