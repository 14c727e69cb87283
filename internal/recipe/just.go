package recipe

import (
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// justfile is what a justfile and those that it imports say.
type justfile struct {
	plan
	variables map[string][]string // the tokens of each expression
	exported  []string
	settings  map[string]bool
	recipes   map[string]*justRecipe
	aliases   map[string]string
	modules   map[string]bool
	first     string // the default recipe
	done      map[string]bool
}

type justRecipe struct {
	parameters   []justParameter
	dependencies []string // tokens
	dir          string
	lines        []line
	size         int // of its text, which each run goes through
}

// justAttributes is what the lines in brackets say of the recipe below them.
type justAttributes struct {
	dir       string
	isDefault bool
}

type justParameter struct {
	name              string
	fallback          []string
	variadic, exports bool
}

// Just returns the steps of the recipes among Args, or else of the default one.
func Just(call Call) ([]Step, error) {
	j := &justfile{
		plan: plan{Call: call}, variables: map[string][]string{}, settings: map[string]bool{},
		recipes: map[string]*justRecipe{}, aliases: map[string]string{},
		modules: map[string]bool{}, done: map[string]bool{},
	}
	j.load(call.File, "")
	args := slices.Concat(call.Args, call.Extra)
	for ; len(args) > 0 && strings.Contains(args[0], "="); args = args[1:] {
		name, value, _ := strings.Cut(args[0], "=")
		j.variables[name] = []string{"'" + value + "'"}
	}
	if len(args) == 0 {
		args, j.byDefault = []string{j.first}, j.first
	}
	for len(args) > 0 && j.err == nil {
		name := args[0]
		for args = args[1:]; j.modules[name] && len(args) > 0; args = args[1:] {
			name += "::" + args[0]
		}
		args = j.run(name, args)
	}
	return j.steps, j.err
}

// load reads a file. The recipes of a module have its name before theirs.
func (j *justfile) load(file, module string) {
	text, _ := j.read(file)
	var current *justRecipe
	var next justAttributes
	for _, l := range logicalLines(file, text) {
		if strings.TrimLeft(l.text, " \t") != l.text || l.text == "" {
			if current != nil {
				current.lines = append(current.lines, l)
				current.size += len(l.text) + overhead
			}
			continue
		}
		if current = nil; !j.skim(len(module) + len(file)) {
			return
		}
		switch tokens := justTokens(l.text); {
		case len(tokens) < 2:
		case tokens[0] == "[":
			if at := slices.Index(tokens, "working-directory"); at >= 0 && at+2 < len(tokens) {
				next.dir = unquoted(tokens[at+2])
			}
			next.isDefault = next.isDefault || slices.Contains(tokens, "default")
		case !j.statement(tokens, file, module):
			// Without the attribute, an imported recipe is never the default.
			next.isDefault = next.isDefault || j.first == "" && file == j.File
			current, next = j.declare(tokens, module, next), justAttributes{}
		}
	}
}

// statement reads a line that opens no recipe, and reports whether it was one.
func (j *justfile) statement(tokens []string, file, module string) bool {
	last, beside := tokens[len(tokens)-1], path.Dir(file)
	assigns := slices.Index(tokens, ":=")
	switch {
	case slices.Contains(tokens, ":") && assigns < 0:
		return false
	case tokens[0] == "set":
		j.settings[tokens[1]] = last != "false"
	case tokens[0] == "alias":
		j.aliases[module+tokens[1]] = module + last
	case assigns > 0:
		j.variables[tokens[assigns-1]] = tokens[assigns+1:]
		if tokens[0] == "export" {
			j.exported = append(j.exported, tokens[assigns-1])
		}
	case tokens[0] == "import":
		j.descend(func() { j.load(path.Join(beside, unquoted(last)), module) })
	case tokens[0] == "mod":
		name := tokens[1]
		if name == "?" && len(tokens) > 2 { // it is optional
			name = tokens[2]
		}
		j.modules[module+name] = true
		files := []string{name + ".just", name + "/mod.just", name + "/justfile"}
		if last != name {
			files = []string{unquoted(last)}
		}
		for _, file := range files {
			j.descend(func() { j.load(path.Join(beside, file), module+name+"::") })
		}
	}
	return true
}

func (j *justfile) declare(tokens []string, module string, has justAttributes) *justRecipe {
	if tokens[0] == "@" {
		tokens = tokens[1:]
	}
	colon := slices.Index(tokens, ":")
	if colon < 1 {
		return nil
	}
	recipe := &justRecipe{dependencies: tokens[colon+1:], dir: has.dir}
	for _, token := range tokens {
		recipe.size += len(token)
	}
	var next justParameter
	for rest := tokens[1:colon]; len(rest) > 0; {
		switch token := rest[0]; {
		case token == "+" || token == "*":
			next.variadic = true
		case token == "$":
			next.exports = true
		case token == "=" && len(recipe.parameters) > 0:
			length := termLength(rest[1:])
			recipe.parameters[len(recipe.parameters)-1].fallback = rest[1 : 1+length]
			rest = rest[length:]
		default:
			next.name = token
			recipe.parameters, next = append(recipe.parameters, next), justParameter{}
		}
		rest = rest[1:]
	}
	if has.isDefault && module == "" {
		j.first = tokens[0]
	}
	j.recipes[module+tokens[0]] = recipe
	return recipe
}

// run adds the steps of a recipe, and returns the arguments that it leaves.
func (j *justfile) run(name string, args []string) []string {
	if target, aliased := j.aliases[name]; aliased {
		name = target
	}
	recipe := j.recipes[name]
	if recipe == nil {
		j.fail(ErrNoTask)
		return nil
	}
	if !j.spend(len(name) + recipe.size) {
		return nil
	}
	bound := map[string]string{}
	var given []string
	for _, parameter := range recipe.parameters {
		count := min(1, len(args))
		if parameter.variadic {
			count = len(args)
		}
		bound[parameter.name] = strings.Join(args[:count], " ")
		if count == 0 {
			bound[parameter.name] = j.evaluate(parameter.fallback, bound)
		}
		given, args = append(given, args[:count]...), args[count:]
	}
	if key := name + " " + text.Command(given); !j.done[key] {
		j.done[key] = true
		j.runDependencies(name, recipe.dependencies, bound)
		j.addBody(recipe, bound, given)
	}
	return args
}

func (j *justfile) runDependencies(of string, tokens []string, bound map[string]string) {
	module := of[:strings.LastIndexByte(of, ':')+1]
	for len(tokens) > 0 {
		name, length := tokens[0], 1
		var args []string
		if name == "(" && len(tokens) > 2 {
			name, length = tokens[1], max(3, termLength(tokens))
			for rest := tokens[2 : length-1]; len(rest) > 0; rest = rest[termLength(rest):] {
				args = append(args, j.evaluate(rest[:termLength(rest)], bound))
			}
		}
		if tokens = tokens[length:]; name != "&" {
			j.descend(func() { j.run(module+name, args) })
		}
	}
}

// addBody gives each line a shell of its own, unless the first is a #! line.
func (j *justfile) addBody(recipe *justRecipe, bound map[string]string, args []string) {
	step := Step{Dir: recipe.dir, Env: j.environment(recipe, bound)}
	var positional string
	if j.settings["positional-arguments"] {
		positional = "set -- " + text.Command(args) + "; "
	}
	var scripts []string
	for _, l := range recipe.lines {
		scripts = append(scripts,
			fillBraces(strings.TrimSpace(l.text), func(expression string) string {
				return j.evaluate(justTokens(expression), bound)
			}))
	}
	if len(scripts) > 0 && strings.HasPrefix(scripts[0], "#!") {
		whole := strings.Join(scripts, "\n")
		if interpreter := path.Base(scripts[0]); strings.Contains(interpreter, "sh") {
			scripts = []string{positional + whole}
		} else {
			scripts = []string{interpreter + " <<'END_OF_RECIPE'\n" + whole + "\nEND_OF_RECIPE"}
		}
		positional = ""
	}
	for i, script := range scripts {
		step.MayFail = strings.HasPrefix(strings.TrimPrefix(script, "@"), "-")
		if script = strings.TrimLeft(script, "@-"); script != "" && !j.exhausted() {
			step.File, step.Line = recipe.lines[i].file, recipe.lines[i].number
			step.Script = positional + script
			j.add(step)
		}
	}
}

func (j *justfile) environment(recipe *justRecipe, bound map[string]string) []string {
	names, all := slices.Clone(j.exported), j.settings["export"]
	if all {
		names = list.Keys(j.variables)
	}
	for _, parameter := range recipe.parameters {
		if all || parameter.exports {
			names = append(names, parameter.name)
		}
	}
	var env []string
	for _, name := range names {
		if j.spend(len(name)) {
			env = append(env, name+"="+j.evaluate([]string{name}, bound))
		}
	}
	return env
}
