package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger/approvals"
	"git-uap/policies"
	"git-uap/policies/guard"
	"git-uap/policies/guard/rule"
	"git-uap/ui"
)

func newAllowCommand(e *env) *cobra.Command {
	var span string
	cmd := &cobra.Command{
		Use:   "allow [RULE --for DURATION]",
		Short: "Let a rule pass in this clone for a while",
		Long: `Sign that a rule need not ask in this clone for a time. Other rules still stop the
same line, and what is refused stays refused. --for 0 ends it early. With no rule, list what is
allowed now. With --global the rule passes in every repository, and the list has those of all.`,
		Example: `  git uap allow git-push --for 8h
  git uap allow git-push --for 0
  git uap allow`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runAllow(cmd.Context(), e, strings.Join(args, ""), span)
		},
	}
	cmd.ValidArgsFunction = e.completeRules
	cmd.Flags().StringVar(&span, "for", "", "the `DURATION`, such as 30m, 8h or 2d")
	addGlobalFlag(cmd, e)
	addSigningFlags(cmd, e)
	return cmd
}

func runAllow(ctx context.Context, e *env, name, span string) error {
	if name != "" || span != "" {
		if err := allowRule(ctx, e, rule.Name(strings.ToLower(name)), span); err != nil {
			return err
		}
	}
	all, err := e.allowances()
	shown := list.Map(all, func(a placedAllowance) ui.Allowance { return a.Allowance })
	return showDespite(e, ui.Allowances(shown), len(all), err)
}

func allowRule(ctx context.Context, e *env, name rule.Name, span string) (err error) {
	terms := approvals.Coverage{Rule: name}
	if site, shared := e.machineSite(); e.isGlobal() {
		if e, err = e.atMachine(); err != nil {
			return err
		}
	} else if shared {
		terms.Only = site.Root()
	}
	project, err := e.desk()
	if err != nil {
		return err
	}
	person, err := e.person()
	if err != nil {
		return err
	}
	if name == "" || span == "" {
		return problem.Newf("allow needs a rule and a time").
			Hint("for example: `git uap allow git-push --for 8h`")
	}
	length, err := parseSpan(span)
	if err != nil {
		return err
	}
	switch rule, known := (guard.Guard{Policy: project.Policy}).Rule(name); {
	case !known:
		return problem.Newf("no rule is called %.60q", name).
			Hint("`git uap explain COMMAND` names the rule that stops a command")
	case rule.Effect == policies.Refused:
		return problem.Refusef("the rule %s refuses, and only a rule that asks can be allowed",
			name).Hint("run the command yourself")
	}
	return project.Book().Allow(ctx, person, terms, length)
}
