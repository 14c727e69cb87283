package intent

import (
	"path"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/rule"
)

const (
	maxArgs        = 64  // later ones are data
	maxName        = 128 // a longer argument is data
	maxSubcommands = 4   // no tool nests its commands deeper
)

// sentence is a call, taken apart without knowing its program's flags.
type sentence struct {
	Call
	name        words // of the program
	subcommands words // of the first operands that could be subcommands
	flags       words // each flag's whole name, less its dashes
	all         words // of the name and of every argument

	operands []string
	outputs  []string // the values of flags such as --output

	remote, local bool // it has the address of another machine, or of this one
}

func parse(call Call) sentence {
	call.Args = list.First(call.Args, maxArgs)
	s := sentence{Call: call, name: wordsOf(call.Name)}
	s.all = append(s.all, s.name...)
	var flag string // the one whose value may come next
	for _, arg := range call.Args {
		if len(arg) > maxName || strings.ContainsAny(arg, " \n") {
			flag = ""
			continue
		}
		s.all = append(s.all, wordsOf(arg)...)
		switch {
		case strings.HasPrefix(arg, "-"):
			flag = s.addFlag(arg)
		case flag != "":
			s.addValue(flag, arg)
			flag = ""
		default:
			s.addOperand(arg)
		}
	}
	return s
}

// addFlag returns the flag's name if the next word may be its value.
func (s *sentence) addFlag(arg string) string {
	flag, value, attached := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	s.flags = append(s.flags, flag)
	if attached {
		s.addValue(flag, value)
	}
	if attached || switches.has(flag) {
		return ""
	}
	return flag
}

func (s *sentence) addValue(flag, value string) {
	if outputFlags.has(flag) {
		s.outputs = append(s.outputs, value)
	}
	s.noteAddress(value, hostFlags.has(flag))
}

func (s *sentence) addOperand(arg string) {
	s.operands = append(s.operands, arg)
	s.noteAddress(arg, false)
	const longestExtension = len(".yaml")
	extension := path.Ext(arg)
	isFile := strings.Contains(arg, "/") || extension != "" && len(extension) <= longestExtension
	if isFile && len(s.subcommands) > 0 && s.subcommands[len(s.subcommands)-1] == "run" {
		s.Kind = Familiar // the rest is for the project's program
	}
	if len(s.operands) <= maxSubcommands && !isFile && strings.Count(arg, ".") < 2 {
		s.subcommands = append(s.subcommands, wordsOf(arg)...)
	}
}

func (s *sentence) noteAddress(word string, isHost bool) {
	if isHost || strings.Contains(word, "://") {
		s.remote = s.remote || rule.IsRemote(word)
		s.local = s.local || !rule.IsRemote(word)
	}
}
