package main

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/forge/phone"
	"git-uap/hooks/ask"
	"git-uap/internal/attempt"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/ledger/approvals"
	"git-uap/policies"
	"git-uap/policies/guard"
	"git-uap/ui"
)

// declaredCommand is an item of a request file.
type declaredCommand struct {
	Command string `yaml:"command"`
	Reason  string `yaml:"reason"`
}

const requestFileForm = "write a YAML list whose items each have `command:` and `reason:`"

func newRequestCommand(e *env) *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:   "request --file FILE",
		Short: "Ask once for several commands",
		Long: `Declare commands beforehand, as this clone's agent, so that one approval covers them
all. Each can then run once, in any order, exactly as written and from the current folder. The file
is YAML:

  - command: git push origin v1.4.0
    reason: publish the tag
  - command: npm publish
    reason: release the package`,
		Example: "  git uap request --file release.yaml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runRequest(cmd.Context(), e, file)
		},
	}
	cmd.Flags().StringVarP(&file, "file", "f", "", "the YAML `FILE`, or - for standard input")
	addJSONFlag(cmd, e)
	return cmd
}

func runRequest(ctx context.Context, e *env, file string) error {
	if err := e.refuseInAttempt(); err != nil {
		return err
	}
	book, err := e.book()
	if err != nil {
		return err
	}
	declared, err := readRequestFile(e, file)
	if err != nil {
		return err
	}
	actions, err := judgeDeclared(e, declared)
	if err != nil {
		return err
	}
	agent, err := e.agent()
	if err != nil {
		return err
	}
	messenger := ask.Messenger{Desk: phone.Desk{Requests: book}, Here: book.Repo()}
	r, err := book.Declare(ctx, agent, actions, messenger)
	if err != nil {
		return err
	}
	if e.json {
		return e.printJSON(ui.CardOf(r))
	}
	ui.CardOf(r).Print(e.stdout)
	if r.Status == approvals.Pending {
		e.printf("\nA person decides it with `git uap approve %s`. `git uap wait %[1]s` returns "+
			"when they have.\n", r.ID)
	}
	return nil
}

func (e *env) refuseInAttempt() error {
	repo, err := e.home()
	if err != nil {
		return err
	}
	running, err := attempt.Find(repo)
	if running != nil {
		return problem.Refusef("a mission's attempt has no key to sign a request with").
			Hint("try each command: the hook records those that it stops as requests of the " +
				"mission")
	}
	return err
}

// readRequestFile reads standard input for "-".
func readRequestFile(e *env, file string) (declared []declaredCommand, err error) {
	var data []byte
	switch file {
	case "":
		return nil, problem.Newf("request needs --file").Hint(requestFileForm)
	case "-":
		const pastAnyLimit = 8 << 20 // Decode names the real one
		file = "standard input"
		data, err = io.ReadAll(io.LimitReader(e.stdin, pastAnyLimit))
	default:
		data, err = policies.ReadFile(file)
	}
	if err != nil {
		return nil, problem.Newf("cannot read the list: %w", err).Hint(requestFileForm)
	}

	switch err := policies.Decode(data, &declared); {
	case err != nil:
		return nil, problem.Newf("%s: %w", file, err).Hint(requestFileForm)
	case len(declared) == 0:
		return nil, problem.Newf("%s lists nothing", file).Hint(requestFileForm)
	case len(declared) > approvals.MaxActions:
		return nil, problem.Newf("the file lists %d commands, and a request holds 1 to %d",
			len(declared), approvals.MaxActions).Hint("split it into several requests")
	}
	for i, item := range declared {
		// A block scalar ends in a line break that no client sends.
		item.Command, item.Reason = strings.TrimSpace(item.Command), strings.TrimSpace(item.Reason)
		if item.Command == "" || item.Reason == "" {
			return nil, problem.Newf("item %d lacks its command or its reason", i+1).
				Hint(requestFileForm)
		}
		declared[i] = item
	}
	return declared, nil
}

// judgeDeclared gives each command the verdict that a hook would, so that the requester does not
// choose its rule.
func judgeDeclared(e *env, declared []declaredCommand) ([]approvals.Action, error) {
	judge, folder, err := e.guardHere()
	if err != nil {
		return nil, err
	}
	actions := make([]approvals.Action, len(declared))
	for i, item := range declared {
		verdict := judge.Judge(guard.Action{Command: item.Command, Dir: folder})
		if verdict.Decision == policies.Refuse {
			return nil, problem.Refusef("command %d is refused by the rule %s, which no "+
				"approval lifts: %s", i+1, verdict.Rule, verdict.Reason).
				Hint("leave it out of the file")
		}
		actions[i] = approvals.NewAction("", item.Command, folder, verdict)
		actions[i].Purpose = secret.Redact(item.Reason)
	}
	return actions, nil
}
