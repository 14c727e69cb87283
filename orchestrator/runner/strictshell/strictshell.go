// Package strictshell turns a shell script into one that fails if any of its commands does.
//
// A shell's own switches fall short. `set -e` overlooks `a && b`, `! a` and all that stands left
// of `||`. Dash has no pipefail, and pipefail blames a writer whose reader merely had enough. So
// the script is parsed, and plain POSIX shell is put between its own words, with no new line:
//
//	a; b        a; uap_ok && { b; }
//	a | b       each stage records its status, and the first failure counts
//	a "$(b)"    the substitution does too
//
// A status that the script itself looks at is its own business: a condition, the left of `||`,
// a command before one that tests `$?`, and all that follows `set +e`. Other programs' scripts,
// as in `sh -c` or `eval`, keep their own rules.
package strictshell

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

//go:embed prelude.sh
var prelude string

// Script returns the strict form of a script, for any POSIX shell.
// One that does not parse gets only `set -e`, and its shell says what is wrong.
func Script(source string) string {
	for _, dialect := range []syntax.LangVariant{syntax.LangPOSIX, syntax.LangBash} {
		parser := syntax.NewParser(syntax.Variant(dialect))
		file, err := parser.Parse(strings.NewReader(source), "")
		if err != nil {
			continue
		}
		r := &rewriter{source: source, awaitsAll: awaitsAll(file)}
		r.list(file.Stmts, position{final: true})
		if len(r.edits) == 0 {
			return source
		}
		return oneLine(prelude) + r.result()
	}
	return "set -e; " + source
}

func oneLine(script string) string {
	var joined strings.Builder
	for line := range strings.Lines(script) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "#") {
			joined.WriteString(line + " ")
		}
	}
	return joined.String()
}

// rewriter collects edits to a script. Those at one offset apply in the order that they were made.
type rewriter struct {
	source    string
	edits     []edit
	variables int
	lax       bool // `set +e` is in force
	awaitsAll bool // a bare `wait` answers for all background commands
}

// edit replaces source[from:to].
type edit struct {
	from, to uint
	text     string
}

func (r *rewriter) insert(at uint, format string, args ...any) {
	r.edits = append(r.edits, edit{at, at, fmt.Sprintf(format, args...)})
}

func (r *rewriter) replace(from, to uint, text string) {
	r.edits = append(r.edits, edit{from, to, text})
}

// variable returns the name of a new shell variable.
func (r *rewriter) variable() string {
	r.variables++
	return fmt.Sprint("uap_", r.variables)
}

func (r *rewriter) result() string {
	slices.SortStableFunc(r.edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	var script strings.Builder
	var done uint
	for _, e := range r.edits {
		script.WriteString(r.source[done:max(done, e.from)] + e.text)
		done = max(done, e.to)
	}
	return script.String() + r.source[done:]
}

// start and end bound a statement's own text: without a `!` before it, a `;` or `&`
// after it, or the body of a here-document, which lies on later lines.
func start(s *syntax.Stmt) uint {
	at := end(s)
	if binary, ok := s.Cmd.(*syntax.BinaryCmd); ok {
		at = outerStart(binary.X)
	} else if s.Cmd != nil {
		at = s.Cmd.Pos().Offset()
	}
	for _, redirect := range s.Redirs {
		at = min(at, redirect.Pos().Offset())
	}
	return at
}

// outerStart includes the `!`.
func outerStart(s *syntax.Stmt) uint {
	if s.Negated {
		return s.Pos().Offset()
	}
	return start(s)
}

func end(s *syntax.Stmt) (at uint) {
	switch cmd := s.Cmd.(type) {
	case nil:
	case *syntax.BinaryCmd:
		at = end(cmd.Y)
	case *syntax.FuncDecl:
		at = end(cmd.Body)
	default:
		at = cmd.End().Offset()
	}
	for _, redirect := range s.Redirs {
		at = max(at, redirect.Word.End().Offset())
	}
	return at
}
