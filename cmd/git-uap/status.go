package main

import (
	"time"

	"github.com/spf13/cobra"

	"git-uap/hooks"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator"
)

func newStatusCommand(e *env) *cobra.Command {
	var page string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show what needs you, and what is going on",
		Long: `Show on one screen what needs a person, then the missions, the queue and the guard.
It shows what this clone has and uses no network: run sync first to catch up.`,
		Example: `  git uap status
  git uap status --html status.html`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			report, err := gatherStatus(e)
			switch {
			case err != nil:
				return err
			case page != "":
				return writeStatusPage(e, report, page)
			case asJSON:
				return printJSON(e.stdout, report)
			}
			printStatus(e, report)
			return nil
		},
	}
	cmd.Flags().StringVar(&page, "html", "", "write a self-contained page to `FILE`, with the history")
	addJSONFlag(cmd, &asJSON)
	cmd.MarkFlagsMutuallyExclusive("html", "json")
	return cmd
}

type statusReport struct {
	// Requests and Needs are what waits for a person.
	Requests []approvals.Request `json:"requests"`
	Needs    []orchestrator.Need `json:"needs"`

	Missions []missionStatus             `json:"missions"` // the open ones
	Queue    []orchestrator.QueuedChange `json:"queue"`
	Verdicts hooks.VerdictSummary        `json:"verdicts"`
	Allowed  []string                    `json:"allowed"`
	Lead     leadReport                  `json:"lead"`
	Ledger   ledgerStatus                `json:"ledger"`
	LastTick time.Time                   `json:"last_tick,omitzero"`
}

type missionStatus struct {
	orchestrator.OpenMission
	Title string `json:"title"`
}

type ledgerStatus struct {
	ID      ledger.Hash `json:"id"`
	Tip     ledger.Hash `json:"tip"`
	Entries int         `json:"entries"`
	Remote  string      `json:"remote,omitempty"`
}

// gatherStatus reads only what does not grow with history.
func gatherStatus(e *env) (statusReport, error) {
	project, err := e.project()
	if err != nil {
		return statusReport{}, err
	}
	repo, l := project.Repo, project.Ledger
	state, err := l.Glance()
	if err != nil {
		return statusReport{}, err
	}
	outlook, err := project.Outlook(state)
	if err != nil {
		return statusReport{}, err
	}
	report := statusReport{
		Needs: array(outlook.Needs()), Missions: []missionStatus{}, Queue: array(outlook.Queue()),
		Lead:     reportLead(state.Authority, e.now()),
		Ledger:   ledgerStatus{ID: state.ID, Tip: state.Tip, Entries: state.Position},
		LastTick: orchestrator.LastTick(repo, state.Work),
	}
	for _, m := range state.Work.MissionList() {
		standing := orchestrator.OpenMission{Mission: m, ID: m.ID, State: m.State(), Wait: outlook.Of(m)}
		report.Missions = append(report.Missions, missionStatus{standing, m.Title()})
	}
	if report.Ledger.Remote, err = l.Remote(); err != nil {
		return statusReport{}, err
	}
	if report.Requests, err = approvals.In(repo, l, project.Policy).Pending(); err != nil {
		return statusReport{}, err
	}
	if report.Allowed, err = approvals.Allowed(repo, e.now()); err != nil {
		return statusReport{}, err
	}
	report.Requests, report.Allowed = array(report.Requests), array(report.Allowed)
	report.Verdicts, err = hooks.SummariseVerdicts(repo)
	return report, err
}
