package program

import (
	"slices"
	"strings"

	"git-uap/internal/agentenv"
	"git-uap/policies/guard/rule"
)

// setVariable judges a variable that is assigned, or unset if value is empty.
func (p part) setVariable(name, value string) {
	switch {
	case agentenv.IsMarker(name) && value == "", name == agentenv.Principal:
		p.because(rule.SelfProtection, "it changes %s, which says who is acting", name)
	case name == agentenv.RunnerKey && value != "":
		p.because(rule.SelfProtection, "it acts with a runner's key")
	case strings.HasPrefix(name, "GIT_CONFIG_KEY_") && isGuardSetting(value),
		name == "GIT_CONFIG_PARAMETERS" &&
			slices.ContainsFunc(strings.FieldsFunc(value, isSettingBreak), isGuardSetting):
		p.because(rule.SelfProtection, "it overrides the git settings that the guard depends on")
	case value != "" && slices.Contains(preloads, name):
		p.because(rule.Unknown, "%s loads code that the line does not show", name)
	}
}

var preloads = []string{"LD_PRELOAD", "LD_AUDIT", "DYLD_INSERT_LIBRARIES", "BASH_ENV"}

// hookSwitches lists the variables that can make a hook manager skip the guard's hooks.
var hookSwitches = []string{"HUSKY", "LEFTHOOK", "HUSKY_SKIP_HOOKS", "SKIP", "LEFTHOOK_EXCLUDE"}

func turnsHooksOff(name, value string) bool {
	switch name {
	case "HUSKY", "LEFTHOOK":
		return value == "0" || value == "false"
	case "HUSKY_SKIP_HOOKS":
		return value == "1" || strings.EqualFold(value, "true")
	}
	return slices.Contains(hookSwitches, name) && strings.Contains(value, "uap")
}

// hooksAreOff reports whether the line sets one of them.
func (c *call) hooksAreOff() bool {
	isOff := func(name string) bool { return turnsHooksOff(name, c.command.Var(name)) }
	return slices.ContainsFunc(hookSwitches, isOff)
}

func isSettingBreak(r rune) bool { return strings.ContainsRune("'= ", r) }

// isGuardSetting reports whether a key or section of git's configuration steers the guard or its
// hooks.
func isGuardSetting(key string) bool {
	key = strings.ToLower(key)
	section, _, _ := strings.Cut(key, ".")
	return key == "core.hookspath" || key == "core" || key == "gpg.ssh.program" ||
		slices.Contains([]string{"uap", "hook", "include", "includeif"}, section)
}
