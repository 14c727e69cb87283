package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var gitConfigSyntax = rule.Syntax{
	Values: rule.Words{"-f|--file", "--blob", "-t|--type", "--default", "--comment", "--value"},
	Switches: rule.Words{
		"--global", "--system", "--unset", "--unset-all", "--remove-section", "--rename-section",
		"-e|--edit",
	},
}

func (c *call) gitConfig(args []string) {
	a := gitConfigSyntax.Parse(args)
	operands := a.Operands
	setsAValue := len(operands) > 1 && !a.Has("--get*")
	changes := setsAValue || a.Has("--unset", "--unset-all", "--remove-section", "-e")
	switch a.Operand(0) {
	case "get", "list":
		changes = false
	case "set", "unset", "remove-section", "rename-section", "edit":
		operands, changes = operands[1:], true
	}
	if !changes {
		c.is(rule.Reads)
		return
	}
	if len(operands) == 0 {
		c.because(rule.SelfProtection,
			"it edits git's whole configuration, which holds the guard's settings")
		return
	}
	key, value := operands[0], strings.Join(operands[1:], " ")
	if c.isSetTo(key, value) {
		c.is(rule.Reads)
		return
	}
	c.configures(key, value)
	switch {
	case a.Has("--global", "--system"):
		c.because(rule.OutsideWorkspace, "it changes git's settings for every repository")
	case a.Has("-f") && !strings.HasSuffix(a.Value("-f"), ".git/config"):
		c.write(a.Value("-f"))
	case c.gitZone() == place.Scratch:
		c.is(rule.Edits)
		return
	case isRemoteSetting(key):
		c.is(rule.GitRemote)
	default:
		c.gitEdit(rule.Edits)
	}
	c.gitSetting(key, value)
}

func isRemoteSetting(key string) bool {
	return rule.Glob("{remote.*url,remote.*.mirror,url.*}", strings.ToLower(key))
}

// isSetTo reports whether core.hooksPath is set to what it already is, as a project's setup script
// does.
func (c *call) isSetTo(key, value string) bool {
	here := c.ownCourse()
	if !c.inFile() || here == nil || !strings.EqualFold(key, "core.hooksPath") {
		return false
	}
	config, err := c.gitSettings(here)
	return err == nil && value != "" && config.Get(key) == value
}

// gitSetting judges a setting, which may be a command that git runs later.
func (c *call) gitSetting(key, value string) {
	key = strings.ToLower(key)
	switch {
	case isGuardSetting(key), key == "alias.uap":
		c.because(rule.SelfProtection, "it changes %s, which the guard depends on", key)
	case strings.HasPrefix(key, "remote.") && strings.HasSuffix(key, ".fetch"):
		c.gitRefspecs([]string{value})
	case rule.Glob("credential.*helper", key) && slices.Contains(forgeHelpers, value):
	case strings.HasPrefix(value, "!"):
		c.gitHelper(value[1:])
	case strings.HasPrefix(key, "alias."):
		c.script("git " + value)
	case slices.Contains(gitHelperSettings, key):
		c.gitHelper(value)
	}
}

// forgeHelpers hand a forge's token to git alone, and only for that forge.
var forgeHelpers = []string{"!gh auth git-credential", "!glab auth git-credential"}

// These hold a command that git runs.
var (
	gitHelperSettings = []string{
		"core.pager", "core.editor", "sequence.editor", "core.fsmonitor", "core.sshcommand",
		"diff.external",
	}
	gitHelperVariables = []string{
		"GIT_SSH_COMMAND", "GIT_PAGER", "PAGER", "GIT_EDITOR", "GIT_SEQUENCE_EDITOR",
		"GIT_EXTERNAL_DIFF",
	}
)

// gitVariables judges the variables of the line that hold a command for it to run.
func (c *call) gitVariables() {
	for _, name := range gitHelperVariables {
		if value := c.command.Var(name); !shell.StartsUnknown(value) {
			c.gitHelper(value)
		}
	}
}

// gitHelper judges a command that git runs for its own ends. The variables that name
// such commands are hidden from it, or a helper that runs git would be judged without end.
func (c *call) gitHelper(script string) {
	helper := *c
	helper.command.Env = slices.Clone(c.command.Env)
	for _, name := range gitHelperVariables {
		helper.command.Env = append(helper.command.Env, name+"="+shell.Hole)
	}
	helper.script(script)
}
