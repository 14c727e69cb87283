package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
)

func newLogCommand(e *env) *cobra.Command {
	var last int
	var verdicts, asJSON bool
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Show who signed what, newest first",
		Long: `Show the signed entries that this clone has, newest first: the ledger's, requests' and allowances'.
With --verdicts, show instead what the guard made of agents' recent calls here.`,
		Example: `  git uap log -n 20
  git uap log --verdicts --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if verdicts {
				return runVerdictLog(e, last, asJSON)
			}
			return runLog(e, last, asJSON)
		},
	}
	cmd.Flags().IntVarP(&last, "max-count", "n", 0, "show only the newest `N`")
	cmd.Flags().BoolVar(&verdicts, "verdicts", false, "show the guard's verdicts, which are local and unsigned")
	addJSONFlag(cmd, &asJSON)
	return cmd
}

// logRow is an entry of the ledger, a step of a request or an allowance.
type logRow struct {
	ledger.Record
	Request approvals.ID `json:"request,omitempty"`
}

func runLog(e *env, last int, asJSON bool) error {
	rows, err := logRows(e, last)
	if err != nil {
		return err
	}
	if last > 0 {
		rows = rows[max(0, len(rows)-last):]
	}
	slices.Reverse(rows)
	if asJSON {
		return printJSON(e.stdout, rows)
	}
	table := e.table()
	for _, r := range rows {
		name, actor, subject := r.Hash.Short(), r.Actor, text.Clip(text.Line(r.Subject), 120)
		if r.Request != "" {
			name = string(r.Request)
		}
		if r.Attested != "" {
			actor += " for @" + r.Attested
		}
		if r.Void != "" {
			subject = e.paint(red, "void: "+text.Line(r.Void)) + " (" + subject + ")"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", e.paint(faint, name), r.Time.Local().Format(time.DateTime), text.Line(actor), subject)
	}
	return table.Flush()
}

// logRows returns the ledger's entries in their own order, with the steps of requests put in between by time.
func logRows(e *env, last int) ([]logRow, error) {
	l, err := e.ledger()
	if err != nil {
		return nil, err
	}
	book, err := e.book()
	if err != nil {
		return nil, err
	}
	requests, err := book.History()
	if err != nil {
		return nil, err
	}
	allowances, err := book.AllowanceHistory()
	if err != nil {
		return nil, err
	}
	var steps, rows []logRow
	for _, allowance := range allowances {
		steps = append(steps, allowanceRow(allowance))
	}
	for _, request := range requests {
		steps = append(steps, requestSteps(request)...)
	}
	slices.SortStableFunc(steps, func(a, b logRow) int { return a.Time.Compare(b.Time) })
	for record, err := range l.Records(last) {
		if err != nil {
			return nil, err
		}
		for len(steps) > 0 && steps[0].Time.Before(record.Time) {
			rows, steps = append(rows, steps[0]), steps[1:]
		}
		rows = append(rows, logRow{Record: record})
	}
	return append(rows, steps...), nil
}

func allowanceRow(a approvals.Allowance) logRow {
	subject := "Stop allowing " + a.Rule
	if a.Until.After(a.Since) {
		subject = fmt.Sprintf("Allow %s in this clone until %s", a.Rule, a.Until.Local().Format(localMinute))
	}
	return logRow{Record: ledger.Record{Hash: a.Entry, Kind: "allow", Time: a.Since, Actor: a.By, Subject: subject}}
}

func requestSteps(r approvals.Request) []logRow {
	var rows []logRow
	step := func(kind string, at time.Time, by ledger.Principal, subject string) {
		rows = append(rows, logRow{ledger.Record{Kind: kind, Time: at, Actor: by.DisplayName(), Subject: subject}, r.ID})
	}
	decided := func(kind, verb string, d *approvals.Decision) {
		subject := fmt.Sprintf("%s as %s, under %s: %s", verb, d.As, r.Rule(), strings.Join(r.Commands(), "; "))
		if d.Message != "" {
			subject += " (" + d.Message + ")"
		}
		step(kind, d.Time, d.By, subject)
		if row := &rows[len(rows)-1]; d.Attester != "" {
			row.Actor, row.Attested = d.Attester, d.By.GitHub
		}
	}
	step("request", r.Asked, r.Requester, "Ask to run: "+strings.Join(r.Commands(), "; "))
	switch d := r.Decision; {
	case d == nil:
	case d.Override:
		decided("approve", "Override the classifier", d)
	case d.Approved:
		decided("approve", "Approve", d)
	default:
		decided("deny", "Deny", d)
	}
	for _, spend := range r.Spends {
		step("spend", spend.Time, r.Requester, "Spend the grant on: "+r.Commands()[spend.Action])
	}
	if r.Revocation != nil {
		decided("revoke", "Revoke", r.Revocation)
	}
	return rows
}
