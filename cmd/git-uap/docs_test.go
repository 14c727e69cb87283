package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"git-uap/internal/testkit/expect"
)

// manual returns the text of the README and of each page under docs, by path.
func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		page, err := os.ReadFile(path)
		expect.OK(t, err)
		pages[path] = string(page)
	}
	return pages
}

// gitLine is a statement of an example that calls git.
type gitLine struct{ code, comment string }

// parseExample returns the statements that call git. It gives each call of git uap to the real parser of flags and arguments.
func parseExample(t *testing.T, where, example string) (lines []gitLine) {
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(example), where)
	expect.OK(t, err)
	for _, stmt := range file.Stmts {
		line, callsGit := gitLine{code: example[stmt.Pos().Offset():stmt.End().Offset()]}, false
		for node := range syntax.Preorder(stmt) {
			if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 1 && call.Args[0].Lit() == "git" {
				callsGit = true
				if err := parseCall(call.Args[1:]); err != nil {
					t.Errorf("%s: %s: %v", where, line.code, err)
				}
			}
		}
		for _, comment := range stmt.Comments {
			line.comment += comment.Text
		}
		if callsGit {
			lines = append(lines, line)
		}
	}
	return lines
}

func parseCall(words []*syntax.Word) error {
	if words[0].Lit() != "uap" {
		return nil
	}
	var args []string
	for _, word := range words[1:] {
		arg, _ := expand.Literal(nil, word)
		args = append(args, cmp.Or(arg, "1")) // for a variable or a substitution
	}
	cmd, rest, err := newRootCommand(newEnv()).Find(args)
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	return cmp.Or(cmd.ValidateFlagGroups(), cmd.ValidateArgs(cmd.Flags().Args()))
}

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	for todo := []*cobra.Command{newRootCommand(newEnv())}; len(todo) > 0; todo = append(todo[1:], todo[0].Commands()...) {
		cmd := todo[0]
		if cmd.Short == "" || cmd.Long == "" || cmd.Example == "" {
			t.Errorf("%s lacks a description or an example", cmd.CommandPath())
		}
		parseExample(t, cmd.CommandPath()+" -h", cmd.Example)
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	var linked []string
	for path, page := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`).FindAllStringSubmatch(page, -1) {
			target, anchor := path, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
				linked = append(linked, target)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: %s has no heading for #%s", path, target, anchor)
			}
		}
	}
	for path := range pages {
		if strings.Contains(path, "docs") && !slices.Contains(linked, path) {
			t.Errorf("nothing links to %s", path)
		}
	}
}
