package suite

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/gate/internal/source"
)

// A mark is something that keeps a test, or some of its assertions, from counting.
type mark struct {
	kind   markKind
	offset int
	text   string
}

// markKind is also the end of a sentence that starts with a test's name.
type markKind string

const (
	skipped      markKind = "is skipped"
	maybeSkipped markKind = "is now skipped under a condition"
	unreachable  markKind = "is in a branch that is never taken"
	uncollected  markKind = "is no longer collected by the test runner"
	redefined    markKind = "is replaced by a later one of the same name"
	focused      markKind = "is focused, so that the other tests do not run"
	expectedFail markKind = "is now expected to fail"
	silenced     markKind = "can no longer report a failure"

	deadBranch markKind = "has assertions in code that never runs"
	earlyExit  markKind = "now leaves before its assertions"
	swallowed  markKind = "has its failures caught and dropped"
	guarded    markKind = "now asserts only under a condition"
)

func (f *testFile) markAt(kind markKind, at source.Span) mark {
	return mark{kind, at.Start, f.Plain(at)}
}

// fileMarks are those of the file's name and of its build constraint.
func (f *testFile) fileMarks() []mark {
	var marks []mark
	if !f.Tests.Collected.Match(f.change.Path) || f.Tests.Misplaced.Match(f.change.Path) {
		marks = append(marks, mark{kind: uncollected})
	}
	if f.Tests.Platform.Match(f.change.Path) {
		// A constraint beside it mostly says the same.
		return append(marks, mark{kind: maybeSkipped})
	}
	if len(f.Nodes()) == 0 {
		return marks
	}
	for _, comment := range f.CommentsIn(source.Span{End: f.Nodes()[0].Start}) {
		if constraint, ok := f.Tests.Constraint.Find(f.Raw(comment)); ok {
			for term := range strings.SplitSeq(constraint, "&&") {
				marks = append(marks, mark{constraintKind(strings.TrimSpace(term)), comment.Start,
					strings.TrimSpace(term)})
			}
			break
		}
	}
	return marks
}

func constraintKind(term string) markKind {
	switch term {
	case "ignore", "never", "skip", "disabled", "false", "none", "exclude", "broken":
		return skipped
	}
	return maybeSkipped
}

// declaredMarks are those of a test's or a group's annotations and opening.
func (f *testFile) declaredMarks(n source.Node, declaration, function string) []mark {
	var marks []mark
	spans := n.Notes
	if function == "" {
		spans = append(slices.Clip(spans), n.Opening())
		if last := len(n.Blocks) - 1; last >= 0 { // as in it(...)->skip()
			spans = append(spans, source.Span{Start: n.Blocks[last].End, End: n.End})
		}
	}
	for _, span := range spans {
		shape := f.Shape(span)
		kind := cmp.Or(f.roleOf(shape).mark,
			f.aliases[source.FirstWord(strings.TrimPrefix(shape, "@"))])
		if kind != "" {
			marks = append(marks, f.markAt(kind, span))
		}
	}
	if f.Tests.Uncollected.Match(declaration) && !f.Tests.Enrols.Match(f.Masked(n.Whole())) {
		marks = append(marks, f.markAt(uncollected, n.Opening()))
	}
	return marks
}

func (f *testFile) addAlias(n source.Node) {
	head := f.Head(n)
	if name, ok := f.Tests.MarkAlias.Find(head); ok {
		f.aliases[name] = f.roleOf("@" + strings.TrimPrefix(head, name+" = ")).mark
	}
}

func (f *testFile) findHelpers() map[string]*unit {
	helpers := map[string]*unit{}
	for _, u := range f.units {
		if u.kind == support && u.isFunction {
			helpers[u.name] = u
		}
	}
	return helpers
}

// skipsByHelper reports whether a statement calls a function of this file that always skips.
func (f *testFile) skipsByHelper(head string) bool {
	helper := f.helpers()[source.FirstWord(head)]
	return helper != nil && helper.isOff()
}

// statementMarks are those that a statement among tests puts on all of them.
func (f *testFile) statementMarks(n source.Node) []mark {
	r := f.roleOf(f.Head(n))
	switch {
	case r.mark == skipped && r.is(branch):
		return []mark{f.markAt(maybeSkipped, n.Opening())}
	case r.mark != "":
		return []mark{f.markAt(r.mark, n.Opening())}
	case !r.is(branch):
		return nil
	}
	var marks []mark
	for _, inner := range n.Body() {
		if f.roleOf(f.Head(inner)).mark == skipped && len(inner.Blocks) == 0 {
			marks = append(marks, f.markAt(maybeSkipped, inner.Span))
		}
	}
	return marks
}

// branchMarks are those that a statement puts on the tests declared within it.
func (f *testFile) branchMarks(n source.Node) []mark {
	switch r := f.roleOf(f.Head(n)); {
	case r.is(never):
		return []mark{f.markAt(unreachable, n.Opening())}
	case r.is(branch):
		return []mark{f.markAt(maybeSkipped, n.Opening())}
	}
	return nil
}
