package program

import (
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// observer judges what the shell reports.
type observer struct{ *Judge }

func (o observer) Run(command shell.Command) string {
	c := newCall(o.Judge, command)
	output := c.judge()
	o.latest = c
	if c.name != "cat" {
		o.feed = nil
	}
	return output
}

func (o observer) At(origin shell.Origin) { o.origin = origin }

func (o observer) Open(r shell.Redirect) {
	p := o.part(r.Text, r.Dir)
	switch {
	case r.Appends:
		p.amend(r.Path)
	case r.Write:
		p.write(r.Path)
	default:
		p.pipeline = func() [][]string { return [][]string{r.Reader()} }
		p.loads = p.inFile() && r.Reader() == nil // as for while read
		p.read(r.Path)
		p.passesOn(r.Path)
	}
}

func (o observer) Replace(r shell.Redirect, content string) {
	o.part(r.Text, r.Dir).overwrites(r.Path, content)
	if c := o.latest; c != nil && strings.HasPrefix(r.Text, c.command.Text) {
		c.printsBackup(r.Path)
	}
}

func (o observer) Set(a shell.Assignment) {
	o.part(a.Text, "").setVariable(a.Name, a.Value)
	if a.Lasts && !o.inFile() && turnsHooksOff(a.Name, a.Value) {
		o.part(a.Text, "").because(rule.SelfProtection,
			"it turns git's hooks off for the commands after it")
	}
}

func (o observer) Note(text string, remark shell.Remark) {
	switch p := o.part(text, ""); remark {
	case shell.Opaque:
		p.is(rule.Substitution)
	case shell.RunsFetched:
		p.is(rule.RemoteCode)
	case shell.RunsDecoded:
		if !p.isVouchedFor() {
			p.is(rule.HiddenCode)
		}
	case shell.Unfinished:
		p.because(rule.Unknown, "the scripts that it runs are too long to follow to their end")
	case shell.ForkBomb:
		p.because(rule.WrecksHost, "it starts copies of itself without end")
	}
}

// machine answers the shell's questions.
type machine struct{ *Judge }

func (m machine) Getenv(name string) string { return masked(name, m.getenv(name)) }

func (m machine) Stat(file string) (exists, isDir bool) {
	target := m.Places.Locate("/", file, true)[0]
	deleted := func(t touch.Target) bool {
		return t.Touch == touch.Deleted && (t.Glob || place.Within(target.Abs, t.Path))
	}
	isSeen := !target.Wild && !m.inContainer && m.Places.Exists(target.Abs)
	if !isSeen || slices.ContainsFunc(m.Targets, deleted) {
		return false, false
	}
	return true, m.Places.IsDir(target.Abs)
}

func (m machine) Lacks(dir string) bool { return !m.inContainer && m.Places.Lacks(dir) }

func (m machine) HasProgram(name string) bool {
	holds := func(dir string) bool {
		return path.IsAbs(dir) && m.Places.Exists(path.Join(dir, name))
	}
	return !m.inContainer && slices.ContainsFunc(strings.Split(m.getenv("PATH"), ":"), holds)
}
