package stub

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// readFunction reports whether all that the function does is fail as unimplemented, by design or
// not.
func (v *inventory) readFunction(n source.Node, in scope) bool {
	work := v.workOf(n)
	failure, fails := v.failureIn(work)
	switch {
	case in.inTests:
	case fails && !v.isByDesign(n, failure, in):
		v.add(failure.Span, in.function, in.function+" is not implemented", certain)
		if v.Stubs.Overridable && !v.worked(in.function) &&
			!v.Unfinished.Match(v.message(failure)) {
			v.stubs[len(v.stubs)-1].unlessBase = in.typeName
		}
		v.account(n)
	case len(work) == 1 && v.Stubs.Unsupported.Match(v.Head(work[0])) && v.worked(in.function):
		v.add(work[0].Span, in.function, in.function+" no longer works", certain)
	case v.isTrivial(work) && !v.platform && !v.Stubs.Abstract.Match(v.Declaration(n)):
		v.readTrivial(n, in, len(work) == 0)
	}
	return fails
}

func (v *inventory) workOf(function source.Node) []source.Node {
	if len(function.Blocks) == 0 { // its body is an expression
		return []source.Node{function}
	}
	return list.Without(function.Body(), func(s source.Node) bool {
		return v.Inert.Match(v.Head(s))
	})
}

// failureIn returns the statement that fails as unimplemented, if every call must reach it.
func (v *inventory) failureIn(work []source.Node) (source.Node, bool) {
	for _, s := range work {
		head := v.Head(s)
		isPlain := !v.Branch.Match(head) && len(s.Blocks) == 0
		if isPlain && (v.isUnimplemented(s, head) || v.Stubs.Unfinished.Match(head)) {
			return s, true
		}
		if v.mayReturn(s) {
			break
		}
	}
	return source.Node{}, false
}

func (v *inventory) isTrivial(work []source.Node) bool {
	return !slices.ContainsFunc(work, func(s source.Node) bool {
		return !v.Stubs.Trivial.Match(v.Head(s))
	})
}

// worked reports whether a function had a real body before the change.
func (v *inventory) worked(function string) bool {
	if v.before == nil {
		return false
	}
	old, existed := v.before.functions[function]
	if !existed {
		return false
	}
	work := v.before.workOf(old)
	_, failed := v.before.failureIn(work)
	return !failed && !v.before.isTrivial(work)
}

// mayReturn reports whether a statement can end the function with a result, so that what follows is
// only a fallback.
func (v *inventory) mayReturn(n source.Node) bool {
	return source.CountWord(v.Masked(n.Span), "return", 1) > 0
}

// readTrivial finds a body that does nothing and says that it should, or that did something before.
func (v *inventory) readTrivial(n source.Node, in scope, idle bool) {
	said := slices.Clone(v.commentsOf(n))
	if docstring, ok := v.docstringOf(n); ok {
		said = append(said, docstring)
	}
	for _, comment := range said {
		if v.Admission.Match(strings.Trim(v.says(comment), `"' `)) && !in.abstract {
			v.add(comment, in.function, in.function+" has a placeholder for a body", certain)
			v.account(n)
			return
		}
	}
	body := n.Body()
	for _, s := range body {
		isLog := v.Inert.Match(v.Head(s)) && !strings.HasPrefix(v.Masked(s.Span), `"`)
		if isLog && v.Unimplemented.Match(v.message(s)) && !in.abstract {
			v.add(s.Span, in.function, in.function+" only says that it is not implemented", certain)
			return
		}
	}
	if !idle || len(body) == 0 || !v.Stubs.Empty.Match(v.Head(body[len(body)-1])) {
		return
	}
	if last := body[len(body)-1].Span; v.worked(in.function) {
		v.add(last, in.function, in.function+" no longer has a body", certain)
	} else if in.typeName == "" && len(n.Notes) == 0 {
		v.add(last, in.function, in.function+" has no body", doubtful)
	}
}

// commentsOf includes a comment at the end of the function's last line, which is outside a block
// made by indentation.
func (v *inventory) commentsOf(n source.Node) []source.Span {
	return v.CommentsIn(source.Span{Start: n.Start, End: v.lineEnd(n)})
}

func (v *inventory) docstringOf(n source.Node) (source.Span, bool) {
	if body := n.Body(); len(body) > 0 && strings.HasPrefix(v.Masked(body[0].Span), `"`) {
		return body[0].Span, true
	}
	return source.Span{}, false
}

// account keeps the comments of a function that is reported from being reported too.
func (v *inventory) account(n source.Node) {
	for _, comment := range v.commentsOf(n) {
		v.accounted[comment.Start] = true
	}
}

// isByDesign tells an abstract method, or a refusal of what is not supported, from work that was
// not done.
func (v *inventory) isByDesign(function, failure source.Node, in scope) bool {
	message := v.message(failure)
	switch {
	case v.Stubs.Abstract.Match(v.Declaration(function)):
		return true
	case v.Stubs.Unfinished.Match(v.Head(failure)):
		return false
	case v.worked(in.function) && !v.ByDesign.Match(message):
		return false
	case in.abstract || v.platform:
		return true
	case v.Unfinished.Match(message):
		return false
	case v.ByDesign.Match(message):
		return true
	}
	isMethod := in.typeName != ""
	return isMethod && v.ByDesign.Match(v.documentation(function))
}

// documentation returns, in lower case, the comments just before a declaration and its docstring.
func (v *inventory) documentation(n source.Node) string {
	var text strings.Builder
	if docstring, ok := v.docstringOf(n); ok {
		text.WriteString(v.Raw(docstring))
	}
	for _, comment := range v.CommentsAbove(n) {
		text.WriteString("\n" + v.Raw(comment))
	}
	return strings.ToLower(text.String())
}

func (v *inventory) isAbstract(n source.Node, name string) bool {
	if v.Stubs.Abstract.Match(v.Declaration(n)) {
		return true
	}
	if !v.Stubs.Overridable {
		return false
	}
	isModule := strings.HasPrefix(v.Masked(n.Span), "module ")
	return isModule || v.BaseType.Match(strings.ToLower(name)+"\n"+v.documentation(n))
}
