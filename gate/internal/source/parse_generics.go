package source

import "strings"

// generics follows the type parameters of a declaration that a formatter has spread over lines.
type generics struct {
	open    int  // lists in angle brackets
	bounded bool // a where clause has begun, which runs up to the body
}

// span reports whether the line break at an offset is among them.
func (g *generics) span(code string, at int) bool {
	const deepestIndent = 200
	line := strings.TrimSuffix(code[:at], "\r")
	next := trimStart(code[at:min(len(code), at+deepestIndent)])
	name, opens := strings.CutSuffix(line, "<")
	if opens && (IsWordEnd(name) || strings.HasSuffix(name, "= ")) {
		g.open++
	}
	g.bounded = g.bounded || startsBounds(next) || strings.HasSuffix(line, ") where")
	within := g.open > 0 || g.bounded
	if g.open > 0 && strings.HasPrefix(next, ">") {
		g.open--
	}
	return within
}

// startsBounds tells the keyword where from a name, by the type that follows it.
func startsBounds(line string) bool {
	rest, has := strings.CutPrefix(line, "where")
	bound := trimStart(rest)
	isWholeWord := has && bound != rest
	namesAType := bound != "" && 'A' <= bound[0] && bound[0] <= 'Z'
	return isWholeWord && namesAType
}
