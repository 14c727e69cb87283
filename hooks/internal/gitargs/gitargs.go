// Package gitargs reads git's own command lines: the one that started a hook, since git tells a
// hook neither that a commit amends nor that a push is a dry run, and the one that a person
// approved.
package gitargs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/process"
	"git-uap/policies/guard/rule"
)

// OfCaller returns what follows the verb in the git command that started this process.
func OfCaller(verb string) (args []string, found bool) {
	const deepest = 16 // hook managers put several processes in between
	for id, depth := os.Getppid(), 0; id > 1 && depth < deepest; depth++ {
		var argv []string
		id, argv = process.ParentAndArguments(id)
		if args, found := After(argv, verb); found {
			return args, true
		}
	}
	return nil, false
}

// beforeVerb is how git reads its own options.
var beforeVerb = rule.Syntax{
	Values: rule.Words{"-c", "-C", "--git-dir", "--work-tree", "--namespace", "--config-env"},
}

// After returns what follows the verb, if argv is that git command.
func After(argv []string, verb string) (args []string, found bool) {
	if len(argv) == 0 || filepath.Base(argv[0]) != "git" {
		return nil, false
	}
	a := beforeVerb.ParseLeading(argv[1:])
	return a.Rest(), a.Operand(0) == verb
}

// splitOptions parts a command's options from its operands, and drops the options' values.
// It is told the short and the long options that take one. Bundled letters come apart.
func splitOptions(
	args []string, valuedShort string, valuedLong ...string,
) (options, operands []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return options, append(operands, args[i+1:]...)
		case strings.HasPrefix(arg, "--"):
			name, _, attached := strings.Cut(arg, "=")
			options = append(options, name)
			isThis := func(long string) bool { return abbreviates(name, long) }
			if !attached && slices.ContainsFunc(valuedLong, isThis) {
				i++
			}
		case strings.HasPrefix(arg, "-"):
			letters := arg[1:]
			if at := strings.IndexAny(letters, valuedShort); at >= 0 {
				if at == len(letters)-1 {
					i++
				}
				letters = letters[:at+1]
			}
			for _, letter := range letters {
				options = append(options, "-"+string(letter))
			}
		default:
			operands = append(operands, arg)
		}
	}
	return options, operands
}

// abbreviates reports whether git reads option as long. It has already refused an ambiguous one.
func abbreviates(option, long string) bool {
	return len(option) > len("--") && strings.HasPrefix(long, option)
}

// isOn reports whether the last word on a switch turns it on.
func isOn(options []string, short, long string) (on bool) {
	for _, option := range options {
		negated, ok := strings.CutPrefix(option, "--no-")
		if ok && abbreviates("--"+negated, long) {
			on = false
		} else if option == short || abbreviates(option, long) {
			on = true
		}
	}
	return on
}
