package main

import (
	"cmp"
	"strings"

	"git-uap/hooks"
)

// runVerdictLog is `log --verdicts`.
func runVerdictLog(e *env, last int) error {
	repo, err := e.repo()
	if err != nil {
		return err
	}
	verdicts, err := hooks.Verdicts(repo)
	if err != nil {
		return err
	}
	verdicts = firstOf(verdicts, cmp.Or(last, len(verdicts)))
	shortened := func(cell string) string { return clipped(cell, 100) }
	return e.answer(verdicts, func() {
		if len(verdicts) == 0 {
			e.printf("No agent's call has been judged in this clone yet.\n")
		}
		e.printTable(mapped(verdicts, func(v hooks.Verdict) row {
			return mapped(row{atSecond(v.Time), string(v.Client), describeOutcome(v), cmp.Or(string(v.Rule), "-"), describeCall(v)}, shortened)
		}))
	})
}

func describeOutcome(v hooks.Verdict) string {
	switch {
	case v.Unsigned:
		return string(v.Outcome) + " (unsigned)"
	case v.Override:
		return string(v.Outcome) + " (override)"
	case v.Classifier != nil:
		return string(v.Outcome) + " (classifier)"
	}
	return string(v.Outcome)
}

// describeCall is a logged call on one line, not yet escaped.
func describeCall(v hooks.Verdict) string {
	call := strings.TrimSpace(v.Tool + " " + v.Command)
	if v.Outcome == hooks.Failed {
		return strings.TrimPrefix(call+": "+v.Reason, ": ")
	}
	return call
}
