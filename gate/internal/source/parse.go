package source

import (
	"slices"
	"strings"
	"sync"
)

// Parse reads a file in time linear in its size. Most checks look at little of it, so statements
// are found only when they are asked for.
func (l *Language) Parse(text string) *File {
	f := &File{Language: l, Text: text}
	f.masked, f.Comments = mask(text, &l.Syntax)
	return f
}

// Nodes returns the file's top-level statements.
func (f *File) Nodes() []Node {
	return f.nodes.Get(func() []Node {
		return parser{Syntax: &f.Syntax, code: f.masked}.rest()
	})
}

// stacks are used again, since a file is read by a parser for each function.
var stacks = sync.Pool{New: func() any { return new([]Node) }}

// rest reads the statements up to the end of the code.
func (p parser) rest() []Node {
	p.stack = stacks.Get().(*[]Node)
	defer stacks.Put(p.stack)
	if p.Blocks == byIndentation {
		return p.indented(-1)
	}
	nodes := p.statements(false)
	for p.at < len(p.code) {
		p.skipCloser() // one that closes nothing
		nodes = append(nodes, p.statements(false)...)
	}
	return nodes
}

// deepestNesting bounds recursion here and in whoever walks the nodes. Deeper blocks are read as
// flat.
const deepestNesting = 64

type parser struct {
	*Syntax
	code  string
	at    int
	depth int
	stack *[]Node // the statements of the blocks that are still open
}

// statements reads up to the end of the block, or in a clause up to the next clause.
func (p *parser) statements(inClause bool) []Node {
	first := len(*p.stack)
	var notes []Span
	for {
		p.at += countLeading(p.code[p.at:], &separators)
		if p.at == len(p.code) || p.code[p.at] == '}' || p.atKeywordEnd(inClause) {
			return p.pop(first)
		}
		if p.Annotation != "" && strings.HasPrefix(p.code[p.at:], p.Annotation) {
			notes = append(notes, p.annotation())
			continue
		}
		node := p.statement()
		node.Notes, notes = notes, nil
		*p.stack = append(*p.stack, node)
	}
}

var separators = ByteSet(" \t\r\n;,")

func (p *parser) atAny(bytes string) bool {
	return p.at < len(p.code) && strings.IndexByte(bytes, p.code[p.at]) >= 0
}

// pop takes a finished block's statements off the stack, in a slice of just their size.
func (p *parser) pop(first int) []Node {
	nodes := append([]Node(nil), (*p.stack)[first:]...)
	clear((*p.stack)[first:])
	*p.stack = (*p.stack)[:first]
	return nodes
}

// annotation reads @name, @name(arguments), #[attribute] or [attribute].
func (p *parser) annotation() Span {
	start := p.at
	if p.code[p.at] != '[' {
		p.at++
	}
	for p.at < len(p.code) && (isWordByte(p.code[p.at]) || p.atAny(".:")) {
		p.at++
	}
	for open := 0; p.at < len(p.code); {
		switch p.code[p.at] {
		case '(', '[':
			open++
		case ')', ']':
			open--
		default:
			if open <= 0 {
				return Span{start, p.at}
			}
		}
		p.at++
	}
	return Span{start, p.at}
}

func (p *parser) statement() Node {
	n := Node{Span: Span{Start: p.at}}
	first := wordAt(p.code, p.at)
	inHeader := p.HeaderSemicolon && slices.Contains([]string{"if", "else", "for", "switch"}, first)
	awaitsBody := first == "if" && !p.BareConditions
	keywords := p.Blocks == byKeywords
	var types generics
	for open, ended := 0, false; !ended && p.at < len(p.code); {
		switch c := p.code[p.at]; {
		case keywords && isWordByte(c):
			ended = p.keyword(&n)
		case !structural[c]:
			p.skipOrdinary(keywords)
		case c == '(' || c == '[':
			open++
			p.at++
		case c == ')' || c == ']':
			open = max(open-1, 0)
			p.at++
			if open == 0 && awaitsBody {
				awaitsBody, ended = false, p.bracelessBody(&n)
			}
		case c == '{' && p.depth < deepestNesting:
			p.block(&n, 1)
			types.bounded = false
			startsClause := p.atAny(" ") && wordAt(p.code, p.at+1) != "" // as else does
			ended = open == 0 && !keywords && startsClause
		case c == '}', open == 0 && c == ';' && !inHeader:
			ended = true
		case open == 0 && c == '\n' && !types.span(p.code, p.at) && !p.continues(n.Start):
			ended = true
		default:
			p.at++
		}
	}
	n.End = n.Start + len(trimEnd(p.code[n.Start:p.at]))
	if len(n.Blocks) > 0 {
		n.End = max(n.End, n.Blocks[len(n.Blocks)-1].End)
	}
	return n
}

var structural = ByteSet("()[]{};\n")

func (p *parser) skipOrdinary(stopAtWords bool) {
	at, code := p.at+1, p.code
	for at < len(code) && !structural[code[at]] && (!stopAtWords || !isWordByte(code[at])) {
		at++
	}
	p.at = at
}

// block reads a body whose opener is that many bytes long.
func (p *parser) block(n *Node, opener int) {
	if p.depth < deferredDepth && p.Blocks != byKeywords {
		p.deferBlock(n)
		return
	}
	start := p.at
	p.at += opener
	p.skipBlockParameters()
	p.depth++
	nodes := p.statements(false)
	p.depth--
	p.skipCloser()
	n.Blocks = append(n.Blocks, Block{Span: Span{start, p.at}, nodes: nodes})
}

// deferredDepth takes in the bodies of functions and of methods.
const deferredDepth = 2

// deferBlock only finds the closing brace of a block, and leaves its statements for later.
func (p *parser) deferBlock(n *Node) {
	start, end := p.at, closingBrace(p.code, p.at)
	inner := parser{Syntax: p.Syntax, code: p.code[:end], at: start + 1, depth: p.depth + 1}
	p.at = min(end+1, len(p.code))
	n.Blocks = append(n.Blocks, Block{Span: Span{start, p.at}, deferred: &deferred{parser: inner}})
}

// deferred is a block that has not been read yet.
type deferred struct {
	parser parser
	nodes  Lazy[[]Node]
}

// closingBrace returns the offset of the brace that closes one, or else the end of the code.
func closingBrace(code string, at int) int {
	for open := 0; ; at++ {
		next := strings.IndexByte(code[at:], '}')
		if next < 0 {
			return len(code)
		}
		open += strings.Count(code[at:at+next], "{") - 1
		if at += next; open == 0 {
			return at
		}
	}
}

func (p *parser) skipCloser() {
	if p.at < len(p.code) {
		p.at += max(1, len(wordAt(p.code, p.at)))
	}
}

// bracelessBody makes a block of the one statement after `if (condition)`.
func (p *parser) bracelessBody(n *Node) bool {
	next := len(p.code) - len(trimStart(p.code[p.at:]))
	if next == len(p.code) || !isWordByte(p.code[next]) || p.depth >= deepestNesting {
		return false
	}
	p.at = next
	p.depth++
	body := p.statement()
	p.depth--
	n.Blocks = append(n.Blocks, Block{Span: body.Span, nodes: []Node{body}})
	return true
}

// continues reports whether the statement goes on after this line break, and if so moves to where
// it does.
func (p *parser) continues(start int) bool {
	line, next := trimEnd(p.code[start:p.at]), trimStart(p.code[p.at:])
	if line == "" || next == "" {
		return false
	}
	goesOn := p.awaitsMore(line) || p.carriesOn(next, line[len(line)-1])
	if goesOn {
		p.at = len(p.code) - len(next) - 1
	}
	return goesOn
}

// awaitsMore reports whether a line ends in something that needs a right side.
func (p *parser) awaitsMore(line string) bool {
	switch line[len(line)-1] {
	case '=', '&', '|', '\\':
		return true
	case '+':
		return !strings.HasSuffix(line, "++")
	case '.':
		return !strings.HasSuffix(line, "..") // an open range
	case '>':
		return strings.HasSuffix(line, "=>")
	case ',':
		return p.Blocks == byKeywords // where arguments need no brackets
	}
	return false
}

// carriesOn reports whether a line starts with something that needs a left side,
// given how the line before it ended.
func (p *parser) carriesOn(next string, last byte) bool {
	startsItem := last == ','
	switch next[0] {
	case '.', '?', '&', '|':
		return !startsItem && !strings.HasPrefix(next, "..") // which spreads
	case '-', '=':
		return strings.HasPrefix(next[1:], ">") && p.Blocks != byKeywords // where -> opens a lambda
	case '{':
		braceMayStandAlone := !p.HeaderSemicolon && p.Blocks != byKeywords
		return braceMayStandAlone && !startsItem && last != '}'
	}
	return slices.Contains([]string{"throws", "extends", "implements"}, wordAt(next, 0))
}
