package main

import (
	"os/exec"
	"strings"
	"testing"

	"git-uap/internal/testkit/fakehub"
)

// before returns an event in which a script gets at the run's artifacts ahead of a job.
func (s *hosted) before(job, script string) fakehub.Event {
	event := fakehub.Dispatched()
	event.Before = func(next, artifacts string) {
		if next != job {
			return
		}
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir = artifacts
		if out, err := cmd.CombinedOutput(); err != nil {
			s.t.Errorf("%s: %v\n%s", script, err, out)
		}
	}
	return event
}

func TestGitHubJobsTrustNoReplacedArtifact(t *testing.T) {
	s := newHosted(t, "missions: {worker: 'echo $UAP_MISSION >work'}\nqueue: {checks: none}\n")
	s.Direct = true
	s.pinGitURL()
	s.sh("git uap mission create One --check true && git uap mission create Two --check true")

	jobs := s.Fire(s.before("settle", `set -- */result.age; cp "$1" "$2"; echo >>"$(echo */build.tar.gz)"`))
	s.find(jobNames(jobs), "^plan work-1 work-2 settle then-test-1 finish$")
	s.find(jobs[3].Log, "is unusable: it is not the file that its job sent")
	if !jobs[3].SetUpGo || strings.Count(jobs[3].Log, "its runner left no result") != 1 {
		t.Errorf("it took a changed build, or not just the changed result was lost:\n%s", jobs[3].Log)
	}

	jobs = s.Fire(s.before("work-1", `sed -i 's/>work"/>evil"/; s/u003ework/u003eevil/' */plan.tar`))
	s.find(jobs[1].Log, "the plan is unusable: it is not the file that its job sent")
}

func TestGitHubKeepsACredentialOutOfArtifacts(t *testing.T) {
	const worker = `printf 'ghp_%s%s\n' 8Kq2vXz9Lm4Rt7Yw1B n5Cd3Fg6Hj0PsUa2Ee >config`
	s := newHosted(t, "missions:\n  attempts: 1\n  worker: |\n    "+worker+"\n")
	s.Direct = true
	s.sh("git uap mission create Leak --check true")
	jobs := s.Fire(s.before("settle", `
		test "$(ls "$(dirname */result.age)" | xargs)" = "log result.age"
		head -c 21 */result.age | grep age-encryption.org/v1
		! grep -r -e 'git bundle' -e ghp_8Kq2 .`))
	s.find(jobs[2].Log, "the work was not pushed, because the gate blocks")
}

// This takes every kind of job through HTTP, with the token that its workflow gives it.
func TestGitHubLosesNoWorkToItsTokenOrToAShortSecret(t *testing.T) {
	s := newHosted(t, `
missions:
  secrets: [SETTINGS]
  worker: grep -q Workflow && echo x >.github/workflows/new.yml; echo hello >work
`)
	// GitHub drops a job's output in which a line of a secret occurs.
	s.Secrets["SETTINGS"] = strings.Join(strings.Split("{0123456789}", ""), "\n")
	s.sh("git uap mission create Work --check true")
	event := fakehub.Dispatched()
	event.Before = func(job, _ string) {
		if job == "settle" {
			s.sh(`echo '# More' >>.github/workflows/uap-timer.yml
				git commit -q --no-verify -am 'Edit a workflow' && git push -q --no-verify origin main`)
		}
	}
	s.find(jobNames(s.tick(event)), "^plan work-1 settle then-test-1 finish$")
	s.find(s.sh("git uap sync && git uap mission list"), "ready")

	id := s.find(s.sh("git uap mission create Workflow --check true"), `Mission (\w+)`)
	s.find(jobNames(s.tick(fakehub.Dispatched())), "^plan work-1 settle$")
	s.find(s.sh("git uap sync && git uap mission show "+id), `(?s)paused.*may not push workflows.*work.bundle`)
	s.sh(`git fetch -q origin && git show "origin/$1-bundle:work.bundle" >~/bundle && git fetch -q ~/bundle "$1"
		git cat-file -e FETCH_HEAD:.github/workflows/new.yml`, "uap/"+id+"-attempt-1")
}
