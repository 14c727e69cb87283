package recipe

import (
	"encoding/json"
	"fmt"
	"strings"

	"git-uap/internal/text"
)

// Package returns the steps of the package.json script Args[0], between its pre and post hooks.
// The scripts of composer.json and the tasks of deno.json are read the same way.
func Package(call Call) ([]Step, error) {
	p := plan{Call: call}
	manifest, ok := p.read(call.File)
	if !ok || len(call.Args) == 0 {
		p.fail(ErrNoTask)
		return nil, p.err
	}
	var file struct{ Scripts, Tasks map[string]json.RawMessage }
	if err := json.Unmarshal([]byte(manifest), &file); err != nil {
		return nil, fmt.Errorf("%s: %w", call.File, err)
	}
	scripts, section := file.Scripts, `"scripts"`
	if scripts == nil {
		scripts, section = file.Tasks, `"tasks"`
	}
	name := call.Args[0]
	if scripts[name] == nil {
		return nil, ErrNoTask
	}
	for _, key := range []string{"pre" + name, name, "post" + name} {
		line := lineOfKey(manifest, section, key)
		for _, script := range commandsOf(scripts[key]) {
			if key == name && len(call.Extra) > 0 {
				script += " " + text.Command(call.Extra)
			}
			p.add(Step{File: call.File, Line: line, Script: script})
		}
	}
	return p.steps, p.err
}

// commandsOf reads a script: a string, Composer's list of them, or Deno's object.
func commandsOf(script json.RawMessage) []string {
	var one string
	var many []string
	var task struct{ Command string }
	switch {
	case json.Unmarshal(script, &one) == nil:
		many = []string{one}
	case json.Unmarshal(script, &many) == nil:
	case json.Unmarshal(script, &task) == nil:
		many = []string{task.Command}
	}
	for i, command := range many {
		if other, refers := strings.CutPrefix(command, "@"); refers {
			many[i] = "composer run " + other
			if strings.HasPrefix(other, "php ") || strings.HasPrefix(other, "composer ") {
				many[i] = other
			}
		}
	}
	return many
}

func lineOfKey(text, section, key string) int {
	start := max(0, strings.Index(text, section))
	for at := start; ; {
		found := strings.Index(text[at:], `"`+key+`"`)
		if found < 0 {
			return 1 + strings.Count(text[:start], "\n")
		}
		at += found + len(key) + len(`""`)
		if strings.HasPrefix(strings.TrimLeft(text[at:], " \t"), ":") {
			return 1 + strings.Count(text[:at], "\n")
		}
	}
}
