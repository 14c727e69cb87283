package secret

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// region is a stretch of a shell line: code, or else data such as a string without its quotes.
type region struct {
	span
	isCode bool
}

// regions begin with the whole text, and each comes after those that hold it.
type regions []region

// around returns the innermost region that holds an offset.
func (all regions) around(at int) region {
	for _, r := range slices.Backward(all) {
		if r.from <= at && at <= r.to {
			return r
		}
	}
	return all[0]
}

// regionsOf takes a text that neither bash nor zsh would run for data.
func regionsOf(text string) regions {
	whole := span{0, len(text)}
	for _, dialect := range []syntax.LangVariant{syntax.LangBash, syntax.LangZsh} {
		parser := syntax.NewParser(syntax.Variant(dialect), syntax.KeepComments(true))
		if file, err := parser.Parse(strings.NewReader(text), ""); err == nil {
			return append(regions{{whole, true}}, regionsIn(file, len(text))...)
		}
	}
	return regions{{whole, false}}
}

func regionsIn(file *syntax.File, size int) (found regions) {
	add := func(node syntax.Node, opening, closing string, isCode bool) {
		from, to := int(node.Pos().Offset())+len(opening), int(node.End().Offset())-len(closing)
		found = append(found, region{span{from, min(to, size)}, isCode})
	}
	opening := map[bool]string{false: `"`, true: `$"`}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.SglQuoted:
			add(node, opening[node.Dollar], `'`, false)
		case *syntax.DblQuoted:
			add(node, opening[node.Dollar], `"`, false)
		case *syntax.Comment:
			add(node, "", "", false)
		case *syntax.Redirect:
			if node.Hdoc != nil {
				add(node.Hdoc, "", "", false)
			}
		case *syntax.Word:
			if strings.Contains(node.Lit(), "(") { // zsh reads f(a="b c") as one plain word
				add(node, "", "", false)
			}
		case *syntax.CmdSubst:
			add(node, "`", "`", true)
		}
	}
	return found
}
