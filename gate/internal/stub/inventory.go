package stub

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// An inventory is the stubs on one side of a file, near the lines that hint at one.
type inventory struct {
	*source.File
	*phrases
	stubs     []stub
	functions map[string]source.Node

	hinted    []string     // the changed lines that hint at a stub
	before    *inventory   // nil if this is the side before the change
	isNew     bool         // the file had no text before
	double    bool         // the file holds tests or stand-ins for them
	platform  bool         // the file is built on some platforms only
	accounted map[int]bool // comments, by offset
}

// scope is what a statement stands in.
type scope struct {
	function string
	typeName string
	abstract bool
	inTests  bool
	alone    bool // it is the whole body of a function with no name
}

func (s scope) isOutside() bool { return s.function == "" && s.typeName == "" }

func takeInventory(
	file string, parsed *source.File, hinted []string, before *inventory,
) *inventory {
	v := &inventory{
		File: parsed, phrases: loadPhrases(), hinted: hinted, before: before,
		double:    source.IsDouble(file),
		functions: map[string]source.Node{}, accounted: map[int]bool{},
	}
	constrains := func(c source.Span) bool { return v.Tests.Constraint.Match(v.Raw(c)) }
	v.platform = v.Tests.Platform.Match(strings.Replace(file, ".go", "_test.go", 1)) ||
		slices.ContainsFunc(list.First(v.Comments, 30), constrains)
	v.isNew = before != nil && before.Text == ""
	v.walk(v.Nodes(), scope{inTests: v.double})
	v.readComments()
	return v
}

func (v *inventory) add(at source.Span, function, message string, sure certainty) {
	text := text.Flat(v.Raw(at))
	v.stubs = append(v.stubs, stub{
		offset: at.Start, function: function, text: text, message: message, sure: sure,
	})
}

// certainty is how sure it is that something is a stub.
type certainty int

const (
	noted certainty = iota // honest work is full of these
	doubtful
	certain
)

func certainIf(condition bool) certainty {
	if condition {
		return certain
	}
	return doubtful
}

func (v *inventory) walk(nodes []source.Node, in scope) {
	for _, n := range nodes {
		inner := in
		if v.isNew && !v.isHinted(n) {
			continue // nor is its name of any use
		}
		if name := v.FunctionName(n); name != "" {
			inner.function = strings.TrimPrefix(in.typeName+"."+name, ".")
			v.functions[inner.function] = n
			if !v.isHinted(n) {
				continue
			}
			own := inner // a test that is a stub counts, but not the doubles within it
			own.inTests = in.inTests && !v.Tests.Test.Match(v.Declaration(n))
			if v.readFunction(n, own) {
				continue
			}
		} else if name, ok := v.Type.Find(v.Shape(n.Opening())); ok && len(n.Blocks) > 0 {
			inner.typeName, inner.abstract = name, v.isAbstract(n, name)
			inner.inTests = in.inTests || v.Tests.Inline.Match(v.Declaration(n))
		} else if v.isHinted(n) {
			v.readStatement(n, in)
		} else {
			continue
		}
		for _, block := range n.Blocks {
			isClosure := v.Tests.Closure.Match(v.Head(n)) && !v.Branch.Match(v.Head(n))
			inner.alone = isClosure && len(block.Nodes()) == 1
			v.walk(block.Nodes(), inner)
		}
	}
}

// isHinted goes by a line's text, since of several equal lines any may be the new one.
func (v *inventory) isHinted(n source.Node) bool {
	const mostSearched = 20 // beyond that, reading everything is quicker
	start := n.Start - min(n.Start, longestComment)
	start += strings.LastIndexByte(v.Text[start:n.Start], '\n') + 1
	lines := v.Text[start:v.lineEnd(n)]
	return len(v.hinted) > mostSearched || source.ContainsAny(lines, v.hinted)
}

func (v *inventory) lineEnd(n source.Node) int {
	rest, _, _ := strings.Cut(v.Text[n.End:min(len(v.Text), n.End+longestComment)], "\n")
	return n.End + len(rest)
}

// readStatement judges one that is not a function's whole work. There, "not implemented" mostly
// refuses one case.
func (v *inventory) readStatement(n source.Node, in scope) {
	head := v.Head(n)
	switch {
	case in.inTests:
	case v.Stubs.Unfinished.Match(head):
		v.add(n.Opening(), in.function, "this is left unimplemented", certain)
	case v.isUnimplemented(n, head) && v.Unfinished.Match(v.message(n)):
		v.add(n.Opening(), in.function, "this case is left unimplemented",
			certainIf(strings.Contains(v.message(n), "todo")))
	case in.isOutside() && v.isUnimplemented(n, head) && !v.ByDesign.Match(v.message(n)):
		v.add(n.Opening(), "", "this is left unimplemented", certainIf(in.alone))
	case len(n.Blocks) == 0 && v.isEllipsis(head):
		v.add(n.Span, in.function, "a placeholder stands in for code that is missing", certain)
	}
}

// message returns the strings in a statement, with their quotes and in lower case.
func (v *inventory) message(n source.Node) string {
	code := v.Masked(n.Span)
	from, to := strings.IndexByte(code, '"'), strings.LastIndexByte(code, '"')
	if from < 0 {
		return ""
	}
	return strings.ToLower(v.Raw(n.Span)[from : to+1])
}

func (v *inventory) isUnimplemented(n source.Node, head string) bool {
	if v.Stubs.Unimplemented.Match(head) {
		return true
	}
	return v.Stubs.Failing.Match(head) && v.Unimplemented.Match(v.message(n))
}

// isEllipsis reports whether a statement is words with dots, where code should be.
func (v *inventory) isEllipsis(head string) bool {
	isSentence := strings.Contains(head, "...") && strings.Count(head, " ") > 1
	return isSentence && v.Elision.Match(strings.ToLower(head))
}
