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
	code := f.Masked(s)
	for _, openers := range []string{"[{", "("} {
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
