package proof

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/recipe"
	"git-uap/internal/text"
)

// A taskRunner is a program that runs recipes from a file. Such a file holds much besides the
// checks, so only the lines that they reach are the judge.
type taskRunner struct {
	programs []string
	files    []string
	steps    func(recipe.Call) ([]recipe.Step, error)
	// The flags that name its folder and its file.
	folderFlags, fileFlags []string
}

var taskRunners = []taskRunner{
	{
		[]string{"make", "gmake"}, recipe.Makefiles, recipe.Make,
		[]string{"-C", "--directory"}, []string{"-f", "--file"},
	},
	{
		[]string{"just"}, recipe.Justfiles, recipe.Just,
		[]string{"-d"}, []string{"-f", "--justfile"},
	},
	{
		[]string{"task"}, recipe.Taskfiles, recipe.Task,
		[]string{"-d", "--dir"}, []string{"-t", "--taskfile"},
	},
	{
		[]string{"npm", "pnpm", "yarn", "bun"}, []string{"package.json"}, recipe.Package,
		[]string{"--prefix", "-C", "--dir", "--cwd"}, nil,
	},
	{[]string{"composer"}, []string{"composer.json"}, recipe.Package, []string{"-d"}, nil},
}

// recipe follows a command of a task runner, and reports whether it was one.
func (t *trail) recipe(argv []string) bool {
	program, ok := list.Find(taskRunners, func(r taskRunner) bool {
		return slices.Contains(r.programs, path.Base(argv[0]))
	})
	if !ok {
		return false
	}
	file, tasks := t.invocation(program, argv[1:])
	call := file + " " + strings.Join(tasks, " ")
	if file == "" || t.called[call] {
		return file != ""
	}
	if t.called[call] = true; len(t.called) > maxScripts {
		t.stopAt(file, fmt.Errorf("the calls of recipes are over the limit of %d", maxScripts))
		return true
	}
	folder := path.Dir(file)
	open := func(name string) (string, bool) {
		if name != file {
			name = path.Join(folder, name)
		}
		return string(t.read(name)), t.files[name]
	}
	steps, err := program.steps(recipe.Call{File: file, Args: tasks, Open: open})
	if errors.Is(err, recipe.ErrTooLarge) {
		t.stopAt(file, err)
	} else if err != nil && len(steps) == 0 {
		return false // as with `bun test`, the word may be no task's
	}
	t.scripts[file] += testSettings(file, t.read(file))
	t.mayLoseStatus = true
	for _, step := range steps {
		source := cmp.Or(t.find(step.File), path.Join(folder, step.File))
		if _, seen := t.scripts[source]; !seen {
			t.scripts[source] = testSettings(source, t.read(source))
		}
		t.scripts[source] += fmt.Sprintln(step.Env, step.Dir, step.MayFail, step.Script)
		t.enter(path.Join(folder, step.Dir))
		t.shell(step.Script)
	}
	return true
}

// invocation returns a runner's file, or "" if it has none here, and the tasks that it is given.
func (t *trail) invocation(r taskRunner, args []string) (file string, tasks []string) {
	folder, names := "", r.files
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		hasValue := i+1 < len(args)
		switch arg := args[i]; {
		case hasValue && slices.Contains(r.folderFlags, arg):
			i++
			folder = args[i]
		case hasValue && slices.Contains(r.fileFlags, arg):
			i++
			names = args[i : i+1]
		case strings.HasPrefix(arg, "-"), strings.Trim(arg, "0123456789") == "":
		case len(tasks) == 0 && path.Ext(r.files[0]) == ".json" &&
			(arg == "run" || arg == "run-script"):
		default:
			tasks = append(tasks, arg)
		}
	}
	for _, name := range names {
		file = cmp.Or(file, t.find(path.Join(folder, name)))
	}
	return file, tasks
}

// statusSettings matches the lines of a file of recipes that decide which failures count.
var statusSettings = text.Pattern(
	`(?m)^(?:\.IGNORE|\.SHELLFLAGS|\.ONESHELL|SHELL\b|MAKEFLAGS|set shell\b).*|` +
		`\bignore_error:.*|\bset:.*|^ *- (?:pipefail|errexit)`)

// testSettings returns the parts of a file of recipes that bear on all of them: in a package.json,
// those that tell its test runner what to run.
func testSettings(file string, source []byte) string {
	var settings struct{ Jest, Mocha, Ava, Nyc, C8 map[string]json.RawMessage }
	if path.Base(file) != "package.json" || json.Unmarshal(source, &settings) != nil {
		return strings.Join(statusSettings().FindAllString(string(source), -1), "\n")
	}
	compact, _ := json.Marshal(settings) // it was JSON a moment ago
	return string(compact)
}
