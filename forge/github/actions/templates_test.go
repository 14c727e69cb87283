package actions

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"git-uap/internal/testkit/expect"
	"git-uap/policies"
)

func TestThisRepositorysActionIsTheOneThatSetupWrites(t *testing.T) {
	kept := strings.ReplaceAll(string(expect.Must(os.ReadFile("../../../"+actionPath))), "\r\n", "\n")
	if written := expect.Must(render(Build{}, policies.Default(), nil))[0]; kept != written.content {
		t.Errorf("%s differs from the template: replace it with the one that `git uap github setup` writes", actionPath)
	}
}

// TestWhatOnlyGitHubEnforces reads the settings that the fake's runner does not apply.
func TestWhatOnlyGitHubEnforces(t *testing.T) {
	type workflow struct {
		On          map[string]yaml.Node
		Permissions map[string]string
		CacheMode   string `yaml:"cache-mode"`
		Jobs        map[string]struct {
			Permissions map[string]string
			Environment struct{ Name string }
			Concurrency yaml.Node
			Timeout     int `yaml:"timeout-minutes"`
		}
	}
	files := expect.Must(render(Build{}, policies.Default(), nil))
	var gate, tick workflow
	for i, into := range []*workflow{&gate, &tick} {
		expect.OK(t, yaml.Unmarshal([]byte(files[i+1].content), into))
		if into.Permissions == nil || len(into.Permissions) > 0 {
			t.Errorf("the jobs of %s start with the permissions %v", files[i+1].path, into.Permissions)
		}
		for name, job := range into.Jobs {
			if keyed := name == "plan" || name == "settle" || name == "finish"; keyed != (job.Environment.Name == environment) || job.Timeout == 0 || job.Timeout > 360 {
				t.Errorf("the job %s is %+v", name, job)
			}
		}
	}
	triggers := func(w workflow) []string { return slices.Sorted(maps.Keys(w.On)) }
	var pull struct{ Types []string }
	node := gate.On["pull_request"]
	_ = node.Decode(&pull)
	for what, c := range map[string]struct{ got, want string }{
		"the gate's triggers":  {fmt.Sprint(triggers(gate)), "[merge_group pull_request pull_request_review]"},
		"a new base is judged": {fmt.Sprint(pull.Types), "[opened synchronize reopened edited ready_for_review]"},
		"the tick's triggers":  {fmt.Sprint(triggers(tick)), "[issue_comment issues workflow_call workflow_dispatch workflow_run]"},
		"the gate's token":     {fmt.Sprint(gate.Jobs["gate"].Permissions), "map[contents:read pull-requests:read]"},
		"a worker's token":     {fmt.Sprint(tick.Jobs["work-1"].Permissions), "map[contents:read]"},
		"a test's token":       {fmt.Sprint(tick.Jobs["then-test-2"].Permissions), "map[contents:read]"},
		"the tick's cache":     {tick.CacheMode, "none"},
		"plans take turns":     {tick.Jobs["plan"].Concurrency.Value, "git-uap-plan"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s, want %s", what, c.got, c.want)
		}
	}
	expect.Matches(t, files[0].content, `actions/setup-go@[^-]*-version-file: [^\n]*\n +cache: false`)
	for _, f := range files {
		content := strings.ReplaceAll(f.content, `<<<"Authorization: Bearer $GITHUB_TOKEN"`, "")
		if strings.Contains(content, "$GITHUB_TOKEN") || strings.Contains(f.content, "sleep") {
			t.Errorf("%s puts the token on a command line, or sleeps", f.path)
		}
	}
}

func TestTheScheduleFollowsThePolicy(t *testing.T) {
	for poll, want := range map[string]string{
		"": `"23 0 \* \* \*"`, "poll: 20m": `"\*/20 \* `, "poll: 90m": `"23 \*/1 `, "poll: 7d": `"23 0 \*/7 `,
		"poll: 1m": "from 5 minutes",
	} {
		files, err := render(Build{}, expect.Must(policies.Parse([]byte("github: {"+poll+"}"))), nil)
		if err != nil {
			expect.Matches(t, err, want)
			continue
		}
		expect.Matches(t, files[3].content, "cron: "+want)
	}
}

func TestTheQueueWakesForTheProjectsCI(t *testing.T) {
	w := newLocalWorld(t, "")
	for name, content := range map[string]string{
		"a.yml": "name: C++ [fast]\r\non: [pull_request]\r\n", "b.yaml": "on: push", "c.yml": "name: Nightly\non: {schedule: []}",
		"d.yml": "name: [", "e.yml": "name: Queue\non:\n  merge_group:\n",
	} {
		w.clone.Write(".github/workflows/"+name, content)
	}
	const want = `["git uap gate", "C\\+\\+ \\[fast\\]", ".github/workflows/b.yaml", "Queue"]`
	if got := namesLiteral(expect.Must(watchedIn(w.clone.Worktree))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
