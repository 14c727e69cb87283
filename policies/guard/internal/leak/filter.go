package leak

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"git-uap/policies/guard/rule"
)

// filter returns what a program prints for a line.
type filter func(string) string

func keep(text string) string { return text }
func drop(string) string      { return "" }

func nameOnly(text string) string {
	name, _, _ := strings.Cut(text, "=")
	return name
}

// maxPattern bounds a pattern or a script that is modelled.
const maxPattern = 1024

// filterOf returns the model of a command, or nil if there is none.
// Unless narrows is set, a search is taken to find every line.
func filterOf(command []string, narrows bool) filter {
	if len(command) == 0 || len(strings.Join(command, "")) > maxPattern {
		return nil
	}
	switch name, args := path.Base(command[0]), command[1:]; name {
	case "cat", "head", "tail", "uniq", "nl", "tac":
		return keep
	case "sort":
		if !(rule.Syntax{}).Parse(args).Has("-o", "--output") {
			return keep
		}
	case "wc", "md5sum", "shasum", "sha256sum", "cksum":
		return drop
	case "cut":
		a := rule.Syntax{Values: rule.Words{"-d|--delimiter", "-f|--fields"}}.Parse(args)
		if splitsAtEquals(a, args, "-d") && a.Value("-f") == "1" && !a.Has("--complement") {
			return nameOnly
		}
	case "awk", "gawk", "mawk":
		a := rule.Syntax{Values: rule.Words{"-F"}}.Parse(args)
		if splitsAtEquals(a, args, "-F") && printsFirstField(a.Operand(0)) {
			return nameOnly
		}
	case "grep", "egrep", "fgrep", "rg":
		return search(name, args, narrows)
	case "sed":
		return edit(args)
	}
	return nil
}

func splitsAtEquals(a rule.Args, args []string, flag string) bool {
	return a.Value(flag) == "=" || strings.Contains(strings.Join(args, " ")+" ", flag+"= ")
}

// printsFirstField reports whether an awk program uses the other fields only to see if they are
// empty.
func printsFirstField(program string) bool {
	tests := regexp.MustCompile(`length\(\$2\)|\$2\s*(\?|[!=]=\s*"")`)
	rest := tests.ReplaceAllString(program, "")
	others := regexp.MustCompile(`\$[^1/]|\$1\d|print\s*[;}]|getline|\}\s*[^\s;E/]`)
	return strings.Contains(rest, "$1") && strings.Contains(rest, "print") &&
		!others.MatchString(rest)
}

// GrepSyntax is how grep and its kin read their arguments.
var GrepSyntax = rule.Syntax{
	Values: rule.Words{
		"-e|--regexp", "-f|--file", "-m|--max-count", "-A|--after-context", "-B|--before-context",
		"-C|--context", "-g|--glob", "-t|--type", "--include", "--exclude", "--exclude-dir",
		"--type-not", "--iglob", "--pre", "--max-depth", "--exclude-from", "--binary-files",
		"--label", "-d|--directories", "-D|--devices",
	},
	Switches: rule.Words{
		"-q|--quiet", "-c|--count", "-l|--files-with-matches", "-L|--files-without-match",
		"-v|--invert-match", "-o|--only-matching", "-i|--ignore-case", "-F|--fixed-strings",
		"-E|--extended-regexp", "-P|--perl-regexp", "-r|--recursive", "-R|--dereference-recursive",
	},
}

func search(name string, args []string, narrows bool) filter {
	a := GrepSyntax.Parse(args)
	patterns := a.Values("-e")
	if patterns == nil {
		patterns = []string{a.Operand(0)}
	}
	for i, pattern := range patterns {
		if name == "fgrep" || a.Has("-F") {
			patterns[i] = regexp.QuoteMeta(pattern)
		} else if name == "grep" && !a.Has("-E", "-P") {
			patterns[i] = extended(pattern)
		}
	}
	expression := strings.ReplaceAll(strings.Join(patterns, "|"), "\n", "|")
	if a.Has("-i", "-S", "--smart-case") {
		expression = "(?i)" + expression
	}
	pattern, err := regexp.Compile(expression)
	switch {
	case a.Has("-q", "-c", "-l", "-L"):
		return drop
	case err != nil, a.Has("-f", "-A", "-B", "-C", "-z", "-[0-9]*", "--passthru"):
		return keep
	case a.Has("-o"):
		return func(text string) string {
			if !narrows && !pattern.MatchString(text) && strings.ContainsAny(expression, "=*+") {
				return text
			}
			return strings.Join(pattern.FindAllString(text, -1), "")
		}
	case !narrows, a.Has("-v") && a.Has("-w", "-x"):
		return keep
	}
	return func(text string) string {
		if pattern.MatchString(text) == a.Has("-v") {
			return ""
		}
		return text
	}
}

// extended rewrites a basic regular expression, in which a backslash makes an operator.
func extended(basic string) string {
	var pairs []string
	for operator := range strings.SplitSeq("(){}|+?", "") {
		pairs = append(pairs, `\`+operator, operator, operator, `\`+operator)
	}
	return strings.NewReplacer(append(pairs, `\\`, `\\`, `\<`, `\b`, `\>`, `\b`)...).Replace(basic)
}

// edit is a sed script that only substitutes, and deletes lines.
func edit(args []string) filter {
	a := rule.Syntax{Values: rule.Words{"-e|--expression"}}.Parse(args)
	script := cmp.Or(strings.Join(a.Values("-e"), ";"), a.Operand(0))
	var steps []filter
	const separators = "; \n"
	for script = strings.TrimSpace(script); len(script) > 1; {
		address := strings.SplitN(script, "/", 3)
		if len(address) == 3 && address[0] == "" && strings.HasPrefix(address[2], "d") {
			script = strings.TrimLeft(address[2][1:], separators)
			continue
		}
		parts := strings.SplitN(script[2:], script[1:2], 3)
		if script[0] != 's' || len(parts) < 3 {
			return nil
		}
		if !a.Has("-E", "-r") {
			parts[0] = extended(parts[0])
		}
		pattern, err := regexp.Compile(parts[0])
		if err != nil {
			return nil
		}
		steps = append(steps, substitute(pattern, parts[1]))
		script = strings.TrimLeft(strings.TrimLeft(parts[2], "gp"), separators)
	}
	if script != "" || a.Has("-i", "-f") {
		return nil
	}
	return func(text string) string {
		for _, step := range steps {
			text = step(text)
		}
		return text
	}
}

// substitute replaces the first match. To replace more could only hide more.
func substitute(pattern *regexp.Regexp, replacement string) filter {
	groups := strings.NewReplacer("$", "$$", "&", "${0}", `\1`, "${1}", `\2`, "${2}", `\3`, "${3}")
	template := groups.Replace(replacement)
	return func(text string) string {
		const longest = 1 << 16
		match := pattern.FindStringSubmatchIndex(text)
		if match == nil || len(text) > longest {
			return text
		}
		return text[:match[0]] + string(pattern.ExpandString(nil, template, text, match)) +
			text[match[1]:]
	}
}
