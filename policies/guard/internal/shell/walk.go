package shell

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// walker holds what all the shells of one line share. Its methods return what a node prints.
type walker struct {
	observer Observer
	err      error
	origin   Origin

	stretch *stretch
	last    *Step // whose exit status is that of the statement just walked, if any one's is
	status  truth // of that statement

	files    map[string]*lineFile // what the line has written, by path
	deferred []func()             // traps and functions of the current process
	// What the current function's local variables hide; nil outside one.
	shadowed  map[string]variable
	loading   bool // expanding the words of export or env
	capturing bool // within a substitution
	chosen    int  // variables that are held to one of their values
	forks     int  // open pipes and background jobs

	depth             int
	used, usedByFiles usage
	inFiles           bool
}

// process walks a script to the end of its shell, when its traps run.
func (w *walker) process(s *scope, script source, stdin string) string {
	deferred, shadowed := w.deferred, w.shadowed
	w.deferred, w.shadowed = nil, nil
	output := w.eval(s, script, stdin)
	for i := 0; i < len(w.deferred) && w.err == nil; i++ {
		w.deferred[i]()
	}
	w.deferred, w.shadowed = deferred, shadowed
	return output
}

func (w *walker) eval(s *scope, script source, stdin string) string {
	// Parsing counts for more than copying, so that no line has many of the longest scripts parsed.
	if !w.spend(parseCost + 4*min(len(script.text), MaxBytes)) {
		return ""
	}
	script.text = strings.ReplaceAll(script.text, Some, "")
	file, err := parse(script.text)
	if err != nil {
		_, limit := errors.AsType[*LimitError](err)
		forgiven := s.lenient || s.exact || !Evident(script.text)
		if forgiven && !limit {
			return w.byLine(s, script)
		}
		w.fail(err)
		return ""
	}
	defer func(outer source) { s.source = outer }(s.source)
	s.source = script
	return w.list(s, file.Stmts, stdin)
}

// byLine walks what it can of text that does not parse as a whole.
func (w *walker) byLine(s *scope, script source) string {
	w.observer.Note(script.text, Opaque)
	if lines := strings.Split(strings.TrimRight(script.text, " \t\n"), "\n"); len(lines) > 1 {
		s = s.fork()
		s.lenient, s.exact = true, false // a line alone does not show what it depends on
		for i, line := range lines {
			w.eval(s, source{line, script.file, script.firstLine + i}, Hole)
		}
	}
	return Hole
}

// remarkOnCode notes where the unknown parts of code came from.
func (w *walker) remarkOnCode(text, code string) {
	switch {
	case strings.Contains(code, Fetched):
		w.observer.Note(text, RunsFetched)
	case strings.Contains(code, Decoded):
		w.observer.Note(text, RunsDecoded)
	case !Evident(code):
		w.observer.Note(text, Opaque)
	}
}

func (w *walker) list(s *scope, stmts []*syntax.Stmt, stdin string) string {
	var output strings.Builder
	for _, stmt := range stmts {
		if s.hasLeft() {
			break
		}
		output.WriteString(w.stmt(s, stmt, stdin))
		if _, simple := stmt.Cmd.(*syntax.CallExpr); simple && s.errexit {
			w.proves(w.last)
		}
	}
	return output.String()
}

// at tells the observer where the walk is.
func (w *walker) at(origin Origin) {
	if origin != w.origin {
		w.origin = origin
		w.observer.At(origin)
	}
}

func (w *walker) stmt(s *scope, stmt *syntax.Stmt, stdin string) string {
	if !w.enter() {
		return ""
	}
	defer w.leave()
	if file := s.source.file; file != "" {
		defer w.at(w.origin)
		w.at(Origin{file, s.source.firstLine + int(stmt.Pos().Line()) - 1})
	}
	if output, several := w.forEachChoice(s, stmt, stdin); several {
		return output
	}
	detached := stmt.Background || stmt.Coprocess || stmt.Disown
	if detached {
		s = s.fork()
		w.forks++
		defer func() { w.forks-- }()
	}
	streams := w.redirect(s, stmt, stdin)
	output := w.command(s, stmt.Cmd, streams.stdin)
	if stmt.Negated || detached {
		w.last, w.status = nil, w.status.not()
	}
	switch {
	case streams.stdout == "":
		w.spend(len(output))
		return output
	case streams.appends:
		w.extend(s, streams.stdout, output)
	default:
		w.store(streams.stdout, output)
		file := Redirect{Text: s.written(stmt), Dir: s.dir, Path: streams.stdout, Write: true}
		w.observer.Replace(file, output)
	}
	return ""
}

func (w *walker) command(s *scope, node syntax.Command, stdin string) string {
	w.forgetStatus()
	switch node := node.(type) {
	case nil:
	case *syntax.CallExpr:
		return w.call(s, node, stdin)
	case *syntax.BinaryCmd:
		return w.chain(s, node, stdin)
	case *syntax.Block:
		return w.list(s, node.Stmts, stdin)
	case *syntax.Subshell:
		defer func() { w.status = truth{} }() // it may have exited early
		return w.list(s.fork(), node.Stmts, stdin)
	case *syntax.IfClause:
		return w.ifClause(s, node, stdin)
	case *syntax.WhileClause:
		defer w.forgetStatus()
		return w.whileClause(s, node, stdin)
	case *syntax.ForClause:
		defer w.forgetStatus()
		return w.forClause(s, node, stdin)
	case *syntax.CaseClause:
		return w.caseClause(s, node, stdin)
	case *syntax.DeclClause:
		if listsVariables(node) {
			printenv := Command{Text: s.written(node), Args: []string{"printenv"}, Dir: s.dir}
			printenv.walker, printenv.scope, printenv.stages = w, s, s.stages
			return w.observe(printenv)
		}
		w.declare(s, node)
		w.forgetStatus()
	case *syntax.TestClause:
		if !s.exact {
			return w.inside(s, node)
		}
		w.last, w.status = nil, w.expression(s, node.X)
	case *syntax.FuncDecl:
		w.funcDecl(s, node)
	default:
		defer w.forgetStatus()
		return w.inside(s, node)
	}
	return ""
}

func (w *walker) forgetStatus() { w.last, w.status = nil, truth{} }

// inside walks the statements and substitutions in a node that has no effect of its own.
func (w *walker) inside(s *scope, root syntax.Node) string {
	var output strings.Builder
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			output.WriteString(w.stmt(s, node, ""))
		case *syntax.Word:
			w.text(s, node)
		case *syntax.BinaryArithm, *syntax.UnaryArithm:
			s.count(node)
			return w.err == nil
		default:
			return w.err == nil
		}
		return false
	})
	return output.String()
}

// written returns a node as the line spells it.
func (s *scope) written(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(s.source.text))
	return s.source.text[min(int(node.Pos().Offset()), end):end]
}
