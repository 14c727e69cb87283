package source

import (
	"strings"

	"git-uap/internal/text"
)

// longestView bounds what a pattern is run on.
const longestView = 1000

// Shape returns the start of a span on one line, without comments, and with each string as "".
func (f *File) Shape(s Span) string {
	var buffer [128]byte
	return string(f.appendView(buffer[:0], s, false, longestView))
}

// Plain returns a span on one line, without comments.
func (f *File) Plain(s Span) string {
	return text.Borrow(f.appendView(make([]byte, 0, s.End-s.Start), s, true, s.End-s.Start))
}

// Head returns the shape of a node's own text, with each block as {}.
func (f *File) Head(n Node) string {
	var buffer [128]byte
	view, from := buffer[:0], n.Start
	for _, block := range n.Blocks {
		view = append(f.appendView(view, Span{from, block.Start}, false, longestView), "{}"...)
		from = block.End
	}
	return string(f.appendView(view, Span{from, n.End}, false, longestView))
}

// Declaration returns the shapes of a node's notes and of its opening, one to a line.
func (f *File) Declaration(n Node) string {
	var lines strings.Builder
	for _, note := range n.Notes {
		lines.WriteString(f.Shape(note) + "\n")
	}
	return lines.String() + f.Shape(n.Opening())
}

// appendView keeps one space for each run of them, except where a formatter would only break a
// line.
func (f *File) appendView(view []byte, s Span, withStrings bool, limit int) []byte {
	for at := s.Start; at < s.End && len(view) < limit; {
		code := f.masked[at:s.End]
		gap := countLeading(code, &spaces)
		if gap == len(code) {
			break
		}
		at, code = at+gap, code[gap:]
		if len(view) > 0 {
			last, c := view[len(view)-1], code[0]
			if closes := c == ')' || c == ']'; closes && last == ',' {
				view = view[:len(view)-1]
			} else if gap > 0 && !closes && keepsSpace(last, c) {
				view = append(view, ' ')
			}
		}
		run := countLeading(code, &fillers)
		if run == 0 {
			run = 1 + countLeading(code[1:min(len(code), limit)], &verbatim)
			view = append(view, code[:run]...)
		} else if withStrings {
			view = append(view, strings.ReplaceAll(f.Text[at:at+run], "\r", "")...)
		}
		at += run
	}
	return view
}

var (
	fillers = ByteSet(string(filler))
	// verbatim are the bytes that a view takes as they are, whatever stands before them.
	verbatim = allBut(spaceBytes + ")]" + string(filler))
)

// keepsSpace is false where only a formatter that breaks a line would put a space between two
// bytes.
func keepsSpace(last, next byte) bool { return next != '.' && last != '(' && last != '[' }
