package runner

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// A task's own check is not signed yet, and may be someone else's words, so a trial does not run
// it. It only looks up the names in it.

// lookup asks, inside a job, whether a name that a check uses stands for anything.
type lookup struct {
	check string
	what  string // for a person
	test  string // a shell command that fails if there is no such thing
}

func (l lookup) mark() string { return "unknown: " + l.what }

func (l lookup) script() string {
	return "sh -c " + text.Quote(l.test) + " >/dev/null 2>&1 || echo " + text.Quote(l.mark())
}

// ownChecks are those of the awaited that the job does not run.
func (p Preflight) ownChecks() []string {
	return list.Without(p.Awaited, func(check string) bool {
		return slices.Contains(p.Job.Checks, check)
	})
}

func (p Preflight) lookups() (all []lookup) {
	for _, check := range p.ownChecks() {
		calls, _ := leadingCalls(check) // misspellings tells of one that does not parse
		for _, call := range calls {
			if what, test := lookUp(call); what != "" {
				all = append(all, lookup{check, what, test})
			}
		}
	}
	return all
}

// misspellings returns warnings, and no refusal, since the work may bring what is missing.
func (p Preflight) misspellings(printed func(mark string) bool) (warnings []string) {
	for _, check := range p.ownChecks() {
		if _, err := leadingCalls(check); err != nil {
			warnings = append(warnings, fmt.Sprintf("the check `%s` is no valid shell command: %s",
				text.Line(check), text.Line(err.Error())))
		}
	}
	for _, l := range p.lookups() {
		if printed(l.mark()) {
			warnings = append(warnings, fmt.Sprintf("the check `%s` needs %s, which a job cannot "+
				"find; correct the check, unless the task adds that", text.Line(l.check), l.what))
		}
	}
	return warnings
}

var (
	plainName  = text.Pattern(`^\w[\w:.-]*$`)
	pythonName = text.Pattern(`^python[\d.]*$`)
)

const findModule = "import importlib.util as u, sys; sys.exit(not u.find_spec(sys.argv[1]))"

// lookUp returns the name that says most of what a call runs, and a test of it. Both are empty if
// it has none. The files are searched in every folder, since the call may follow a cd.
func lookUp(call []string) (what, test string) {
	words := append(slices.Clone(call), "", "")
	program, first, second := words[0], words[1], words[2]
	isName := plainName().MatchString
	mentioned := func(name, files string) string { return "git grep -qwF " + name + " -- " + files }
	switch {
	case !isName(program):
		return "", ""
	case pythonName().MatchString(program) && first == "-m" && isName(second):
		module, _, _ := strings.Cut(second, ".") // finding a submodule would run its package
		inProject := text.Command([]string{"git", "ls-files", "*" + module + ".py", "*" + module + "/*"})
		return "the Python module " + module, fmt.Sprintf(`%s || test -n "$(%s)"`,
			text.Command([]string{program, "-c", findModule, module}), inProject)
	case slices.Contains([]string{"npm", "pnpm"}, program) && first == "run" && isName(second):
		return "the script " + second + " of a package.json",
			mentioned(text.Quote(`"`+second+`"`), "'*package.json'")
	case !isName(first):
	case program == "make":
		return "the make target " + first, "test -e " + first + " || git grep -q '^[^#=]*%.*:' -- " +
			makefiles + " || " + mentioned(first, makefiles) // a pattern rule may make anything
	case program == "go":
		return "the command `go " + first + "`", "go help " + first
	case program == "cargo":
		return "the command `cargo " + first + "`", "cargo --list | grep -wF " + first
	case program == "npm":
		return "the command `npm " + first + "`", "npm -l | grep -wF " + first
	}
	return "the program " + program, "command -v " + program
}

const makefiles = "'*akefile*' '*.mk'"

// changesMeaning has the commands after which a name may stand for something else, or that leave.
var changesMeaning = []string{"", ".", "source", "eval", "alias", "exec", "exit"}

// leadingCalls returns the words of the calls that a script makes if all goes well, up to one whose
// effect on the rest cannot be told. A word that is not written out is "".
func leadingCalls(script string) (calls [][]string, err error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil, err
	}
	for todo := file.Stmts; len(todo) > 0; {
		next, rest := todo[0], todo[1:]
		if both, ok := next.Cmd.(*syntax.BinaryCmd); ok && both.Op != syntax.OrStmt {
			todo = append([]*syntax.Stmt{both.X, both.Y}, rest...)
			continue
		}
		call, ok := next.Cmd.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || slices.ContainsFunc(call.Assigns, setsSearchPath) {
			break
		}
		words := list.Map(call.Args, (*syntax.Word).Lit)
		if slices.Contains(changesMeaning, words[0]) {
			break
		}
		calls, todo = append(calls, words), rest
	}
	return calls, nil
}

func setsSearchPath(a *syntax.Assign) bool { return strings.HasSuffix(a.Name.Value, "PATH") }
