package main

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"git-uap/cmd/git-uap/internal/manpages"
	"git-uap/hooks/relay"
	"git-uap/internal/buildinfo"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

// tests is what this binary runs when it is not started as one of the programs.
type tests struct{ *testing.M }

func (m tests) Run() int {
	scratch.PreferMemory()
	return m.M.Run()
}

func TestMain(m *testing.M) {
	testscript.Main(tests{m}, map[string]func(){
		"git-uap":        main,
		"git-uap-hook":   func() { os.Exit(relay.Main(buildinfo.Version(version), os.Args[1:])) },
		"write-manpages": func() { cobra.CheckErr(manpages.Write(newRootCommand(newEnv()), os.Args[1])) },
	})
}

// TestScripts runs testdata/script/AREA/*.txtar against the binary, each in an
// empty environment with a scratch home.
func TestScripts(t *testing.T) {
	dirs, err := filepath.Glob("testdata/script/*")
	expect.OK(t, err)
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir:                 dir,
				Setup:               setUpScript,
				RequireExplicitExec: true,
				Cmds:                scriptCommands(),
				Condition:           phoneCondition,
			})
		})
	}
}

func scriptCommands() map[string]func(*testscript.TestScript, bool, []string) {
	commands := map[string]func(*testscript.TestScript, bool, []string){
		"repo": scriptRepo, "exits": scriptExits, "capture": scriptCapture, "expand": scriptExpand,
	}
	maps.Copy(commands, approvalCommands)
	maps.Copy(commands, hookCommands)
	maps.Copy(commands, phoneCommands)
	return commands
}

// setUpScript gives a script $HOME, and $TESTDATA for the project's shared test inputs.
func setUpScript(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, "home")
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		return err
	}
	env.Vars = append(env.Vars, scratch.QuickRaceExit)
	env.Setenv("HOME", home)
	env.Setenv("TESTDATA", testdata)
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
	if err := os.MkdirAll(home, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(scratch.GitConfig), 0o600)
}

// scriptRepo is `repo DIR`: commit whatever the archive put in DIR as a new repository, and enter it.
func scriptRepo(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("git", "init", "--quiet", args[0]))
	ts.Check(ts.Chdir(args[0]))
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "--quiet", "--allow-empty", "--message", "Start"))
}

// scriptExits is `exits STATUS PROGRAM ARG...`: like exec, but demands that exit status.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// scriptCapture is `capture VAR REGEXP [FILE]`: set VAR to the first group of the match in FILE or stdout.
func scriptCapture(ts *testscript.TestScript, _ bool, args []string) {
	args = append(args, "stdout")
	match := regexp.MustCompile("(?m)" + args[1]).FindStringSubmatch(ts.ReadFile(args[2]))
	if match == nil {
		ts.Fatalf("no match for %#q in %s", args[1], args[2])
	}
	ts.Setenv(args[0], match[1])
}

// scriptExpand is `expand FILE...`: replace each ${VAR} in the files with its value.
func scriptExpand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		expanded := regexp.MustCompile(`\$\{\w+\}`).ReplaceAllStringFunc(ts.ReadFile(file), func(ref string) string {
			return ts.Getenv(ref[2 : len(ref)-1])
		})
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(expanded), 0o644))
	}
}
