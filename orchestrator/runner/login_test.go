//go:build linux

package runner

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/mockmodel"
	"git-uap/internal/testkit/realclient"
)

// TestPresetsShareASubscription starts two real workers on an expired login, which comes due again
// while they run.
func TestPresetsShareASubscription(t *testing.T) {
	withRealClients(t, []string{"claude", "codex"}, func(t *testing.T, name string) {
		home, fixtures := t.TempDir(), []*fixture{newFixture(t), newFixture(t)}
		model := mockmodel.Start(t)
		account := model.RequireAccount()
		secrets := install(t, realclient.SetUp(t, clientInstalls, name, home, model.URL).WithoutKey(model))
		realclient.SaveLogin(t, name, home, account.SignIn(-time.Hour))

		write := realclient.Write(name, "greeting.txt", "hello")
		write.Before = func() {
			_, before, _ := account.State()
			due := map[string]time.Duration{"claude": 3 * time.Minute, "codex": 20 * time.Minute}
			realclient.SaveLogin(t, name, home, account.SignIn(due[name]))
			for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
				if _, renewals, _ := account.State(); renewals > before {
					return
				}
			}
			t.Error("the login was not renewed during the run")
		}
		model.On("", realclient.Shell(name, "true"), write, realclient.Shell(name, "true"))

		var workers sync.WaitGroup
		for _, f := range fixtures {
			f.worker(name)
			f.job.Secrets, f.job.Timeout = secrets, 3*time.Minute
			workers.Go(func() { f.wantChanged(f.runThroughATokensEnd(), "greeting.txt") })
		}
		workers.Wait()

		current, _, refused := account.State()
		if refused != 0 {
			t.Errorf("a spent refresh token was sent %d times", refused)
		}
		saved, err := os.ReadFile(filepath.Join(home, realclient.LoginFile(name)))
		if !strings.Contains(string(saved), current.Refresh) {
			t.Errorf("the person is signed out: the login holds %s, %v", saved, err)
		}
	})
}

// runThroughATokensEnd does as a tick does: a job whose call was on its way when its token ended
// is interrupted, and starts again.
func (f *fixture) runThroughATokensEnd() Result {
	f.t.Helper()
	f.prepare()
	result, err := f.runner.Run(f.t.Context(), f.dir)
	if result.Outcome == Interrupted && strings.Contains(result.Reason, "token ended") {
		f.dir += "-again"
		return f.run(Passed)
	}
	if err != nil || result.Outcome != Passed {
		f.t.Fatalf("got %+v, %v", result, err)
	}
	expect.OK(f.t, Import(f.t.Context(), f.source.Repo, f.dir, result.Commits()...))
	return result
}

// TestPresetsSendTheKey gives each real client a key in a way that it would miss by itself.
func TestPresetsSendTheKey(t *testing.T) {
	const key = "made-up-key"
	withRealClients(t, []string{"claude", "codex", "gemini"}, func(t *testing.T, name string) {
		home, model := t.TempDir(), mockmodel.Start(t)
		client := realclient.SetUp(t, clientInstalls, name, home, model.URL)
		switch name {
		case "claude":
			client = client.WithoutKey(model)
			put(t, filepath.Join(home, ".claude.json"), `{"primaryApiKey": "`+key+`"}`)
		case "codex":
			client = client.WithoutKey(model)
			client.Env = append(client.Env, "OPENAI_API_KEY="+key)
		case "gemini":
			client.Env = append(client.Env, "GEMINI_API_KEY="+key)
			put(t, filepath.Join(home, ".gemini", "settings.json"),
				"// mine\n"+`{"security": {"auth": {"selectedType": "oauth-personal"}}}`)
		}
		f := newFixture(t).worker(name)
		f.job.Secrets, f.job.Timeout = install(t, client), 3*time.Minute
		if f.run(Passed); model.Credential() != key {
			t.Errorf("the model was sent %q", model.Credential())
		}
	})
}
