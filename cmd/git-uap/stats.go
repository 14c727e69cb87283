package main

import (
	"github.com/spf13/cobra"

	"git-uap/hooks/stats"
	"git-uap/hooks/verdicts"
	"git-uap/ui"
)

func newStatsCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Show what was stopped, and what allowance would spare you",
		Long: `Show how often each rule stopped an agent and how that was decided. Then suggest the
allowances that would have saved the most interruptions, and that cover nothing which was denied.`,
		Example: `  git uap stats
  git uap stats --global --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			records, err := gather(e, recordOf)
			return showDespite(e, ui.Stats(stats.Of(records...)), len(records), err)
		},
	}
	addGlobalFlag(cmd, e)
	addJSONFlag(cmd, e)
	return cmd
}

func recordOf(e *env) ([]stats.History, error) {
	project, err := e.desk()
	if err != nil {
		return nil, err
	}
	book := project.Book()
	record := stats.History{Covers: book.Covers}
	if record.Requests, err = historyOf(book); err != nil {
		return nil, err
	}
	if record.Standing, err = book.Allowances(); err != nil {
		return nil, err
	}
	record.Calls, err = verdicts.Read(project.Repo)
	return []stats.History{record}, err
}
