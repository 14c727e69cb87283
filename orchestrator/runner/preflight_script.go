package runner

import (
	"cmp"
	"slices"

	"git-uap/internal/problem"
	"git-uap/internal/text"
)

// flaw is why a file that is there cannot be started.
type flaw string

const (
	notExecutable  flaw = "not executable"
	carriageReturn flaw = "carriage return"
	noInterpreter  flaw = "no interpreter"
)

// inspection prints the flaw of $1, if it has one, before $2. With $3, the file is one that a shell
// is given to read. Otherwise it is started, by its first line.
const inspection = `set -f; name=$2; cr=$(printf '\r')
found() { echo "$1: $name"; exit; }
if [ "$3" ]; then
	case $(head -n 1 "$1") in *"$cr") found '` + string(carriageReturn) + `' ;; esac
	exit
fi
case $1 in */*) file=$1 ;; *) file=$(command -v "$1") ;; esac
case $file in */*) [ -f "$file" ] || exit ;; *) exit ;; esac
[ -x "$file" ] || found '` + string(notExecutable) + `'
[ "$(head -c 2 "$file")" = '#!' ] || exit
first=$(head -n 1 "$file")
case $first in *' -S'*) exit ;; *"$cr") found '` + string(carriageReturn) + `' ;; esac
set -- ${first#??}
case $1:$2 in :* | */env:-* | */env:*=*) exit ;; */env:*) shift ;; esac
command -v "$1" >/dev/null || found '` + string(noInterpreter) + `'`

var shells = []string{"sh", "bash", "zsh"}

// file is what a person wrote or installed, of all that the command starts with.
func (p probe) file() string { return cmp.Or(p.script, p.program) }

// inspect returns the line of a script that prints an agent's flaw, or "" if it can have none.
func (p probe) inspect() string {
	words := []string{"sh", "-c", inspection, "sh", p.file(), p.file()}
	switch {
	case p.program == "" || p.isClient:
		return ""
	case p.script != "" && slices.Contains(shells, p.program):
		words = append(words, "read")
	case p.script != "": // the other interpreters take either line end
		return ""
	}
	return text.Command(words) + " 2>/dev/null || true"
}

// flawed returns why the agent's file cannot start, if the job found that. role is as for tryAgent.
func (p probe) flawed(role string, printed func(mark string) bool) error {
	has := func(f flaw) bool { return printed(string(f) + ": " + p.file()) }
	name, quoted := text.Line(p.file()), text.Line(text.Quote(p.file()))
	const committed = ", and commit that if the file is in the repository"
	switch {
	case has(notExecutable):
		return problem.Refusef("the %s's file %s is not executable", role, name).
			Hint("run `chmod +x %s`"+committed, quoted)
	case has(carriageReturn):
		return problem.Refusef("the %s's script %s has Windows line ends (CRLF), and cannot run "+
			"with them", role, name).Hint(`run `+"`"+`perl -pi -e 's/\r$//' %s`+"`"+committed, quoted)
	case has(noInterpreter):
		return problem.Refusef("the %s's script %s names an interpreter after #! that a job cannot "+
			"find", role, name).Hint("install that, or correct the script's first line")
	}
	return nil
}
