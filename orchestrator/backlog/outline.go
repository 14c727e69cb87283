package backlog

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"git-uap/internal/text"
)

// line is a line of Markdown, and the part that it plays.
type line struct {
	number int // from 1
	role   role
	indent int    // in columns
	whole  string // as it was written
	marker string // of an item: "-" for any bullet, or its number
	box    box
	level  int    // of a heading
	text   string // without indent, marker and box
}

type role int

const (
	prose role = iota
	blank
	item
	label   // a few words and a colon, which name the tasks after them
	divider // a heading or a rule
	fence   // the line that opens a block of code
	code    // the rest of that block
	hidden  // a comment, or front matter
)

type box int

const (
	noBox box = iota
	unticked
	ticked
)

var (
	// Bullets are Markdown's, and those that word processors and notes apps leave behind.
	bulletPattern = text.Pattern(`^(?:(?:[-*+–—]|(\d{1,9})[.)])(?:\s+|$)|[•◦▪▫‣⁃·●○■]\s*)`)
	boxPattern    = text.Pattern(
		`^[-*+]?(?:(\[\s*\]|☐)|\[\s*[xX✓✔~-]\s*\]|[☑☒✅]\x{FE0F}?)\s*`)
	rulePattern = text.Pattern(`^(?:[-*]\s*){3,}$`)
	frontMatter = text.Pattern(`^---[ \t]*\n\w+:(?s:.*?)\n---[ \t]*\n`)
)

// outline gives each line its role.
//
// Markdown is strict about how far a nested item is indented, and people are not. So goldmark reads
// the text with no indents, to tell items from code, comments and headings, and the indents as
// they were written are kept to say what is under what.
func outline(markdown string) ([]line, error) {
	var lines []line
	var flat strings.Builder
	lineAt := map[int]int{} // by where it starts in flat
	skipped := strings.Count(frontMatter().FindString(markdown), "\n")
	for i, whole := range strings.Split(markdown, "\n") {
		l := readLine(i+1, whole)
		lineAt[flat.Len()] = i
		switch {
		case i < skipped:
			l.role = hidden
		case l.role == item:
			flat.WriteString("- item")
			if strings.Contains(l.text, "-->") {
				flat.WriteString(" -->")
			}
		default:
			flat.WriteString(l.text)
		}
		flat.WriteByte('\n')
		lines = append(lines, l)
	}
	document := blockParser().Parse(source.NewReader([]byte(flat.String())))
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if err := markBlock(lines[lineAt[block.Pos()]:], block); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

// blockParser leaves out what nests and what is inline, which keeps its time linear.
func blockParser() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 1),
		util.Prioritized(parser.NewThematicBreakParser(), 2),
		util.Prioritized(parser.NewListParser(), 3),
		util.Prioritized(parser.NewListItemParser(), 4),
		util.Prioritized(parser.NewATXHeadingParser(), 5),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 6),
		util.Prioritized(commentParser{parser.NewHTMLBlockParser()}, 7),
		util.Prioritized(parser.NewParagraphParser(), 8),
	))
}

// commentParser takes only comments for HTML, so that a tag cannot swallow the tasks after it.
type commentParser struct{ parser.BlockParser }

func (p commentParser) Open(
	parent ast.Node, r source.Reader, context parser.Context,
) (ast.Node, parser.State) {
	if next, _ := r.PeekLine(); !strings.HasPrefix(string(next), "<!--") {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, r, context)
}

// markBlock gives their role to the lines of a block that starts at the first.
func markBlock(lines []line, block ast.Node) error {
	mark := func(count int, as role) {
		for i := range lines[:count] {
			lines[i].role = as
		}
	}
	length := block.Lines().Len()
	switch block := block.(type) {
	case *ast.Heading:
		mark(1, divider)
		lines[0].level = block.Level
		if isUnderlined := !strings.HasPrefix(lines[0].text, "#"); isUnderlined {
			lines[length].role = hidden
		}
	case *ast.ThematicBreak:
		mark(1, divider)
	case *ast.FencedCodeBlock:
		if length+2 > len(lines) {
			return fmt.Errorf("line %d: this block of code is never closed", lines[0].number)
		}
		mark(length+2, code)
		mark(1, fence)
	case *ast.HTMLBlock:
		if block.HasClosure() {
			length++
		}
		if !strings.Contains(lines[length-1].whole, "-->") {
			return fmt.Errorf("line %d: this comment is never closed", lines[0].number)
		}
		mark(length, hidden)
	}
	return nil
}

func readLine(number int, whole string) line {
	l := line{number: number, whole: whole, text: strings.TrimSpace(whole)}
	if l.text == "" {
		l.role = blank
		return l
	}
	l.indent = columns(whole[:len(whole)-len(strings.TrimLeftFunc(whole, unicode.IsSpace))])
	l.text = strings.ReplaceAll(l.text, "\u00a0", " ") // as pasted from a web page
	if rulePattern().MatchString(l.text) {
		return l
	}
	if bullet := bulletPattern().FindStringSubmatch(l.text); bullet != nil {
		l.role, l.marker, l.text = item, "-", l.text[len(bullet[0]):]
		if bullet[1] != "" {
			l.marker = bullet[1] + "."
		}
	}
	found := boxPattern().FindStringSubmatch(l.text)
	if found == nil || strings.HasPrefix(l.text[len(found[0])-1:], "](") { // a link is no box
		return l
	}
	l.role, l.box, l.text = item, ticked, l.text[len(found[0]):]
	if found[1] != "" {
		l.box = unticked
	}
	return l
}

func columns(indent string) (width int) {
	for _, space := range indent {
		width = advance(width, space)
	}
	return width
}

func advance(column int, space rune) int {
	const tab = 4
	if space == '\t' {
		return column + tab - column%tab
	}
	return column + 1
}

// outdent returns the line without so many columns of its indent.
func (l line) outdent(by int) string {
	column := 0
	for i, r := range l.whole {
		if column >= by || !unicode.IsSpace(r) {
			return strings.TrimRightFunc(l.whole[i:], unicode.IsSpace)
		}
		column = advance(column, r)
	}
	return ""
}
