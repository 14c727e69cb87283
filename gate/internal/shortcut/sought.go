package shortcut

import (
	"strings"
	"unicode/utf8"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

var (
	// seeksNext and seeksLast match what stands before and after a literal that is looked for.
	seeksNext = source.NewPattern(
		`(?:[=!]==?|=~|\b(?:in|is|case|when))[ (\[{]*(?:(?:b?"\x01*"|[\w.]+), )*[bf]?$`,
		`(?i:with\??|fix|includes?\??|contains\w*|index\w*|find|has|split\w*|partition|cut`+
			`|replace\w*|sub!?|match\w*[?!]?|search|count|equals?\w*|eql\?|compile)[( ]`+
			`(?:[\w.&\[\]]+, )?[brf]?$`)
	seeksLast = source.NewPattern(`^ (?:[=!]==?|=~|(?:not )?in) `, `^\.(?:test|exec|match\??)\(`,
		`^(?: \| "\x01*")* =>`)
	// listsNext matches the start of a collection of literals, up to a member or a key.
	listsNext = source.NewPattern(`(?:=|\bin|\bof) (?:new )?` +
		`(?:[\w.&\[\]]*[\[{]\s*|\w*(?:[sS]et|Map)\(|\(\s*)+` +
		`(?:(?:b?"\x01*"|[\d.]+)(?:(?::| =>) (?:\([^()]*\)|[^,]+))?,\s*)*b?$`)
	endsMember = source.NewPattern(`^\s*(?:[,:)\]}]|=>)`)
)

// isSought reports whether code looks for a literal: it compares something with it, searches for it
// or looks it up.
func isSought(code *source.File, v source.Value) bool {
	line := code.LineBefore(v.Start)
	if v.Kind == source.Truth || v.Kind == source.Number && isStandard(line) {
		return false
	}
	before := maskedBefore(code, v.Start, longestLine)
	after := maskedAfter(code, v.End, longestLink)
	if name, isNamed := namesValue.Find(before); isNamed && len(comparersOf(code, name)) > 0 {
		return true
	}
	isMember := v.Kind == source.String && listsNext.Match(before) && endsMember.Match(after)
	isWordList := strings.HasPrefix(code.Raw(v.Span), "%w")
	isCompared := seeksNext.Match(line) || seeksLast.Match(after)
	return isCompared || isMember || isWordList || isRegexp(code, v)
}

// isStandard reports whether the number after the start of a line is a protocol's, or a cycle's.
func isStandard(before string) bool {
	return isProtocol.Match(strings.ToLower(before)) || strings.Contains(before, "%")
}

func isRegexp(code *source.File, v source.Value) bool {
	raw := code.Raw(v.Span)
	isRawString := v.Kind == source.String && strings.HasSuffix(code.Text[:v.Start], "r")
	return isRawString || strings.HasPrefix(raw, "/") || strings.HasPrefix(raw, "%r")
}

var (
	filledIn    = text.Pattern(`[#$]\{[^}]*\}`)
	regexpSigns = text.Pattern(`^%r.|\\.|\[[^]]*\]|\{[\d,]*\}|\(\?\w*:?|[()|^$*+?.}]|^/|/[a-z]*$`)
	// mayBeData matches more than a sign or two, which any parser looks for.
	mayBeData = source.NewPattern(`[^\\]\w.|\w\w|..\w|....`)
)

// piecesOf returns the texts in a literal that could be a test's data: all of it, or what stands
// between the blanks of a template or the signs of a regular expression.
func piecesOf(code *source.File, v source.Value) []source.Value {
	if v.Kind == source.Number {
		return list.Filter([]source.Value{v}, isTelling)
	}
	texts := filledIn().Split(v.Text, -1)
	if words, isList := strings.CutPrefix(v.Text, "%w"); isList {
		texts = strings.Fields(strings.Trim(words, "[](){}"))
	}
	if isRegexp(code, v) {
		isWord := func(piece string) bool { return len(piece) > 3 }
		texts = append(list.Filter(regexpSigns().Split(v.Text, -1), isWord), v.Text)
	}
	var pieces []source.Value
	isASCII := func(r rune) bool { return r < utf8.RuneSelf }
	for _, piece := range texts {
		if foreign := strings.TrimLeftFunc(piece, isASCII); foreign != "" {
			first, _ := utf8.DecodeRuneInString(foreign) // a set of characters is often one text
			piece = string(first)
		} else if !mayBeData.Match(piece) {
			continue
		}
		pieces = append(pieces, source.Value{Span: v.Span, Kind: v.Kind, Text: piece})
	}
	return pieces
}
