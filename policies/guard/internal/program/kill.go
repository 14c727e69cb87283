package program

import (
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// sharedProcesses lists names that also match processes which the agent did not start.
var sharedProcesses = []string{
	"", "node", "python", "python3", "java", "ruby", "sh", "bash", "zsh", "ssh", "sshd",
	"ssh-agent", "tmux", "init", "systemd", "launchd", "cron", "docker", "dockerd", "containerd",
	"postgres", "mysql", "mysqld", "mongod", "redis", "redis-server", "nginx", "apache2", "httpd",
	"chrome", "firefox", "code", "xorg", "claude", "codex", "gemini", "copilot", "opencode",
	"cursor", "git-uap",
}

func isSharedProcess(pattern string) bool {
	// [n]ode keeps grep from finding itself.
	name := strings.NewReplacer("[", "", "]", "").Replace(strings.Trim(pattern, "^$.*"))
	return slices.Contains(sharedProcesses, strings.ToLower(name))
}

// kill lets an agent end what it started, which it names by number or by a pattern that fits little
// else.
func (c *call) kill() {
	args := c.args
	onlyAsk := []string{"-0", "-l", "-L", "--help", "--version"}
	if len(args) == 0 || slices.Contains(onlyAsk, args[0]) {
		c.is(rule.Reads)
		return
	}
	c.is(rule.LocalService)
	switch c.name {
	case "kill":
		if len(args) > 1 && strings.HasPrefix(args[0], "-") {
			args = args[1:] // the signal
		}
		if len(args) > 1 && (c.args[0] == "-s" || c.args[0] == "-n") {
			args = args[1:]
		}
		if hasAny(args, "-1", "1") {
			c.because(rule.WrecksHost, "it signals every process, or the first")
		}
		if strings.Contains(strings.Join(args, ""), shell.Processes) {
			c.endsByName()
		}
	case "pkill":
		if picksShared(args) {
			c.endsByName()
		}
	default:
		c.endsByName()
	}
}

func (c *call) endsByName() {
	c.because(rule.HostChange, "it ends processes by name, whoever started them")
}

var pgrepSyntax = rule.Syntax{
	Values: rule.Words{
		"-u|-U|--euid|--uid", "-P|--parent", "-g", "-s", "-t", "-d", "-F|--pidfile", "--signal",
	},
}

// picksShared reports whether the arguments of pgrep or pkill also fit processes that the agent did
// not start.
func picksShared(args []string) bool {
	isSignal := func(arg string) bool {
		return len(arg) > 2 && arg[0] == '-' && arg == strings.ToUpper(arg)
	}
	a := pgrepSyntax.Parse(list.Without(args, isSignal))
	return !a.Has("-P", "-F", "-g") && isSharedProcess(a.Operand(0))
}

// processTable stands for what ps prints.
const processTable = "PID " + shell.Hole

// listProcesses is ps, pgrep and pidof, whose output a later kill may take.
func (c *call) listProcesses() {
	c.is(rule.Reads)
	if c.name == "ps" {
		c.output = processTable
	} else if picksShared(c.args) {
		c.output = shell.Processes
	}
	if c.name == "ps" && listsEnvironments(c.args) {
		c.because(rule.Secrets, "it prints the environment of processes, with any credentials")
	}
}

// listsEnvironments finds BSD's e, as in `ps auxe`, and macOS's -E. Plain -e picks every process.
func listsEnvironments(args []string) bool {
	const valuedBare, valuedDashed = "OUkopqt", "CGOUgopqstu" // options that take a value
	isValue := false
	for _, arg := range args {
		letters, dashed := strings.CutPrefix(arg, "-")
		if isValue || strings.HasPrefix(letters, "-") {
			isValue = slices.Contains([]string{"--sort", "--format", "--user"}, arg)
			continue
		}
		end, shows := strings.IndexAny(letters, valuedBare), "e"
		if dashed {
			end, shows = strings.IndexAny(letters, valuedDashed), "E"
		}
		if isValue = end >= 0 && end == len(letters)-1; end >= 0 {
			letters = letters[:end]
		}
		if strings.Contains(letters, shows) {
			return true
		}
	}
	return false
}

// narrowProcesses follows a grep that keeps the lines of a list of processes which fit the pattern.
func (c *call) narrowProcesses(pattern string) {
	switch listed := c.command.Stdin; {
	case !strings.HasPrefix(listed, processTable) && !strings.HasPrefix(listed, shell.Processes):
	case isSharedProcess(pattern):
		c.output = shell.Processes
	default:
		c.output = shell.Hole
	}
}
