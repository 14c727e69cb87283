package program

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/recipe"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// taskRunner is a program that runs the recipes of a file.
type taskRunner struct {
	read func(recipe.Call) ([]recipe.Step, error)
	// syntax also gives the flags for its folder and its file the spellings -C and -f.
	syntax rule.Syntax
	files  []string
	// climbs says that it looks for its file in the folders above, and runs where that is.
	climbs bool
	// rehearsals lists the flags with which it runs no recipe.
	rehearsals []string
}

var (
	makeRunner = taskRunner{
		read: recipe.Make, files: recipe.Makefiles,
		syntax: rule.Syntax{
			Values: rule.Words{"-C|--directory", "-f|--file|--makefile", "-o", "-W", "-I"},
		},
		rehearsals: []string{"-n", "--dry-run", "--just-print", "-q", "--question", "-t", "-v"},
	}
	justRunner = taskRunner{
		read: recipe.Just, files: recipe.Justfiles, climbs: true,
		syntax: rule.Syntax{Values: rule.Words{"-C|-d|--working-directory", "-f|--justfile"}},
		rehearsals: []string{
			"-n", "--dry-run", "-l", "--list", "-s", "--show", "--summary", "--dump", "--evaluate",
			"--fmt",
		},
	}
	goTaskRunner = taskRunner{
		read: recipe.Task, files: recipe.Taskfiles, climbs: true,
		syntax: rule.Syntax{
			Values: rule.Words{"-C|-d|--dir", "-f|-t|--taskfile", "-o|--output"},
		},
		rehearsals: []string{
			"-n", "--dry", "-l", "--list", "-a", "--list-all", "--summary", "--status",
		},
	}
)

// followRecipes judges what a task runner would run, and reports whether all of that is known.
func (c *call) followRecipes() (understood bool) {
	start := len(c.Matches)
	runner := *c
	var found bool
	switch c.name {
	case "make", "gmake":
		found = runner.runsRecipes(makeRunner)
	case "just":
		found = runner.runsRecipes(justRunner)
	case "task", "go-task":
		found = runner.runsRecipes(goTaskRunner)
	default:
		found = runner.runsPackageScripts()
	}
	if !found {
		return false
	}
	c.hasRecipe = true
	if strings.Contains(runner.output, shell.Secret) {
		c.output = shell.Secret
	}
	isOpen := func(m Match) bool { return m.Rule == rule.Unknown || m.Rule == rule.Substitution }
	if !slices.ContainsFunc(c.Matches[start:], isOpen) {
		return true
	}
	// The task's name counts in place of what is not known, whether or not the call spells it.
	c.args = slices.Concat(c.args, strings.Fields(runner.defaultTask))
	return false
}

// forgetGuesses takes back what a task's name suggested, among the matches from start on.
func (c *call) forgetGuesses(start int) {
	guesses := []rule.Name{rule.Deploy, rule.Publish, rule.DatabaseChange, rule.SoundsDangerous}
	for i, m := range c.Matches[start:] {
		if slices.Contains(guesses, m.Rule) {
			c.Matches[start+i].Rule, c.Matches[start+i].Reason = rule.Builds,
				"it runs one of the project's tasks"
		}
	}
}

func (c *call) runsRecipes(runner taskRunner) bool {
	a := runner.syntax.Parse(c.args)
	if c.name == "just" {
		a = runner.syntax.ParseLeading(c.args)
	}
	if a.Has(runner.rehearsals...) || a.Has("--help", "-h", "--version") {
		return false
	}
	c.chdir(a.Values("-C")...)
	file := a.Value("-f")
	if file == "" {
		file = c.findFile(runner.files, runner.climbs)
	}
	if file = shell.Join(c.dir, file); runner.climbs && !a.Has("-C") {
		c.dir = path.Dir(file)
	}
	args, extra := a.Operands, []string(nil)
	if after, dashes := a.AfterDashes(); dashes && runner.climbs {
		args, extra = args[:len(args)-len(after)], after
	}
	isCount := func(arg string) bool {
		_, err := strconv.Atoi(arg)
		return err == nil && a.Has("-j")
	}
	args = list.Without(args, isCount)
	task := recipe.Call{File: file, Args: args, Extra: extra, Env: c.command.Env}
	return c.runsSteps(runner.read, task)
}

// findFile returns the path of the first of some files in the call's folder, or in one above it.
func (c *call) findFile(names []string, climbs bool) string {
	here := c.locate(".").Abs
	for dir := here; len(dir) > 1; dir = path.Dir(dir) {
		for _, name := range names {
			file := dir + "/" + name
			if c.Places.Exists(file) || c.command.Content(file) != shell.Hole {
				return file
			}
		}
		if !climbs || dir == c.Places.CheckoutOf(here) {
			break
		}
	}
	return shell.Hole
}

// runsSteps judges the steps that a reader finds, and reports whether there is such a task.
func (c *call) runsSteps(read func(recipe.Call) ([]recipe.Step, error), call recipe.Call) bool {
	names := map[string]string{}
	call.Open = func(name string) (string, bool) {
		file, ok := c.load(name)
		names[name] = file.File
		if ok && c.Places.IsCredential(c.locate(name)) { // as for include .env
			return maskedLines(file.Text), true
		}
		return file.Text, ok
	}
	steps, err := read(call)
	var output strings.Builder
	for _, step := range steps {
		file := shell.File{
			Origin: shell.Origin{File: names[step.File], Line: step.Line}, Text: step.Script,
		}
		inner := *c
		c.within(file, append([]string{c.dir}, step.Env...), func() { inner.runsStep(file, step) })
		output.WriteString(inner.output)
		c.defaultTask = step.Default
	}
	c.output = output.String()
	if err != nil && (len(steps) > 0 || !errors.Is(err, recipe.ErrNoTask)) {
		c.depth++
		c.because(rule.Unknown, "not all of its recipes can be read: %v", err)
		c.depth--
	}
	return len(steps) > 0
}

func (c *call) runsStep(file shell.File, step recipe.Step) {
	c.command.Env, c.command.Dir = slices.Clone(c.command.Env), c.dir
	unknown := strings.NewReplacer(recipe.Unknown, shell.Hole)
	for _, pair := range step.Env {
		name, value, _ := strings.Cut(unknown.Replace(pair), "=")
		if strings.Contains(file.Text, name) || !strings.Contains(value, "$(") {
			value = c.command.Expand(value)
		} else {
			value = shell.Hole // which spares judging its substitution for each step
		}
		c.command.Env = append(c.command.Env, name+"="+masked(name, value))
	}
	c.chdir(c.command.Expand(unknown.Replace(step.Dir)))
	file.Text = unknown.Replace(file.Text)
	c.execute(file, "sh")
}
