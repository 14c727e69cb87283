package main

import (
	"fmt"
	"strings"
	"testing"

	"git-uap/internal/testkit/fakehub"
)

// billed returns the minutes that git uap's own part of some jobs costs. GitHub rounds each job up to
// a whole minute, and a build from source takes under two more, even on one core.
func billed(jobs []*fakehub.Job) (minutes int) {
	for _, job := range jobs {
		minutes++
		if job.SetUpGo {
			minutes += 2
		}
	}
	return minutes
}

// TestGitHubCost runs the real templates in their dearest form, which builds git uap from source.
func TestGitHubCost(t *testing.T) {
	s := newHosted(t, "missions: {worker: 'echo hello >greeting.txt'}\nqueue: {checks: ['test -e greeting.txt']}\n")
	s.pinGitURL()
	s.Variables["UAP_RUNS_ON"] = "shared"
	s.tick(fakehub.Event{Name: "schedule"}) // the first turns off the workflows that are not needed
	s.Direct = true

	issue := s.Open(fakehub.Admin, "Greet people", "```uap\ncheck: grep hello greeting.txt\n```", "uap")
	jobs := append(s.tick(fakehub.Labelled(issue)), s.comment(issue, "/uap confirm")...)
	pull := s.Find("Greet people")
	jobs = append(jobs, s.tick(s.Pushed(pull))...)
	jobs = append(jobs, s.comment(pull, "/uap queue")...)
	s.find(s.Said(issue)[0], "is delivered")
	const want = "plan plan work-1 settle then-test-1 finish gate plan test-1 settle"
	if ran := jobNames(jobs); ran != want || billed(jobs) != 18 {
		t.Errorf("a mission took %d minutes in the jobs %s", billed(jobs), ran)
	}
	if deleted := strings.Count(fmt.Sprint(s.Requests), "DELETE /actions/artifacts/"); deleted != 2 {
		t.Errorf("two runs stored a build, and %d were deleted", deleted)
	}
	for _, job := range jobs {
		first, keyed := job.Name == "plan" || job.Name == "gate", job.Name != "gate" && !strings.Contains(job.Name, "-")
		if job.SetUpGo != first || keyed != (job.RunsOn == "ubuntu-latest") {
			t.Errorf("the job %s ran on %s, and built git uap: %t", job.Name, job.RunsOn, job.SetUpGo)
		}
	}

	s.find(s.Bare.Git("show", "main:.github/workflows/uap-schedule.yml"), `cron: "\d+ \d+ \* \* \*"`)
	s.find(s.Disabled["uap-timer.yml"], "disabled")
	if month := 31 * billed(s.tick(fakehub.Event{Name: "schedule"})); month != 93 {
		t.Errorf("an idle month takes %d minutes", month)
	}
	for _, event := range []fakehub.Event{
		fakehub.Ended("git uap gate", "pull_request", "topic"),
		fakehub.Ended("git uap gate", "pull_request", "uap/0123456789"),
		fakehub.Ended("git uap gate", "pull_request_review", "topic"),
		{Name: "push"},
	} {
		if ran := jobNames(s.tick(event)); ran != "" {
			t.Errorf("with nothing waiting, %v ran %s", event, ran)
		}
	}
}

// GitHub turns on each new workflow, and a setup that is left unfinished fails in every tick.
func TestGitHubStopsPayingForTicksThatFail(t *testing.T) {
	s := newHosted(t, "")
	const secret, timer = "git-uap/UAP_RUNNER_KEY", "uap-timer.yml"
	key := s.Secrets[secret]
	delete(s.Secrets, secret)
	var jobs []*fakehub.Job
	for range 5 {
		jobs = append(jobs, s.RunWorkflow(timer, fakehub.Event{Name: "schedule"})...)
	}
	s.find(jobNames(jobs), "^plan plan plan$")
	s.find(jobs[2].Log, "(?s)UAP_RUNNER_KEY is not set.*uap-timer.yml is off until one works")
	s.checkKeptSecrets(jobs[2])

	s.Fire(fakehub.Dispatched()) // its event would otherwise wait for the daily schedule
	s.Secrets[secret] = key
	jobs = s.RunWorkflow(timer, fakehub.Event{Name: "schedule"})
	if len(jobs) != 1 || jobs[0].Failed || s.Disabled[timer] == "" {
		t.Errorf("a failed tick was followed by %q, which left off %v", jobNames(jobs), s.Disabled)
	}
}
