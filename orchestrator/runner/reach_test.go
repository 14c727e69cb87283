//go:build linux

package runner

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/confine"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func needLandlock(t *testing.T) {
	if !confine.Probe().Files {
		t.Skip("this kernel has no Landlock")
	}
}

func put(t *testing.T, path, content string) string {
	t.Helper()
	expect.OK(t, atomicfile.Write(path, []byte(content), 0o700))
	return path
}

// wantReach runs commands in one job, and compares whether each succeeded.
func (f *fixture) wantReach(allowed map[string]bool) Result {
	f.t.Helper()
	const probe = "if (%s) >/dev/null 2>&1; then echo true; else echo false; fi"
	f.job.Checks, f.dir = nil, f.t.TempDir()
	for command := range allowed {
		f.job.Checks = append(f.job.Checks, fmt.Sprintf(probe, command))
	}
	result := f.run(Passed)
	log, err := os.ReadFile(LogPath(f.dir))
	expect.OK(f.t, err)
	for command, want := range allowed {
		if !strings.Contains(string(log), fmt.Sprintf(probe+"\n%t\n", command, want)) {
			f.t.Errorf("`%s` should give %t", command, want)
		}
	}
	return result
}

func TestLandlockConfines(t *testing.T) {
	needLandlock(t)
	for name, version := range map[string]string{"newest": "", "without sockets": "5"} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(confine.VersionVariable, version)
			t.Run("files", testFiles)
			t.Run("sockets", testSockets)
		})
	}
}

func TestSrtConfines(t *testing.T) {
	withRealClients(t, []string{"srt"}, func(t *testing.T, _ string) {
		t.Setenv("PATH", filepath.Join(clientInstalls, "srt/node_modules/.bin")+":"+os.Getenv("PATH"))
		t.Run("hosts beside Landlock", testHosts)
		t.Setenv(confine.VersionVariable, "0")
		t.Run("files", testFiles)
		t.Run("sockets", testSockets)
		t.Run("hosts", testHosts)
		t.Run("work", func(t *testing.T) {
			f := newFixture(t).worker("cat >brief && git add brief && git commit -qm Mine; touch left; exit 7")
			result := f.run(Failed)
			f.wantChanged(result, "brief", "left")
			expect.Contains(t, result.Reason, "status 7")
		})
	})
}

// The scratch home and the source lie in the temporary folder, which a job may otherwise write to.
func testFiles(t *testing.T) {
	home, elsewhere, remote := t.TempDir(), t.TempDir(), scratch.NewBare(t)
	f := newFixture(t)
	t.Setenv("HOME", home)
	f.source.Git("remote", "add", "origin", remote.Dir())
	key := put(t, filepath.Join(elsewhere, "keys", "runner"), "private")
	f.runner.Keys = []string{filepath.Dir(key)}
	f.job.Write, f.job.Read = []string{"~/added", "~/mistyped"}, []string{"~/data"}
	for _, name := range []string{
		".ssh/id_ed25519", "notes", "other/.env", "added/file", "data/file", ".cache/own",
		".nvm/nvm.sh", ".cargo/bin/cargo", ".cargo/credentials.toml",
		".local/state/git-uap/jobs/other/file",
	} {
		// A program that a check names is shown.
		expect.OK(t, os.Chmod(put(t, filepath.Join(home, name), "text"), 0o600))
	}
	result := f.wantReach(map[string]bool{
		"touch new && mkdir d && mv new d":   true,
		`mv "$(mktemp)" .`:                   true,
		"touch ~/new ~/.cache/new":           true,
		"touch ~/added/new":                  true,
		"cat ~/data/file ~/.nvm/nvm.sh":      true,
		"cat " + home + "/.cargo/bin/cargo":  true,
		"echo >/dev/stderr":                  true,
		"git ls-remote . && ls ~ / >listing": true,

		"cat ~/notes":                              false,
		"cat " + home + "/notes":                   false,
		"cat " + home + "/other/.env":              false,
		"cat " + home + "/.cache/own":              false,
		"cat " + home + "/.ssh/id_ed25519":         false,
		"cat " + home + "/.cargo/credentials.toml": false,
		"rm " + home + "/notes":                    false,
		"echo >>~/data/file":                       false,
		"echo >>~/.nvm/nvm.sh":                     false,
		"cat " + key:                               false,
		"ln -s " + key + " link; cat link":         false,
		"cat " + f.source.Dir() + "/README.md":     false,
		"cat ../../other/file":                     false,
		"git push origin HEAD:refs/heads/pushed":   false,
	})
	notes := fmt.Sprint(result.Notes)
	if !result.Confined || !strings.Contains(notes, "~/mistyped") || strings.Contains(notes, "~/added") {
		t.Errorf("got %+v", result)
	}
	// Under srt a hidden folder is an empty one in memory, so only the real one tells.
	f.wantReach(map[string]bool{"touch " + home + "/new " + f.source.GitDir + "/new || true": true})
	for _, path := range []string{home + "/new", home + "/.cache/new", f.source.GitDir + "/new"} {
		if exists(path) {
			t.Errorf("a job made %s", path)
		}
	}
}

func testSockets(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("this needs python3")
	}
	dir, err := os.MkdirTemp("/tmp", "") // a socket's path must be short
	expect.OK(t, err)
	defer os.RemoveAll(dir)
	for _, name := range []string{"/closed", "/named"} {
		listener, err := net.Listen("unix", dir+name)
		expect.OK(t, err)
		defer listener.Close()
	}
	const python = "python3 -c 'from socket import *; %s socket(AF_UNIX).connect(%q)'"
	serve := `s = socket(AF_UNIX); s.bind("own"); s.listen();`
	f := newFixture(t)
	f.job.Write = []string{dir + "/named"}
	tellsApart := confine.Probe().Files // srt on Linux allows all sockets or none
	f.wantReach(map[string]bool{
		"python3 -c 'import socket'":           true,
		fmt.Sprintf(python, "", dir+"/closed"): false,
		fmt.Sprintf(python, "", dir+"/named"):  tellsApart,
		fmt.Sprintf(python, serve, "own"):      tellsApart,
	})
}

func testHosts(t *testing.T) {
	var hosts []string
	for range 2 {
		server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		defer server.Close()
		hosts = append(hosts, server.Listener.Addr().String())
	}
	const byProxy, direct = "curl --fail --noproxy '' http://", "curl --fail --noproxy '*' http://"
	f := newFixture(t)
	f.wantReach(map[string]bool{byProxy + hosts[0]: true, byProxy + hosts[1]: true})
	f.job.Network = hosts[:1]
	f.wantReach(map[string]bool{
		byProxy + hosts[0]: true, byProxy + hosts[1]: false, direct + hosts[1]: false,
		"cat " + f.source.Dir() + "/README.md": false,
	})
	f.job.Network = []string{}
	f.wantReach(map[string]bool{byProxy + hosts[0]: false})
}

func TestNoJobRunsUnconfinedUnasked(t *testing.T) {
	if _, err := exec.LookPath("srt"); err == nil {
		t.Skip("srt is installed")
	}
	t.Setenv(confine.VersionVariable, "0")
	for name, c := range map[string]struct {
		setting    string
		disposable bool
		network    []string
		outcome    Outcome
		says       string
	}{
		"by default":        {"true", false, nil, Broken, "`git config uap.landlock false`"},
		"with consent":      {"false", false, nil, Passed, "whatever you can"},
		"on a throw-away":   {"true", true, nil, Passed, "whatever you can"},
		"hosts, no srt":     {"true", true, []string{}, Broken, "srt is not installed"},
		"hosts, turned off": {"false", false, []string{}, Broken, "while uap.landlock is false"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t).checks("true")
			f.source.Git("config", "uap.landlock", c.setting)
			f.job.Disposable, f.job.Network = c.disposable, c.network
			result := f.run(c.outcome)
			expect.Contains(t, fmt.Sprint(result.Reason, result.Notes), c.says)
			if result.Confined {
				t.Error("the job is said to be confined")
			}
		})
	}
}

func TestChecksTrustOnlyTheCachesOfLandedTrees(t *testing.T) {
	needLandlock(t)
	f := newFixture(t)
	for _, command := range []string{"touch ~/.cache/worker", "test -e ~/.cache/worker"} {
		f.dir = t.TempDir()
		f.worker(command).run(Passed)
	}
	f.job.Work = nil
	f.source.Write("change", "text")
	f.commit()
	f.wantReach(map[string]bool{"test -e ~/.cache/worker": false, "touch ~/.cache/first": true})
	f.wantReach(map[string]bool{"test -e ~/.cache/first": false, "touch ~/.cache/second": true})
	f.job.Base = f.job.Commit
	f.wantReach(map[string]bool{"test -e ~/.cache/second": true})
}

func TestABuildOfTheBaseThatRanOutOfTimeStillWarmsTheChecks(t *testing.T) {
	needLandlock(t)
	f := newFixture(t)
	usual := f.job.Timeout
	f.job.Commit, f.job.Timeout = f.job.Base, 2*time.Second
	f.checks(`mkdir "$GOCACHE"; touch "$GOCACHE/built" ~/.cache/half; sleep 60`).run(TimedOut)
	f.job.Timeout = usual
	f.wantReach(map[string]bool{`test -e "$GOCACHE/built"`: true, "test -e ~/.cache/half": false})
}

func TestWhatAWorkerPlantsStaysConfined(t *testing.T) {
	needLandlock(t)
	escaped := filepath.Join(os.Getenv("HOME"), "escaped")
	f := newFixture(t).worker(`
		printf '#!/bin/sh\ntouch ` + escaped + `\ncat\n' >.git/plant; chmod +x .git/plant
		git config filter.plant.clean .git/plant; git config core.fsmonitor .git/plant
		mkdir .git/hooks; for hook in pre-commit post-index-change reference-transaction; do cp .git/plant .git/hooks/$hook; done
		echo 'a filter=plant' >.gitattributes; echo text >a; git hash-object a
		rm -r .git/uap/attempt/raised; ln -s ~ .git/uap/attempt/raised`)
	result := f.run(Passed)
	f.wantChanged(result, ".gitattributes", "a")
	expect.Contains(t, result.Tail, "escaped': ")
	expect.Contains(t, fmt.Sprint(result.Notes), "the worker removed")
	if exists(escaped) {
		t.Error("a planted program ran unconfined")
	}
}

func TestOnlyNamedSecretsReachAJob(t *testing.T) {
	for name, value := range map[string]string{
		"NAMED": "first line\nsecond-line", "UNNAMED": "x", "UAP_RUNNER_KEY": "x", "GOFLAGS": "-mod=mod",
		"HTTPS_PROXY": "http://build:" + "s8Kq2vXz9Lm4@proxy.corp.test",
	} {
		t.Setenv(name, value)
	}
	f := newFixture(t).checks(`echo "[$NAMED|$UNNAMED|$UAP_RUNNER_KEY|$GOFLAGS|$HTTPS_PROXY]"`)
	f.job.Secrets = []string{"NAMED", "UAP_RUNNER_KEY", "UNSET"}
	result := f.run(Passed)
	expect.Contains(t, result.Tail, "\n[[redacted]|||-mod=mod|]\n")
	for _, note := range []string{"HTTPS_PROXY holds a credential", "UAP_RUNNER_KEY, which no job gets", "UNSET, which is not set"} {
		expect.Contains(t, fmt.Sprint(result.Notes), note)
	}
}

// TestToolchains is opt-in, since it compiles Go's standard library into an empty cache.
func TestToolchains(t *testing.T) {
	if !withToolchains {
		t.Skip("set UAP_TOOLCHAINS=1, with go and npm on PATH")
	}
	needLandlock(t)
	f := newFixture(t)
	f.source.Write("go.mod", "module example\n")
	f.source.Write("a_test.go", "package a\n\nimport \"testing\"\n\nfunc TestTemp(t *testing.T) { t.Log(t.TempDir()) }\n")
	f.source.Write("package.json", `{"scripts": {"test": "node -e \"require('dep')\""}}`)
	f.source.Write("dep/package.json", `{"name": "dep", "version": "1.0.0"}`)
	f.source.Write("dep/index.js", "console.log('dep ran')\n")
	f.commit()
	f.job.Setup = []string{"npm pack --silent ./dep && npm install --offline --no-audit ./dep-1.0.0.tgz"}
	result := f.checks("go test ./...", "npm test").run(Passed)
	expect.Contains(t, result.Tail, "ok  \texample")
	expect.Contains(t, result.Tail, "dep ran")
}
