package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/internal/testkit/scratch"
)

// hosted is a repository on the fake GitHub, and its owner's machine.
type hosted struct {
	*fakehub.Hub
	t         *testing.T
	home, dir string
	token     string
}

// newHosted has run init and setup, and pushed the result. The workflows install this test's own build, from an archive.
func newHosted(t *testing.T, policy string) *hosted {
	t.Parallel()
	s := &hosted{Hub: fakehub.New(t), t: t, home: t.TempDir(), dir: t.TempDir()}
	s.token = s.Token(fakehub.Admin)
	_, s.Path, _ = strings.Cut(s.Path, string(os.PathListSeparator)) // testscript put this build first
	installer, err := filepath.Abs("../../install.sh")
	expect.OK(t, err)
	s.sh(`printf %s "$1" >~/.gitconfig
		mkdir -p ~/release/bin ~/release/share && cp "$2" ~/release
		printf '#!/bin/sh\nexec %s "$@"\n' "$(command -v git-uap)" >~/release/bin/git-uap && chmod +x ~/release/bin/git-uap
		tar -czf ~/release.tar.gz -C ~ release
		git init -q && git remote add origin "$3" && git commit -q --allow-empty -m Start && git push -q origin main
		git uap init --name owner --agents claude
		printf %s "$4" >>.uap/policy.yaml`, scratch.GitConfig, installer, s.Bare.GitDir, policy)
	archive, err := os.ReadFile(filepath.Join(s.home, "release.tar.gz"))
	expect.OK(t, err)
	s.sh(`git uap github setup --source ~/release.tar.gz --pin "$1"
		git add .github .uap && git commit -q --no-verify -m "Set up" && git push -q --no-verify origin main`, fmt.Sprintf("%x", sha256.Sum256(archive)))
	return s
}

// pinGitURL makes the workflows build git uap from a git URL, whose branch then moves past the pin.
func (s *hosted) pinGitURL() {
	s.sh(`touch ~/release/share/kept && git -C ~/release init -q && git -C ~/release add . && git -C ~/release commit -q -m Release
		git uap github setup --source "file://$HOME/release" --pin "$(git -C ~/release rev-parse HEAD)"
		git -C ~/release rm -q install.sh && git -C ~/release commit -q -m 'After the pin'
		git commit -q --no-verify -am Repin && git push -q --no-verify origin main`)
}

// sh runs a script as the owner, and returns its output.
func (s *hosted) sh(script string, args ...string) string {
	s.t.Helper()
	cmd := exec.Command("sh", append([]string{"-ec", script, "sh"}, args...)...)
	cmd.Dir, cmd.Env = s.dir, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "GIT_CONFIG_NOSYSTEM=1", "UAP_GITHUB_PAUSE=0s", scratch.QuickRaceExit,
		"GITHUB_API_URL=" + s.API, "GITHUB_REPOSITORY=" + fakehub.Repository, "GH_TOKEN=" + s.token,
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

// pull opens a pull request for what script changes.
func (s *hosted) pull(branch string, fork bool, script string) *fakehub.Thread {
	s.t.Helper()
	ref := "refs/heads/"
	if fork {
		ref = "refs/forks/"
	}
	s.sh(`git switch -q --detach main; `+script+`
		git add -A . && git commit -q --no-verify -m Change && git push -q --no-verify origin "HEAD:$1" && git switch -q main`, ref+branch)
	return s.OpenPull("contributor", "Change "+branch, branch, fork)
}

// tick runs the workflows that an event starts, and then each tick that those start.
func (s *hosted) tick(event fakehub.Event) (jobs []*fakehub.Job) {
	s.t.Helper()
	for range 10 {
		s.Dispatches = nil
		for _, job := range s.Fire(event) {
			jobs = append(jobs, job)
			if job.Failed {
				s.t.Fatalf("the job %s failed:\n%s", job.Name, job.Log)
			}
			s.checkKeptSecrets(job)
		}
		n := len(s.Dispatches)
		if n == 0 || s.Dispatches[n-1].Workflow != "uap-tick.yml" {
			return jobs
		}
		event = fakehub.Dispatched()
	}
	s.t.Fatal("the ticks keep starting each other")
	return nil
}

// checkKeptSecrets looks for tokens and keys in a job's log and on its disk, and in the variables of one that runs the project's code.
func (s *hosted) checkKeptSecrets(job *fakehub.Job) {
	s.t.Helper()
	const credential = `fake-token-[0-9]|BEGIN OPENSSH PRIVATE KEY`
	exposed := job.Log
	if strings.Contains(job.Name, "-") {
		exposed += fmt.Sprint(job.Env)
	}
	files, err := exec.Command("grep", "-rlE", credential, job.Dir).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 || regexp.MustCompile(credential).MatchString(exposed) {
		s.t.Errorf("the job %s exposes a credential: %s%s", job.Name, files, exposed)
	}
}

func (s *hosted) comment(thread *fakehub.Thread, body string) []*fakehub.Job {
	s.t.Helper()
	return s.tick(s.Commented(s.Say(thread, fakehub.Admin, body)))
}

// find returns the first group of pattern's match in text, or the match if it has none.
func (s *hosted) find(text, pattern string) string {
	s.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		s.t.Fatalf("no match for %#q in:\n%s", pattern, text)
	}
	return match[min(1, len(match)-1)]
}

func jobNames(jobs []*fakehub.Job) string {
	var names []string
	for _, job := range jobs {
		names = append(names, job.Name)
	}
	return strings.Join(names, " ")
}

// tickAsBot gives the owner's clone a workflow's token, so that its ticks post as those on Actions do.
func (s *hosted) tickAsBot() {
	s.token = s.WorkflowToken(map[string]string{
		"actions": "write", "checks": "read", "contents": "write", "issues": "write", "pull-requests": "write", "statuses": "write",
	})
}
