package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/orchestrator"
)

func newMissionCommand(e *env) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "mission",
		Short: "Give agents work that has to prove itself done",
		Long: `A mission is a goal with the commands that show when it is reached. A tick gives it to a worker
in a clone of its own, checks the result, and lands it through the merge queue.`,
		Example: `  git uap mission create "Parse dates in ISO 8601" --check "go test ./date"
  git uap mission list`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runMissionList(cmd.Context(), e, false, asJSON) },
	}
	addJSONFlag(cmd, &asJSON)
	cmd.AddCommand(newMissionCreateCommand(e), newMissionListCommand(e), newMissionShowCommand(e), newMissionConfirmCommand(e),
		newMissionReplanCommand(e), newMissionPauseCommand(e), newMissionResumeCommand(e), newMissionRetryCommand(e), newMissionCancelCommand(e))
	return cmd
}

// missionReport is a mission as --json prints it.
type missionReport struct {
	ID       ledger.MissionID    `json:"id"`
	State    ledger.MissionState `json:"state"`
	WaitsFor orchestrator.Wait   `json:"waits_for,omitzero"`

	Goal     string             `json:"goal"`
	Accept   string             `json:"accept"`
	Checks   []string           `json:"checks"`
	Scope    []string           `json:"scope"`
	After    []ledger.MissionID `json:"after"`
	Priority int                `json:"priority"`
	Revision int                `json:"revision"`

	Created     time.Time   `json:"created"`
	ProposedBy  string      `json:"proposed_by"`
	ConfirmedBy string      `json:"confirmed_by,omitempty"`
	Issue       int         `json:"issue,omitempty"`
	Pull        int         `json:"pull,omitempty"`
	Branch      string      `json:"branch"`
	Head        ledger.Hash `json:"head,omitempty"`
	Landed      ledger.Hash `json:"landed,omitempty"`

	ledger.Spent
	Requests []ledger.RequestID `json:"requests"`
	Setback  *ledger.Setback    `json:"setback,omitempty"`
	Attempts []ledger.Attempt   `json:"attempts"`
	Evidence []ledger.Evidence  `json:"evidence"`
}

func reportMission(m *ledger.Mission, outlook *orchestrator.Outlook) missionReport {
	return missionReport{
		ID: m.ID, State: m.State(), WaitsFor: outlook.Of(m),
		Goal: m.Goal, Accept: m.Accept, Checks: array(m.Checks), Scope: array(m.Scope), After: array(m.After), Priority: m.Priority, Revision: m.Revision,
		Created: m.Created, ProposedBy: m.ProposedBy, ConfirmedBy: m.ConfirmedBy, Issue: m.Issue, Pull: m.Pull, Branch: m.Branch(), Head: m.Head, Landed: m.Landed,
		Spent: m.Spent, Requests: array(m.Requests), Setback: m.Setback, Attempts: array(m.Attempts), Evidence: array(m.Evidence),
	}
}

func newMissionListCommand(e *env) *cobra.Command {
	var open, asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the missions, and what each waits for",
		Long:  "List the missions, oldest first, each with its state and what it waits for.",
		Example: `  git uap mission list --open
  git uap mission list --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runMissionList(cmd.Context(), e, open, asJSON) },
	}
	cmd.Flags().BoolVar(&open, "open", false, "leave out those that are delivered or cancelled")
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func runMissionList(ctx context.Context, e *env, open, asJSON bool) error {
	state, err := e.newestState(ctx)
	if err != nil {
		return err
	}
	outlook, err := e.outlook(state)
	if err != nil {
		return err
	}
	missions := slices.DeleteFunc(state.Work.MissionList(), func(m *ledger.Mission) bool { return open && m.Closed() })
	if asJSON {
		reports := []missionReport{}
		for _, m := range missions {
			reports = append(reports, reportMission(m, outlook))
		}
		return printJSON(e.stdout, reports)
	}
	if len(missions) == 0 {
		e.printf("No missions. Make one with `git uap mission create GOAL --check COMMAND`.\n")
	}
	table := e.table()
	for _, m := range missions {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", m.ID, e.paintState(m.State()), text.Clip(text.Line(m.Title()), 48),
			e.paint(faint, text.Clip(text.Line(outlook.Of(m).Reason), 72)))
	}
	return table.Flush()
}

// paintState colours every state, so that the columns of a table stay in line.
func (e *env) paintState(state ledger.MissionState) string {
	switch state {
	case ledger.Failed:
		return e.paint(red, string(state))
	case ledger.Ready, ledger.Delivered:
		return e.paint(green, string(state))
	default:
		return e.paint(yellow, string(state))
	}
}

// sayState completes "The mission ...".
func (e *env) sayState(state ledger.MissionState) string {
	return strings.Replace(state.Phrase(), string(state), e.paintState(state), 1)
}

func (e *env) missionHeadline(m *ledger.Mission) string {
	return "Mission " + string(m.ID) + " " + e.sayState(m.State()) + ": " + text.Clip(text.Line(m.Title()), 72)
}

// printMissions answers a command that changed missions: one as an object, and several as an array.
func (e *env) printMissions(state ledger.State, ids []ledger.MissionID, asJSON, asArray bool) error {
	outlook, err := e.outlook(state)
	if err != nil {
		return err
	}
	reports := []missionReport{}
	for _, id := range ids {
		reports = append(reports, reportMission(state.Work.Missions[id], outlook))
	}
	switch {
	case asJSON && (asArray || len(reports) != 1):
		return printJSON(e.stdout, reports)
	case asJSON:
		return printJSON(e.stdout, reports[0])
	}
	for _, r := range reports {
		e.printf("%s\n", e.missionHeadline(state.Work.Missions[r.ID]))
		if r.WaitsFor.Reason != "" {
			e.printWait("  ", r.WaitsFor)
		}
	}
	return nil
}
