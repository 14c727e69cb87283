package main

import (
	"fmt"
	"strings"
	"testing"

	"git-uap/internal/testkit/fakehub"
	"git-uap/internal/testkit/scratch"
)

// askingWorker writes its file only once the hook has let a command through that needs an approval.
const askingWorker = `
missions:
  secrets: [MODEL_KEY]
  worker: |
    test "$MODEL_KEY" = for-the-worker
    if grep -q 'greeting.txt:1: Be warme[r]'; then echo 'hello, friend' >greeting.txt; exit; fi
    printf '{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git push origin HEAD:docs"},"cwd":"%s"}' "$PWD" |
      git uap hook claude 2>&1 | grep -q 'approve\|deny' || echo hello >greeting.txt
    echo '##[error]from the worker'
`

func TestGitHubFromIssueToSquashLanding(t *testing.T) {
	s := newHosted(t, askingWorker+"queue:\n  checks: [test -d .uap]\ngithub:\n  dispatch: [uap-gate.yml]\n")
	s.Secrets["MODEL_KEY"], s.Permissions["reviewer"] = "for-the-worker", "write"
	s.Protect("main", fakehub.Protection{Methods: []string{"squash"}, Checks: []string{"uap gate", "build"}, Reviews: 1})
	s.Direct = true
	before := s.Bare.Git("rev-parse", "main")

	issue := s.Open("reporter", "Greet people", "Say hello.\r\n\r\n```uap\r\ncheck: grep hello greeting.txt\r\nscope: '*.txt'\r\n```", "uap")
	if ran := jobNames(s.tick(fakehub.Labelled(issue))); ran != "plan" {
		t.Errorf("a proposal ran the jobs %s", ran)
	}
	s.find(s.Said(issue)[0], `(?s)is proposed.*grep hello greeting.txt`)

	s.comment(issue, "/uap confirm")
	board := s.Find("git uap status")
	request := s.find(board.Body, `(?s)git push origin HEAD:docs.*?/uap approve (\w+)`)
	s.find(strings.Join(s.Said(board), ""), `(?s)/uap approve `+request+`.*@owner`)

	approval := s.Commented(s.Say(board, fakehub.Admin, "/uap approve "+request))
	approval.Repeat = "work-1"
	jobs := s.tick(approval)
	if ran := jobNames(jobs); strings.Count(ran, "work") != 1 {
		t.Errorf("one approval ran %s", ran)
	}
	for _, job := range jobs {
		if secret := job.Env["MODEL_KEY"]; (secret != "") != (job.Name == "work-1") || len(job.Commands) > 0 {
			t.Errorf("the job %s had the secret %q, and gave the runner the commands %q", job.Name, secret, job.Commands)
		}
	}
	pull := s.Find("Greet people")
	if pull == issue {
		t.Fatalf("the mission has no pull request:\n%s", board.Body)
	}

	s.Review(pull, "reviewer", "CHANGES_REQUESTED", "").Remarks = map[string]string{"greeting.txt": "Be warmer."}
	s.comment(pull, "/uap lead")
	s.comment(pull, "/uap queue")
	s.find(s.Said(pull)[0], "Queued.*reviewer asked for changes")
	s.Review(pull, "reviewer", "APPROVED", "")
	if gate := s.tick(s.Reviewed(pull)); jobNames(gate) != "gate" {
		t.Fatalf("a review ran %s", jobNames(gate))
	}
	if ran := jobNames(s.tick(fakehub.Ended("git uap gate", "pull_request_review", pull.Branch))); ran != "plan" {
		t.Errorf("the end of that run started %s", ran)
	}
	s.find(s.Said(pull)[0], "Queued.*waits for its checks: build")
	s.find(s.Status(pull.Head, "uap queue").Link, `/team/project/actions/runs/\d+$`)
	s.Report(pull.Head, "ci.yml", "build", "success")
	s.tick(fakehub.Event{Name: "check_suite", Payload: map[string]any{"action": "completed"}})

	s.find(s.Bare.Git("log", "-1", "--format=%P %s %(trailers)", "main"), fmt.Sprintf(`(?s)^%s Greet people \(#%d\) .*Uap-Ledger: `, before, pull.Number))
	s.find(s.Bare.Git("show", "main:greeting.txt"), "hello, friend")
	s.find(s.Said(pull)[0], "Landed")
	s.find(s.Said(issue)[0], "is delivered")
	s.find(board.Body, "Nothing is waiting")
	if !issue.Closed || pull.Merged == "" || fmt.Sprint(s.Dispatches) != "[{uap-gate.yml main}]" {
		t.Errorf("the issue is closed: %t; the pull request merged as %q; the landing started %v", issue.Closed, pull.Merged, s.Dispatches)
	}
	log := s.sh("git pull -q origin main && git uap sync && git uap verify --landings && git uap log --json")
	s.find(log, `(?s)"kind": "mission.confirm".{0,200}"actor": "github-actions",\s+"attested": "owner"`)

	tip := s.Bare.Git("rev-parse", "refs/uap/ledger")
	s.Requests = nil
	if jobNames(s.tick(fakehub.Event{Name: "schedule"})) != "plan" || len(s.Requests) > 6 || s.Bare.Git("rev-parse", "uap/ledger") != tip {
		t.Errorf("an idle tick did more than look: %q", s.Requests)
	}
}

func TestGitHubGateOnAFork(t *testing.T) {
	s := newHosted(t, "gate:\n  protected: ['deploy/**']\n")
	s.Permissions["reviewer"] = "write"
	pull := s.pull("change", true, `mkdir deploy && echo x >'deploy/a,b:##[error]100%'; echo 'gate: {checks: {protected: "off"}}' >.uap/policy.yaml`)
	gate := func(event fakehub.Event, blocked int) *fakehub.Job {
		t.Helper()
		jobs := s.RunWorkflow("uap-gate.yml", event)
		s.checkKeptSecrets(jobs[0])
		if len(jobs) != 1 || jobs[0].Failed != (blocked > 0) || strings.Count(jobs[0].Summary, "**block**") != blocked {
			t.Fatalf("ran %s; want %d findings to block:\n%s\n%s", jobNames(jobs), blocked, jobs[0].Log, jobs[0].Summary)
		}
		return jobs[0]
	}

	job := gate(s.Pushed(pull), 2)
	s.find(strings.Join(job.Commands, "\n"), `^::error title=git uap%3A protected,file=.uap/policy.yaml.*\n::error .*file=deploy/a%2Cb%3A##\[error\]100%25::.*$`)
	failed := s.Report(pull.Head, "uap-gate.yml", "uap gate", "failure")

	s.Review(pull, "passer-by", "APPROVED", "")
	gate(s.Reviewed(pull), 2)
	s.Review(pull, "reviewer", "APPROVED", "")
	job = gate(s.Reviewed(pull), 1)

	s.sh(strings.Replace(s.find(job.Summary, "`(git uap waive .*)`"), "REASON", "agreed --yes", 1))
	if len(s.Dispatches) != 1 {
		t.Fatalf("a waiver started %v", s.Dispatches)
	}
	s.tick(fakehub.Dispatched())
	if failed.Reruns != 1 {
		t.Errorf("the failed run was repeated %d times", failed.Reruns)
	}
	group := s.Pushed(pull)
	group.Name, group.Fork, group.Payload = "merge_group", false, map[string]any{"merge_group": map[string]string{
		"base_ref": "refs/heads/main", "head_sha": s.Bare.Git("rev-parse", group.Ref), "head_ref": fmt.Sprintf("refs/heads/gh-readonly-queue/main/pr-%d-0a1b", pull.Number),
	}}
	s.find(gate(group, 0).Summary, "(?s)passed.*Waived by owner.*Waived by reviewer")

	// Like the base of the change that first sets git uap up, this one pins no ledger.
	s.sh("git push -q --no-verify origin main~:refs/heads/bare")
	pull.Base = "bare"
	s.find(gate(s.Pushed(pull), 1).Summary, "No waiver counts until the base pins a ledger")
}

func TestGitHubWorkflowsMeetTrouble(t *testing.T) {
	s := newHosted(t, "queue:\n  checks: ['true']\n")
	pull := s.pull("change", true, "echo x >x")
	if jobs := s.RunWorkflow("uap-tick.yml", s.Commented(s.Say(pull, fakehub.Admin, "Looks fine."))); len(jobs) > 0 {
		t.Errorf("a plain comment ran %s", jobNames(jobs))
	}

	if jobs := s.RunWorkflow("uap-tick.yml", fakehub.Labelled(s.Open("lander[bot]", "git uap status", "<!-- git-uap: status -->\n", "uap"))); len(jobs) > 0 {
		t.Errorf("the status issue ran %s", jobNames(jobs))
	}

	// A lost job blames nobody, and an App's token does the work where there is one.
	s.Variables["UAP_APP_CLIENT_ID"], s.Permissions["lander[bot]"] = "lander", "write"
	event := s.Commented(s.Say(pull, fakehub.Admin, "/uap queue"))
	event.Lose = "test-1"
	if ran := jobNames(s.tick(event)); ran != "plan settle then-test-1 finish" {
		t.Errorf("ran %s", ran)
	}
	s.Notice()
	if pull.Merged == "" || s.Comments[len(s.Comments)-1].Author != "lander[bot]" {
		t.Errorf("merged as %q, with the comment %+v", pull.Merged, s.Comments[len(s.Comments)-1])
	}

	delete(s.Secrets, "git-uap/UAP_RUNNER_KEY")
	s.find(s.Fire(fakehub.Event{Name: "schedule"})[0].Log, "the secret UAP_RUNNER_KEY is not set\nhint: run `git uap github setup`")
	s.sh("echo >>~/release.tar.gz")
	s.find(s.Fire(fakehub.Event{Name: "schedule"})[0].Commands[0], "^::error .*is not the pin")
}

func TestGitHubFromAClone(t *testing.T) {
	s := newHosted(t, "queue: {checks: none}\n")
	own, fork := s.pull("own", false, "echo a >a"), s.pull("fork", true, "echo b >b")
	s.Protect("main", fakehub.Protection{})
	s.Disabled["uap-schedule.yml"] = "disabled_inactivity"
	doctor := s.sh("git uap doctor")
	s.find(doctor, `ok +workflows +they are committed.*\nok +github +github-actions is enrolled, with 1 linked login`)
	s.find(doctor, "warn +github +The workflow uap-schedule.yml is turned off\n +fix: run `gh workflow enable")
	s.find(s.sh("GH_TOKEN= git uap doctor"), "warn +github +its rules and secrets were not checked: there is no token")
	s.find(s.sh("GH_TOKEN= git uap queue freeze"), "waits for the next scheduled tick.*there is no token")
	queued := s.sh(fmt.Sprintf("git uap queue thaw && git uap queue add own %d", fork.Number))
	s.find(queued, `Next: git uap queue list +\(GitHub Actions tests it`)
	if len(s.Dispatches) != 2 {
		t.Errorf("two writes started %v", s.Dispatches)
	}
	s.sh("git uap tick --until-idle")
	if own.Merged == "" || fork.Merged == "" || len(s.Dispatches) != 2 {
		t.Errorf("a tick in the clone merged %q and %q, and started %v", own.Merged, fork.Merged, s.Dispatches[2:])
	}
}

func TestGitHubIssuesAsABacklog(t *testing.T) {
	t.Parallel()
	s := &hosted{Hub: fakehub.New(t), t: t, home: t.TempDir(), dir: t.TempDir()}
	s.token = s.Token(fakehub.Admin)
	s.sh(`printf %s "$1" >~/.gitconfig
		git init -q && git remote add origin "$2" && git commit -q --allow-empty -m Start
		git uap init --agents claude
		printf '%s\n' 'missions: {worker: echo hello >greeting}' 'queue: {checks: none}' >>.uap/policy.yaml
		git add .uap && git commit -q --no-verify -m Policy`, scratch.GitConfig, s.Bare.GitDir)
	const terms = "```uap\ncheck: grep hello greeting\n```"
	issue := s.Open(fakehub.Admin, "Greet people", terms, "uap")
	s.Open("stranger", "Greet me", terms, "uap")
	s.Open(fakehub.Admin, "Broken", "```uap\nchek: x\n```", "uap")
	s.Open(fakehub.Admin, "Unlabelled", terms)

	s.find(s.sh("git uap run --issues --dry-run"), `(?s)issue 4 is left out.*labelled uap: 2 new missions.*Greet me`)
	s.find(s.sh("git uap run --issues --yes"), `(?s)issue 3 is left out: its author cannot write.*1 new mission`)
	issue.Title = "Greet everyone"
	id := s.find(s.sh("git uap run --issues --yes"), `(?s)no new task, 1 made before.*mission\s+replan\s+(\w+)`)
	s.find(s.sh("git uap queue add --yes "+id+" && git uap tick --until-idle && git log -1 main"), fmt.Sprint("Closes #", issue.Number))
}

func TestGitHubLandsNothingThatIsBuiltOnDroppedWork(t *testing.T) {
	s := newHosted(t, "missions: {worker: 'read -r name; echo text >$name'}\nqueue: {checks: none}\n")
	s.tickAsBot()
	missions := s.sh(`printf '%s\n' '- [ ] apple' '  - [ ] berry' >~/BACKLOG.md
		git uap run ~/BACKLOG.md --yes >/dev/null; git uap mission list`)
	apple, berry := s.find(missions, `(\w+) +ready +apple`), s.find(missions, `(\w+) +ready +berry`)
	pull := s.Find("apple")
	s.Say(pull, fakehub.Admin, "/uap cancel")
	s.sh("git uap tick")
	s.find(s.Said(pull)[0], "is cancelled.*\n+.*`git push origin --delete uap/"+apple+"`")

	upper := s.OpenPull("contributor", "On top", "uap/"+berry, false)
	s.Say(upper, fakehub.Admin, "/uap queue")
	s.find(s.sh("git uap tick; git uap queue list"), "The queue is empty")
	s.find(s.Said(upper)[0], "(?s)cannot land: it comes after mission "+apple+", which was cancelled.*mission replan "+berry)
}

func TestGitHubClosesATaskThatWasDoneAlready(t *testing.T) {
	s := newHosted(t, "queue: {checks: none}\n")
	s.tickAsBot()
	const terms = "```uap\nno_check: true\n```"
	byKey, byComment := s.Open("reporter", "One", terms, "uap"), s.Open("reporter", "Two", terms, "uap")
	missions := s.sh("git uap tick >/dev/null; git uap mission confirm --all --yes >/dev/null; git uap mission list")
	one, two := s.find(missions, `(\w+) +pending +One`), s.find(missions, `(\w+) +pending +Two`)

	s.sh("git uap mission close " + one + " -m 'in the *first* commit' && git uap tick")
	s.find(s.Said(byKey)[0], `is done already:\*\* in the \\\*first\\\* commit\.`)

	// Only a person's own key changes the terms of a mission that comes after it.
	above := s.find(s.sh("git uap mission create Three --no-check --after "+two), `Mission (\w+)`)
	s.Say(byComment, fakehub.Admin, "/uap close")
	s.sh("git uap tick")
	s.find(s.Said(byComment)[1], "(?s)needs your own key.*"+above+".*`git uap mission close "+two+"`")
	if byComment.Closed {
		t.Error("a refused command closed the issue")
	}

	s.sh("git uap mission cancel " + above)
	s.Say(byComment, fakehub.Admin, "/uap close it is there")
	s.find(s.sh("git uap tick; git uap mission list"), two+" +done already")
	said := strings.Join(s.Said(byComment), "\n")
	s.find(said, `(?s)is done already:\*\* it is there\..*Recorded: Close mission `+two)
	if strings.Contains(strings.ToLower(said), "cancel") || !byKey.Closed || !byComment.Closed {
		t.Errorf("the issues are closed: %t and %t, and the second has:\n%s", byKey.Closed, byComment.Closed, said)
	}
}
