package tally

import (
	"slices"
	"strings"

	"git-uap/internal/text"
)

// unbuilt matches a compiler's refusal, and what a language without one says in its place.
var unbuilt = text.Pattern(strings.Join([]string{
	`^\S+\.go:\d+:\d+: `, `^FAIL\s+\S+ \[(?:build|setup) failed\]`,
	`^error\[E\d+\]`, `^error: could not compile`,
	`\berror (?:TS|CS)\d+:`, `COMPILATION ERROR`, `\berror: cannot find `, `Compilation failed`,
	`^\S+:\d+:\d+: (?:fatal )?error: `, `undefined reference to`,

	`^(?:E +)?(?:ImportError: cannot|ModuleNotFoundError:|NameError: name|SyntaxError:)`,
	`^(?:E +)?AttributeError: .*(?:has no|does not have the) attribute`,
	`^(?:E +)?TypeError: \S+\(\) (?:got an unexpected|missing \d+ required|takes \w+)`,
	`^(?:E +)?\s*fixture '\w+' not found`,

	`Cannot find (?:module|package) '`, `does not provide an export named`, `Named export '`,
	`(?:TypeError|error): .* is not a (?:function|constructor)`, `ReferenceError: `,
	`error: '[\w$]+ is not defined'`, `Error: Failed to (?:resolve import|load url)`,

	`^\s*(?:\w+Error: )?(?:uninitialized constant |undefined method .* for |wrong number of arg)`,
	`cannot load such file`,
	`Error: Call to undefined `, `Error: Class ".*" not found`,
}, "|"))

// One of these is in every line that unbuilt matches, and they are much quicker to look for.
var unbuiltMarks = []string{
	"rror", "ERROR", ".go:", "failed", "undefined", "annot ", "export", "constant", "argument",
	"found",
}

// noteUnbuilt keeps the first line which says that something did not compile, or does not exist.
func noteUnbuilt(first *string, line string) {
	if *first == "" && isUnbuilt(line) {
		*first = clip(strings.TrimLeft(strings.TrimPrefix(line, "E "), "# \t"))
	}
}

func isUnbuilt(line string) bool {
	has := func(mark string) bool { return strings.Contains(line, mark) }
	// A call on nothing is a fault of the code, and no missing name.
	onNothing := has("'NoneType' object") || has(" for nil")
	return slices.ContainsFunc(unbuiltMarks, has) && !onNothing && unbuilt().MatchString(line)
}
