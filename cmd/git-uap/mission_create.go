package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/backlog"
	"git-uap/ui"
)

type createOptions struct {
	spec    backlog.Spec
	file    string
	propose bool
}

func newMissionCreateCommand(e *env) *cobra.Command {
	var opts createOptions
	cmd := &cobra.Command{
		Use: "create GOAL [--accept TEXT] [--check CMD]... [--scope GLOB]... [--after ID]... " +
			"| --file FILE",
		Short: "Make a mission, or several from a file",
		Long: `Make a mission. Your signature freezes its terms; from an agent's shell it is only
proposed, until a person confirms it.

A file is a Markdown backlog, as for git uap run, or a YAML list of missions with the keys goal,
accept, check, no_check, scope, after, priority and name. In after, a name stands for another
mission of the same file.`,
		Example: `  git uap mission create "Parse dates" --check "go test ./date" --scope "date/**"
  git uap mission create --file BACKLOG.md`,
		RunE: func(cmd *cobra.Command, args []string) error {
			termsGiven := slices.ContainsFunc(termsFlags, cmd.Flags().Changed)
			oneGoal := opts.file == "" && len(args) == 1
			fileAlone := opts.file != "" && len(args) == 0 && !termsGiven
			if !oneGoal && !fileAlone {
				return usageError(cmd,
					errors.New("give one goal in quotes with its flags, or else --file alone"))
			}
			opts.spec.Goal = strings.Join(args, "")
			return runMissionCreate(cmd.Context(), e, opts)
		},
	}
	addTermsFlags(cmd, &opts.spec)
	cmd.Flags().StringVar(&opts.file, "file", "",
		"read the missions from a `FILE`, or - for standard input")
	cmd.Flags().BoolVar(&opts.propose, "propose", false, "only propose, as this clone's agent")
	addSigningFlags(cmd, e)
	return cmd
}

var termsFlags = []string{"accept", "check", "no-check", "scope", "after", "priority"}

func addTermsFlags(cmd *cobra.Command, s *backlog.Spec) {
	flags := cmd.Flags()
	flags.StringArrayVar((*[]string)(&s.Accept), "accept", nil,
		"what done means, as `TEXT` for the worker and for reviewers; may be repeated")
	flags.StringArrayVar((*[]string)(&s.Check), "check", nil,
		"a shell `CMD` that must pass on the work; may be repeated")
	flags.BoolVar(&s.NoCheck, "no-check", false,
		"have no command, so that only the gate judges the work")
	flags.StringArrayVar((*[]string)(&s.Scope), "scope", nil,
		"a `GLOB` of the files that may change; may be repeated")
	flags.StringArrayVar((*[]string)(&s.After), "after", nil,
		"the `ID` of a mission that must be delivered first; may be repeated")
	flags.IntVar(&s.Priority, "priority", 0, "a higher `N` goes first")
}

func runMissionCreate(ctx context.Context, e *env, opts createOptions) error {
	state, err := e.fetchState(ctx)
	if err != nil {
		return err
	}
	drafts, err := opts.drafts(e, state.Work)
	if err != nil {
		return err
	}
	entry := mission.Create{Missions: drafts, Propose: opts.propose || inAgentsShell()}
	fromFile := opts.file != ""
	if len(drafts) == 0 {
		return e.answer([]ui.Mission{}, func() { e.printf("That file has no new task.\n") })
	}
	// A goal on the command line was just typed, but a file may be long, or someone else's.
	if fromFile && !entry.Propose && e.willAsk() {
		for _, draft := range drafts {
			e.preview(ui.Terms{ID: draft.ID, Terms: draft.Terms})
		}
		if err := e.confirm("Sign " + text.Count(len(drafts), "mission") + "?"); err != nil {
			return err
		}
	}
	if state, err = e.steerOrPropose(ctx, entry.Propose, entry); err != nil {
		return err
	}
	ids := list.Map(drafts, func(draft mission.Draft) mission.ID { return draft.ID })
	return e.showSteered(state, ids, fromFile)
}

// drafts takes all of a YAML file, and of Markdown what is new, since people keep adding to that.
func (opts createOptions) drafts(e *env, work ledger.Work) ([]mission.Draft, error) {
	if opts.file == "" {
		return backlog.Drafts(work, []backlog.Spec{opts.spec})
	}
	tasks, err := e.readBacklog(opts.file)
	if err != nil {
		return nil, err
	}
	if !tasks.Markdown {
		return backlog.Drafts(work, tasks.Specs)
	}
	intake, err := e.intake(tasks, work)
	e.warnOfRepeats(intake)
	return intake.New, err
}

// readBacklog reads a file, or standard input for "-".
func (e *env) readBacklog(name string) (backlog.Backlog, error) {
	if name == "-" {
		return backlog.Read("standard input", e.stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return backlog.Backlog{}, problem.Newf("cannot read the list: %w", err).
			Hint("name a Markdown file with a task on each line, such as `- [ ] Add a parser`")
	}
	defer file.Close()
	return backlog.Read(name, file)
}
