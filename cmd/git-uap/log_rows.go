package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/ledger"
	"git-uap/ledger/approvals"
)

// logRow is an entry of the ledger, a step of a request or an allowance.
type logRow struct {
	ledger.Record
	Request approvals.ID `json:"request,omitempty"`
}

// logRows returns the ledger's entries in their own order, with the steps of requests put in between by time.
func logRows(l *ledger.Ledger, book *approvals.Book, last int) ([]logRow, error) {
	requests, err := book.History()
	if err != nil {
		return nil, err
	}
	allowances, err := book.AllowanceHistory()
	if err != nil {
		return nil, err
	}
	steps := mapped(allowances, allowanceRow)
	for _, request := range requests {
		steps = append(steps, requestSteps(request)...)
	}
	slices.SortStableFunc(steps, func(a, b logRow) int { return a.Time.Compare(b.Time) })
	var rows []logRow
	for record, err := range l.Records(last) {
		if err != nil {
			return nil, err
		}
		for len(steps) > 0 && steps[0].Time.Before(record.Time) {
			rows = append(rows, steps[0])
			steps = steps[1:]
		}
		rows = append(rows, logRow{Record: record})
	}
	return append(rows, steps...), nil
}

func allowanceRow(a approvals.Allowance) logRow {
	subject := "Stop allowing " + string(a.Rule)
	if a.Until.After(a.Since) {
		subject = fmt.Sprintf("Allow %s in this clone until %s", a.Rule, atMinute(a.Until))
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
