package actions

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"git-uap/forge/github"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/internal/testkit/scratch"
)

func (w *world) connection(login string) Connection {
	return Connection{Client: clientFor(w.Hub, w.Token(login)), Ledger: w.ledger, Remote: "origin", Owner: w.owner, Policy: w.policy}
}

func (w *world) connect(c Connection) (outcome Checklist) {
	w.t.Helper()
	expect.OK(w.t, c.Make(w.t.Context(), &outcome))
	return outcome
}

func (w *world) checkRunnerKey(secret string) {
	w.t.Helper()
	stored, err := sign.InProcess([]byte(w.Secrets[secret]))
	if runner, _ := w.state().ByName(runnerName); err != nil || runner.Key != stored.PublicKey() {
		w.t.Errorf("the secret %s is not the key of %+v: %v", secret, runner, err)
	}
}

func TestConnect(t *testing.T) {
	w := newLocalWorld(t, "")
	w.NoPullsByActions = true
	w.Protect("main", fakehub.Protection{Checks: []string{"build"}, Strict: true})
	w.Admit(environment, "release/*")
	c := w.connection(owner)
	outcome := w.connect(c)
	expect.Matches(t, outcome.Done, "Published.*Linked @owner.*Enrolled.*Protected.*Made the label")
	expect.Matches(t, outcome.Todo, "on release/. can read the runner's key.*Missions cannot open pull requests.*only branches that are up to date")
	expect.Matches(t, w.Environment(environment), `^\[release/\* main\]$`)
	w.checkRunnerKey("git-uap/UAP_RUNNER_KEY")
	_, err := w.clone.Run("push", "--force", "origin", "refs/uap/ledger~:refs/heads/"+anchorBranch)
	expect.Matches(t, err, "rule violations")

	tip, key := w.state().Tip, w.Secrets["git-uap/UAP_RUNNER_KEY"]
	if again := w.connect(c); len(again.Done) > 0 || w.state().Tip != tip {
		t.Errorf("the second time it did %q", again.Done)
	}
	c.Rotate = true
	w.connect(c)
	w.checkRunnerKey("git-uap/UAP_RUNNER_KEY")
	if w.Secrets["git-uap/UAP_RUNNER_KEY"] == key {
		t.Error("the key was not replaced")
	}
}

// A diagnosis with no fix is shown as sound.
func TestEachObstacleComesWithItsFix(t *testing.T) {
	w := newLocalWorld(t, "github: {land: merge}")
	w.AddRule("main", map[string]any{"type": "required_linear_history"})
	w.AddRule("main", map[string]any{"type": "required_deployments"})
	found := expect.Must(DiagnoseRepository(t.Context(), clientFor(w.Hub, w.Token(owner)), w.policy))
	expect.Matches(t, found, "github.land is merge, which GitHub does not allow.*requires a deployment")
	for _, diagnosis := range found {
		if diagnosis.Fix == "" {
			t.Errorf("%q has no fix", diagnosis.Detail)
		}
	}
}

func TestConnectWithLess(t *testing.T) {
	t.Run("a free plan", func(t *testing.T) {
		w := newLocalWorld(t, "")
		w.FreePlan = true
		todo := w.connect(w.connection(owner)).Todo
		expect.Matches(t, todo, `^\[[^:]*any writer's workflow can read the runner's key[^:]*no rule can keep[^:]*: [^:]*notices.\]$`)
		w.checkRunnerKey("UAP_RUNNER_KEY")
	})
	t.Run("classic protection", func(t *testing.T) {
		w := newLocalWorld(t, "")
		w.Protect("main", fakehub.Protection{Classic: true, Checks: []string{"build"}, Reviews: 2})
		expect.Matches(t, w.connect(w.connection(owner)).Todo, "set github.reviews to 2.*Checks are required on main.*require the check")
	})
	t.Run("a ruleset over all branches", func(t *testing.T) {
		w := newLocalWorld(t, "")
		w.AddRule("**", map[string]any{"type": "creation"})
		outcome := w.connect(w.connection(owner))
		expect.Matches(t, outcome.Done, "Enrolled.*Made the label")
		expect.Matches(t, outcome.Todo, "A creation rule covers uap/ledger.*exclude uap/")
	})
	t.Run("a pattern for branches' names", func(t *testing.T) {
		for prefix, closed := range map[string]bool{"feature/": true, "uap/": false} {
			w := fakehub.New(t)
			w.AddRule("**", map[string]any{
				"type": "branch_name_pattern", "parameters": map[string]string{"operator": "starts_with", "pattern": prefix},
			})
			if why := expect.Must(github.ClosedToTicks(t.Context(), clientFor(w, w.Token(owner)), anchorBranch)); (why != nil) != closed {
				t.Errorf("names that start with %s: %v", prefix, why)
			}
		}
	})
	t.Run("missing secrets and actions", func(t *testing.T) {
		w := newLocalWorld(t, "missions: {worker: claude, secrets: [own, SHARED, LACKING]}")
		w.Secrets["OWN"], w.Secrets["organization/SHARED"], w.AllowedActions = "x", "x", "selected"
		expect.Matches(t, w.connect(w.connection(owner)).Todo, `^\[The secret LACKING is missing[^.]*. Only selected actions`)
		w.policy.Missions.Secrets = nil
		expect.Matches(t, w.connect(w.connection(owner)).Todo, "claude has no login on Actions: add [A-Z_]+ to")
	})
	t.Run("no administrator's token", func(t *testing.T) {
		w := newLocalWorld(t, "")
		w.Permissions["writer"] = "write"
		w.AddRule("uap/0123456789", map[string]any{"type": "creation"})
		expect.Matches(t, w.connect(w.connection("writer")).Todo, "with an administrator's token.*A creation rule covers uap/0123456789")
		if _, enrolled := w.state().ByName(runnerName); enrolled {
			t.Error("a runner was enrolled whose key is nowhere")
		}
	})
	t.Run("no owner's key", func(t *testing.T) {
		w := newLocalWorld(t, "")
		c := w.connection(owner)
		c.Owner = scratch.Key(t)
		expect.Matches(t, c.Make(t.Context(), new(Checklist)), "only an owner")
		if len(w.Requests) > 2 {
			t.Errorf("it went on to %q", w.Requests)
		}
	})
	t.Run("no network", func(t *testing.T) {
		w := newLocalWorld(t, "")
		gone := httptest.NewServer(nil)
		gone.Close()
		c := w.connection(owner)
		c.Client = clientFor(&fakehub.Hub{API: gone.URL}, "token")
		expect.Matches(t, w.connect(c).Todo, "Nothing is set up on GitHub yet: cannot reach GitHub")
	})
	t.Run("a secret that is not stored", func(t *testing.T) {
		w := newLocalWorld(t, "")
		w.Fail(fakehub.Fault{Request: "PUT /environments/git-uap/secrets", Times: 1, Status: http.StatusBadGateway})
		expect.Matches(t, w.connection(owner).Make(t.Context(), new(Checklist)), "the runner's key was not stored")
		w.connect(w.connection(owner))
		w.checkRunnerKey("git-uap/UAP_RUNNER_KEY")
	})
}

func TestASurveyThatFailsDoesNotSayThatAllIsWell(t *testing.T) {
	w := newLocalWorld(t, "")
	w.connect(w.connection(owner))
	w.Fail(fakehub.Fault{Request: "GET /actions/workflows", Times: 1, Status: http.StatusUnauthorized})
	found, err := DiagnoseRepository(t.Context(), clientFor(w.Hub, w.Token(owner)), w.policy)
	expect.Matches(t, err, "401")
	if len(found) > 0 {
		t.Errorf("it found %v", found)
	}
}
