package gitargs

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// unexpanded stands in a word for what only the shell will know.
const unexpanded = "$"

// Push is a `git push` command line.
type Push struct{ options, operands []string }

// ParsePush reads the arguments of `git push`.
func ParsePush(args []string) Push {
	options, operands := splitOptions(args, "o", "--push-option", "--repo", "--receive-pack", "--exec", "--recurse-submodules")
	return Push{options, operands}
}

// TypedPush reads one shell command, if it is a `git push` behind whatever wrappers.
func TypedPush(command string) (push Push, found bool) {
	words := shellWords(command)
	at := slices.IndexFunc(words, func(word string) bool { return path.Base(word) == "git" })
	if at < 0 {
		return Push{}, false
	}
	if slices.Contains(words[:at], "xargs") {
		words = append(words, unexpanded)
	}
	args, found := afterVerb(words[at:], "push")
	return ParsePush(args), found
}

// IsDryRun reports whether the push sends nothing.
func (p Push) IsDryRun() bool { return isOn(p.options, "-n", "--dry-run") }

// Covers reports whether the shell can have made actual out of p, as it was typed and approved.
func (p Push) Covers(actual Push) bool {
	if actual.overwrites() && !p.overwrites() || actual.sweeps() && !p.sweeps() {
		return false
	}
	spelt := slices.DeleteFunc(slices.Clone(p.operands), func(word string) bool {
		return strings.ContainsAny(word, unexpanded+"*?{") || strings.HasPrefix(word, "~")
	})
	if len(spelt) == len(p.operands) {
		return slices.Equal(spelt, actual.operands)
	}
	return !slices.ContainsFunc(spelt, func(word string) bool { return !slices.Contains(actual.operands, word) })
}

// overwrites reports whether the push can force or delete.
func (p Push) overwrites() bool {
	return isOn(p.options, "-f", "--force-with-lease") || isOn(p.options, "-d", "--delete") || p.hasAny("--mirror", "--prune") ||
		slices.ContainsFunc(p.operands, func(refspec string) bool { return strings.IndexAny(refspec, "+:") == 0 })
}

// sweeps reports whether the push takes along refs that it does not name.
func (p Push) sweeps() bool { return p.hasAny("--all", "--branches", "--tags", "--mirror") }

func (p Push) hasAny(switches ...string) bool {
	return slices.ContainsFunc(switches, func(long string) bool { return isOn(p.options, "", long) })
}

// shellWords returns the words of a simple command without their quotes, and nothing for any other text.
func shellWords(command string) []string {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil || len(file.Stmts) != 1 {
		return nil
	}
	var words []string
	if call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr); ok {
		for _, word := range call.Args {
			words = append(words, unquote(word.Parts))
		}
	}
	return words
}

func unquote(parts []syntax.WordPart) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word.WriteString(strings.ReplaceAll(part.Value, `\`, "")) // no ref's name holds one
		case *syntax.SglQuoted:
			word.WriteString(part.Value)
		case *syntax.DblQuoted:
			word.WriteString(unquote(part.Parts))
		default:
			word.WriteString(unexpanded)
		}
	}
	return word.String()
}
