package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var sshSyntax = rule.Syntax{Values: rule.Words{
	"-B", "-b", "-c", "-D", "-E", "-e", "-F", "-I", "-i", "-J", "-L", "-l", "-m", "-O", "-o", "-p",
	"-Q", "-R", "-S", "-W", "-w",
}}

func (c *call) ssh() {
	a := sshSyntax.ParseLeading(c.args)
	rest := sshSyntax.ParseLeading(a.From(1)) // options may also follow the host
	host := a.Operand(0)
	redirected := a.Has("-J") || slices.ContainsFunc(a.Values("-o"), func(option string) bool {
		option = strings.ToLower(option)
		return strings.HasPrefix(option, "proxy") || strings.HasPrefix(option, "hostname")
	})
	runsNothing := len(rest.Operands) == 0 && c.command.Stdin == ""
	switch {
	case host == "", a.Has("-G"):
		c.is(rule.Reads)
	case a.Has("-R") || rest.Has("-R"):
		c.is(rule.OpensAccess)
	case strings.HasPrefix(host, "git@") && a.Has("-T") && runsNothing:
		c.is(rule.Reads) // a forge's test of the key
	case rule.IsRemote(host) || redirected:
		c.because(rule.OtherHost, "it acts on %s", rule.Host(host))
	default:
		c.chdir(c.command.Var("HOME"))
		asRoot := strings.HasPrefix(host, "root@")
		c.with(setting{asRoot: asRoot, inContainer: c.inContainer, unmarked: true}, func() {
			if len(rest.Operands) > 0 {
				c.script(strings.Join(rest.Operands, " "))
			} else if !a.Has("-N") {
				c.shellOnInput(nil)
			}
		})
		c.is(rule.Reads)
	}
}

var (
	scpSyntax = rule.Syntax{
		Values: rule.Words{"-c", "-F", "-i", "-J", "-l", "-o", "-P", "-S", "-D", "-X"},
	}
	rsyncSyntax = rule.Syntax{
		Values: rule.Words{
			"-e|--rsh", "-f|--filter", "--exclude", "--include", "--exclude-from", "--include-from",
			"--files-from", "--port", "--bwlimit", "--chmod", "--chown", "--link-dest",
			"--backup-dir", "--log-file", "--rsync-path", "--timeout", "-T|--temp-dir",
			"--max-size", "--min-size", "--max-delete", "--max-alloc", "--info", "--debug",
			"--out-format", "--log-file-format", "--password-file", "--partial-dir", "--suffix",
			"--compare-dest", "--copy-dest", "--copy-as", "--usermap", "--groupmap", "--iconv",
			"--address", "--contimeout", "--protocol", "--sockopts", "--stop-after", "--stop-at",
			"--checksum-choice", "--compress-choice", "--compress-level", "--skip-compress",
			"--write-batch", "--read-batch", "-B|--block-size", "-M|--remote-option",
			"-@|--modify-window",
		},
		Switches: rule.Words{"-n|--dry-run"},
	}
)

// remoteCopy is scp and rsync.
func (c *call) remoteCopy() {
	a := scpSyntax.Parse(c.args)
	if c.name == "rsync" {
		a = rsyncSyntax.Parse(c.args)
	}
	if len(a.Operands) < 2 || c.name == "rsync" && a.Has("-n", "--list-only") {
		c.is(rule.Checks)
		return
	}
	var files []string
	for _, operand := range a.Operands {
		host, file := splitRemote(operand)
		if rule.IsRemote(host) {
			c.because(rule.OtherHost, "it copies files to or from %s", rule.Host(host))
			file = shell.Hole
		} else if host != "" {
			file = shell.Join(c.command.Var("HOME"), c.homePath(file))
		}
		files = append(files, file)
	}
	sources, destination := files[:len(files)-1], files[len(files)-1]
	c.readTree(sources...)
	c.copiesKeys(sources)
	mirrors := a.Has("--del*")
	for _, source := range sources {
		target := destination
		if !strings.HasSuffix(source, "/") {
			target = c.into(destination, source, len(sources) > 1)
		}
		if mirrors && target != shell.Hole {
			c.deleteTree(strings.TrimSuffix(target, "/") + "/**/*" + shell.Some)
		}
		c.replace(target, true)
	}
	if a.Has("--remove-source-files") {
		c.deleteTree(sources...)
	}
}

// splitRemote splits HOST:PATH. A plain path has no host.
func splitRemote(operand string) (host, file string) {
	if strings.Contains(operand, "://") {
		return operand, shell.Hole
	}
	colon := strings.LastIndexByte(operand[:strings.IndexByte(operand+"/", '/')], ':')
	if colon <= 0 || colon == 1 && strings.IndexAny(operand[2:], `\`) == 0 {
		return "", operand
	}
	return operand[:colon], operand[colon+1:]
}

var netcatSyntax = rule.Syntax{
	Values: rule.Words{
		"-e|-c|--exec|--sh-exec", "-p|--source-port", "-w|--wait", "-s|--source", "-i", "-q", "-x",
		"-X",
	},
	Switches: rule.Words{"-l|--listen", "-U|--unixsock"},
}

func (c *call) netcat() {
	switch a := netcatSyntax.Parse(c.args); {
	case a.Has("-e"):
		c.because(rule.OpensAccess, "it hands a program to whoever is at the other end")
	case a.Has("-z") || len(c.args) < 2 && c.name != "telnet":
		c.is(rule.Reads)
	case a.Has("-l"):
		c.is(rule.LocalService)
		c.output = shell.Fetched
	case a.Has("-U") || !rule.IsRemote(a.Operand(0)):
		c.is(rule.LocalService)
	default:
		c.because(rule.OtherHost, "it opens a raw connection to %s", rule.Host(a.Operand(0)))
		c.output = shell.Fetched
	}
}

func (c *call) socat() {
	c.is(rule.LocalService)
	var runs, connects, remote bool
	for _, address := range c.args {
		kind, rest, _ := strings.Cut(address, ":")
		kind = strings.ToLower(kind)
		rest, _, _ = strings.Cut(rest, ",")
		network := strings.HasPrefix(kind, "tcp") || strings.HasPrefix(kind, "udp") ||
			strings.Contains(kind, "ssl")
		runs = runs || kind == "exec" || kind == "system" || kind == "shell"
		connects = connects || network
		remote = remote || network && !strings.Contains(kind, "-l") && rule.IsRemote(rest)
	}
	if runs && connects {
		c.because(rule.OpensAccess, "it hands a program to whoever is at the other end")
	} else if remote {
		c.is(rule.OtherHost)
	}
}
