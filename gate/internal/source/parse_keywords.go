package source

import (
	"slices"
	"strings"
)

// keywordAt returns the word at the parser's place, unless it is a method, a symbol, a variable or
// a label.
func (p *parser) keywordAt() string {
	word := wordAt(p.code, p.at)
	end := p.at + len(word)
	isName := p.at > 0 && strings.IndexByte(".:@$", p.code[p.at-1]) >= 0
	isLabel := end < len(p.code) && strings.IndexByte(":?!", p.code[end]) >= 0
	if isName || isLabel {
		return ""
	}
	return word
}

func (p *parser) atKeywordEnd(inClause bool) bool {
	if p.Blocks != byKeywords {
		return false
	}
	word := p.keywordAt()
	return word == "end" || inClause && isClause(word)
}

func isClause(word string) bool {
	return slices.Contains([]string{"rescue", "ensure", "else", "elsif", "when"}, word)
}

// keyword reads a word, with the block that it opens. It reports whether the statement has ended.
func (p *parser) keyword(n *Node) bool {
	word := p.keywordAt()
	switch {
	case word == "end":
		return true
	case p.depth >= deepestNesting:
	case word == "do":
		p.block(n, len(word))
		return false
	case isClause(word) && p.at == n.Start:
		p.skipHeader()
		start := p.at
		p.depth++
		nodes := p.statements(true)
		p.depth--
		n.Blocks = append(n.Blocks, Block{Span: Span{start, p.at}, nodes: nodes})
		return true
	case p.opensBlock(word, n.Start):
		if header := p.skipHeader(); word != "def" || !isEndless(header) {
			p.block(n, 0)
		}
		return false
	}
	p.at += len(wordAt(p.code, p.at))
	return false
}

func (p *parser) opensBlock(word string, statement int) bool {
	switch word {
	case "def", "class", "module", "begin", "case":
		return true
	// Unless it follows the statement that it modifies.
	case "if", "unless", "while", "until", "for":
		before := trimEnd(p.code[statement:p.at])
		return before == "" || strings.IndexByte("=(,<|&[+", before[len(before)-1]) >= 0
	}
	return false
}

// skipHeader moves past a keyword and its condition or parameters, and returns them.
func (p *parser) skipHeader() string {
	start := p.at
	for open := 0; p.at < len(p.code); p.at++ {
		switch c := p.code[p.at]; {
		case c == '(' || c == '[' || c == '{':
			open++
		case c == ')' || c == ']' || c == '}':
			if open--; open == 0 && wordAt(p.code, start) == "def" && p.atBodyOnLine() {
				p.at++
				return p.code[start:p.at]
			}
		case open > 0:
		case c == ';', c == '\n' && !p.continues(start), strings.HasPrefix(p.code[p.at:], " then "):
			return p.code[start:p.at]
		}
	}
	return p.code[start:]
}

// atBodyOnLine reports whether a body follows the closing bracket, as in `def size() 0 end`.
func (p *parser) atBodyOnLine() bool {
	rest, spaced := strings.CutPrefix(p.code[p.at+1:], " ")
	return p.code[p.at] == ')' && spaced && rest != "" && strings.IndexByte(" \r\n=;", rest[0]) < 0
}

// isEndless recognises `def name(parameters) = expression`.
func isEndless(header string) bool {
	name, _, assigns := strings.Cut(header, " = ")
	hasNoParameters := strings.Count(name, " ") == 1 && !strings.Contains(name, "(")
	return strings.Contains(header, ") = ") || assigns && hasNoParameters
}

func (p *parser) skipBlockParameters() {
	if p.Blocks != byKeywords {
		return
	}
	rest := p.code[p.at:min(p.at+longestLiteral, len(p.code))]
	if parameters, ok := strings.CutPrefix(strings.TrimLeft(rest, " "), "|"); ok {
		p.at += len(rest) - len(parameters) + strings.IndexByte(parameters, '|') + 1
	}
}
