package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/internal/problem"
	"git-uap/ledger/approvals"
	"git-uap/ui"
)

func newApproveCommand(e *env) *cobra.Command {
	var always string
	var everywhere bool
	cmd := &cobra.Command{
		Use:   "approve [ID]",
		Short: "Let a stopped action run once",
		Long: `Show a request, and sign a grant for it. The grant lets that requester run those
exact bytes once, in that folder, within an hour unless the policy says otherwise.

With no ID it goes through all that waits, until you answer q. With --yes as well, exactly one
request must be waiting.
A person signs with their own key. The lead, if it is an agent, names itself with UAP_PRINCIPAL.

With --always, or the answer a, you also sign an allowance that holds until you revoke it: for
exactly that command or, with --always=rule, for its rule; in that repository or --everywhere.
What is human-only can be allowed only as the exact command.`,
		Example: `  git uap approve
  git uap approve 3f2a --yes
  git uap approve 3f2a --global --always`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			what := breadth(strings.ToLower(always))
			switch {
			case what != "" && what != oneCommand && what != wholeRule:
				return usageError(cmd, errors.New("--always takes command or rule"))
			case everywhere && what == "":
				return usageError(cmd, errors.New("--everywhere goes with --always"))
			case what != "" && len(args) == 0:
				return usageError(cmd, errors.New("--always needs an ID"))
			case len(args) == 0:
				return runApproveWaiting(cmd.Context(), e)
			case what != "":
				return e.decide(cmd.Context(), args[0], alwaysAs(what, everywhere))
			}
			return e.decide(cmd.Context(), args[0], decider.approve)
		},
	}
	cmd.ValidArgsFunction = e.completeRequests(approvals.Pending)
	cmd.Flags().StringVar(&always, "always", "", "from now on, allow the `command` or its rule")
	cmd.Flags().Lookup("always").NoOptDefVal = string(oneCommand)
	cmd.Flags().BoolVar(&everywhere, "everywhere", false, "with --always, in every repository")
	completeFlag(cmd, "always", oneCommand, wholeRule)
	addGlobalFlag(cmd, e)
	addSigningFlags(cmd, e)
	return cmd
}

// errQuit is a person's wish to be asked no further.
var errQuit error = problem.Refusef("nothing was signed")

// runApproveWaiting goes through all that waits. With --json it lists those requests as it leaves
// them.
func runApproveWaiting(ctx context.Context, e *env) error {
	if !e.isGlobal() {
		if _, err := e.personOrLead(); err != nil {
			return err
		}
	}
	find := e.allWaiting
	if e.yes { // nobody will look at where the request is from
		find = e.waitingHere
	}
	all, err := find(ctx)
	if err != nil && len(all) > 0 {
		e.warn(err)
	}
	pending := requestsOf(all)
	switch {
	case err != nil && len(all) == 0:
		return err
	case e.yes && len(pending) == 0:
		return problem.Refusef("no request is waiting")
	case e.yes && len(pending) > 1:
		tooMany := problem.Newf("%d requests are waiting, so --yes needs an ID", len(pending)).
			Hint("run `git uap approve ID --yes`")
		return cmp.Or[error](e.show(e.inboxOf(pending)), tooMany)
	case len(pending) == 0 || !e.yes && !e.willAsk():
		return e.show(e.inboxOf(pending))
	}
	outcome := errNo
asking:
	for i, r := range pending {
		if i > 0 {
			e.preview(ui.Text("\n"))
		}
		switch r, err := all[i].place.signShown(ctx, r, decider.approve); {
		case err == nil:
			pending[i] = r
			outcome = nil
			e.preview(ui.Decided{Card: ui.CardOf(r)})
		case errors.Is(err, errQuit):
			break asking
		case problem.IsRefusal(err), errors.Is(err, errNoneChosen):
			fmt.Fprintln(e.stderr, ui.Explain(err))
		default:
			return err
		}
	}
	if e.json {
		return cmp.Or(e.show(e.inboxOf(pending)), outcome)
	}
	return outcome
}

func (d decider) approve(ctx context.Context, r approvals.Request) (approvals.Request, error) {
	if err := d.book.CanDecide(d.actor, r); err != nil {
		return r, err
	}
	d.preview(ui.CardOf(r))
	if _, err := d.offers(r); err != nil || !d.willAsk() {
		if err := d.confirm("Approve?"); err != nil {
			return r, err
		}
		return d.grant(ctx, r)
	}
	switch answer, err := d.readAnswer("Approve? [y/N] (or a for always) "); {
	case err != nil:
		return r, err
	case answer == "a" || answer == "always":
		return d.askAlways(ctx, r)
	case answer == "q" || answer == "quit":
		return r, errQuit
	case !isYes(answer):
		return r, problem.Refusef("not confirmed, so nothing was signed").
			Hint("it goes on waiting; `git uap deny %s` tells the agent no", r.ID)
	}
	return d.grant(ctx, r)
}
