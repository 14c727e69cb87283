package source

import "strings"

// indented reads the statements that stand further right than their parent.
func (p *parser) indented(parent int) []Node {
	first := len(*p.stack)
	var notes []Span
	for {
		start := len(p.code) - len(trimStart(p.code[p.at:]))
		indent := start - strings.LastIndexByte(p.code[:start], '\n') - 1
		if start == len(p.code) || indent <= parent {
			return p.pop(first)
		}
		p.at = start
		colon := p.logicalLine()
		n := Node{Span: p.trimmed(start, p.at)}
		if p.code[start] == '@' {
			notes = append(notes, n.Span)
			continue
		}
		if colon >= 0 && p.depth < deepestNesting && isCompound(wordAt(p.code, start)) {
			p.suite(&n, colon, indent)
		}
		n.Notes, notes = notes, nil
		*p.stack = append(*p.stack, n)
	}
}

// suite reads the body after a colon, on the same line or below it.
func (p *parser) suite(n *Node, colon, indent int) {
	var nodes []Node
	if inline := p.trimmed(colon+1, n.End); inline.Start < inline.End {
		nodes = []Node{{Span: inline}}
	} else {
		p.depth++
		nodes = p.indented(indent)
		p.depth--
	}
	if len(nodes) > 0 {
		n.End = nodes[len(nodes)-1].End
	}
	n.Blocks = []Block{{Span: Span{colon, n.End}, nodes: nodes}}
}

func (p *parser) trimmed(start, end int) Span {
	start = end - len(strings.TrimLeft(p.code[start:end], " \t"))
	return Span{start, start + len(trimEnd(p.code[start:end]))}
}

// logicalLine moves to the end of a line and its continuations. It returns its first colon outside
// brackets, or -1.
func (p *parser) logicalLine() int {
	colon := -1
	for open := 0; p.at < len(p.code); p.at++ {
		switch c := p.code[p.at]; {
		case c == '(' || c == '[' || c == '{':
			open++
		case c == ')' || c == ']' || c == '}':
			open--
		case open > 0:
		case c == ':' && colon < 0 && !strings.HasPrefix(p.code[p.at:], ":="):
			colon = p.at
		case c == '\n' && !strings.HasSuffix(strings.TrimSuffix(p.code[:p.at], "\r"), `\`):
			return colon
		}
	}
	return colon
}

func isCompound(word string) bool {
	switch word {
	case "def", "class", "async", "if", "elif", "else", "for", "while", "try", "except", "finally",
		"with", "match", "case":
		return true
	}
	return false
}
