package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/rule"
)

var tarSyntax = rule.Syntax{
	Values: rule.Words{
		"-f|--file", "-C|--directory", "-T|--files-from", "-X|--exclude-from",
		"-I|--use-compress-program", "--exclude", "--to-command", "--transform",
		"--strip-components", "--owner", "--group", "--checkpoint-action", "--mode", "--mtime",
		"--sort", "--warning", "--suffix", "-H|--format", "-N|--newer", "-b|--blocking-factor",
		"-g|--listed-incremental",
	},
	Switches: rule.Words{
		"-c|--create", "-x|--extract|--get", "-r|--append", "-u|--update", "-O|--to-stdout",
		"--remove-files", "-P|--absolute-names",
	},
}

func (c *call) tar() {
	args := slices.Clone(c.args)
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") { // the old form, as in tar xzf
		letters, file, _ := strings.Cut(args[0], "f")
		args[0] = "-" + letters + file
		if letters != c.args[0] {
			args[0] += "f"
		}
	}
	a := tarSyntax.Parse(args)
	c.is(rule.Reads)
	for _, script := range a.Values("--to-command", "-I") {
		c.script(script)
	}
	if script, ok := strings.CutPrefix(a.Value("--checkpoint-action"), "exec="); ok {
		c.script(script)
	}
	packs := a.Has("-c", "-r", "-u", "--delete")
	if packs {
		c.write(a.Values("-f")...)
	}
	c.chdir(a.Values("-C")...)
	switch {
	case packs && a.Has("--remove-files"):
		c.deleteTree(a.Operands...)
	case packs:
		c.readTree(a.Operands...)
		c.copiesKeys(a.Operands)
	case a.Has("-x") && a.Has("-P"):
		c.because(rule.OutsideWorkspace, "it unpacks files to whatever paths the archive names")
	case a.Has("-x") && !a.Has("-O"):
		c.write(".")
		c.write(a.Operands...)
	}
}
