package program

import (
	"slices"
	"strings"
)

// analyser returns the function that judges a program, or nil if that is left to YAML.
func analyser(name string) func(*call) {
	switch name {
	case ":", "cd", "pushd", "popd", "dirs", "true", "false", "test", "[", "set", "unset", "shift",
		"read", "mapfile", "readarray", "trap", "alias", "unalias", "eval", "exit", "return",
		"break", "continue", "wait", "shopt", "umask", "ulimit", "hash", "getopts", "jobs",
		"disown", "fg", "bg", "type", "setopt", "emulate":
		return (*call).shellBuiltin
	case "echo", "printf", "pwd", "mktemp", "dirname", "basename", "realpath", "readlink", "ls",
		"date", "printenv", "which", "uname":
		return (*call).prints
	case "command":
		return (*call).commandBuiltin
	case "source", ".":
		return (*call).source
	case "sh", "bash", "zsh", "dash", "ksh", "mksh", "ash", "fish", "csh", "tcsh":
		return (*call).shell
	case "sudo", "doas", "pkexec", "run0", "sudoedit":
		return (*call).sudo
	case "su", "runuser":
		return (*call).su
	case "env", "cross-env":
		return (*call).env
	case "xargs":
		return (*call).xargs
	case "parallel":
		return (*call).parallel
	case "git":
		return (*call).git
	case "git-uap":
		return func(c *call) { c.uap(c.args) }
	case "cat":
		return (*call).cat
	case "tee":
		return (*call).tee
	case "grep", "egrep", "fgrep", "zgrep", "rg", "ag", "ack", "ugrep", "sift", "pt":
		return (*call).grep
	case "rm", "unlink", "rmdir", "shred":
		return (*call).remove
	case "cp", "mv", "ln", "install":
		return (*call).copy
	case "chmod", "chown", "chgrp", "chattr", "setfacl":
		return (*call).changeMode
	case "truncate":
		return (*call).truncate
	case "dd":
		return (*call).dd
	case "tar", "bsdtar":
		return (*call).tar
	case "find":
		return (*call).find
	case "fd", "fdfind":
		return (*call).fd
	case "sed":
		return (*call).sed
	case "awk", "gawk", "mawk", "nawk":
		return (*call).awk
	case "curl":
		return (*call).curl
	case "wget":
		return (*call).wget
	case "http", "https", "xh", "xhs":
		return (*call).httpie
	case "ssh", "autossh", "mosh":
		return (*call).ssh
	case "scp", "rsync":
		return (*call).remoteCopy
	case "nc", "ncat", "netcat", "telnet":
		return (*call).netcat
	case "socat":
		return (*call).socat
	case "python", "pypy", "py":
		return (*call).python
	case "node", "nodejs", "ruby", "perl", "php", "lua", "rscript", "osascript", "tsx", "ts-node":
		return (*call).interpreter
	case "psql", "pgcli":
		return func(c *call) { c.sqlClient(psqlSyntax, c.args) }
	case "dropdb":
		return (*call).dropdb
	case "mysql", "mariadb", "mycli":
		return (*call).mysql
	case "sqlcmd":
		return func(c *call) { c.sqlClient(sqlcmdSyntax, c.args) }
	case "clickhouse-client", "cqlsh":
		return func(c *call) { c.sqlClient(otherSQLSyntax, c.args) }
	case "sqlite", "duckdb":
		return (*call).sqlite
	case "redis-cli", "valkey-cli", "keydb-cli":
		return (*call).redis
	case "mongosh", "mongo":
		return (*call).mongo
	case "cmd":
		return (*call).cmd
	case "powershell", "pwsh":
		return (*call).powerShell
	case "remove-item", "ri", "rd", "del", "erase", "format-volume", "clear-disk", "stop-computer",
		"restart-computer", "xcopy":
		return func(c *call) { c.windowsCommand(append([]string{c.name}, c.args...)) }
	case "kill", "pkill", "killall":
		return (*call).kill
	case "ps", "pgrep", "pidof":
		return (*call).listProcesses
	case "patch":
		return (*call).patch
	case "apply_patch", "applypatch":
		return (*call).applyPatch
	}
	if verb, dashed := strings.CutPrefix(name, "git-"); dashed && slices.Contains(gitDashed, verb) {
		return (*call).gitByProgram
	}
	return nil
}
