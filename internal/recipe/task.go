package recipe

import (
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// taskfile is a Taskfile with those that it includes.
type taskfile struct {
	plan
	tasks    map[string]task
	settings taskVariables // from the command line
	running  map[string]bool
}

type task struct {
	node, document       *yaml.Node
	file, namespace, dir string
}

type taskVariables map[string]string

// Task returns the steps of the Taskfile's tasks among Args, or else of the one named default.
func Task(call Call) ([]Step, error) {
	t := &taskfile{plan: plan{Call: call}, tasks: map[string]task{}, running: map[string]bool{}}
	t.settings = taskVariables{
		"CLI_ARGS": text.Command(call.Extra), "ROOT_DIR": "${PWD}", "TASKFILE_DIR": "${PWD}",
		"USER_WORKING_DIR": "${PWD}", "TASK_EXE": "task",
	}
	var names []string
	for _, arg := range call.Args {
		if name, value, sets := strings.Cut(arg, "="); sets {
			t.settings[name] = value
		} else {
			names = append(names, arg)
		}
	}
	if len(names) == 0 {
		names, t.byDefault = []string{"default"}, "default"
	}
	t.load(call.File, "", "")
	for _, name := range names {
		t.run(name, nil)
	}
	return t.steps, t.err
}

// pairs yields the keys and values of a mapping.
func pairs(node *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if !yield(node.Content[i].Value, resolved(node.Content[i+1])) {
				return
			}
		}
	}
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

// field returns a mapping's value, which is an empty node if there is none.
func (t *taskfile) field(node *yaml.Node, key string) *yaml.Node {
	if !t.spend(len(node.Content)) { // by an alias, a large one can stand in many places
		return &yaml.Node{}
	}
	for name, value := range pairs(node) {
		if name == key {
			return value
		}
	}
	return &yaml.Node{}
}

func (t *taskfile) load(file, namespace, dir string) {
	text, _ := t.read(file)
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		t.fail(fmt.Errorf("%s: %w", file, err))
	}
	if len(root.Content) == 0 {
		return
	}
	document := root.Content[0]
	for name, node := range pairs(t.field(document, "tasks")) {
		found := task{node, document, file, namespace, dir}
		t.declare(name, found)
		for _, alias := range t.field(node, "aliases").Content {
			t.declare(alias.Value, found)
		}
	}
	for name, node := range pairs(t.field(document, "includes")) {
		included := path.Join(path.Dir(file), node.Value+t.field(node, "taskfile").Value)
		inner := namespace + name + ":"
		if !t.spend(len(included) + len(inner)) {
			return
		}
		if t.field(node, "flatten").Value == "true" {
			inner = namespace
		}
		files := []string{included + "/Taskfile.yml", included + "/Taskfile.yaml"}
		if strings.HasSuffix(included, "ml") {
			files = []string{included}
		}
		for _, file := range files {
			t.descend(func() { t.load(file, inner, t.field(node, "dir").Value) })
		}
	}
}

func (t *taskfile) declare(name string, found task) {
	if t.spend(len(found.namespace) + len(name)) {
		t.tasks[found.namespace+name] = found
	}
}

func (t *taskfile) run(name string, given taskVariables) {
	found, ok := t.tasks[name]
	if !ok {
		found, ok = t.tasks[name+":default"]
	}
	if !ok {
		t.fail(ErrNoTask)
	}
	if !ok || t.running[name] || !t.spend(len(name)+len(found.dir)) {
		return
	}
	t.running[name] = true
	defer delete(t.running, name)

	variables := maps.Clone(t.settings)
	t.define(variables, t.field(found.document, "vars"), variables)
	maps.Copy(variables, t.settings)
	maps.Copy(variables, given)
	t.define(variables, t.field(found.node, "vars"), variables)
	env := taskVariables{}
	t.define(env, t.field(found.document, "env"), variables)
	t.define(env, t.field(found.node, "env"), variables)

	step := Step{File: found.file, Dir: t.fill(t.field(found.node, "dir").Value, variables)}
	step.Dir = path.Join(found.dir, step.Dir)
	for _, key := range list.Keys(env) {
		step.Env = append(step.Env, key+"="+env[key])
	}
	for _, dependency := range t.field(found.node, "deps").Content {
		t.call(found, resolved(dependency), variables)
	}
	for _, command := range t.commandsOf(found.node) {
		t.command(found, resolved(command), step, variables)
	}
}

func (t *taskfile) commandsOf(node *yaml.Node) []*yaml.Node {
	switch node.Kind {
	case yaml.ScalarNode:
		return []*yaml.Node{node}
	case yaml.SequenceNode:
		return node.Content
	}
	return append(slices.Clip(t.field(node, "cmds").Content), t.field(node, "cmd"))
}

func (t *taskfile) command(of task, node *yaml.Node, step Step, variables taskVariables) {
	if deferred := t.field(node, "defer"); deferred.Kind != 0 {
		node = deferred
	}
	if t.field(node, "task").Kind != 0 {
		t.call(of, node, variables)
		return
	}
	if node.Kind == yaml.MappingNode {
		node = t.field(node, "cmd")
	}
	step.Line, step.Script = node.Line, t.fill(node.Value, variables)
	if node.Style == yaml.LiteralStyle || node.Style == yaml.FoldedStyle {
		step.Line++
	}
	t.add(step)
}

// call runs the task that a dependency or a command names.
func (t *taskfile) call(from task, node *yaml.Node, variables taskVariables) {
	if t.exhausted() {
		return
	}
	written := node.Value + t.field(node, "task").Value
	name, atRoot := strings.CutPrefix(t.fill(written, variables), ":")
	if !atRoot {
		name = from.namespace + name
	}
	given := taskVariables{}
	t.define(given, t.field(node, "vars"), variables)
	t.descend(func() { t.run(name, given) })
}

func (t *taskfile) define(into taskVariables, node *yaml.Node, known taskVariables) {
	for name, value := range pairs(node) {
		if !t.spend(len(name)) {
			return
		}
		switch command := t.field(value, "sh"); {
		case value.Kind == yaml.ScalarNode:
			into[name] = t.fill(value.Value, known)
		case command.Kind != 0:
			into[name] = "$(" + t.fill(command.Value, known) + ")"
		default:
			into[name] = Unknown
		}
	}
}

// fill reads the templates {{.NAME}} and {{.NAME | default "text"}}, and keeps both sides of an if.
func (t *taskfile) fill(text string, variables taskVariables) string {
	if !t.spend(len(text)) {
		return ""
	}
	return fillBraces(text, func(expression string) string {
		expression = strings.Trim(expression, "- ")
		word, _ := firstWord(expression)
		if slices.Contains([]string{"if", "else", "end", "range", "with", "exeExt"}, word) {
			return ""
		}
		reference, filter, _ := strings.Cut(expression, "|")
		name, isVariable := strings.CutPrefix(strings.TrimSpace(reference), ".")
		fallback, hasFallback := strings.CutPrefix(strings.TrimSpace(filter), `default "`)
		hasOtherFilter := filter != "" && !hasFallback
		switch value, defined := variables[name]; {
		case !isVariable || !isName(name) || hasOtherFilter:
			return Unknown
		case defined && t.spend(len(value)):
			return value
		case hasFallback:
			return strings.TrimSuffix(fallback, `"`)
		}
		return "${" + name + "}"
	})
}
