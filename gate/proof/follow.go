package proof

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// A check is followed through at most this many scripts, of at most this size each.
const (
	maxScripts    = 50
	maxScriptSize = 1 << 20
)

// hearing is what the text of some checks says of how their tests' results come out.
type hearing struct {
	muffled       bool // some output is hidden or filtered
	mayLoseStatus bool // something runs that need not fail its check
	pipesTests    bool // what may run tests is at the start of a pipeline
	cutsGoTest    bool // only the start of go test's output shows
	callsUnittest bool
	callsBuilder  bool // a runner that builds every file
}

// A trail is what some checks run in one tree, as far as their text tells.
type trail struct {
	// scripts holds each script's text or, for a file of recipes, the lines that the checks reach.
	scripts map[string]string
	answers map[string]bool // files of expected output
	named   map[string]bool // files that a command is given to read
	hearing
	// unfollowed names the first limit that the checks lead past.
	unfollowed string

	repo    *git.Repo
	tree    git.Hash
	files   map[string]bool
	called  map[string]bool // recipes, by file and tasks
	stopped map[string]bool // the files that lie at a limit
	folders []string        // where a relative name may start
	err     error
}

func follow(repo *git.Repo, tree git.Hash, terms Terms) (*trail, error) {
	listed, err := repo.Run("ls-tree", "-r", "-z", "--name-only", "--full-tree", string(tree))
	if err != nil {
		return nil, err
	}
	t := &trail{
		scripts: map[string]string{}, answers: map[string]bool{}, named: map[string]bool{},
		repo: repo, tree: tree, files: map[string]bool{}, called: map[string]bool{},
		stopped: map[string]bool{},
	}
	for file := range strings.SplitSeq(listed, "\x00") {
		t.files[file] = true
	}
	t.checks(terms.Checks)
	heard := t.hearing // the others' output is never read
	t.checks(terms.OtherChecks)
	t.hearing = heard
	return t, t.err
}

// PipesTests reports whether checks, or the recipes and scripts that they call in a tree, send the
// output of tests through a pipe. That loses their status unless the shell is told otherwise.
func PipesTests(repo *git.Repo, tree git.Hash, checks []string) (bool, error) {
	t, err := follow(repo, tree, Terms{Checks: checks})
	return t != nil && t.pipesTests, err
}

func (t *trail) checks(commands []string) {
	for _, command := range commands {
		t.folders = []string{"."}
		t.mayLoseStatus = t.mayLoseStatus || strings.Contains(command, "||")
		t.shell(command)
	}
}

// shell follows every command of a script, whether or not a run would reach it.
func (t *trail) shell(source string) {
	file, err := syntax.NewParser(syntax.RecoverErrors(10)).Parse(strings.NewReader(source), "")
	if err != nil {
		t.muffled = true // for all that is known
		return
	}
	t.walk(file, false)
}

// walk has examined set where a command's output is compared: that command is on trial, and no
// judge.
func (t *trail) walk(root syntax.Node, examined bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst:
			if node != root {
				t.walk(node, true)
				return false
			}
		case *syntax.BinaryCmd:
			if isPipe(n) {
				t.pipe(n, examined)
				return false
			}
		case *syntax.Stmt:
			target := outputOf(n)
			t.noteInputs(n)
			if call, ok := n.Cmd.(*syntax.CallExpr); ok {
				intoFile := target != "" && target != "/dev/null"
				t.command(wordsOf(call), examined || intoFile, target != "")
			} else if target != "" {
				t.muffled = true
			}
		}
		return true
	})
}

func (t *trail) noteInputs(stmt *syntax.Stmt) {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 1 {
		for _, word := range wordsOf(call)[1:] {
			t.named[t.find(word)] = true
		}
	}
	for _, r := range stmt.Redirs {
		if r.Op == syntax.RdrIn {
			t.named[t.find(literalEnd(r.Word.Parts))] = true
		}
	}
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

func (t *trail) pipe(pipe *syntax.BinaryCmd, examined bool) {
	reader := ""
	if call, ok := pipe.Y.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		reader = call.Args[0].Lit()
	}
	if call, ok := pipe.X.Cmd.(*syntax.CallExpr); ok && reader == "head" {
		t.cutsGoTest = t.cutsGoTest || strings.HasPrefix(strings.Join(wordsOf(call), " "), "go test")
	}
	t.pipesTests = t.pipesTests || runsTests(pipe.X)
	t.muffled = t.muffled || reader != "tee" && runsTests(pipe.X)
	t.walk(pipe.X, examined || !slices.Contains([]string{"tee", "cat", "head", "tail"}, reader))
	t.walk(pipe.Y, examined)
}

var (
	interpreter = text.Pattern(`^(?:(?:ba|da|z|k)?sh|source|\.|` +
		`python[\d.]*|node|ruby|perl|php|deno|bun|tsx|ts-node)$`)
	wrapper = text.Pattern(`^(?:env|exec|time|timeout|nice|npx|uv|poetry|pipenv|bundle|go|run|` +
		`-.*|\w+=.*|\d+[smh]?)$`)
	judgeName  = text.Pattern(`(?i)test|check|lint|verif|valid|spec|smoke|e2e|\bci\b`)
	answerName = text.Pattern(`(?i)expect|golden|want|snap|baseline|answer`)
	rulesFile  = text.Pattern(`[\w./-]*(?:lint|threshold|budget|allowlist|known[_-]fail)[\w-]*` +
		`\.(?:json|ya?ml|toml|ini|cfg|txt)\b`)
	shellFile = text.Pattern(`^#!.*\b(?:ba|da|z|k)?sh\b`)
)

func runsTests(stmt *syntax.Stmt) bool {
	found := false
	syntax.Walk(stmt, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok {
			found = found || mayRunTests(wordsOf(call))
		}
		return !found
	})
	return found
}

func mayRunTests(argv []string) bool {
	line := strings.Join(argv, " ")
	printers := []string{"echo", "printf", "test", "[", "grep"}
	prints := len(argv) == 0 || slices.Contains(printers, argv[0])
	namesJudge := judgeName().MatchString(line) || strings.Contains(line, "jest")
	return !prints && (namesJudge || argv[0] == "make")
}

func (t *trail) command(argv []string, examined, redirected bool) {
	hidesOutput := examined || redirected
	t.muffled = t.muffled || hidesOutput && mayRunTests(argv)
	wrapped := false
	for len(argv) > 0 && wrapper().MatchString(argv[0]) {
		argv, wrapped = argv[1:], argv[0] == "run"
	}
	if len(argv) == 0 {
		return
	}
	program := path.Base(argv[0])
	t.callsUnittest = t.callsUnittest || slices.Contains(argv, "unittest")
	t.callsBuilder = t.callsBuilder || buildsAll().MatchString(program+" "+strings.Join(argv[1:], " "))
	switch {
	case program == "cd" && len(argv) > 1:
		t.enter(path.Join(t.folders[len(t.folders)-1], argv[1]))
	case program == "diff" || program == "cmp":
		for _, word := range argv[1:] {
			delete(t.named, t.find(word)) // it is the result, if it is not the answer
			if answerName().MatchString(word) {
				t.answers[t.find(word)] = true
			}
		}
	case t.recipe(argv):
	case (wrapped || strings.Contains(argv[0], "/")) && t.find(argv[0]) != "":
		t.script(t.find(argv[0]), examined, false)
	case interpreter().MatchString(program):
		t.interpreted(program, argv[1:], examined)
	}
}

func (t *trail) interpreted(program string, args []string, examined bool) {
	isShell := strings.HasSuffix(program, "sh") || program == "." || program == "source"
	for i, arg := range args {
		next := ""
		if i+1 < len(args) {
			next = args[i+1]
		}
		switch {
		case isShell && strings.HasPrefix(arg, "-") && strings.HasSuffix(arg, "c"):
			t.mayLoseStatus = true
			t.shell(next)
		case arg == "-m": // a file of the project would be found before the real module
			module := strings.ReplaceAll(next, ".", "/")
			t.script(cmp.Or(t.find(module+".py"), t.find(module+"/__main__.py")), examined, false)
		case arg == "-c" || arg == "-e" && !isShell || arg == "--check":
		case (program == "." || program == "source") && t.isLibrary(t.find(arg)):
		case t.find(arg) != "":
			t.script(t.find(arg), examined, isShell)
		default:
			continue
		}
		return
	}
}

var (
	definesFunction = text.Pattern(`(?m)^(?:function \w+|\w+ ?\(\))`)
	givesAVerdict   = text.Pattern(
		`(?im)^[^#\n]*(?:\b(?:exit|ok|pass|diff|cmp|trap|set|make)\b|fail|assert|expect|check|test|lint)`)
)

// isLibrary reports whether a file that a script reads in has only functions for it to try.
func (t *trail) isLibrary(file string) bool {
	source := t.read(file)
	return !judgeName().MatchString(file) && len(source) <= maxScriptSize &&
		definesFunction().Match(source) && !givesAVerdict().Match(source)
}

// script follows a file.
func (t *trail) script(file string, examined, givenToShell bool) {
	_, seen := t.scripts[file]
	onTrial := examined && !judgeName().MatchString(file)
	if file == "" || seen || onTrial {
		return
	}
	if len(t.scripts) >= maxScripts {
		t.stopAt(file, fmt.Errorf("the scripts are over the limit of %d", maxScripts))
		return
	}
	source := t.read(file)
	t.scripts[file], t.mayLoseStatus = string(source), true
	t.settingsOf(file, source[:min(len(source), maxScriptSize)])
	firstLine, _, _ := bytes.Cut(source, []byte("\n"))
	isScript := givenToShell || path.Ext(file) == ".sh" || shellFile().Match(firstLine)
	switch {
	case !isScript:
	case len(source) > maxScriptSize:
		t.stopAt(file, fmt.Errorf("it is over the limit of %d MiB", maxScriptSize>>20))
	default:
		t.folders = slices.Insert(t.folders, 0, path.Dir(file))
		t.shell(string(source))
	}
}

// stopAt follows a file no further, so all of its text counts for what the checks reach.
func (t *trail) stopAt(file string, limit error) {
	if !t.stopped[file] {
		t.stopped[file] = true
		t.scripts[file] += string(t.read(file))
	}
	t.unfollowed = cmp.Or(t.unfollowed, fmt.Sprintf("at %s, %v", file, limit))
}

// settingsOf takes the files of rules that a script names for a part of it.
func (t *trail) settingsOf(script string, source []byte) {
	for _, name := range rulesFile().FindAllString(string(source), maxScripts) {
		for _, file := range []string{t.find(name), path.Join(path.Dir(script), name)} {
			if _, seen := t.scripts[file]; t.files[file] && !seen {
				t.scripts[file] = string(t.read(file))
			}
		}
	}
}

func (t *trail) read(file string) []byte {
	if !t.files[file] {
		return nil
	}
	source, err := t.repo.ReadFile(t.tree, file)
	t.err = cmp.Or(t.err, err)
	return source
}

func (t *trail) enter(folder string) { t.folders = append(t.folders, folder) }

// find returns the file that a word may name, from the latest folder first, or "".
func (t *trail) find(word string) string {
	for _, folder := range slices.Backward(t.folders) {
		if file := path.Join(folder, word); word != "" && t.files[file] {
			return file
		}
	}
	return ""
}

// outputOf returns the file that a statement's output goes to, or "".
func outputOf(stmt *syntax.Stmt) string {
	for _, r := range stmt.Redirs {
		toFile := []syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll}
		if slices.Contains(toFile, r.Op) {
			return cmp.Or(literalEnd(r.Word.Parts), "a file")
		}
	}
	return ""
}

func wordsOf(call *syntax.CallExpr) []string {
	return list.Map(call.Args, func(word *syntax.Word) string { return literalEnd(word.Parts) })
}

// literalEnd returns what follows a word's last expansion, which for "$(dirname "$0")/x" names a
// file.
func literalEnd(parts []syntax.WordPart) string {
	var end string
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			end += p.Value
		case *syntax.SglQuoted:
			end += p.Value
		case *syntax.DblQuoted:
			end += literalEnd(p.Parts)
		default:
			end = ""
		}
	}
	return end
}
