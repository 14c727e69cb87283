package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
	"git-uap/policies"
)

var (
	fence     = regexp.MustCompile("(?ms)^```(sh|yaml)\n(.*?)^```")
	exampleID = regexp.MustCompile(`\b3f2a[0-9a-f]*`)
	fileFlag  = regexp.MustCompile(`--file (\S+)`)
	exitNote  = regexp.MustCompile(`exits (\d)`)

	// cannotRun matches what is only parsed: what stays until it is told to go, and what needs jq,
	// an ntfy server or an artifact from GitHub.
	cannotRun = regexp.MustCompile(`--watch|uap run .*--until |\| jq|uap phone|work\.bundle`)
)

// TestTheManualsExamplesRun runs the git commands of each sh fence, in order and on a terminal that
// answers yes, in a copy of the repository that testdata/manual/prepare.sh makes. A fence that
// begins with init gets one that has not run it.
//
//   - A command must succeed, unless its comment says "exits N".
//   - An id that starts with 3f2a stands for the real one that testdata/manual/real-id.sh prints.
//   - A YAML fence is a policy, unless it is a list: that is the file of the next --file.
//
// With -v it lists the commands that are only parsed.
func TestTheManualsExamplesRun(t *testing.T) {
	t.Parallel()
	scripts, prepared := t.TempDir(), prepareExamples(t)
	for path, page := range manual(t) {
		var list string
		for _, at := range fence.FindAllStringSubmatchIndex(page, -1) {
			language, example := page[at[2]:at[3]], page[at[4]:at[5]]
			where := fmt.Sprint(filepath.Base(path), "-", 1+strings.Count(page[:at[0]], "\n"))
			switch {
			case language == "sh":
				script := exampleScript(t, parseExample(t, where, example))
				if file := fileFlag.FindStringSubmatch(example); file != nil {
					script, list = script+"-- project/"+file[1]+" --\n"+list, ""
				}
				if script != "" {
					writeFile(t, filepath.Join(scripts, where+".txtar"), script)
				}
			case list == "" && strings.HasPrefix(example, "- "):
				list = example
			default:
				if _, err := policies.Parse([]byte(example)); err != nil {
					t.Errorf("%s: %v", where, err)
				}
			}
		}
		if list != "" {
			t.Errorf("%s: no command reads this list:\n%s", path, list)
		}
	}
	testscript.Run(t, testscript.Params{Dir: scripts, Cmds: scriptCommands(), Setup: func(env *testscript.Env) error {
		env.Setenv("PREPARED", prepared)
		env.Setenv("PATH", filepath.Join(prepared, "bin")+":"+env.Getenv("PATH"))
		env.Setenv("GIT_URL", "https://git.example.com/git-uap.git")
		env.Setenv("COMMIT", strings.Repeat("1", 40))
		return setUpScript(env)
	}})
}

// prepareExamples returns a copy of testdata/manual in which prepare.sh has run.
func prepareExamples(t *testing.T) string {
	dir := t.TempDir()
	expect.OK(t, os.CopyFS(dir, os.DirFS("testdata/manual")))
	writeFile(t, filepath.Join(dir, "gitconfig"), scratch.GitConfig)
	prepare := exec.Command("sh", "prepare.sh")
	prepare.Dir, prepare.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", scratch.QuickRaceExit}
	if out, err := prepare.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return dir
}

// exampleScript turns an example into a test script, which is empty if nothing can run.
func exampleScript(t *testing.T, lines []gitLine) (script string) {
	quote := func(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }
	for _, line := range lines {
		if cannotRun.MatchString(line.code) {
			t.Log("only parsed:", line.code)
			continue
		}
		if exampleID.MatchString(line.code) {
			script += "exec sh $PREPARED/real-id.sh " + quote(line.code) + "\ncapture ID '^(\\w+)$'\n"
		}
		status := "0"
		if note := exitNote.FindStringSubmatch(line.comment); note != nil {
			status = note[1]
		}
		code := exampleID.ReplaceAllLiteralString(strings.ReplaceAll(line.code, "\\\n", ""), "$ID")
		script += "ttyin -stdin $PREPARED/answers\nexits " + status + " sh -c " + quote(code) + "\n"
	}
	switch {
	case script == "":
		return ""
	case strings.HasPrefix(lines[0].code, "git uap init"):
		return "exec cp -R $PREPARED/new/. .\ncd project\n" + script
	}
	return "exec cp -R $PREPARED/in-use/. .\ncd project\n" + script
}

func writeFile(t *testing.T, path, content string) {
	expect.OK(t, os.WriteFile(path, []byte(content), 0o600))
}
