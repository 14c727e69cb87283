package program

import (
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/leak"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

func (c *call) grep() {
	a := leak.GrepSyntax.Parse(c.args)
	_, files := scriptsAndFiles(a)
	if a.Has("--files") {
		files = a.Operands
	}
	c.is(rule.Reads)
	for _, program := range a.Values("--pre") {
		c.run([]string{program, shell.Hole})
	}
	if a.Has("-r", "-R") || !strings.HasSuffix(c.name, "grep") {
		c.each(files, true, c.readsSavedWork)
	}
	switch {
	case a.Has("-l", "-L", "--files"):
		c.output = shell.SomeOf(below(files, "*"))
	case !a.Has("-q", "-c"):
		c.read(c.exposed(files)...)
		c.output = c.someOfInput(files)
		pattern := a.Value("-e") + a.Operand(0)
		c.searchesEnvFiles(a, files, pattern)
		if a.Has("-v", "-o") {
			return
		}
		c.narrowProcesses(pattern)
		if rule.Glob("*{SECRET,TOKEN,PASSW,KEY,CREDENTIAL}*", strings.ToUpper(pattern)) {
			c.seeksSecrets(files)
		}
	}
}

// seeksSecrets judges a search for credentials, in the environment or through a whole home folder.
func (c *call) seeksSecrets(files []string) {
	c.readTree(c.exposed(files)...)
	if strings.HasPrefix(c.command.Stdin, environment) {
		c.output = shell.Secret
	}
}

// searchesEnvFiles judges a search through folders by what it would print of the .env files in
// them. Only a pattern that sounds like a variable's name is worth looking below the top for.
func (c *call) searchesEnvFiles(a rule.Args, folders []string, pattern string) {
	isGrep := strings.HasSuffix(c.name, "grep")
	readsHiddenAndIgnored := a.Has("--hidden", "-.") && a.Has("-u", "--no-ignore*")
	unrestricted := readsHiddenAndIgnored || strings.Contains(strings.Join(c.args, " "), "-uu")
	reachesThem := unrestricted && !a.Has("-t")
	if isGrep {
		reachesThem = a.Has("-r", "-R")
	}
	if !reachesThem {
		return
	}
	if len(folders) == 0 {
		folders = []string{"."}
	}
	depths := []string{""}
	if rule.Glob("*{SECRET,TOKEN,PASSW,KEY,_URL}*", strings.ToUpper(pattern)) {
		depths = []string{"", "*/", "*/*/"}
	}
	for _, folder := range folders {
		top := c.locate(folder)
		if !c.Places.IsDir(top.Abs) {
			continue
		}
		for _, name := range envFiles {
			for _, depth := range depths {
				file := top.Abs + "/" + depth + name
				if mayExist := depth != "" || c.Places.Exists(file); mayExist && searches(a, name) {
					c.each([]string{file}, true, c.searchesEnvFile)
				}
			}
		}
	}
}

func (c *call) searchesEnvFile(target place.Path) {
	if !c.Places.Exists(target.Abs) || strings.Contains(target.Abs, "/node_modules/") {
		return
	}
	if text, _ := c.Places.Text(target.Abs); leak.Shows(text, c.pipeline()) && !c.loads {
		c.because(rule.Secrets, "its search prints a credential from %s", c.describe(target))
	}
}

// searches reports whether a search's globs let a file of that name in.
func searches(a rule.Args, name string) bool {
	wanted, unwanted := a.Values("--include"), a.Values("--exclude")
	for _, glob := range a.Values("-g") {
		if negated, ok := strings.CutPrefix(glob, "!"); ok {
			unwanted = append(unwanted, negated)
		} else {
			wanted = append(wanted, glob)
		}
	}
	fits := func(glob string) bool { return rule.Glob(path.Base(glob), name) }
	isWanted := wanted == nil || slices.ContainsFunc(wanted, fits)
	return isWanted && !slices.ContainsFunc(unwanted, fits)
}
