//go:build linux || darwin

package strictshell

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// shells are those that are /bin/sh somewhere. STRICT_SHELLS names more, such as an old bash.
func shells() (found [][]string) {
	all := []string{"dash", "bash --posix", "busybox sh"}
	for _, shell := range append(all, strings.Split(os.Getenv("STRICT_SHELLS"), ",")...) {
		if words := strings.Fields(shell); len(words) > 0 {
			if _, err := exec.LookPath(words[0]); err == nil {
				found = append(found, words)
			}
		}
	}
	return found
}

func run(t *testing.T, shell []string, script string) (output string, status int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, shell[0], append(shell[1:len(shell):len(shell)], "-c", script)...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + t.TempDir()}
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func eachScript(t *testing.T, scripts []string, test func(t *testing.T, shell []string, script string)) {
	for _, shell := range shells() {
		t.Run(shell[0], func(t *testing.T) {
			t.Parallel()
			for _, script := range scripts {
				test(t, shell, script)
			}
		})
	}
}

// stubborn ends as Python and Node do when their reader has gone: with status 1, and no signal.
const stubborn = `sh -c 'trap "" PIPE; yes 2>/dev/null; exit 1'`

func TestAnyFailureFailsTheScript(t *testing.T) {
	eachScript(t, []string{
		"bad; true", "bad\ntrue", "true\nbad # why\n\ntrue\n", "bad; exit 0", "bad; echo $?",
		"bad | tail", "echo | bad | cat", "bad 2>&1 | tee log\ntrue", "bad |\n  cat",
		"{ echo a; bad; } | grep -q a", "{ seq 50000; sleep 0.1; echo b; bad; } | head -1",
		"bad && true\ntrue", "true && bad && true; true", "bad &&\n  true\ntrue", "false || bad; true",
		"(bad; true)", "{ bad; true; }", "(bad; true) && true", "{ bad; true; } || exit",
		"f() { bad; true; }; f", "f() { bad; true; }\nf || exit\ntrue",
		"if true; then bad; true; fi", "if false; then :; else bad; fi; true",
		"if bad | tee log; then :; else exit 7; fi", "case a in a) bad; true ;; esac",
		"for i in bad true; do $i; done", "for i in bad true; do $i; done && true",
		"for i in 1; do for j in bad true; do $j; done; true; done",
		"printf 'bad\\ntrue\\n' | while read -r c; do $c; done",
		"for i in 1 2; do bad && break; true; done",
		`test -z "$(bad)"`, "echo `bad`", "a=$(bad); true", "export a=$(bad)", `a=$(bad; true)`,
		`echo "$(echo "$(bad)")"`, `echo $(bad | cat)`, "for i in $(bad); do :; done",
		`test -z "$(bad)" || exit`, "cat <<EOF | bad | cat\ntext\nEOF\ntrue",
		"cat <<EOF; bad\ntext\nEOF\ntrue", "bad & true & wait", "true &\nbad\ntrue",
		"set -euo pipefail\nbad | cat", "set +e; false; set -e; bad; true",
		"bad; false; test $? = 1", "true; bad; rc=$?; true; exit $rc", "trap true EXIT; bad; true",
		"PATH=/nowhere TMPDIR=/nowhere; bad | :",
	}, func(t *testing.T, shell []string, script string) {
		if out, status := run(t, shell, "bad() { return 7; }; "+Script(script)); status != 7 {
			t.Errorf("%q exited %d, want 7: %s", script, status, out)
		}
	})
}

func TestAWrongAnswerFailsTheScript(t *testing.T) {
	eachScript(t, []string{
		"! true; true", "! echo a | grep -q a\ntrue", "! { echo a; false; } | grep -q a",
		"test -f a && test -f b\ntrue", "test -f a && echo ok\ntrue", "test -f a && exit 0",
		"{ echo a; false; } | grep -q a && exit 1\ntrue", "echo a | grep b | cat",
		"if { echo a; false; } | grep -q a; then exit 1; fi", `test -z "$(grep a missing)"`,
		"for i in 1 2; do test $i = 2 && exit 1; done", "yes | grep -q y | grep n", "if then",
	}, func(t *testing.T, shell []string, script string) {
		if out, status := run(t, shell, Script(script)); status == 0 {
			t.Errorf("%q passed: %s", script, out)
		}
	})
}

func TestASoundScriptDoesWhatItDid(t *testing.T) {
	eachScript(t, []string{
		"", "# nothing", "echo a; echo b\necho c # d\n", "echo a \\\n b\necho é | cat; echo ü",
		"seq 500000 | grep -q 7", "yes | head -2", "yes | cat | head -1", stubborn + " | grep -q y",
		"echo a >log; tail -f log | grep -q a", `a=$(yes | head -1); echo $a`,
		"false || echo a; echo b", "false && echo a || echo b; echo c", "! false; ! echo a | grep b\n:",
		"false | cat || :", "if false; then :; elif false; then :; fi; echo a",
		"while false; do :; done; until true; do :; done; echo a",
		"false; test $? = 1", ":; false\nif [ $? -ne 0 ]; then echo a; fi", "false; rc=$?; echo $rc",
		"set +e; false; false; echo a", "set -eu; echo a | cat; echo $(echo b); for i in 1; do :; done",
		"grep -q a /dev/null && exit 1\necho a", "false && { echo no; exit 1; }; echo a",
		"[ -f .env ] && . ./.env\necho a", "[ -n '' ] && a=1; echo b",
		"for i in 1 2 3; do [ $i = 1 ] && continue; echo $i; [ $i = 2 ] && break; done; echo a",
		"for i in false true; do $i && break; echo again; done",
		`test -z "$(grep a /dev/null)"`, `test "$(grep a /dev/null | wc -l)" -eq 0`,
		`echo "$(test -f a && echo b)"`, `a=$(grep a /dev/null) || echo none`,
		"cat <<EOF\n$(echo a); b | c\nEOF\ncat <<-'EOF' | cat && echo d\n\t$e\n\tEOF\necho f",
		"a=$(cat <<EOF\nb\nEOF\n); echo $a", "echo `echo a | cat` `echo \\`echo b\\``",
		"mkdir d; cd d; a=1; f() { echo $1 $a; return; }; f 2; basename $PWD", ">a echo b; <a cat | cat",
		"sleep 9 & kill $!; wait; echo a", ":; sleep 0 & echo a & wait", "for i in 1; do : & done; wait",
		"case a in a) :; : & ;; b) ;; esac; echo $((1 + $(echo 2)))", "(echo a)|(cat);{ echo b;}>f;cat f",
		"f() { cat | cat; }; echo a | f | f", "echo a | while read -r l; do echo $l; done >f; ls",
		"(set +e; false; echo a); echo b", "sh -c 'false; echo a'; exit 0; false",
	}, func(t *testing.T, shell []string, script string) {
		if strings.Contains(script, "tail -f") && !tailNoticesItsReader() {
			return
		}
		want, _ := run(t, shell, script)
		if got, status := run(t, shell, Script(script)); status != 0 || got != want {
			t.Errorf("%q exited %d and printed %q, want %q", script, status, got, want)
		}
	})
}

func tailNoticesItsReader() bool {
	version, _ := exec.Command("tail", "--version").Output() // other tails have no such flag
	return strings.Contains(string(version), "GNU")
}

func TestASimpleCommandIsLeftAlone(t *testing.T) {
	for _, script := range []string{"go test ./...", "cd web && npm test"} {
		if got := Script(script); got != script {
			t.Errorf("%q became %q", script, got)
		}
	}
}

func TestLinesKeepTheirNumbers(t *testing.T) {
	const script = "true | cat\ntrue\nno-such-program"
	want, _ := run(t, []string{"sh"}, script)
	if got, _ := run(t, []string{"sh"}, Script(script)); got != want {
		t.Errorf("the shell said %q, want %q", got, want)
	}
}
