package program

import (
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/leak"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/rule"
)

// gitAdd looks for a file of credentials that git would begin to track. The search of a commit
// knows a secret only by its form, which a password does not have.
func (c *call) gitAdd(args []string) {
	a := rule.Syntax{
		Switches: rule.Words{"-f|--force", "-n|--dry-run", "-u|--update", "-A|--all"},
	}.Parse(args)
	if a.Has("-n", "-u") || c.inContainer {
		return
	}
	paths := a.Operands
	if len(paths) == 0 && a.Has("-A") {
		paths = []string{c.Places.CheckoutOf(c.locate(".").Abs)}
	}
	stages := func(target place.Path) {
		if !excludes(paths, path.Base(target.Abs)) {
			c.stages(target, a.Has("-f"))
		}
	}
	c.each(paths, false, func(target place.Path) {
		stages(target)
		for _, name := range envFiles {
			stages(c.locate(path.Join(target.Abs, name)))
		}
	})
}

// excludes reports whether a pathspec such as :!.env leaves out the files of some name.
func excludes(pathspecs []string, name string) bool {
	for _, pathspec := range pathspecs {
		for _, magic := range []string{":!", ":^", ":(exclude)"} {
			glob, ok := strings.CutPrefix(pathspec, magic)
			if ok && rule.Glob(path.Base(glob), name) {
				return true
			}
		}
	}
	return false
}

// stages judges one file. An ignored one was meant to stay out, whatever it holds, while the
// keys among a test's fixtures are not ignored.
func (c *call) stages(file place.Path, forced bool) {
	if file.Zone != place.Workspace || !c.Places.Exists(file.Abs) || !c.Places.IsCredential(file) {
		return
	}
	text, _ := c.Places.Text(file.Abs)
	holdsSecret := slices.ContainsFunc(leak.Parse(text), func(pair leak.Pair) bool {
		return pair.Secret() != ""
	})
	if !forced && !holdsSecret {
		return
	}
	files, err := c.uncommitted(file.Abs)
	files = list.Filter(files, func(f checkout.File) bool { return place.Within(file.Abs, f.Path) })
	taken := holdsSecret && slices.ContainsFunc(files, checkout.File.Untracked)
	if slices.ContainsFunc(files, checkout.File.Ignored) { // also inside a new folder
		taken = forced
	}
	if taken || err != nil {
		c.because(rule.Secrets, "it has git track the credentials in %s", c.describe(file))
	}
}
