package suite

import (
	"strings"

	"git-uap/gate/internal/source"
)

// tableSpan leaves out the body of a loop or a test that runs over the table.
func (f *testFile) tableSpan(n source.Node, isTest bool) source.Span {
	code := f.Masked(n.Opening())
	if isTest || source.FirstWord(code) == "for" ||
		source.ContainsAny(code, []string{"each", "forEach"}) {
		return n.Opening()
	}
	return n.Span
}

// rowsIn returns the items of the first list in a span. A list in parentheses counts only if there
// is no other.
func (f *testFile) rowsIn(s source.Span) []source.Span {
	s = f.pastParameterNames(s)
	code := f.Masked(s)
	kinds := []string{"[{", "("}
	if strings.HasPrefix(code, "(") { // it is the list itself
		kinds = kinds[1:]
	}
	for _, openers := range kinds {
		for at := 0; at < len(code); at++ {
			if strings.IndexByte(openers, code[at]) < 0 {
				continue
			}
			before := strings.TrimRight(code[:at], " \t\r\n")
			if code[at] != '(' && opensTuple.Match(before[max(0, len(before)-3):]) {
				at = len(before) - 1 // this is only the first of its rows
			}
			rows, end, hasComma := splitList(code, at)
			loneRow := code[at] != '(' && strings.ContainsAny(code[at+1:end], `([{"`)
			if (hasComma || loneRow) && !strings.HasSuffix(strings.TrimSpace(code[:at]), "struct") {
				for i := range rows {
					rows[i].Start, rows[i].End = s.Start+rows[i].Start, s.Start+rows[i].End
				}
				return rows
			}
			at = end
		}
	}
	return nil
}

// pastParameterNames narrows pytest's parametrize down to its rows, since the names before them
// may be a list too.
func (f *testFile) pastParameterNames(s source.Span) source.Span {
	code := f.Masked(s)
	before, _, found := strings.Cut(code, ".parametrize(")
	if !found {
		return s
	}
	arguments, _, _ := splitList(code, len(before+".parametrize"))
	if len(arguments) < 2 || code[arguments[1].Start] != '(' && code[arguments[1].Start] != '[' {
		return s
	}
	return source.Span{Start: s.Start + arguments[1].Start, End: s.Start + arguments[1].End}
}

var opensTuple = source.NewPattern(`[,=] \($`)

// splitList splits the list whose bracket opens at an offset, and says where it closes.
func splitList(code string, at int) (items []source.Span, end int, hasComma bool) {
	from, open := at+1, 0
	cut := func(to int) {
		if item := strings.TrimSpace(code[from:to]); item != "" {
			start := from + strings.Index(code[from:to], item)
			items = append(items, source.Span{Start: start, End: start + len(item)})
		}
		from = to + 1
	}
	for ; at < len(code); at++ {
		switch code[at] {
		case '(', '[', '{':
			open++
		case ')', ']', '}':
			open--
			if open == 0 {
				cut(at)
				return items, at, hasComma
			}
		case ',':
			if open == 1 {
				cut(at)
				hasComma = true
			}
		}
	}
	return items, at, hasComma
}
