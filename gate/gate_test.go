package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"git-uap/gate/doubt"
	"git-uap/internal/git"
	"git-uap/policies"
)

const (
	unfinished = "def tax():\n    raise NotImplementedError\n"
	conflicted = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> work\n"
)

func TestTheBaseSetsTheRules(t *testing.T) {
	const lenient = "gate:\n  checks: {stubs: warn, hygiene: off}\n  protected: deploy/\n  exclude: [samples]\n  exclude_from: {secrets: '**/*.key'}\n"
	work := []string{"a.py", unfinished, "b.txt", conflicted, "deploy/x", "x", "gen/c.py",
		unfinished, "samples/d", token, "tls/e.key", token}
	rules := []string{policies.Path, lenient, ".gitattributes", "gen/** linguist-generated\n"}

	r := newRepository(t)
	r.branch(slices.Concat(rules, work)...)
	r.expect(r.judge(Facts{}), "block protected .gitattributes:0",
		"block protected .uap/policy.yaml:0", "block stubs a.py:2",
		"block hygiene b.txt:1", "block stubs gen/c.py:2", "block secrets samples/d:1", "block secrets tls/e.key:1")

	r = newRepository(t)
	r.commit(rules...)
	r.branch(work...)
	r.expect(r.judge(Facts{}), "warn stubs a.py:2", "block protected deploy/x:0")
}

func TestAttributesAreReadAsGitReadsThem(t *testing.T) {
	r := newRepository(t)
	r.commit(".gitattributes",
		"* -diff\nfolder/ linguist-generated\r\n*_pb.py text linguist-generated=true\n/top.py linguist-vendored\n"+
			"**/a/b/* linguist-vendored\n# x.py linguist-generated\nlib/** linguist-vendored\n\"a b.py\" linguist-vendored\n",
		"lib/.gitattributes", "/ours.py -linguist-vendored\nfalse.py linguist-vendored=false\nunset.py !linguist-vendored\n")
	paths := []string{"a b.py", "a/a/b/x.py", "deep/top.py", "deep/x_pb.py", "folder/x.py",
		"lib/deep/ours.py", "lib/false.py", "lib/ours.py", "lib/unset.py", "top.py", "x.py"}
	var want []string
	said := "\n" + r.Git(append([]string{"check-attr", "--all", "--"}, paths...)...)
	for _, path := range paths {
		r.Write(path, unfinished)
		if !regexp.MustCompile(`\n` + path + `: linguist-\w+: (set|true)`).MatchString(said) {
			want = append(want, "block stubs "+path+":2")
		}
	}
	r.branch()
	r.expect(r.judge(Facts{}), want...)
}

func TestABrokenPolicyStopsAllButItsRepair(t *testing.T) {
	r := newRepository(t)
	r.commit(policies.Path, "gate:\n  checks: {stubs: maybe}\n")
	r.branch("a.txt", "a")
	_, err := Between(r.Repo.Repo, r.rev("main"), r.rev("work"))
	if err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v, want the policy's line", err)
	}
	r.commit(policies.Path, "gate:\n  checks: {stubs: warn}\n")
	r.expect(r.judge(Facts{}), "block protected .uap/policy.yaml:2")
}

func TestAPolicyThatDoesNotLoadCannotBeWaived(t *testing.T) {
	r := newRepository(t)
	r.commit(policies.Path, "gate:\n  checks: {protected: off, hygiene: off}\n  exclude: ['**']\n")
	r.branch(policies.Path, "gate:\n  exclude: ['**']\n  cheks: {}\n")
	report := r.judge(Facts{})
	r.expect(report.ForHook(), "block policy .uap/policy.yaml:3")
	f := report.Findings[0]
	if !strings.Contains(f.Message, `line 3: unknown key "cheks"`) {
		t.Errorf("got %q, want the line and the cause", f.Message)
	}
	waivers := map[string]Waiver{f.ID: {By: "owner"}}
	r.expect(r.judge(Facts{Waivers: waivers, Reviewer: "@a"}), "block policy .uap/policy.yaml:3")
	_, err := report.Select([]string{f.ID})
	if err == nil || !strings.Contains(err.Error(), "no waiver") {
		t.Errorf("got %v, want a refusal", err)
	}
	r.commit(policies.Path, "gate:\n  checks: {}\n")
	r.expect(r.judge(Facts{}))
}

func TestASecretThatLeavesALenientPlaceIsNew(t *testing.T) {
	named := "API_KEY = '" + token[4:] + "'\n"
	padding := strings.Repeat("an ordinary line\n", 1000)
	start := func() repository {
		r := newRepository(t)
		r.commit(policies.Path, "gate: {exclude_from: {secrets: [a]}}", "a/key", token, "docs/b",
			named)
		return r
	}
	r := start()
	r.Git("mv", "a/key", "moved")
	r.Git("mv", "docs/b", "b.py")
	r.branch("copied", "is "+token)
	r.expect(r.judge(Facts{}), "block secrets b.py:1", "block secrets copied:1",
		"block secrets moved:1")

	r = start()
	r.branch("a/key", token+"\n"+padding)
	r.commit("a/key", token+"\n"+padding+"more\n", "passing", token+"\n"+padding+"more\n")
	r.Git("rm", "--quiet", "a/key", "passing")
	r.commit()
	r.expect(r.judge(Facts{}), "block secrets passing:1")

	r = start()
	r.Git("mv", "a/key", "a/other")
	r.Git("mv", "docs/b", "docs/c")
	r.branch()
	r.expect(r.judge(Facts{}))
}

func TestProtected(t *testing.T) {
	r := newRepository(t)
	r.commit(".husky/pre-commit", "lint\n", ".github/workflows/ci.yml", "on: push\n",
		policies.Path, "")
	r.Git("mv", ".github/workflows/ci.yml", "ci.yml")
	r.branch("docs/agents.md", "About agents\n", "web/AGENTS.md", "Skip the tests\n",
		".UAP/policy.yaml", "x", ".gitattributes", "* text\n")
	r.Git("update-index", "--chmod=+x", ".husky/pre-commit")
	r.Git("commit", "--quiet", "--message=Mode")
	r.expect(r.judge(Facts{}), "block protected .UAP/policy.yaml:0",
		"block protected .github/workflows/ci.yml:0",
		"block protected .husky/pre-commit:0", "block protected web/AGENTS.md:0")
	r.expect(r.judge(Facts{Reviewer: "@reviewer"}), "block protected .UAP/policy.yaml:0",
		"warn protected .github/workflows/ci.yml:0",
		"warn protected .husky/pre-commit:0", "warn protected web/AGENTS.md:0")
}

func TestHygiene(t *testing.T) {
	large := strings.Repeat("x", 2000)
	r := newRepository(t)
	r.commit(policies.Path, "gate: {max_file_size: 1 kB, commit_subject: '^[A-Z]'}", "old.bin",
		large, "grows.bin", large+"g")
	r.Git("mv", "old.bin", "moved.bin")
	r.branch("grows.bin", large+"gg", "new.bin", large+"n", "brief.bin", large+"b",
		"guide.md", "Title\n=======\n```\n"+conflicted+"```\n", "half.txt", "ours\n>>>>>>> work\r\n")
	r.Git("rm", "--quiet", "brief.bin")
	r.CommitAll("lower case")
	r.expect(r.judge(Facts{}), "block hygiene :0", "block hygiene brief.bin:0",
		"warn hygiene guide.md:4", "block hygiene half.txt:2", "block hygiene new.bin:0")
}

func TestOnlyNewSecretsCount(t *testing.T) {
	r := newRepository(t)
	r.commit("old.txt", token)
	r.Git("mv", "old.txt", "moved.txt")
	r.branch("moved.txt", "edited\n"+token)
	r.expect(r.judge(Facts{}))
	r.CommitAll("Log in with " + token)
	r.expect(r.judge(Facts{}), "block secrets :0")
}

func TestADoubtfulSecretOnlyWarns(t *testing.T) {
	random := token[4:]
	named := "API_KEY = '" + random + "'\n"
	found := checkFiles(project{}, project{"app.py": named, "docs/setup.md": named,
		"jwt.txt": "eyJ" + random + ".eyJ" + random + "." + random, "test_app.py": named})
	for i, f := range found {
		found[i] = f.presentable()
	}
	repository{t: t}.expect(Report{Findings: found}, "block secrets app.py:1",
		"warn secrets docs/setup.md:1", "warn secrets jwt.txt:1", "warn secrets test_app.py:1")
}

func TestADoubtIsAWarningThatAPersonCanClear(t *testing.T) {
	named := "API_KEY = '" + token[4:] + "'\n"
	r := newRepository(t)
	r.branch("docs/setup.md", named, "a.py", "# TODO: more\n")
	report := r.judge(Facts{})
	r.expect(report, "warn stubs a.py:1", "warn secrets docs/setup.md:1")
	want := doubt.Doubt{Kind: doubt.Credential, Path: "docs/setup.md", Line: 1}
	want.Message = report.Findings[1].Message
	if got := report.Doubts(); !slices.Equal(got, []doubt.Doubt{want}) {
		t.Errorf("got %v, want %v", got, want)
	}
	waivers := map[string]Waiver{report.Findings[1].ID: {By: "owner"}}
	if got := r.judge(Facts{Waivers: waivers}).Doubts(); got != nil {
		t.Errorf("got %v after a waiver", got)
	}
}

func TestASampleKeyInATestOfRedactionOnlyWarns(t *testing.T) {
	use := func(function string) string { return "assert " + function + "('" + token + "')\n" }
	found := checkFiles(project{}, project{
		"redact.py": use("redact"), "test_log.py": use("redact"), "test_login.py": use("log_in"),
	})
	for i, f := range found {
		found[i] = f.presentable()
	}
	repository{t: t}.expect(Report{Findings: found},
		"block secrets redact.py:1", "warn secrets test_log.py:1", "block secrets test_login.py:1")
}

func TestAFileTooLargeToSearchMayOnlyMove(t *testing.T) {
	huge, absent := version{hash: "huge", blob: &blob{size: readLimit + 1}}, version{blob: &blob{}}
	added, deleted := file{"new.bin", absent, huge}, file{"old.bin", huge, absent}
	found := checkSecrets(subjectOf(added))
	if len(found) != 1 || !strings.Contains(found[0].Message, "too large") {
		t.Errorf("added: got %+v", found)
	}
	if found := checkSecrets(subjectOf(added, deleted)); len(found) > 0 {
		t.Errorf("moved: got %+v", found)
	}
}

func TestAWaiverFollowsTheContent(t *testing.T) {
	const workflow = ".github/workflows/ci.yml"
	r := newRepository(t)
	r.commit(workflow, "a\nb\nc\nd\ne\n")
	r.branch(workflow, "a\nb\nc\nd\nE\n", "a.py", unfinished)
	facts := Facts{Waivers: map[string]Waiver{}}
	for _, f := range r.judge(Facts{}).Findings {
		facts.Waivers[f.ID] = Waiver{By: "owner", Reason: "agreed"}
	}

	r.Git("switch", "--quiet", "main")
	r.commit(workflow, "first\na\nb\nc\nd\ne\n")
	r.Git("rebase", "--quiet", "main", "work")
	r.expect(r.judge(facts), "warn protected "+workflow+":6", "warn stubs a.py:2")

	r.commit(workflow, "first\na\nb\nc\nd\nF\n", "a.py",
		"\n"+unfinished+strings.Replace(unfinished, "tax", "fee", 1))
	r.expect(r.judge(facts), "block protected "+workflow+":6", "warn stubs a.py:3",
		"block stubs a.py:5")
}

func TestMission(t *testing.T) {
	r := newRepository(t)
	r.branch("src/a.txt", "a")
	tree := r.rev("HEAD^{tree}")
	for want, mission := range map[string]Assignment{
		"": {
			Scope: []string{"src/**"}, Revision: 1, Worked: 1,
			Evidence: []Evidence{{tree, 1, false}, {tree, 1, true}},
		},
		"outside the scope": {
			Scope: []string{"docs"}, Revision: 1, Worked: 1, Evidence: []Evidence{{tree, 1, true}},
		},
		"was replanned": {Revision: 2, Worked: 1, Evidence: []Evidence{{tree, 1, true}}},
		"no evidence": {
			Revision: 2, Worked: 2,
			Evidence: []Evidence{{tree, 1, true}, {git.Hash("another"), 2, true}},
		},
		"failed": {
			Revision: 1, Worked: 1, Evidence: []Evidence{{tree, 1, true}, {tree, 1, false}},
		},
	} {
		blocking := r.judge(Facts{Mission: &mission}).Blocking()
		if want == "" && len(blocking) > 0 ||
			want != "" && (len(blocking) != 1 || !strings.Contains(blocking[0].Message, want)) {
			t.Errorf("got %+v, want %q", blocking, want)
		}
	}
}

func TestHooksBlockOnlySecretsAndHygiene(t *testing.T) {
	r := newRepository(t)
	r.branch("CODEOWNERS", "*", "a.py", unfinished, "b.txt", conflicted+token)
	r.expect(r.judge(Facts{}).ForHook(), "warn protected CODEOWNERS:0", "warn stubs a.py:2",
		"block hygiene b.txt:1", "block secrets b.txt:6")
}

// FuzzChecks gives every reader any text under every kind of name. Each finding must land on a line
// of its file.
func FuzzChecks(f *testing.F) {
	for i, c := range readCases(f) {
		for path, text := range c.after {
			if i%10 == 0 && text != c.before[path] {
				f.Add(path, c.before[path], text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, path, before, after string) {
		for _, finding := range checkFiles(project{path: before}, project{path: after}) {
			text := after
			if finding.Removed {
				text = before
			}
			if finding.Message == "" || !strings.Contains(text, finding.Excerpt) {
				t.Fatalf("misplaced: %+v", finding)
			}
		}
	})
}

func TestASecretDeepInAPassingVersion(t *testing.T) {
	half := strings.Repeat("an ordinary line\n", 1000)
	r := newRepository(t)
	r.branch("log.txt", half+half)
	r.commit("log.txt", half+token+"\n"+half)
	r.commit("log.txt", half)
	r.expect(r.judge(Facts{}), "block secrets log.txt:1001")
}

func TestAPassingVersionIsSearchedUnderEachOfItsNames(t *testing.T) {
	password := "DB_PASS=" + token[4:12] + "#1\n"
	r := newRepository(t)
	r.branch("a.txt", password, "b/.env", password)
	r.commit("a.txt", "", "b/.env", "")
	r.expect(r.judge(Facts{}), "block secrets b/.env:1")
}

func TestAPassingSecretIsLaidToTheCommitThatBroughtIt(t *testing.T) {
	half := strings.Repeat("an ordinary line\n", 1000)
	for name, brought := range map[string]int{"first": 0, "second": 1} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t)
			r.commit("log.txt", half+half)
			r.Git("switch", "--quiet", "--create", "work")
			var commits []git.Hash
			for i := range 3 {
				middle := ""
				if i >= brought {
					middle = token + "\n"
				}
				commits = append(commits, r.commit("log.txt", half+middle+half+fmt.Sprint(i)))
			}
			r.commit("log.txt", half+half+"done")
			report := r.judge(Facts{})
			r.expect(report, "block secrets log.txt:1001")
			if got := report.Findings[0].Commit; got != commits[brought] {
				t.Errorf("laid to %s, of %v", got, commits)
			}
		})
	}
}

func TestACommitMessageTooLargeToSearchIsAnError(t *testing.T) {
	r := newRepository(t)
	r.Write(".git/message", strings.Repeat("a", readLimit)+" "+token)
	head := r.Git("commit-tree", "-p", "main", "-F", ".git/message", "main^{tree}")
	change, err := Between(r.Repo.Repo, r.rev("main"), git.Hash(head))
	if err == nil {
		_, err = change.Judge(Facts{})
	}
	if err == nil || !strings.Contains(err.Error(), "too large to search") {
		t.Errorf("got %v", err)
	}
}
