//go:build linux

package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/problem"
	"git-uap/internal/testkit/expect"
)

func TestRehearsal(t *testing.T) {
	bin := t.TempDir()
	put(t, filepath.Join(bin, "codex"), "#!/bin/sh\necho 1.0")
	put(t, filepath.Join(bin, "gemini"), "#!/usr/bin/env no-such-node")
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("CODEX_API_KEY", "dummy")
	const fine = "starts: []"
	for _, c := range []struct{ workers, reviewer, secret, setup, check, awaited, want string }{
		{workers: "codex", secret: "CODEX_API_KEY", check: "true", awaited: "false", want: fine},
		{workers: "codex", want: "hint: add CODEX_API_KEY to missions.secrets"},
		{workers: "gemini", want: "gemini is not installed, or does not start\nhint: run `npm install"},
		{workers: "gemini,true", want: "starts: [gemini is not installed"},
		{workers: "no-such-agent --go", want: "the worker needs no-such-agent, which a job cannot"},
		{workers: "sh agent.sh", want: "the worker needs agent.sh"},
		{workers: "sh agent.sh", setup: "touch agent.sh", awaited: "./new.sh", want: fine},
		{reviewer: "codex", secret: "CODEX_API_KEY", want: fine},
		{reviewer: "codex", want: "missions.reviewer cannot start: codex has no login"},
		{reviewer: "sh judge.sh", want: "hint: install it, or correct missions.reviewer"},
		{setup: "echo no registry; false", want: "no job can start: the setup command"},
		{awaited: "no-such-test -v | tail", want: "needs no-such-test, which a job cannot find"},
		{check: "true; no-such-test", want: "the checks cannot run: the check `true; no-such-test`"},
		{check: "expr 6 + 36; false", want: "can land\n42]"},
		{check: "false", want: "starts: [on main, the check `false` exited with status 1"},
	} {
		f := newFixture(t)
		listOf := func(s string) []string { return strings.FieldsFunc(s, func(r rune) bool { return r == ',' }) }
		f.job.Setup, f.job.Checks = listOf(c.setup), listOf(c.check)
		warnings, err := f.runner.Rehearse(t.Context(), f.dir, Preflight{
			Job: f.job, Workers: listOf(c.workers), Secrets: listOf(c.secret), Awaited: listOf(c.awaited),
			Reviewer: c.reviewer,
		})
		got := fmt.Sprint("starts: ", warnings)
		if err != nil {
			got = problem.Explain(err)
		}
		expect.Contains(t, got, c.want)
	}
}
