package git

import (
	"fmt"
	"os"
	"path"
	"slices"
	"time"

	"git-uap/hooks/ask"
	"git-uap/hooks/client"
	"git-uap/hooks/internal/gitargs"
	"git-uap/hooks/internal/onetime"
	"git-uap/hooks/verdicts"
	"git-uap/internal/keyring"
	"git-uap/policies"
	"git-uap/policies/guard"
	"git-uap/policies/guard/rule"
)

// approvalLife is how long after its client's hook a command may still be on its way to a push.
const approvalLife = 30 * time.Minute

// approvedLine is a shell line that a client's hook let through for a person.
type approvedLine struct {
	id              string // of this one run of it
	command, folder string
	time            time.Time
}

// redeem reports whether this push is part of a line that was approved. Each such part counts once.
func (p *agentPush) redeem() (bool, error) {
	signed, err := p.signedLines()
	if err != nil {
		return false, err
	}
	unsigned, err := p.unsignedLines()
	if err != nil {
		return false, err
	}
	used := onetime.Folder{Dir: p.Home.Private("pushes"), Life: approvalLife}
	for _, line := range append(signed, unsigned...) {
		if p.Now().Sub(line.time) > approvalLife {
			continue
		}
		verdict := p.Guard.Judge(guard.Action{Command: line.command, Dir: line.folder})
		for _, part := range verdict.Parts {
			if p.canBe(part) && used.Put(line.id+" "+part.Text, p.Now()) {
				return true, nil
			}
		}
	}
	return false, nil
}

// canBe reports whether a part of a line needed the approval, and can have started this push.
func (p *agentPush) canBe(part guard.Part) bool {
	if part.Decision == policies.Pass {
		return false
	}
	typed, isPush := gitargs.AsPush(part.Words)
	if isRelease(part) {
		return !p.forced && (p.actual == nil || !p.actual.Overwrites())
	}
	if !isPush {
		// One by another name, such as `git subtree push`, shows no arguments to compare.
		return part.Rule == rule.GitPush
	}
	if p.actual == nil {
		return typed.Overwrites() || !p.forced
	}
	return typed.Covers(*p.actual)
}

// isRelease reports whether a part runs a program that pushes a commit and its tag as it publishes.
// To stop that push would leave the release half made.
func isRelease(part guard.Part) bool {
	const programs = "{release-it,np,semantic-release,changelogen,lerna}{,@*}"
	named := func(word string) bool { return rule.Glob(programs, path.Base(word)) }
	return part.Rule == rule.Publish && len(part.Words) > 0 && named(part.Words[0])
}

// signedLines returns the lines on which this agent has lately spent a grant.
func (p *agentPush) signedLines() ([]approvedLine, error) {
	if p.Attempt != nil {
		return nil, nil // a worker has no key
	}
	agent, err := keyring.Agent(p.Home)
	if err != nil {
		return nil, err
	}
	requests, err := ask.BookAt(p.Call).Recent()
	var lines []approvedLine
	for _, request := range requests {
		for _, spend := range request.Spends {
			action := request.Actions[spend.Action]
			if request.Requester.Key == agent.PublicKey() && action.Tool == "" {
				id := fmt.Sprintf("%s %d %d", request.ID, spend.Action, spend.Time.Unix())
				lines = append(lines, approvedLine{id, action.Command, action.Folder, spend.Time})
			}
		}
	}
	return lines, err
}

// unsignedLines returns those of a client's own prompt, of an allowance for one command and of a
// worker's grant, which leave only a row in the log.
func (p *agentPush) unsignedLines() ([]approvedLine, error) {
	rows, err := verdicts.Read(p.Home)
	var lines []approvedLine
	for i, row := range rows {
		workersGrant := p.Attempt != nil && row.Fate == verdicts.Approved && row.Client != prePush
		unseen := row.Fate == verdicts.Prompted || row.Allowance != "" && row.Client != prePush
		if workersGrant || unseen && mayBeRunning(row, rows[:i]) {
			id := fmt.Sprint(row.Time.UnixNano())
			lines = append(lines, approvedLine{id, row.Command, row.Folder, row.Time})
		}
	}
	return lines, err
}

// mayBeRunning reports whether a prompted call can be the one that pushes. No client says how its
// prompt was answered, but whatever runs after a no is a later call, which the hook has logged.
func mayBeRunning(prompted verdicts.Row, later []verdicts.Row) bool {
	session := client.SessionOfShell(prompted.Client, os.Getenv)
	if session != "" && session != prompted.Session {
		return false
	}
	return !slices.ContainsFunc(later, func(row verdicts.Row) bool {
		ran := !row.Fate.Stopped() && row.Client != prePush
		return ran && (session == "" || row.Session == session)
	})
}
