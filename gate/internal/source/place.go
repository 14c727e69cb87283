package source

import (
	"iter"
	"slices"
	"strings"
)

// Holds reports whether an offset is within the span.
func (s Span) Holds(offset int) bool { return s.Start <= offset && offset < s.End }

// LineAt returns the line that holds an offset, without the space around it.
func (f *File) LineAt(offset int) Span { return lineAround(f.Text, offset).Span() }

// LineBefore returns the masked text of an offset's line, up to it.
func (f *File) LineBefore(offset int) string {
	return f.Masked(Span{min(f.LineAt(offset).Start, offset), offset})
}

// IsProduct reports whether a line is code, and no comment, example or test within the file.
func (f *File) IsProduct(line Line) bool {
	startsAString := strings.IndexAny(line.Text, `"'`) == 0 && !f.InString(max(0, line.Offset-1))
	isDocstring := strings.HasPrefix(line.Text, `"""`)
	return (f.InCode(line.Offset) || startsAString) && !isDocstring && !f.InInlineTest(line.Offset)
}

// InString reports whether an offset is within a string.
func (f *File) InString(offset int) bool { return f.masked[offset] == filler }

// InCode reports whether the word at an offset is outside comments and strings.
func (f *File) InCode(offset int) bool { return f.masked[offset] != ' ' && !f.InString(offset) }

// Around returns the nodes that hold an offset, outermost first.
func (f *File) Around(offset int) []Node {
	var chain []Node
	for nodes := f.Nodes(); ; {
		i, _ := slices.BinarySearchFunc(nodes, offset+1, func(n Node, at int) int {
			return n.Whole().Start - at
		})
		if i == 0 || offset >= nodes[i-1].End {
			return chain
		}
		n := nodes[i-1]
		chain, nodes = append(chain, n), nil
		for _, block := range n.Blocks {
			if block.Holds(offset) {
				nodes = block.Nodes()
			}
		}
	}
}

// FunctionAt returns the innermost named function that holds an offset. There may be none.
func (f *File) FunctionAt(offset int) (name string, function Node) {
	for _, n := range slices.Backward(f.Around(offset)) {
		if name := f.FunctionName(n); name != "" {
			return name, n
		}
	}
	return "", Node{}
}

// FunctionsNamed returns the first few functions of a name, which several types of a file may have.
func (f *File) FunctionsNamed(name string) (functions []Node) {
	const most = 20
	for at := range f.Mentions(name) {
		found, function := f.FunctionAt(at)
		isKnown := len(functions) > 0 && functions[len(functions)-1].Start == function.Start
		if found == name && !isKnown {
			functions = append(functions, function)
		}
		if len(functions) == most {
			break
		}
	}
	return functions
}

// InInlineTest reports whether an offset is in a part of the file that is built only for tests.
func (f *File) InInlineTest(offset int) bool {
	return !f.Tests.Inline.Empty() && slices.ContainsFunc(f.Around(offset), f.IsInlineTest)
}

// Mentions yields the offsets at which code, and no comment or string, has a name.
func (f *File) Mentions(name string) iter.Seq[int] { return wordOffsets(f.masked, name) }

// Declared returns the names of the functions, types and constants in a text.
func (l *Language) Declared(text string) map[string]bool {
	names := map[string]bool{}
	for _, line := range LinesOf(text) {
		names[l.Declares(line.Text)] = true
		names[l.DeclaresConstant(text, line)] = true
	}
	delete(names, "")
	return names
}

// DeclaresConstant returns the name of the constant, variant or field that a line of a text
// declares, or "". A function's own variables are none of these.
func (l *Language) DeclaresConstant(text string, line Line) string {
	code := line.Text[:min(len(line.Text), longestView)]
	if name, ok := l.Constant.Find(code); ok {
		return name
	}
	if line.Offset == 0 || text[line.Offset-1] == '\n' {
		name, _ := l.Global.Find(code)
		return name
	}
	if !startsWord(code) || !l.Members.Match(lineAbove(text, line.Offset)) {
		return ""
	}
	name, _ := l.Member.Find(code)
	return name
}

// lineAbove returns the line that the one at an offset is indented under, if that is near.
func lineAbove(text string, offset int) string {
	const farthest = 60
	end := strings.LastIndexByte(text[:offset], '\n')
	indent := offset - end - 1
	for range farthest {
		if end < 0 {
			break
		}
		start := strings.LastIndexByte(text[:end], '\n')
		line := text[start+1 : end]
		if countLeading(line, &spaces) < indent {
			if code := strings.TrimSpace(line); len(code) > 1 {
				return code
			}
		}
		end = start
	}
	return ""
}
