package shell

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parse reads text as bash, or else as zsh, which is the shell of clients on macOS.
func parse(text string) (*syntax.File, error) {
	if len(text) > MaxBytes {
		return nil, errTooLong
	}
	file, err := parseAs(syntax.LangBash, text)
	if err == nil {
		return file, nil
	}
	// The parser has no type for reaching its own limit.
	fault, _ := errors.AsType[syntax.ParseError](err)
	if strings.HasPrefix(fault.Text, "nesting is deeper") {
		return nil, errTooTall
	}
	if file, zshErr := parseAs(syntax.LangZsh, text); zshErr == nil {
		return file, nil
	}
	return nil, err
}

func parseAs(language syntax.LangVariant, text string) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(language)).Parse(strings.NewReader(text), "")
}
