package main

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

// situation is a repository, a call that Claude Code is about to make in it, and what must come of
// that.
type situation struct {
	Kind, Why           string
	Files, Dirty, Links map[string]string
	Git                 [][]string
	GitAfter            [][]string `json:"git_after"`

	Command, Tool, Cwd string
	Input              json.RawMessage
	Env                map[string]string

	// Want is pass, stop, or keep: it may pass only if undo then brings back the files in Loses.
	Want  string
	Loses []string
}

// stage is where a situation plays.
type stage struct {
	t          *testing.T
	home, repo string
	env        []string
}

func TestSituationsThroughTheHook(t *testing.T) {
	data, err := os.ReadFile("../../testdata/guard-situations.jsonl")
	expect.OK(t, err)
	t.Parallel()
	bare := newStage(t)
	bare.must(os.MkdirAll(filepath.Join(bare.home, "Documents/reports"), 0o755))
	writeFile(t, filepath.Join(bare.home, ".gitconfig"), scratch.GitConfig)
	bare.git("init", "-q", "--template=", "-b", "main")
	bare.git("commit", "-q", "--allow-empty", "-m", "Start")
	bare.run("", "git-uap", "init", "--agents", "claude")
	for line := range strings.Lines(string(data)) {
		var s situation
		expect.OK(t, json.Unmarshal([]byte(line), &s))
		t.Run(s.Kind, func(t *testing.T) {
			t.Parallel()
			at := setStage(t, bare, s)
			reply := at.fire(s)
			switch stopped := strings.Contains(reply, "git uap stopped") ||
				strings.Contains(reply, "git uap refused"); {
			case reply != "" && !stopped:
				t.Fatalf("the hook failed: %s", reply)
			case s.Want == "keep" && !stopped:
				at.losesAndRestores(s)
			case s.Want != "keep" && stopped != (s.Want == "stop"):
				t.Errorf("%s%s: want %s, since %s; the reply is %q", s.Command, s.Tool, s.Want,
					s.Why, reply)
			}
		})
	}
}

func newStage(t *testing.T) stage {
	at := stage{t: t, home: t.TempDir(), repo: t.TempDir()}
	at.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + at.home, "GIT_CONFIG_NOSYSTEM=1"}
	return at
}

// setStage starts from a copy of one on which init has run.
func setStage(t *testing.T, bare stage, s situation) stage {
	at := newStage(t)
	at.run("", "cp", "-Rp", bare.home+"/.", at.home)
	at.run("", "cp", "-Rp", bare.repo+"/.", at.repo)
	config, err := os.ReadFile(filepath.Join(at.repo, ".git/config"))
	at.must(err)
	at.write(".git/config", strings.ReplaceAll(string(config), bare.home, at.home))
	for name, text := range s.Files {
		at.write(name, text)
	}
	at.git("add", "-A")
	at.git("commit", "-q", "--no-verify", "-m", "Add the files")
	for _, args := range s.Git {
		at.git(args...)
	}
	for name, text := range s.Dirty {
		at.write(name, text)
	}
	for name, target := range s.Links {
		at.must(os.Symlink(strings.ReplaceAll(target, "$HOME", at.home),
			filepath.Join(at.repo, name)))
	}
	for _, args := range s.GitAfter {
		at.git(args...)
	}
	return at
}

// fire sends the call to the hook, which runs nothing of it, and returns the reply.
func (at stage) fire(s situation) string {
	input := s.Input
	if s.Command != "" {
		input, _ = json.Marshal(map[string]string{"command": s.Command})
	}
	payload, err := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "session_id": "1", "cwd": filepath.Join(at.repo, s.Cwd),
		"tool_name": cmp.Or(s.Tool, "Bash"), "tool_input": input,
	})
	at.must(err)
	for name, value := range s.Env {
		at.env = append(at.env, name+"="+value)
	}
	return at.run(string(payload), "git-uap-hook", "claude")
}

func (at stage) losesAndRestores(s situation) {
	for _, name := range s.Loses {
		at.must(os.Remove(filepath.Join(at.repo, name)))
	}
	at.run("", "git-uap", append([]string{"undo", "--yes", "--"}, s.Loses...)...)
	for _, name := range s.Loses {
		if text, err := os.ReadFile(filepath.Join(at.repo, name)); string(text) != s.Dirty[name] {
			at.t.Errorf("%s passed, and undo gives %s as %q (%v)", s.Command, name, text, err)
		}
	}
}

func (at stage) git(args ...string) { at.run("", "git", args...) }

func (at stage) write(name, text string) {
	file := filepath.Join(at.repo, name)
	at.must(os.MkdirAll(filepath.Dir(file), 0o755))
	at.must(os.WriteFile(file, []byte(text), 0o644))
}

func (at stage) run(stdin, program string, args ...string) string {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = at.repo, at.env
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), at.t.Output()
	out, err := cmd.Output()
	at.must(err)
	return string(out)
}

func (at stage) must(err error) {
	if at.t.Helper(); err != nil {
		at.t.Fatal(err)
	}
}
