package program

import (
	"cmp"
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// Patch judges the paths of a "*** Begin Patch" text that is applied in dir.
func (j *Judge) Patch(text, dir string) {
	if !j.patchPaths(text, dir) {
		j.part("patch", dir).because(rule.Unreadable, "the patch names no file")
	}
}

func (j *Judge) patchPaths(text, dir string) (found bool) {
	for line := range strings.Lines(text) {
		header, ok := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		if !ok {
			continue
		}
		kind, file, _ := strings.Cut(header, ":")
		file = strings.TrimSpace(file)
		switch kind {
		case "Add File", "Update File", "Move to":
			j.file(Write, file, dir)
		case "Delete File":
			j.file(Delete, file, dir)
		default:
			continue
		}
		found = true
	}
	return found
}

// applyPatch is the same patch, typed into a shell.
func (c *call) applyPatch() {
	if !c.patchPaths(shell.Fill(strings.Join(c.args, "\n")+"\n"+c.command.Stdin, "x"), c.dir) {
		c.is(rule.Unknown)
	}
}

// unifiedDiff judges the files that a diff changes, as far as the line shows the diff.
func (c *call) unifiedDiff(diff string, reversed bool) {
	if reversed && diff == gitDiff {
		c.gitLoses(nil, anyEdit)
	}
	for line := range strings.Lines(diff) {
		if !strings.HasPrefix(line, "+++ ") && !strings.HasPrefix(line, "--- a/") {
			continue
		}
		file, _, _ := strings.Cut(strings.TrimSpace(line[4:]), "\t")
		if strings.HasPrefix(file, "a/") || strings.HasPrefix(file, "b/") {
			file = file[2:]
		}
		c.write(file)
	}
}

func (c *call) patch() {
	a := rule.Syntax{Values: rule.Words{"-i|--input", "-d|--directory", "-o|--output",
		"-p|--strip"}}.Parse(c.args)
	if a.Has("--dry-run", "--help", "--version") {
		c.is(rule.Checks)
		return
	}
	diff := c.input(append(a.Values("-i"), a.Rest()...))
	c.chdir(a.Values("-d")...)
	if file := cmp.Or(a.Value("-o"), a.Operand(0)); file != "" {
		c.write(file)
		return
	}
	c.write(".")
	c.unifiedDiff(diff, a.Has("-R", "--reverse"))
}
