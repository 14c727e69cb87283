package program

import (
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// The lines of cmd and PowerShell are split into commands, and no more: their variables and
// control flow are not followed.

func (c *call) cmd() {
	i := slices.IndexFunc(c.args, func(arg string) bool {
		return slices.Contains([]string{"/c", "//c", "/k"}, strings.ToLower(arg))
	})
	if i < 0 {
		c.windowsLine(c.command.Stdin, `"`)
		return
	}
	c.windowsLine(rejoin(c.args[i+1:]), `"`)
}

func (c *call) powerShell() {
	for i, arg := range c.args {
		flag := strings.ToLower(strings.TrimLeft(arg, "-/"))
		switch isFlag := len(flag) < len(arg) && flag != ""; {
		case isFlag && (flag == "ec" || abbreviates(flag, "encodedcommand")):
			c.is(rule.HiddenCode)
		case isFlag && abbreviates(flag, "command"):
			c.windowsLine(rejoin(c.args[i+1:]), `"'`)
		case isFlag && flag == "version":
			c.is(rule.Reads)
		case isFlag && flag == "file",
			strings.HasSuffix(flag, ".ps1") && !strings.Contains(flag, " "):
			c.is(rule.Unknown)
		case !isFlag && strings.ContainsAny(arg, " -"):
			c.windowsLine(rejoin(c.args[i:]), `"'`)
		default:
			continue
		}
		return
	}
	c.windowsLine(c.command.Stdin, `"'`)
}

func abbreviates(short, full string) bool { return strings.HasPrefix(full, short) }

// rejoin makes one line of arguments, as Windows does.
func rejoin(args []string) string {
	if len(args) == 1 {
		return args[0]
	}
	words := slices.Clone(args)
	for i, word := range words {
		if strings.Contains(word, " ") {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

func (c *call) windowsLine(line, quotes string) {
	if line == "" {
		c.is(rule.OpenShell)
		return
	}
	c.is(rule.Reads)
	commands := splitWindowsLine(line, quotes)
	var fetches, evaluates bool
	listed := shell.Hole // what the command before found, for one that takes it from the pipe
	for _, words := range commands {
		name := strings.ToLower(words[0])
		fetches = fetches || slices.Contains(windowsFetches, name)
		evaluates = evaluates || name == "iex" || name == "invoke-expression"
		switch {
		case c.command.Stopped():
			return
		case slices.Contains([]string{"get-childitem", "gci", "get-item"}, name):
			listed = append(c.windowsPaths(words[1:]), ".")[0] + "/*" + shell.Some
		case slices.Contains(windowsDeletes, name) && len(c.windowsPaths(words[1:])) == 0:
			words = append(words, listed)
		}
		c.windowsCommand(words)
	}
	if evaluates && fetches || strings.Contains(line, shell.Fetched) {
		c.is(rule.RemoteCode)
	}
}

// splitWindowsLine breaks a line at whatever can end a command, and each command into words.
func splitWindowsLine(line, quotes string) [][]string {
	var commands [][]string
	var words []string
	var word strings.Builder
	var quote rune
	for _, r := range line + "\n" {
		switch {
		case r == quote:
			quote = 0
		case quote != 0 || !strings.ContainsRune(quotes+" \t\r,;|&\n(){}>", r):
			word.WriteRune(r)
		case strings.ContainsRune(quotes, r):
			quote = r
		default:
			if word.Len() > 0 {
				words = append(words, word.String())
			}
			word.Reset()
			if len(words) > 0 && !strings.ContainsRune(" \t\r,", r) {
				commands = append(commands, words)
				words = nil
			}
			if r == '>' {
				words = []string{"out-file"}
			}
		}
	}
	return commands
}

var (
	windowsDeletes = []string{"remove-item", "ri", "rm", "rd", "rmdir", "del", "erase"}
	windowsFetches = []string{
		"irm", "iwr", "curl", "invoke-restmethod", "invoke-webrequest", ".downloadstring",
	}
)

func (c *call) windowsCommand(words []string) {
	if len(words) > 2 && words[1] == "=" { // $result = command
		words = words[2:]
	}
	name := strings.TrimSuffix(strings.ToLower(words[0]), ".exe")
	args := list.Map(words[1:], strings.ToLower)
	has := func(flags ...string) bool { return hasAny(args, flags...) }
	is := func(names ...string) bool { return slices.Contains(names, name) }
	paths := c.windowsPaths(words[1:])
	switch {
	case has("-whatif"):
		c.is(rule.Checks)
	case is(windowsDeletes...) && has("/s", "/s/q", "/q/s", "//s", "-r", "-rf", "-rec", "-recurse"):
		c.deleteTree(paths...)
	case is(windowsDeletes...):
		c.is(rule.Deletes)
		c.deleteFile(paths...)
	case is("cd", "chdir", "set-location", "sl", "pushd") && len(paths) > 0:
		c.chdir(paths[0])
	case is("out-file", "set-content", "add-content", "clear-content", "new-item", "md"):
		c.write(list.First(paths, 1)...)
	case is("get-content", "gc", "type"):
		c.read(paths...)
	case is("copy-item", "copy", "xcopy"):
		c.run(append([]string{"cp", "--"}, paths...))
	case is("move-item", "move", "rename-item", "ren"):
		c.run(append([]string{"mv", "--"}, paths...))
	case is("format-volume", "clear-disk", "remove-partition", "stop-computer", "restart-computer"):
		c.is(rule.WrecksHost)
	case is("set-executionpolicy", "stop-service", "set-mppreference", "remove-itemproperty"):
		c.is(rule.HostChange)
	case rule.Glob("{dir,get-*,write-*,*-object,test-path}", name):
		c.is(rule.Reads)
	default:
		c.run(words)
	}
}

// powerShellValues lists the parameters whose value is no path.
var powerShellValues = []string{
	"-erroraction", "-ea", "-filter", "-include", "-exclude", "-itemtype", "-value", "-encoding",
}

// isWindowsSwitch tells -Force and /s/q from a path.
func isWindowsSwitch(word string) bool {
	isName := func(step string) bool { return len(step) > 1 }
	slashed := strings.HasPrefix(word, "/") && word != "/"
	isLetters := slashed && !slices.ContainsFunc(strings.Split(word, "/"), isName)
	return isLetters || strings.HasPrefix(word, "-")
}

// windowsPaths returns the words that are no flags, with their variables filled in and their
// slashes forward.
func (c *call) windowsPaths(words []string) []string {
	var paths []string
	for i, word := range words {
		isValue := i > 0 && slices.Contains(powerShellValues, strings.ToLower(words[i-1]))
		if !isWindowsSwitch(word) && !isValue {
			paths = append(paths, c.windowsPath(word))
		}
	}
	return paths
}

func (c *call) windowsPath(word string) string {
	word = strings.ReplaceAll(word, `\`, "/")
	first, rest, _ := strings.Cut(word, "/")
	switch name := strings.Trim(strings.TrimPrefix(strings.ToLower(first), "$env:"), "%$"); {
	case first == "~":
		return c.homePath(word)
	case name == "nul" || name == "null":
		return "/dev/null"
	case len(first) == 2 && first[1] == ':':
		return first + "/" + rest
	case strings.IndexAny(first, "%$") != 0:
		return word
	case name == "userprofile" || name == "home":
		first = c.command.Var("HOME")
	case name == "appdata" || name == "localappdata":
		first = c.command.Var("HOME") + "/AppData"
	case name == "temp" || name == "tmp":
		first = c.command.Var("TMPDIR")
	case name == "systemroot" || name == "windir":
		first = "C:/Windows"
	default:
		first = shell.Hole
	}
	return first + "/" + rest
}
