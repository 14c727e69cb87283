//go:build linux || darwin

package runner

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
)

// save is how the workers of these tests commit.
const save = `save() { git add -A && git -c user.name=w -c user.email=w@example.com commit -qm "$1"; }
`

// allOf returns every message, name and line of the commits that a result brings.
func (f *fixture) allOf(result Result) string {
	args := []string{"log", "--patch", "--text", "-m", "^" + string(f.job.Base)}
	for _, commit := range result.Commits() {
		args = append(args, string(commit))
	}
	return f.source.Git(args...)
}

func cloneIsKept(result Result) bool { return strings.Contains(fmt.Sprint(result.Notes), "kept in") }

func TestWhatCountsAsWork(t *testing.T) {
	for name, c := range map[string]struct{ setup, worker, want string }{
		"installed packages": {
			worker: "mkdir -p web/node_modules/x; touch web/node_modules/x/i.js a", want: "a",
		},
		"committed packages": {
			worker: "mkdir node_modules; touch node_modules/i.js; save 1; touch a; save 2", want: "a",
		},
		"a virtualenv by any name": {worker: "mkdir e; touch e/pyvenv.cfg e/lib.py a", want: "a"},
		"a build folder": {
			worker: "mkdir target; touch Cargo.toml target/bin", want: "Cargo.toml",
		},
		"a folder with a common name": {worker: "mkdir build; touch build/a", want: "build/a"},
		"a fixture": {
			worker: "mkdir -p testdata/node_modules; touch testdata/node_modules/a",
			want:   "testdata/node_modules/a",
		},
		"a new repository": {
			worker: "git init -q app; cd app; touch a; save 1; git init -q in; touch in/b",
			want:   "app/a app/in/b",
		},
		"a new repository that was added": {
			worker: "git init -q app; (cd app; touch a; save 1); save 2", want: "app/a",
		},
		"the setup's folder and file": {
			setup:  "mkdir db; touch db/.stamp; echo 1 >lock; echo 1 >same",
			worker: "touch db/1.sql; echo 2 >lock; save 1", want: "db/1.sql lock",
		},
		"a branch that it stayed on": {worker: "git switch -qc mine; touch a; save 1", want: "a"},
		"a look at the base":         {worker: "touch a; save 1; git switch -q main", want: "a"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t).worker(save + c.worker)
			if c.setup != "" {
				f.job.Setup = []string{c.setup}
			}
			result := f.run(Passed)
			f.wantChanged(result, strings.Fields(c.want)...)
			if all := f.allOf(result); strings.Contains(all, "i.js") || strings.Contains(all, "160000") {
				t.Errorf("the history holds what was left out:\n%s", all)
			}
			if cloneIsKept(result) {
				t.Errorf("the clone was kept: %q", result.Notes)
			}
		})
	}
}

func TestWorkOffTheBranchComesBack(t *testing.T) {
	for worker, want := range map[string]string{
		"git switch -qc side; echo precious >a; save 1; git switch -q -":     "branch side",
		"echo precious >a; save 1; git tag kept; git reset -q --hard @~":     "tag kept",
		"echo precious >README.md; git stash -q":                             "stash@{0}",
		"git switch -q --detach; echo precious >a; save 1; git switch -q -":  "on no branch",
		`git worktree add -q "$TMPDIR/w"; echo precious >"$TMPDIR/w/a"`:      "worktree w",
		"git clone -q . other; echo precious >other/README.md":               "other.patch",
		"git init -q app; cd app; echo precious >a; save 1; rm a; touch new": "history of",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t).worker(save + worker)
			result := f.run(Passed)
			expect.Contains(t, fmt.Sprint(result.Leftovers), want)
			expect.Contains(t, f.allOf(result), "+precious")
		})
	}
}

func TestBackupBranchIsSpare(t *testing.T) {
	f := newFixture(t).worker(save + "touch a; save 1; git branch backup; git commit -q --amend -m 2")
	if left := f.run(Passed).Leftovers; len(left) != 1 || !left[0].Spare {
		t.Errorf("got %+v", left)
	}
}

func TestNoCommitHoldsASecret(t *testing.T) {
	const value = "plainNamedValue77"
	t.Setenv("PASS", value)
	for name, c := range map[string]struct {
		worker string
		want   Outcome
		kept   bool
	}{
		"text":    {worker: `printf 'precious\n%s\n' $PASS >a`, want: Failed},
		"base64":  {worker: `(echo precious; echo "me:$PASS" | base64) >a`, want: Failed},
		"archive": {worker: `echo precious >a; echo $PASS | gzip >b.gz`, want: Failed, kept: true},
		"name":    {worker: `echo precious >a; touch $PASS`, want: Failed, kept: true},
		"history": {worker: `echo $PASS >a; save 1; echo precious >a`, want: Passed},
		"message": {worker: `echo precious >a; save "Use $PASS"`, want: Passed},
		"stash":   {worker: `echo $PASS >README.md; git stash -q; echo precious >a`, want: Passed},
		"branch": {
			worker: `git switch -qc $PASS; echo precious >a; save 1; git switch -q -`, want: Passed,
		},
		"unused": {worker: `echo precious '$PASS' >a`, want: Passed},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t).worker(save + c.worker)
			f.job.Secrets = []string{"PASS"}
			result := f.run(c.want)
			all := f.allOf(result)
			expect.Contains(t, all, "+precious")
			leaked := regexp.MustCompile(value + `|cGxhaW5OYW1lZFZhbHVl|b\.gz`)
			if leaked.MatchString(all) || strings.Contains(fmt.Sprint(result), value) {
				t.Errorf("it leaked: %+v\n%s", result, all)
			}
			if c.want == Failed {
				expect.Contains(t, result.Reason, "the value of PASS in ")
			}
			if cloneIsKept(result) != c.kept {
				t.Errorf("notes: %q", result.Notes)
			}
		})
	}
}

func TestSettingThatTheProjectStatesIsNoSecret(t *testing.T) {
	t.Setenv("REGION", "eu-west-1")
	f := newFixture(t).worker("echo $REGION >a")
	f.source.Write("README.md", "We run in eu-west-1.\n")
	f.commit()
	f.job.Base, f.job.Secrets = f.job.Commit, []string{"REGION"}
	expect.Contains(t, f.allOf(f.run(Passed)), "+eu-west-1")
}

func TestAmendingTheBaseChangesOnlyTheWorkersFiles(t *testing.T) {
	for _, commits := range []int{0, 1} {
		f := newFixture(t).worker("echo b >b; git add b; git commit -q --amend -m 'Add b'")
		for range commits {
			f.source.Write("policy", "strict\n")
			f.commit()
		}
		f.job.Base = f.job.Commit
		result := f.run(Passed)
		f.wantChanged(result, "b")
		if parent := f.source.Git("rev-parse", string(result.Head)+"^"); git.Hash(parent) != f.job.Base {
			t.Errorf("the work lies on %s", parent)
		}
	}
}

func TestOwnCommitHasTheProjectsForm(t *testing.T) {
	for form, want := range map[string]string{
		"":                             "Add a greeting",
		`^(feat|fix|chore)`:            "chore: add a greeting",
		`^(fix|docs)\(\w+\): [a-z].+$`: "fix(x): add a greeting",
		`^[A-Z]+-\d+ .+`:               "X-0 add a greeting",
		`^[A-Z].{0,8}\.$`:              "Add a.",
	} {
		f := newFixture(t).worker("touch a")
		f.job.Work.SubjectForm = form
		if got := f.source.Git("log", "-1", "--format=%s", string(f.run(Passed).Head)); got != want {
			t.Errorf("for %s: %q, want %q", form, got, want)
		}
	}
}

func TestAnyFailingCommandFailsACheckOrASetup(t *testing.T) {
	for _, script := range []string{"false\ntrue", "false; true", "false | tail"} {
		expect.Contains(t, newFixture(t).checks(script).run(Failed).Reason, "the check `false")
		f := newFixture(t).checks("true")
		f.job.Setup = []string{script}
		expect.Contains(t, f.run(Failed).Reason, "the setup command `false")
	}
	newFixture(t).checks("seq 500000 | grep -q 7; true").run(Passed)
}
