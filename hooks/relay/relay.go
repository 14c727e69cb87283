// Package relay is the work of git-uap-hook, the small program that clients call.
//
// It judges a call as `git uap hook` does, with the same code. If the call passes, that is all.
// Otherwise it gives the payload to git-uap, which has the keys, the ledger and the network, and
// passes the reply on. The two give the same answers only if they are of one version, so with
// git-uap missing or of another version, every call is denied with the cause.
package relay

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"git-uap/hooks/agent"
	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/policies"
)

const usage = `usage: git-uap-hook CLIENT [--if-installed | --global] <PAYLOAD

Judges an agent's tool call, and replies as "git uap hook CLIENT" does.
The hooks that "git uap init" installs run it.

  --if-installed   do nothing in a clone that has not run init
  --global         answer as the hook in the user's own settings
  --version        print the version, which must be that of git-uap
`

// blocking is the only exit status that stops a call in every client.
const blocking = 2

// Main runs the program, and returns its exit status.
func Main(version string, args []string) int {
	names := list.Without(args, func(arg string) bool {
		return arg == contract.IfInstalled || arg == contract.Global
	})
	switch {
	case len(names) != 1:
		fmt.Fprint(os.Stderr, usage)
		return blocking
	case names[0] == "--version":
		fmt.Println(contract.HookProgram, "version", version)
		return 0
	case names[0] == "--help", names[0] == "-h":
		fmt.Print(usage)
		return 0
	}
	dir, _ := os.Getwd() // the agent may have deleted it; the payload names a folder too
	hook := agent.Hook{
		Client:      client.Name(names[0]),
		IfInstalled: slices.Contains(args, contract.IfInstalled),
		Global:      slices.Contains(args, contract.Global),
		Dir:         dir, Now: time.Now, Settle: relay{version, args}.settle,
		Exit: func() { os.Exit(0) },
	}
	if err := hook.Answer(context.Background(), os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, contract.HookProgram+":", text.Block(problem.Explain(err)))
		return blocking
	}
	return 0
}

type relay struct {
	version string
	args    []string
}

func (r relay) settle(ctx context.Context, c *agent.Call) (agent.Ruling, error) {
	program, err := mainProgram(ctx, r.version, c.Site)
	if err != nil {
		return agent.Ruling{}, err
	}
	// Ending it before our own deadline keeps it from spending a grant on a call already denied.
	ctx, cancel := context.WithTimeout(ctx, agent.SettleLimit-time.Second)
	defer cancel()
	if c.Verdict.Decision == policies.Pass && !c.MayBeClassified() && !c.MayLeak() {
		if c.Save(ctx); c.Verdict.Decision == policies.Pass {
			return c.Pass(c.Verdict), nil
		}
	}
	cmd := exec.CommandContext(ctx, program, append([]string{"hook"}, r.args...)...)
	cmd.Stdin = bytes.NewReader(c.Payload)
	reply, err := contract.Output(cmd)
	if err != nil {
		return agent.Ruling{}, problem.Newf("%w", err).Hint("run `git uap doctor`")
	}
	return agent.Relayed(reply), nil
}
