package github

import (
	"cmp"
	"fmt"

	"git-uap/internal/problem"
)

// Outcome is what setup did, and what it leaves to a person.
type Outcome struct {
	Done []string `json:"done"`
	Todo []string `json:"todo"`
}

func (o *Outcome) did(format string, args ...any) {
	o.Done = append(o.Done, fmt.Sprintf(format, args...))
}

func (o *Outcome) leave(format string, args ...any) {
	o.Todo = append(o.Todo, fmt.Sprintf(format, args...))
}

// LeaveConnecting lists what [Connection.Make] would have done.
func (o *Outcome) LeaveConnecting(why error) {
	o.leave("Nothing is set up on GitHub yet: %v.\nNext: %s.\nA later run of setup will:\n"+
		"- publish the ledger, and link your login to your principal;\n"+
		"- enrol a runner, and store its key as the secret %s;\n"+
		"- keep the ledger on the branch %s too, and protect that from rewinds;\n"+
		"- report the settings that would refuse a landing or a new pull request.",
		why, cmp.Or(problem.HintOf(why), "try later"), runnerSecret, anchorBranch)
}
