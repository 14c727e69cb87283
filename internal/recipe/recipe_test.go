package recipe

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

const testMakefile = `include vars.mk
ENV ?= dev
OUT := build/$(ENV)
.PHONY: all clean
all: clean lint-go # the default
	@echo $@ $$HOME \
	  $(UNSET)
clean: ; -$(RM) -r $(OUT) $(OBJECTS:.c=.o)
lint-%:
	lint $*
ship: TAG = $(shell git describe)
ship:
ifeq ($(ENV),prod)
	$(call push,$(TAG))
else
	$(MAKE) clean
endif
define push
docker push app:$(1)
endef
`

const testJustfile = `out := "build" / env('MODE', 'dev')
alias c := clean
mod db

# Builds.
build target="all": clean (say target)
    @make {{target}}
clean:
    -rm -r {{ out }}
say +words:
    #!/bin/sh
    echo {{words}}
`

const testTaskfile = `version: '3'
includes: {db: {taskfile: db.yml, dir: db}}
vars: {OUT: build, REV: {sh: git describe}}
tasks:
  default:
    deps: [clean]
    cmds:
      - task: db:reset
        vars: {NAME: '{{.OUT}}'}
      - |
        tag {{.REV}} {{.CLI_ARGS}}
  clean: rm -r {{.OUT}}
`

var testFiles = map[string]string{
	"Makefile": testMakefile, "vars.mk": "\uFEFFOBJECTS = a.c\r\nOBJECTS += b.c\r\n",
	"justfile": testJustfile, "db.just": "drop name:\n  dropdb {{name}}\n",
	"Taskfile.yml": testTaskfile, "db.yml": "tasks:\n  reset:\n    cmd: dropdb {{.NAME}}\n",
	"package.json": "{\"name\": \"db\",\n\"scripts\": {\n\"predb\": \"check\",\n\"db\": \"orm push\"}}",
}

var readers = map[string]func(Call) ([]Step, error){
	"Makefile": Make, "justfile": Just, "Taskfile.yml": Task, "package.json": Package,
}

func read(files map[string]string, command string) ([]Step, error) {
	command, extra, _ := strings.Cut(command, " -- ")
	words := strings.Fields(command)
	open := func(name string) (string, bool) { text, ok := files[name]; return text, ok }
	return readers[words[0]](Call{
		File: words[0], Open: open, Args: words[1:], Extra: strings.Fields(extra),
	})
}

func TestSteps(t *testing.T) {
	for command, want := range map[string]string{
		"Makefile": "Makefile:8 rm -f -r build/dev a.o b.o|Makefile:10 lint go|" +
			"Makefile:6 echo all $HOME \\\n\t  ${UNSET}",
		"Makefile ship ENV=qa":   "Makefile:16 make 'ENV=qa' clean",
		"Makefile ship ENV=prod": "Makefile:14 docker push app:$(git describe)",
		"justfile": "justfile:9 rm -r build/${MODE:-dev}|justfile:11 #!/bin/sh\necho all\n|" +
			"justfile:7 make all",
		"justfile out=x c db drop shop": "justfile:9 rm -r x|db.just:2 dropdb shop",
		"Taskfile.yml OUT=x -- -f": "Taskfile.yml:12 rm -r x|db.yml:3 dropdb x|" +
			"Taskfile.yml:11 tag $(git describe) -f\n",
		"package.json db -- --force": "package.json:3 check|package.json:4 orm push --force",
	} {
		steps, err := read(testFiles, command)
		var got []string
		for _, step := range steps {
			got = append(got, fmt.Sprintf("%s:%d %s", step.File, step.Line, step.Script))
		}
		if err != nil || strings.Join(got, "|") != want {
			t.Errorf("%s:\n got %q, %v\nwant %q", command, strings.Join(got, "|"), err, want)
		}
	}
}

func TestTheDefaultTaskIsTheOneThatTheRunnerChooses(t *testing.T) {
	for _, c := range []struct{ file, text string }{
		{"Makefile", "debug: FLAGS = -g\nall:\n\tright\ndebug:\n\twrong\n"},
		{"Makefile", "all: FLAGS = -g\nall:\n\tright\ndebug:\n\twrong\n"},
		{"Makefile", ".PHONY: all\n.venv/ready:\n\tright\nall:\n\twrong\n"},
		{"justfile", "import 'other.just'\nall:\n  right\n"},
		{"justfile", "all:\n  wrong\n[default]\nship:\n  right\n"},
		{"justfile", "all:\n  wrong\n[no-cd, default]\nship:\n  right\nlast:\n  wrong\n"},
	} {
		steps, err := read(map[string]string{c.file: c.text, "other.just": "other:\n  wrong\n"}, c.file)
		if err != nil || len(steps) != 1 || steps[0].Script != "right" {
			t.Errorf("%q: got %+v, %v", c.text, steps, err)
		}
	}
}

func TestWhatATargetAppendsIsItsOwn(t *testing.T) {
	const file = "A = a\nA += b\nall: x y\n\t$(A)\nx: A += x\ny: A += y\nx y:\n\t$(A)\n"
	steps, err := read(map[string]string{"Makefile": file}, "Makefile")
	var got []string
	for _, step := range steps {
		got = append(got, step.Script)
	}
	if want := "a b x|a b y|a b"; err != nil || strings.Join(got, "|") != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAMissingTaskIsAnError(t *testing.T) {
	for file := range readers {
		if _, err := read(testFiles, file+" absent"); !errors.Is(err, ErrNoTask) {
			t.Errorf("%s: got %v", file, err)
		}
	}
}

func TestEndlessRecipesReachALimit(t *testing.T) {
	for file, text := range map[string]string{
		"Makefile":     "A = $(A)$(A)\nall:\n\t$(A)\n",
		"justfile":     "a := a + a\nall:\n  {{a}}\n",
		"Taskfile.yml": "includes: {a: Taskfile.yml, b: Taskfile.yml}\n",
	} {
		if _, err := read(map[string]string{file: text}, file); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: got %v", file, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range testFiles {
		f.Add(text)
	}
	f.Add("mod ?\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, command := range []string{"Makefile", "justfile", "Taskfile.yml",
			"package.json db"} {
			steps, _ := read(map[string]string{strings.Fields(command)[0]: text}, command)
			size := 0
			for _, step := range steps {
				if step.Line < 1 ||
					step.Line > 2+strings.Count(text, "\n")+strings.Count(text, "\r") {
					t.Errorf("%s: a step is on line %d", command, step.Line)
				}
				size += len(step.Script)
			}
			if len(steps) > MaxSteps || size > MaxText {
				t.Errorf("%s: %d steps of %d bytes are past the limits", command, len(steps), size)
			}
		}
	})
}
