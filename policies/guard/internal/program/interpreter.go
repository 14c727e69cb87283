package program

import (
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var pythonSyntax = rule.Syntax{Values: rule.Words{"-W", "-X", "--check-hash-based-pycs"}}

func (c *call) python() {
	// Whatever follows the module or the code belongs to it, so -m and -c are read as switches.
	args := slices.Clone(c.args)
	for i := 0; i < len(args) && strings.HasPrefix(args[i], "-"); i++ {
		if len(args[i]) > 2 && (args[i][1] == 'm' || args[i][1] == 'c') {
			args = slices.Replace(args, i, i+1, args[i][:2], args[i][2:])
			break
		}
	}
	switch a := pythonSyntax.ParseLeading(args); {
	case a.Has("-m") && len(a.Operands) > 0:
		module := strings.ReplaceAll(a.Operands[0], ".", "/")
		for _, file := range []string{module + ".py", module + "/__main__.py"} {
			c.runsCodeFile(append([]string{file}, a.Rest()...))
		}
		c.run(a.Operands)
	case a.Has("-c"):
		c.runsCode(a.Operand(0))
	case a.Has("-V", "--version", "-h", "--help"):
		c.is(rule.Reads)
	default:
		c.runsScript(a.Operands)
	}
}

// interpreter is a language whose command line is like Perl's.
func (c *call) interpreter() {
	syntax := rule.Syntax{
		Values: rule.Words{
			"-e|-E|--eval", "-I", "-M", "-r|--require", "--import", "--loader", "--env-file",
		},
	}
	inline := []string{"-e"}
	switch c.name {
	case "node", "nodejs", "tsx", "ts-node":
		syntax.Values = append(syntax.Values, "-p|--print", "-pe")
		inline = append(inline, "-p", "-pe")
	case "php":
		syntax.Values = append(syntax.Values, "-c|--php-ini", "-d|--define")
		inline = []string{"-r"}
	}
	args := slices.Clone(c.args)
	for i, arg := range args {
		flags, _, suffixed := strings.Cut(arg, "i.")
		if suffixed && strings.HasPrefix(arg, "-") && len(flags) < 4 {
			args[i] = flags + "i" // as in -pi.bak
		}
	}
	a := syntax.ParseLeading(args)
	c.loadsEnvFiles(a.Values("--env-file"))
	if a.Has("-r=dotenv/config", "--import=dotenv/config") {
		c.loadsVariables(c.dotenv(".env"))
	}
	switch code := a.Values(inline...); {
	case len(code) > 0:
		c.runsCode(strings.Join(code, "\n"))
		c.printsResult(a.Value("-p", "-pe"))
		if a.Has("-i") {
			c.write(a.Operands...)
		} else if a.Has("-n", "-p") {
			c.read(a.Operands...)
		}
	case len(c.args) == 1 && a.Has("-v", "-V", "--version", "-h", "--help", "-m", "-i"):
		c.is(rule.Reads)
	case c.name == "php" && a.Has("-l"), c.name != "php" && a.Has("--test", "--check", "-c"):
		c.is(rule.Checks)
	default:
		c.runsScript(a.Operands)
	}
}

// printsResult judges JavaScript whose last value is printed.
func (c *call) printsResult(code string) {
	code = strings.TrimRight(code, "; ")
	last := strings.TrimSpace(code[strings.LastIndexByte(code, ';')+1:])
	if rule.Glob("{process.env,Bun.env,require(?dotenv?)}*", last) {
		c.inlineCode("console.log(" + last + ")")
	}
}

// runsScript judges an interpreter that is given a file, or else reads its program from standard
// input.
func (c *call) runsScript(operands []string) {
	if len(operands) == 0 || operands[0] == "-" {
		if _, ok := c.fed(); ok {
			c.runsCodeFile(c.feed)
		}
		c.runsCode(c.command.Stdin)
		return
	}
	c.runsCode(c.command.Content(operands[0]))
	if c.command.OnDisk(operands[0]) {
		c.runsCodeFile(operands)
	}
	c.namesScript(operands)
}

// runsJavaScript judges the file that Bun or Deno is given.
func (c *call) runsJavaScript() {
	if c.name != "bun" && c.name != "deno" {
		return
	}
	if len(c.args) > 1 && (c.args[0] == "-p" || c.args[0] == "--print") {
		c.runsCode(c.args[1])
		c.printsResult(c.args[1])
	}
	a := packageSyntax.Parse(c.args)
	at := 0
	if a.Operand(0) == "run" {
		at = 1
	}
	if interpreters[path.Ext(a.Operand(at))] != "" {
		c.runsCodeFile(a.From(at))
	}
}

// runsCode judges a program in a language other than the shell's.
func (c *call) runsCode(code string) {
	switch start := code[:min(len(code), 4*len(shell.Hole))]; {
	case shell.StartsUnknown(code) && strings.Contains(start, shell.Fetched):
		c.is(rule.RemoteCode)
	case shell.StartsUnknown(code) && strings.Contains(start, shell.Decoded):
		c.is(rule.HiddenCode)
	default:
		c.is(rule.Unknown)
		c.inlineCode(code)
	}
	c.output = shell.Derived(c.command.Stdin)
}
