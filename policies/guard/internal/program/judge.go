// Package program finds the rules that the commands, paths and tool calls of an action fall under.
//
// A [Judge] watches the shell walk a line, and makes a call of each command. That is judged by the
// first of:
//   - the repository's own entry for the program;
//   - an analyser, for a program whose arguments are a language or whose effect depends on the
//     workspace;
//   - a built-in entry from YAML;
//   - the words of the call, for a program that nothing knows.
//
// Each of them records matches with is and because, and hands paths on to read, write and
// deleteTree, which judge them by where they lead. A script or a recipe that a call runs is read
// and handed back to the shell, so its commands become calls too. What earlier calls did to a
// checkout, such as switching its branch, is kept in its course.
//
// Matches name rules: what a rule means is for the caller to say.
package program

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/leak"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// Match puts one part of an action under a rule.
type Match struct {
	// Text is the part as written, and Words its expanded arguments if it is a command. Neither has
	// marks.
	Text  string
	Words []string
	Rule  rule.Name
	// Reason is set where there is more to say than the rule's own.
	Reason string
	// AsRoot says that the part runs with the rights of another user.
	AsRoot bool
	// InContainer says that the part runs on a machine of its own, which is disposable.
	InContainer bool
	// Origin is the line of a script, a recipe or an alias that the part is on, if it is in one.
	Origin shell.Origin
	// Inner says that it is one of the commands of a script or a recipe, whose call has a match
	// too.
	Inner bool
}

// Judge gathers the matches of one action.
type Judge struct {
	Places *place.Map
	// Own holds the repository's entries, which come before the built-in ones.
	Own []rule.Program
	Git checkout.Git
	// Env holds the NAME=value pairs that the agent's commands inherit.
	Env []string
	// LongLived lists globs for the branches that the policy says are nobody's own.
	LongLived []string
	// Disposable spares looking for uncommitted work, which may be lost on such a machine.
	Disposable bool
	// NamedAgent says that git uap would sign with the key of an enrolled agent, and not with a
	// person's.
	NamedAgent bool
	// IsOwnEdit may be nil.
	IsOwnEdit func(abs string) bool
	// Confinement is set for a worker.
	Confinement *Confinement

	Matches []Match
	Targets []touch.Target
	// Scripts holds the text that the action runs from each file.
	Scripts map[string][]string

	setting
	touched map[touch.Target]bool
	backups []backup
	latest  *call
	loaded  []leak.Pair // what the line has taken in from .env files

	// What the line's git commands have done so far.
	courses    map[string]*course
	configured checkout.Config
	madeRefs   checkout.Refs
	moves      []branchMove
	applied    appliedStash // by the last command
	// mayHaveUntracked is set once a command has changed the index by hand, as git reset does.
	mayHaveUntracked bool
	dropped          []string // branches

	position
	running []string // the scripts and aliases that the walk is in
	feed    []string // the files that the next command may get as its input
	printed []string // those whose text may be in any later value
}

// position is where the walk is.
type position struct {
	origin       shell.Origin
	depth        int  // of scripts and recipes
	givenUnknown bool // one of them was started with a value that the line does not show
}

// setting is what a wrapper passes on to the commands that it starts.
type setting struct {
	asRoot, inContainer bool
	unmarked            bool // the variables that mark an agent's shell are cleared
	mounts              []mount
	given               []leak.Pair // the variables of a container
}

// Line judges a shell line that starts in dir.
func (j *Judge) Line(line, dir string) {
	output, err := j.shell(dir).Walk(line)
	j.part(line, dir).ends(output, err)
}

func (j *Judge) shell(dir string) shell.Shell {
	env := map[string]string{}
	if home := j.Places.Home; home != "" {
		env["HOME"], env["USER"] = home, path.Base(home)
	}
	if len(j.Places.Temp) > 0 {
		env["TMPDIR"] = j.Places.Temp[0]
	}
	return shell.Shell{Dir: dir, Env: env, Machine: machine{j}, Observer: observer{j}}
}

// ends judges how a walk came out.
func (p part) ends(output string, err error) {
	if _, limit := errors.AsType[*shell.LimitError](err); limit {
		p.because(rule.TooLarge, "%v", err)
	} else if err != nil {
		p.because(rule.Unreadable, "the shell's syntax is broken at %v", err)
	}
	if strings.Contains(output, shell.Secret) {
		p.because(rule.Secrets, "it prints a credential")
	}
}

// part is a stretch of an action that matches are about.
type part struct {
	*Judge
	text, dir string
	words     []string

	// stray is the folder that it runs in if a cd has failed, and strayed is set while that is
	// judged.
	stray   string
	strayed bool
	// pipeline returns its own words and those of the filters after it, if it is a command.
	pipeline func() [][]string
	// loads says that what it reads becomes variables, and is not printed.
	loads bool
	// codeFile is the program on disk that it is in, if that is in a language other than the
	// shell's.
	codeFile string
}

func (j *Judge) part(text, dir string) part { return part{Judge: j, text: shown(text), dir: dir} }

// shown writes what only running the line would show as an ellipsis.
func shown(text string) string { return shell.Fill(text, "…") }

func (p part) is(name rule.Name) { p.record(name, "") }

func (p part) because(name rule.Name, format string, args ...any) {
	p.record(name, shown(fmt.Sprintf(format, args...)))
}

// record adds a match. A command on a thousand files has one for each rule.
func (p part) record(name rule.Name, reason string) {
	for _, earlier := range slices.Backward(p.Matches) {
		if earlier.Text != p.text {
			break
		}
		sameSetting := earlier.AsRoot == p.asRoot && earlier.InContainer == p.inContainer
		if earlier.Rule == name && sameSetting && earlier.Inner == p.inFile() {
			return
		}
	}
	if p.strayed && reason != "" {
		reason += ", since the folder of an earlier cd does not exist"
	}
	p.Matches = append(p.Matches, Match{
		Text: p.text, Words: list.Map(p.words, shown), Rule: name, Reason: reason,
		AsRoot: p.asRoot, InContainer: p.inContainer, Origin: p.origin, Inner: p.inFile(),
	})
}
