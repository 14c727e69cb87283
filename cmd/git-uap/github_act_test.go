package main

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"git-uap/internal/atomicfile"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/internal/testkit/offline"
)

// actVariable names nektos/act, a runner of workflows that shares none of the fake's mistakes.
const actVariable = "UAP_ACT"

var actProgram = os.Getenv(actVariable) // before the environment is emptied

// standIns take the place of the actions that need a network. act itself replaces checkout.
var standIns = map[string]string{
	"checkout": `runs: {using: composite, steps: []}`,
	"setup-go": `runs: {using: composite, steps: []}`,

	"create-github-app-token": `runs: {using: composite, steps: []}`,
	"upload-artifact": `
inputs: {path: {}}
outputs: {artifact-id: {value: "${{ steps.copy.outputs.id }}"}}
runs:
  using: composite
  steps:
    - {id: copy, shell: sh, run: 'cp -R "${{ inputs.path }}/." "$ARTIFACTS/$$"; echo "id=$$" >>"$GITHUB_OUTPUT"'}`,
	"download-artifact": `
inputs: {path: {}, artifact-ids: {}}
runs:
  using: composite
  steps:
    - {shell: sh, run: 'mkdir -p "${{ inputs.path }}"; cp -R "$ARTIFACTS/${{ inputs.artifact-ids }}/." "${{ inputs.path }}"'}`,
}

// act has act run a workflow for an event, and returns the jobs that ran.
func (s *hosted) act(file string, event fakehub.Event) string {
	s.t.Helper()
	dir := s.t.TempDir()
	write := func(name, content string) string {
		expect.OK(s.t, atomicfile.Write(filepath.Join(dir, name), []byte(content), 0o600))
		return filepath.Join(dir, name)
	}
	payload := map[string]any{"repository": s.Settings}
	maps.Copy(payload, event.Payload)
	encoded, _ := json.Marshal(payload)
	// act does not know these two keys.
	s.sh(`git clone -q "$1" "$2/checkout"; mkdir "$2/artifacts"
		sed -i '/^cache-mode:/d; /^ *deployment: false/d' "$2"/checkout/.github/workflows/*`, s.Bare.GitDir, dir)
	args := []string{
		event.Name, "--workflows", ".github/workflows/" + file, "--eventpath", write("event.json", string(encoded)),
		"--platform", "ubuntu-latest=-self-hosted", "--container-daemon-socket", "-", "--action-offline-mode",
		"--no-cache-server", "--artifact-server-addr", "127.0.0.1", "--cache-server-addr", "127.0.0.1", "--json",
		"--secret", "GITHUB_TOKEN=" + s.token, "--secret", "UAP_RUNNER_KEY=" + s.Secrets["git-uap/UAP_RUNNER_KEY"],
		"--env", "GITHUB_API_URL=" + s.API, "--env", "GITHUB_REPOSITORY=" + fakehub.Repository,
		"--env", "ARTIFACTS=" + dir + "/artifacts", "--env", "UAP_GITHUB_PAUSE=0s",
	}
	tick := s.Bare.Git("show", "main:.github/workflows/uap-tick.yml", "main:.github/actions/git-uap/action.yml")
	for _, used := range regexp.MustCompile(`actions/([\w-]+)@\w+`).FindAllStringSubmatch(tick, -1) {
		args = append(args, "--local-repository", used[0]+"="+filepath.Dir(write(used[1]+"/action.yml", standIns[used[1]])))
	}
	cmd := exec.Command(actProgram, args...)
	cmd.Dir, cmd.Env = dir+"/checkout", []string{"PATH=" + s.Path, "HOME=" + dir + "/home", "ACT_DISABLE_VERSION_CHECK=1"}
	log, err := cmd.CombinedOutput()
	var ran, said []string
	for line := range strings.Lines(string(log)) {
		var entry struct{ JobID, JobResult, Msg string }
		if json.Unmarshal([]byte(line), &entry) != nil {
			entry.Msg = line
		}
		if said = append(said, entry.JobID+": "+entry.Msg); entry.JobResult == "success" {
			ran = append(ran, entry.JobID)
		}
	}
	if err != nil {
		s.t.Fatalf("act: %v\n%s", err, strings.Join(said, "\n"))
	}
	return strings.Join(slices.Compact(ran), " ")
}

func TestGitHubWorkflowsUnderAct(t *testing.T) {
	if actProgram == "" {
		t.Skipf("set %s to the path of nektos/act", actVariable)
	}
	offline.Run(t, func(t *testing.T) {
		s := newHosted(t, "missions: {worker: 'echo hello >greeting', parallel: 1, merge: auto}\nqueue: {checks: ['true']}\n")
		issue := s.Open(fakehub.Admin, "Greet people", "```uap\ncheck: grep hello greeting\n```", "uap")
		status := func(context string) fakehub.Event {
			return fakehub.Event{Name: "status", Payload: map[string]any{"state": "success", "context": context}}
		}
		want := func(jobs, file string, event fakehub.Event) {
			t.Helper()
			if ran := s.act("uap-"+file+".yml", event); ran != jobs {
				t.Fatalf("%s of %s ran %q, want %q", event.Name, file, ran, jobs)
			}
		}
		want("", "tick", s.Commented(s.Say(issue, fakehub.Admin, "A plain remark.")))
		want("", "tick", fakehub.Labelled(s.Open(fakehub.Admin, "Other", "", "bug")))
		want("", "tick", fakehub.Ended("git uap gate", "pull_request", "uap/1"))
		want("", "wake", fakehub.Ended("git uap gate", "pull_request_review", "uap/1"))
		want("", "wake", status("uap queue"))
		want("plan", "wake", status("ci/build"))
		want("plan", "tick", fakehub.Labelled(issue))
		want("plan work-1 settle then-test-1 finish", "tick", s.Commented(s.Say(issue, fakehub.Admin, "/uap confirm")))
		want("plan test-1 settle", "schedule", fakehub.Event{Name: "schedule"})
		s.find(s.Bare.Git("show", "main:greeting"), "hello")
	}, actVariable+"="+actProgram)
}
