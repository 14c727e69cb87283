package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"git-uap/hooks/agent"
	"git-uap/hooks/install"
	"git-uap/hooks/verdicts"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

func newStatusCommand(e *env) *cobra.Command {
	var page string
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show what needs you, and what is going on",
		Long: `Show on one screen what needs a person, then the missions, the queue and the guard.
It shows what this clone has and uses no network: run sync first to catch up.

With --html it writes the morning report: one page that loads nothing, with each mission's proof,
doubts, cost and diff.`,
		Example: `  git uap status
  git uap status --html status.html`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if page == "" && e.isGlobal() {
				report, found, err := gatherGlobalStatus(e)
				return showDespite(e, report, found, err)
			}
			report, err := gatherStatus(e)
			switch {
			case err != nil:
				return err
			case page != "":
				return writeStatusPage(cmd.Context(), e, report, page)
			}
			return e.show(report)
		},
	}
	cmd.Flags().StringVar(&page, "html", "",
		"write the morning report to `FILE`, or - for standard output")
	addGlobalFlag(cmd, e)
	addJSONFlag(cmd, e)
	cmd.MarkFlagsMutuallyExclusive("html", "global")
	cmd.MarkFlagsMutuallyExclusive("html", "json")
	return cmd
}

// gatherStatus reads only what does not grow with history.
func gatherStatus(e *env) (ui.Status, error) {
	postponeCollection()
	if site, ok := e.machineSite(); ok {
		return gatherMachineStatus(e, site)
	}
	project, err := e.project()
	if err != nil {
		return ui.Status{}, err
	}
	gaps, err := install.Gaps(project.Repo)
	if err != nil {
		return ui.Status{}, err
	}
	state, err := project.Ledger.Glance()
	if errors.Is(err, ledger.ErrNoLedger) && len(gaps) > 0 {
		err = problem.Newf("%w, and is unguarded: %s", err, gaps[0].Detail).
			Hint("%s; or guard every folder with `git uap init --global`", problem.HintOf(err))
	}
	if err == nil {
		state, err = orchestrator.WithoutMended(project, state)
	}
	if err != nil {
		return ui.Status{}, err
	}
	outlook, err := project.Outlook(state)
	if err != nil {
		return ui.Status{}, err
	}
	report := ui.Status{
		Needs: list.OrEmpty(outlook.Needs()), Missions: []ui.OpenMission{},
		Queue:    ui.QueueRows(outlook.Queue(), nil),
		Freeze:   state.Work.Queue.Freeze,
		Lead:     ui.LeadOf(state.Authority, e.now()),
		Ledger:   ui.LedgerStatus{ID: state.ID, Tip: state.Tip, Entries: state.Position},
		LastTick: orchestrator.LastTick(project.Repo, state.Work),
	}
	for _, m := range state.Work.MissionList() {
		if !m.Closed() { // a glance keeps the closed missions that open ones come after
			open := status.OpenMission{Mission: m, ID: m.ID, State: m.State(), Wait: outlook.Of(m)}
			report.Missions = append(report.Missions, ui.OpenMission{
				OpenMission: open, Title: m.Title(),
			})
		}
	}
	if report.Ledger.Remote, err = project.Ledger.Remote(); err != nil {
		return ui.Status{}, err
	}
	site := agent.Site{Repo: project.Repo, Home: project.Repo}
	return withGuardStatus(report, site, project.Book(), gaps, e.now())
}

// withGuardStatus adds the part that every folder has: its requests, and how it is guarded.
func withGuardStatus(
	report ui.Status, site agent.Site, book *approvals.Book, gaps []install.Gap, now time.Time,
) (ui.Status, error) {
	pending, err := book.Pending()
	if err != nil {
		return report, err
	}
	passing, err := site.Allowed(now)
	if err != nil {
		return report, err
	}
	report.Requests = ui.InboxOf(pending)
	report.Allowed, report.Unguarded = list.OrEmpty(passing.Rules()), list.OrEmpty(gaps)
	report.Verdicts, err = verdicts.Summarise(site.Home)
	return report, err
}

func writeStatusPage(ctx context.Context, e *env, report ui.Status, file string) error {
	page, err := gatherPage(ctx, e, report)
	if err != nil {
		return err
	}
	html, err := page.HTML()
	if err != nil {
		return err
	}
	if file == "-" {
		e.printf("%s", html)
		return nil
	}
	if err := os.WriteFile(file, []byte(html), 0o644); err != nil {
		return problem.Newf("cannot write the page: %w", err).
			Hint("name a file in a folder that exists")
	}
	e.printf("Wrote %s. It holds agents' commands and code, so share it with care.\n",
		text.Line(file))
	return nil
}

func gatherPage(ctx context.Context, e *env, report ui.Status) (ui.Page, error) {
	d, err := e.reviewDesk(ctx)
	if err != nil {
		return ui.Page{}, err
	}
	project := d.project
	state, err := project.Ledger.Read()
	if err != nil {
		return ui.Page{}, err
	}
	page := ui.Page{
		Status: report, Project: nameOf(project), Now: e.now(), Work: state.Work,
		Dossier: d.Dossier,
	}
	if page.Agenda, err = e.agenda(project, state); err != nil {
		return ui.Page{}, err
	}
	if page.Recent, err = project.Book().Recent(); err != nil {
		return ui.Page{}, err
	}
	page.Calls, err = verdicts.Read(project.Repo)
	return page, err
}
