package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/orchestrator"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
	"git-uap/policies"
	"git-uap/ui"
)

type syncOptions struct {
	remote, keep string
}

func newSyncCommand(e *env) *cobra.Command {
	var opts syncOptions
	cmd := &cobra.Command{
		Use:   "sync [REMOTE]",
		Short: "Publish the ledger and open missions' branches, or catch up",
		Long: `Make this clone's ledger and the remote's the same. The first sync publishes the
ledger, to origin by default; from then on every write goes through that remote. The branches of
open missions go with it.

Whichever side was rewound gets its entries back. After a fork, an owner chooses a side with --keep.
It warns if your base branch has commits that the remote lacks, since the queue goes by the
remote's.`,
		Example: `  git uap sync
  git uap sync --keep ours   # end a fork in favour of this clone`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.remote = strings.Join(args, "")
			return runSync(cmd.Context(), e, opts)
		},
	}
	cmd.Flags().StringVar(&opts.keep, "keep", "",
		"end a fork, keeping `SIDE`: ours (this clone's) or theirs (the remote's)")
	addSigningFlags(cmd, e)
	return cmd
}

func runSync(ctx context.Context, e *env, opts syncOptions) error {
	project, err := e.project()
	if err != nil {
		return err
	}
	l, book := project.Ledger, project.Book()
	restored, err := restoreClone(ctx, e, l, book) // first, since this needs no remote
	if err != nil {
		return err
	}
	remote, err := l.ChooseRemote(opts.remote)
	if err != nil && restored && opts.remote == "" {
		if e.json {
			none := approvals.Synced{Forked: []mission.RequestID{}, Stray: []string{}}
			return e.printJSON(ui.Synced{Synced: ledger.Synced{Repaired: true}, Requests: none})
		}
		return nil
	}
	if err != nil {
		return err
	}
	if opts.keep != "" {
		if err := endFork(ctx, e, remote, opts); err != nil {
			return err
		}
	}
	report := ui.Synced{Kept: ledger.Side(opts.keep)}
	if report.Synced, err = l.Sync(ctx, remote); err != nil {
		return err
	}
	agent, err := e.agent()
	if err != nil {
		return err
	}
	if report.Requests, err = book.Sync(ctx, agent); err != nil {
		return err
	}
	err = e.show(report)
	for _, ref := range report.Requests.Stray {
		e.warn(fmt.Errorf("in %s, %s", remote, ui.DescribeStray(remote, ref)))
	}
	if err := shareWork(ctx, e, project, remote); err != nil {
		e.warn(err)
	} else if report.Published && !project.BasePinsLedger() {
		e.warn(problem.Newf("the policy on %s does not name this ledger, so a new clone would "+
			"start another", remote).Hint("commit and push %s", policies.Path))
	}
	return err
}

// shareWork pushes the branches of open missions, unless they would take the base's commits along.
func shareWork(ctx context.Context, e *env, project projects.Project, remote string) error {
	if err := checkBasePushed(ctx, project, remote); err != nil {
		return err
	}
	tell := func(event status.Event) { e.stderr.Printf("%s.\n", text.Line(event.Text)) }
	return (&orchestrator.Tick{Project: project, Tell: tell}).PushLeftBehind(ctx)
}

func checkBasePushed(ctx context.Context, project projects.Project, remote string) error {
	branch, commits, err := project.UnpushedBase(ctx)
	if err != nil || commits == 0 {
		return err
	}
	const unpushed = "%s has %s that %s lacks, and missions and the queue go by %[3]s's"
	push := "git push " + text.Quote(remote) + " " + text.Quote(branch)
	return problem.Newf(unpushed, branch, text.Count(commits, "commit"), remote).
		Hint("run `%s`, or queue that work from another branch", push)
}

// restoreClone undoes rewinds of this clone's own refs, and reports whether there were any.
func restoreClone(
	ctx context.Context, e *env, l *ledger.Ledger, book *approvals.Book,
) (bool, error) {
	restored, err := l.Restore(ctx)
	if err != nil {
		return false, err
	}
	if restored {
		e.stderr.Printf("Restored this clone's ledger to the newest entry that it had verified.\n")
	}
	requests, err := book.Restore()
	for _, r := range requests {
		if r.Pruned {
			e.stderr.Printf("Request %s was rewound in this clone, and git has pruned its "+
				"last entries. Without them it grants nothing.\n", r.ID)
		} else {
			e.stderr.Printf("Restored request %s, which was rewound in this clone.\n", r.ID)
		}
	}
	return restored || len(requests) > 0, err
}

func endFork(ctx context.Context, e *env, remote string, opts syncOptions) error {
	keep := ledger.Side(opts.keep)
	if keep != ledger.Ours && keep != ledger.Theirs {
		return problem.Newf("%q is not a side of a fork", opts.keep).
			Hint("use --keep ours or --keep theirs")
	}
	writer, err := e.asPerson()
	if err != nil {
		return err
	}
	const warning = "The entries on the other side will stop counting, in every clone."
	if err := e.confirm(warning + " End the fork?"); err != nil {
		return err
	}
	return writer.EndFork(ctx, remote, keep)
}
