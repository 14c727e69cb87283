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
		{workers: "./w", setup: `printf '#!/bin/sh\r\n' >w; chmod +x w`, want: "./w has Windows line ends"},
		{workers: "./w", setup: `printf '#!/usr/bin/env sh\n' >w; chmod +x w`, want: fine},
		{workers: "./w", setup: `printf '#!/usr/bin/env hs\n' >w; chmod +x w`, want: "names an interpreter"},
		{workers: "./w", setup: `printf '#! /bin/hs -e\n' >w; chmod +x w`, want: "names an interpreter"},
		{workers: "./w", setup: "touch w", want: "hint: run `chmod +x ./w`"},
		{reviewer: "sh w", setup: `printf 'true\r\n' >w`, want: "the reviewer's script w has Windows"},
		{workers: "sh w", setup: `printf 'cat <<E\nGET /\r\nE\n' >w`, want: fine},
		{awaited: "cd . && no-such-test", want: "starts: [the check `cd . && no-such-test` needs the program"},
		{awaited: ". ./env && no-such-test", want: fine},
		{awaited: "true || no-such-test", want: fine},
		{awaited: "go tset ./...", want: "needs the command `go tset`"},
		{awaited: "go test ./new", want: fine},
		{awaited: "cd . && make tset", want: "needs the make target tset"},
		{awaited: "cd . && make test", setup: "echo test: >Makefile; git add Makefile", want: fine},
		{awaited: "cd . && npm run tset", want: "needs the script tset"},
		{awaited: "cd . && npm run a:b", setup: `echo '"a:b": ""' >package.json; git add .`, want: fine},
		{awaited: "grep -q 'open file", want: "is no valid shell command"},
		{setup: "echo '  throw new Error(x)'; echo Error: cause; seq 3000; false", want: "1\nError: cause\n…\n"},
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
