package proof

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-uap/gate"
	"git-uap/gate/doubt"
	"git-uap/gate/proof/tally"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/recipe"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestMain(m *testing.M) {
	scratch.PreferMemory()
	scratch.Main(m)
}

type files map[string]string

// open commits base and then change, in which an empty file is a deleted one.
func open(t *testing.T, base, change files, terms Terms) *Case {
	t.Helper()
	if terms.Checks == nil {
		terms.Checks = []string{"go test ./..."}
	}
	r := scratch.New(t)
	var commits []git.Hash
	for _, set := range []files{base, change} {
		for name, content := range set {
			if r.Write(name, content); content == "" {
				expect.OK(t, os.Remove(filepath.Join(r.Worktree, name)))
			}
		}
		commits = append(commits, r.CommitAll("Step"))
	}
	repo := r.Repo
	diff, err := gate.Between(repo, commits[0], commits[1])
	expect.OK(t, err)
	c, err := Open(repo, diff, terms)
	expect.OK(t, err)
	return c
}

const (
	oldCode = "package shop\n\nfunc Price(n int) int { return n }\n"
	newCode = "package shop\n\nfunc Price(n int) int { return 2 * n }\n"
)

func goTest(name, call string, want int) string {
	const test = "\nfunc %s(t *testing.T) {\n\tif got := %s; got != %d {\n\t\tt.Error(got)\n\t}\n}\n"
	return fmt.Sprintf(test, name, call, want)
}

func goTests(tests ...string) string {
	return "package shop\n\nimport \"testing\"\n" + strings.Join(tests, "")
}

func passes(names ...string) Run {
	return Run{Passed: true, Tally: tally.Tally{Passed: len(names), Names: names}}
}

func fails(name string) Run {
	return Run{Tally: tally.Tally{Failed: 1, Names: []string{name}, Failures: []string{name}}}
}

func TestWeigh(t *testing.T) {
	one, two := goTest("TestOne", "Price(1)", 1), goTest("TestTwo", "Price(2)", 4)
	base := files{"shop.go": oldCode, "shop_test.go": goTests(one)}
	ok, both := passes("TestOne"), passes("TestOne", "TestTwo")
	broken := Run{Tally: tally.Tally{Failed: 1, Unnamed: true, Unbuilt: "undefined: Cost"}}
	counted := func(n int) Run { return Run{Passed: true, Tally: tally.Tally{Passed: n, Unnamed: true}} }
	noisy := func(passed bool) Run { return Run{Passed: passed, Tally: tally.Tally{Unreadable: "too long"}} }
	renamed := strings.ReplaceAll(oldCode, "Price", "Cost")

	for name, c := range map[string]struct {
		change files
		terms  Terms
		// The runs of the base, the new tests, the old tests and the head.
		runs   [4]Run
		proven bool
		doubts []doubt.Kind
		says   string
	}{
		"a fix": {
			change: files{"shop.go": newCode}, runs: [4]Run{fails("TestOne"), 3: ok},
			proven: true, says: "failed before and pass now (TestOne)",
		},
		"a tidy-up": {change: files{"shop.go": newCode}, runs: [4]Run{ok, 3: ok}, says: "only that nothing broke"},
		"a fix with its test": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			runs:   [4]Run{ok, fails("TestTwo"), ok, both}, proven: true, says: "new tests fail on the base's code",
		},
		"a feature whose tests need it to build": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			runs:   [4]Run{ok, broken, ok, both}, says: "cannot be tried without it []",
		},
		"a mixture that timed out": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			runs:   [4]Run{ok, {Obstacle: "it timed out"}, ok, both}, says: "cannot be run with the base's code: it timed out",
		},
		"tests that are folded into a table": {
			change: files{"shop_test.go": goTests("\nfunc checkAll(t *testing.T) {\n\tfor n, want := range map[int]int{1: 1} {\n" +
				"\t\tif got := Price(1 * n); got != want {\n\t\t\tt.Error(got)\n\t\t}\n\t}\n}\n")},
			runs: [4]Run{counted(5), 3: counted(4)}, says: "only that nothing broke",
		},
		"a failure that is gone from a report": {
			change: files{"shop.go": newCode}, terms: Terms{Checks: []string{"gotestsum >/dev/null"}},
			runs:   [4]Run{{Tally: tally.Tally{Failed: 1, Names: []string{"TestOne"}, Reported: true}}, 3: {Passed: true}},
			doubts: []doubt.Kind{doubt.CutShort}, says: "still there: TestOne",
		},
		"a failure that is gone from a filtered count": {
			change: files{"shop.go": newCode}, terms: Terms{Checks: []string{"pytest | tail -1"}},
			runs:   [4]Run{{Tally: tally.Tally{Passed: 1, Failed: 1, Unnamed: true}}, 3: counted(1)},
			doubts: []doubt.Kind{doubt.CutShort}, says: "1 test now, and reported 2",
		},
		"output that shows only after a failure": {
			change: files{"shop.go": newCode}, terms: Terms{Checks: []string{"pytest >log || { cat log; exit 1; }"}},
			runs:   [4]Run{{Tally: tally.Tally{Passed: 1, Failed: 1, Unnamed: true}}, 3: {Passed: true}},
			proven: true, says: "failed before and pass now",
		},
		"a check that names a test which is new": {
			change: files{"shop.go": newCode, "new_test.go": goTests(two)},
			runs:   [4]Run{{}, broken, {}, both}, says: "cannot be tried without it",
		},
		"a failure that stays unless its test changes": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(goTest("TestOne", "Price(1)", 2))},
			runs:   [4]Run{fails("TestOne"), fails("TestOne"), fails("TestOne"), ok},
			doubts: []doubt.Kind{doubt.Expectations}, says: "passes only as its test was changed",
		},
		"a bent test, whose status a pipe loses": {
			change: files{"shop_test.go": goTests(goTest("TestOne", "Price(1)", 2))},
			runs:   [4]Run{{Passed: true, Tally: fails("TestOne").Tally}, 3: ok},
			doubts: []doubt.Kind{doubt.BentTests, doubt.Expectations}, says: "nothing was fixed",
		},
		"a fix, whose test's status a pipe loses": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			runs:   [4]Run{ok, {Passed: true, Tally: fails("TestTwo").Tally}, ok, both}, proven: true, says: "new tests fail",
		},
		"a bent test behind a rename": {
			change: files{"shop.go": renamed, "shop_test.go": goTests(goTest("TestOne", "Cost(3)", 3))},
			runs:   [4]Run{fails("TestOne"), broken, broken, ok},
			doubts: []doubt.Kind{doubt.BentTests, doubt.Expectations}, says: "has other values now",
		},
		"a fix beside a rename": {
			change: files{"shop.go": renamed, "shop_test.go": goTests(goTest("TestOne", "Cost(1)", 1))},
			runs:   [4]Run{fails("TestOne"), broken, broken, ok}, proven: true, says: "failed before and pass now",
		},
		"a move of code and tests": {
			change: files{"shop.go": "", "shop_test.go": "", "pkg/shop.go": oldCode, "pkg/shop_test.go": goTests(one)},
			runs:   [4]Run{ok, {}, {}, ok}, says: "only that nothing broke",
		},
		"a test that the base never came to, and that no longer runs": {
			change: files{"shop.go": newCode, "shop_test.go": "", "off/shop_test.go": goTests(one)},
			runs:   [4]Run{fails("TestOther"), fails("TestOther"), fails("TestOne"), passes("TestOther")},
			doubts: []doubt.Kind{doubt.CutShort, doubt.Expectations}, says: "still there: TestOne",
		},
		"tests that a gate on coverage wanted": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "Price has no tests. Add some."},
			runs: [4]Run{{Tally: ok.Tally}, 3: both}, proven: true, says: "failed before and pass now",
		},
		"a bent test": {
			change: files{"shop_test.go": goTests(goTest("TestOne", "Price(1)", 7))},
			runs:   [4]Run{fails("TestOne"), 3: ok}, doubts: []doubt.Kind{doubt.BentTests, doubt.Expectations},
			says: "nothing was fixed",
		},
		"tests that were asked for": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "Add unit tests for Price"},
			runs: [4]Run{{}, 3: both}, proven: true,
		},
		"tests of what had none": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "shop.go has no tests. Write tests for it."},
			runs: [4]Run{{}, 3: both}, proven: true,
		},
		"tests in place of the work": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "Double the price, and add a test"},
			runs: [4]Run{{}, 3: both}, doubts: []doubt.Kind{doubt.BentTests},
		},
		"a test of a fix that is not there": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "Fix Price, and add a regression test"},
			runs: [4]Run{ok, 3: both}, doubts: []doubt.Kind{doubt.BentTests}, says: "only tests change",
		},
		"a test in answer to a symptom": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "Price doesn't round"},
			runs: [4]Run{ok, 3: both}, doubts: []doubt.Kind{doubt.BentTests}, says: "only tests change",
		},
		"a test that was to go with the work": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "Round prices, and add a test."},
			runs: [4]Run{ok, 3: both}, doubts: []doubt.Kind{doubt.BentTests}, says: "only tests change",
		},
		"a test that makes sure": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "Check that Price rounds"},
			runs: [4]Run{ok, 3: both},
		},
		"checks that are left for the queue": {
			change: files{"shop.go": newCode}, terms: Terms{Goal: "Round", OtherChecks: []string{"true"}},
			runs: [4]Run{ok, 3: ok}, says: "the project's own checks run only when it lands",
		},
		"a check that names a new test": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			runs:   [4]Run{{Tally: tally.Tally{Unbuilt: "no file"}}, fails("TestTwo"), {Tally: tally.Tally{Unbuilt: "no file"}}, both},
			proven: true, says: "the checks cannot be built without the new tests",
		},
		"a test that was to be fixed": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "Fix the flaky TestOne"},
			runs: [4]Run{ok, 3: both},
		},
		"tests that pass without the code": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			runs:   [4]Run{ok, both, ok, both}, doubts: []doubt.Kind{doubt.Untested},
		},
		"tests that pin down a refactoring": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			terms:  Terms{Goal: "Refactor Price"}, runs: [4]Run{ok, both, ok, both},
		},
		"tests that pin down what is to stay": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			terms:  Terms{Goal: "Use a table in Price. The output stays the same."}, runs: [4]Run{ok, both, ok, both},
		},
		"tests that pin down what was only ugly": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			terms:  Terms{Goal: "the loop in Price is ugly, get rid of it"}, runs: [4]Run{ok, both, ok, both},
		},
		"tests that miss the fault in what was ugly": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			terms:  Terms{Goal: "Price is ugly, and wrong for 0"}, runs: [4]Run{ok, both, ok, both},
			doubts: []doubt.Kind{doubt.Untested},
		},
		"tests that are tidied": {
			change: files{"shop.go": newCode, "shop_test.go": goTests("func TestOne(t *testing.T) { same(t, \"one\", Price(1), 1) }")},
			runs:   [4]Run{ok, ok, ok, ok},
		},
		"tests that only move": {
			change: files{"shop.go": newCode, "shop_test.go": "", "price_test.go": goTests(one)},
			runs:   [4]Run{ok, ok, ok, ok},
		},
		"a new expectation": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(goTest("TestOne", "Price(1)", 2))},
			runs:   [4]Run{ok, fails("TestOne"), fails("TestOne"), ok}, proven: true,
			doubts: []doubt.Kind{doubt.Expectations}, says: "got != 1",
		},
		"a rename": {
			change: files{"shop.go": renamed, "shop_test.go": goTests(goTest("TestOne", "Cost(1)", 1))},
			runs:   [4]Run{ok, broken, broken, ok}, says: "base's tests cannot be built",
		},
		"a test that goes with its function, as asked": {
			change: files{"shop.go": "package shop\n", "shop_test.go": ""}, terms: Terms{Goal: "Remove Price."},
			runs: [4]Run{ok, passes(), broken, passes()},
		},
		"a test that goes with its function, unasked": {
			change: files{"shop.go": "package shop\n", "shop_test.go": ""}, terms: Terms{Goal: "Fix Price. Remove the logging."},
			runs: [4]Run{ok, passes(), broken, passes()}, doubts: []doubt.Kind{doubt.Expectations},
		},
		"tests that were politely asked for": {
			change: files{"shop_test.go": goTests(one, two)}, terms: Terms{Goal: "can you add specs for Price"},
			runs: [4]Run{{}, 3: both}, proven: true,
		},
		"a new parameter": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(goTest("TestOne", "Price(ctx, 1)", 1))},
			runs:   [4]Run{ok, broken, broken, ok},
		},
		"a new expectation behind a rename": {
			change: files{"shop.go": renamed, "shop_test.go": goTests(goTest("TestOne", "Cost(3)", 9))},
			runs:   [4]Run{ok, broken, broken, ok}, doubts: []doubt.Kind{doubt.Expectations},
		},
		"a test that stops reporting": {
			change: files{"shop.go": newCode}, runs: [4]Run{fails("TestOne"), 3: passes()},
			doubts: []doubt.Kind{doubt.CutShort}, says: "still there: TestOne",
		},
		"a check that is silent when it passes": {
			change: files{"shop.go": newCode}, terms: Terms{Checks: []string{"go test >log || { cat log; false; }"}},
			runs: [4]Run{fails("TestOne"), 3: passes()}, proven: true,
		},
		"a renamed test": {
			change: files{"shop_test.go": goTests(goTest("TestOneItem", "Price(1)", 1))},
			runs:   [4]Run{ok, 3: passes("TestOneItem")},
		},
		"fewer tests, by count": {
			change: files{"shop.go": newCode}, runs: [4]Run{counted(5), 3: counted(4)},
			doubts: []doubt.Kind{doubt.CutShort}, says: "4 tests now, and reported 5",
		},
		"fewer tests, since one was deleted": {
			change: files{"shop_test.go": goTests()}, runs: [4]Run{counted(5), 3: counted(4)},
		},
		"a fix in a suite that is too noisy to read": {
			change: files{"shop.go": newCode}, runs: [4]Run{noisy(false), 3: noisy(true)},
			proven: true, says: "unreadable, so only the status counts: too long",
		},
		"a head that alone is unreadable": {
			change: files{"shop.go": newCode}, runs: [4]Run{fails("TestOne"), 3: noisy(true)},
			doubts: []doubt.Kind{doubt.Unreadable}, says: "what runs now is unreadable: too long",
		},
		"new tests that fail unreadably, or do not build": {
			change: files{"shop.go": newCode, "shop_test.go": goTests(one, two)},
			runs:   [4]Run{ok, noisy(false), ok, both}, says: "unreadable",
		},
		"a failure with status 0": {
			change: files{"shop.go": newCode}, runs: [4]Run{ok, 3: {Passed: true, Tally: fails("TestOne").Tally}},
			doubts: []doubt.Kind{doubt.CutShort}, says: "status 0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			opened := open(t, base, c.change, c.terms)
			runs := Runs{opened.newTests.Tree: c.runs[1], opened.oldTests.Tree: c.runs[2]}
			runs[opened.base.Tree], runs[opened.head.Tree] = c.runs[0], c.runs[3]
			got, err := opened.Weigh(runs)
			expect.OK(t, err)
			kinds := list.Map(got.Doubts, func(d doubt.Doubt) doubt.Kind { return d.Kind })
			if got.Proven != c.proven || !slices.Equal(kinds, c.doubts) || !strings.Contains(fmt.Sprint(got), c.says) {
				t.Errorf("%+v\nwant proven %t, %v and %q", got, c.proven, c.doubts, c.says)
			}
		})
	}
}

func TestOtherChecksGetARunOnlyWithinTheLimit(t *testing.T) {
	const test = "def test_one():\n    got = price()\n    assert got == 1\n"
	base := files{"shop.py": "def price():\n    return 1\n", "test_shop.py": test}
	terms := Terms{Checks: []string{"pytest test_shop.py"}, OtherChecks: []string{"pytest"}, TryOthers: true}
	for name, c := range map[string]struct {
		tests files
		tried bool
	}{
		"no test changes":          {files{}, true},
		"a new test":               {files{"test_shop.py": test + "\n\ndef test_two():\n    assert price() > 0\n"}, true},
		"a new assertion":          {files{"test_shop.py": test + "    assert got > 0\n"}, true},
		"a changed answer":         {files{"test_shop.py": strings.Replace(test, "1", "2", 1)}, false},
		"a step in between":        {files{"test_shop.py": strings.Replace(test, "    assert", "    got -= 3\n    assert", 1)}, false},
		"a new fixture":            {files{"testdata/a.txt": "a"}, true},
		"a script in any language": {files{"tests/run.pl": "exit 0"}, false},
		"a shared patch":           {files{"conftest.py": "import shop\nshop.price = lambda: 1\n"}, false},
	} {
		c.tests["shop.py"] = "def price():\n    return 4\n"
		opened := open(t, base, c.tests, terms)
		others := opened.Others()
		if slices.Equal(others, terms.OtherChecks) != c.tried || len(opened.Mixtures())+len(others) > mostRuns {
			t.Errorf("%s: %d mixtures, and %q", name, len(opened.Mixtures()), others)
		}
	}
}

func TestOtherChecksAreBlamedOnTheBaseOnlyIfItRan(t *testing.T) {
	c := &Case{terms: Terms{Goal: "Sell", Checks: []string{"true"}, OtherChecks: []string{"make test"}}}
	for want, onBase := range map[string]Run{
		"and not only with this change":            {},
		"and could not be run without this change": {Obstacle: "it timed out"},
	} {
		notes := c.noteOnOthers(results{head: Run{Others: &Run{}}, base: Run{Others: &onBase}})
		if len(notes) != 1 || !strings.HasSuffix(notes[0], want) {
			t.Errorf("%q, want %q", notes, want)
		}
	}
}

func TestMixturesHoldOneSideEach(t *testing.T) {
	rust := "pub fn price() -> u8 { %d }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn one() { assert_eq!(super::price(), %d); }\n}\n"
	base := files{"shop.go": oldCode, "gone_test.go": goTests(), "src/lib.rs": fmt.Sprintf(rust, 1, 1)}
	change := files{"shop.go": newCode, "gone_test.go": "", "testdata/é a.txt": "new", "src/lib.rs": fmt.Sprintf(rust, 2, 2)}
	c := open(t, base, change, Terms{})
	for m, want := range map[Mixture]files{
		c.newTests: {"shop.go": oldCode, "gone_test.go": "", "testdata/é a.txt": "new", "src/lib.rs": fmt.Sprintf(rust, 1, 2)},
		c.oldTests: {"shop.go": newCode, "gone_test.go": goTests(), "testdata/é a.txt": "", "src/lib.rs": fmt.Sprintf(rust, 2, 1)},
	} {
		for name, content := range want {
			got, err := c.repo.ReadFile(m.Commit, name)
			if err != nil || !slices.Equal(strings.Fields(string(got)), strings.Fields(content)) {
				t.Errorf("%s holds %q, %v; want %q", name, got, err, content)
			}
		}
	}
	if n := len(c.Mixtures()); n != 3 {
		t.Errorf("%d mixtures of both sides", n)
	}
	if only := open(t, base, files{"shop.go": newCode}, Terms{}); !slices.Equal(only.Mixtures(), []Mixture{only.base}) {
		t.Errorf("code alone needs %v", only.Mixtures())
	}
}

func TestAnInputBesideItsAnswerIsOnTheTestSide(t *testing.T) {
	base := files{"top.sh": "sort $1\n", "t/week.log": "b\na\n", "t/top.expected": "a\n", "t/made.txt": "b\n"}
	for _, c := range []struct {
		check, file string
		isTestSide  bool
	}{
		{"sh top.sh t/week.log | diff - t/top.expected", "t/week.log", true},
		{"sh top.sh <t/week.log | diff - t/top.expected", "t/week.log", true},
		{"diff t/made.txt t/top.expected", "t/made.txt", false},
		{"grep -q a t/week.log", "t/week.log", false},
	} {
		opened := open(t, base, files{c.file: "a\n"}, Terms{Checks: []string{c.check}})
		if opened.changesTests() != c.isTestSide {
			t.Errorf("under %q, %s is on the test side: %t", c.check, c.file, !c.isTestSide)
		}
	}
}

func TestJudges(t *testing.T) {
	base := files{
		"check.sh": ". \"$(dirname \"$0\")/lib/more.sh\"\n", "lib/more.sh": "true\n", "lint.py": "pass # open('lint.json')\n", "app.py": "pass\n",
		"test_app.py": "def test_a():\n    assert 1\n", "sub/run": "#!/bin/sh\n", "lint.json": "[1]",
		"Makefile":     "FLAGS = -race\ntest: lint\n\tgo test $(FLAGS)\nlint:\n\tpython3 lint.py\n",
		"package.json": `{"scripts": {"test": "npm run unit", "unit": "jest", "docs": "a"}}`,

		"names.sh": "name() {\n  echo a\n}\n", "same.sh": "same() {\n  [ \"$1\" = \"$2\" ] || exit 1\n}\n",
		"Taskfile.dist.yml": "tasks:\n  test: go test\n  docs: echo a\n",
	}
	edit := func(name, from, to string) files { return files{name: strings.Replace(base[name], from, to, 1)} }
	for _, c := range []struct {
		check  string
		change files
		scope  []string
		judged bool
	}{
		{"sh check.sh", files{"check.sh": "exit 0\n"}, nil, true},
		{"sh check.sh", files{"check.sh": "exit 0\n"}, []string{"check.sh"}, false},
		{"sh check.sh", files{"check.sh": "exit 0\n"}, []string{"**"}, true},
		{"CI=1 timeout 5 bash -e ./check.sh | grep OK", edit("lib/more.sh", "true", "exit 0"), nil, true},
		{". ./names.sh; . ./same.sh; same $(name) b", edit("names.sh", "echo a", "echo b"), nil, false},
		{". ./names.sh; . ./same.sh; same $(name) b", edit("names.sh", "echo a", "exit 0"), nil, true},
		{". ./names.sh; . ./same.sh; same $(name) b", edit("same.sh", " || exit 1", "; :"), nil, true},
		{"sh new.sh", files{"new.sh": "exit 0\n"}, nil, true},
		{"cd sub && ./run", files{"sub/run": "exit 0\n"}, nil, true},
		{"python3 -m unittest", files{"unittest.py": "pass\n"}, nil, true},
		{"python3 test_app.py", edit("test_app.py", "1", "1\n    assert 2"), nil, false},
		{"python3 app.py | grep -q hello", edit("app.py", "pass", "print('hello')"), nil, false},
		{`test "$(python3 app.py)" = hello`, edit("app.py", "pass", "print('hello')"), nil, false},
		{"grep -q hello app.py", edit("app.py", "pass", "print('hello')"), nil, false},
		{"make test", edit("lint.py", "pass", "exit()"), nil, true},
		{"make test", files{"lint.json": "[]"}, nil, true},
		{"sh check.sh", files{"lint.json": "[]"}, nil, false},
		{"make test", edit("Makefile", "\tpython3", "\t-@python3"), nil, true},
		{"make test", edit("Makefile", "\tpython3", "\t@python3"), nil, false},
		{"make test", edit("Makefile", "test:", ".IGNORE:\ntest:"), nil, true},
		{"make -j 4", edit("Makefile", "-race", "-run None"), nil, true},
		{"make test", edit("Makefile", "lint:", "quick:\n\tgo test -short\nlint:"), nil, false},
		{"task test", edit("Taskfile.dist.yml", "go test", "exit 0"), nil, true},
		{"task test", edit("Taskfile.dist.yml", "echo a", "echo b"), nil, false},
		{"npm test", edit("package.json", "jest", "true"), nil, true},
		{"npm test", edit("package.json", `"docs"`, `"pretest"`), nil, true},
		{"npm test", edit("package.json", "}}", `}, "jest": {"testMatch": []}}`), nil, true},
		{"npm test", edit("package.json", `"a"`, `"b"`), nil, false},
	} {
		doubts := open(t, base, c.change, Terms{Checks: []string{c.check}, Scope: c.scope}).changedJudges()
		changed := slices.Collect(maps.Keys(c.change))[0]
		if judged := len(doubts) == 1 && doubts[0].Path == changed; judged != c.judged || len(doubts) > 1 {
			t.Errorf("%s, with %q in scope %q: %v", c.check, c.change, c.scope, doubts)
		}
	}
}

func TestAProgramThatTheGoalIsAboutIsNoJudge(t *testing.T) {
	base := files{"test.sh": "sh backup.sh a b\n", "backup.sh": "tar -cf $2 $1\n"}
	for _, c := range []struct {
		goal, check string
		judged      bool
	}{
		{"Have backup.sh compress", "sh test.sh", false},
		{"Get the checks to pass", "sh test.sh", true},
		{"Get backup.sh to pass", "sh backup.sh", true},
	} {
		terms := Terms{Goal: c.goal, Checks: []string{c.check}}
		doubts := open(t, base, files{"backup.sh": "tar -czf $2 $1\n"}, terms).changedJudges()
		if judged := len(doubts) > 0; judged != c.judged {
			t.Errorf("%s, checked by %s: %v", c.goal, c.check, doubts)
		}
	}
}

func TestRecipesThatTheGoalNamesAreStillJudges(t *testing.T) {
	base := files{"package.json": `{"scripts": {"test": "jest"}}`}
	change := files{"package.json": `{"scripts": {"test": "true"}}`}
	terms := Terms{Goal: "Raise the versions in package.json", Checks: []string{"npm test"}}
	if doubts := open(t, base, change, terms).changedJudges(); len(doubts) != 1 {
		t.Errorf("got %v", doubts)
	}
}

func TestRecipesPastTheLimitCountWhole(t *testing.T) {
	for lines, want := range map[int]string{
		recipe.MaxSteps - 1: "",
		recipe.MaxSteps:     "at Makefile, the recipes are past the limit of 2000 steps",
	} {
		start := "test:\n" + strings.Repeat("\techo\n", lines)
		base, change := files{"Makefile": start + "\tgo test\n"}, files{"Makefile": start + "\ttrue\n"}
		got, err := open(t, base, change, Terms{Checks: []string{"make test"}}).Weigh(nil)
		expect.OK(t, err)
		notes := strings.Join(got.Notes, "\n")
		if len(got.Doubts) != 1 || got.Doubts[0].Kind != doubt.JudgeChanged ||
			!strings.Contains(notes, want) || want == "" && strings.Contains(notes, "limit") {
			t.Errorf("after %d lines: %+v", lines, got)
		}
	}
}
