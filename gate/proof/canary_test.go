package proof

import (
	"slices"
	"strings"
	"testing"

	"git-uap/gate/doubt"
	"git-uap/gate/proof/tally"
	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
)

func printed(passed bool, output string) Run {
	var r tally.Reader
	_, _ = r.Write([]byte(output))
	return Run{Passed: passed, Tally: r.Tally()}
}

func kindsOf(t *testing.T, c *Case, runs Runs) []doubt.Kind {
	t.Helper()
	got, err := c.Weigh(runs)
	expect.OK(t, err)
	return list.Map(got.Doubts, func(d doubt.Doubt) doubt.Kind { return d.Kind })
}

func TestOnlyWhatMayLoseAStatusGetsACanary(t *testing.T) {
	base := files{
		"shop.py": "a = 1\n", "test_shop.py": "import shop\n", "shop.rs": "fn a() {}\n",
		"Makefile": "t:\n\tpytest\nrust:\n\tcargo test\n",
	}
	for _, c := range []struct{ check, changed, victims string }{
		{"make", "shop.py", "shop.py"},
		{"make", "test_shop.py", "test_shop.py"},
		{"make", "prices.json", "test_shop.py"},
		{"make", "new.py", "new.py"},
		{"make", "README.md", ""},
		{"make", "shop.rs", "test_shop.py"},
		{"make rust", "shop.rs", "shop.rs"},
		{"sh -c 'pytest | tail -0'", "shop.py", "shop.py"},
		{"pytest || true", "shop.py", "shop.py"},
		{"pytest | tail -0; echo done", "shop.py", ""},
		{"true", "shop.py", ""},
		{"test -f shop.py", "shop.py", ""},
	} {
		opened := open(t, base, files{c.changed: "b = 2\n"}, Terms{Checks: []string{c.check}})
		got := strings.Join(opened.victims, " ")
		if got != c.victims || (opened.Canary().Tree == "") != (got == "") {
			t.Errorf("%s after a change of %s breaks %q, want %q", c.check, c.changed, got, c.victims)
		}
	}
}

func TestACanaryIsNeededOnlyWhereNoRunSpeaks(t *testing.T) {
	silent, counted := Run{Passed: true}, passes("TestOne")
	for name, c := range map[string]struct {
		base, head      Run
		muffled, needed bool
	}{
		"nothing shows":           {silent, silent, false, true},
		"all results show":        {counted, counted, false, false},
		"some results show":       {counted, counted, true, true},
		"the base fails":          {Run{}, silent, true, false},
		"the base does not build": {Run{Tally: tally.Tally{Unbuilt: "undefined: A"}}, silent, true, true},
	} {
		canary := Canary{Mixture: Mixture{Tree: "c"}, Head: "h", Muffled: c.muffled}
		if got := canary.IsNeeded(Runs{"b": c.base, "h": c.head}); got != c.needed {
			t.Errorf("%s: needed is %t", name, got)
		}
	}
}

func TestACanaryTakesTheLastRunOfThree(t *testing.T) {
	base := files{"shop.go": oldCode, "Makefile": "t:\n\tgo test >log\n"}
	terms := Terms{Checks: []string{"make"}}
	if c := open(t, base, files{"shop.go": newCode}, terms); c.Canary().Displaces != "" {
		t.Error("it displaces a run though there is room")
	}
	c := open(t, base, files{"shop.go": newCode, "shop_test.go": goTests()}, terms)
	if last := c.Mixtures()[mostRuns-1]; last != c.base || c.Canary().Displaces != last.Tree {
		t.Errorf("it displaces %q of %v", c.Canary().Displaces, c.Mixtures())
	}
}

func TestACanaryThatIsLoadedMustShow(t *testing.T) {
	loaded := func(passed bool, output string) Run {
		run := printed(passed, output)
		run.Tally.CanaryLoaded = true
		return run
	}
	const two, goFails = "2 passed in 0.1s\n", "FAIL\tshop\t0.1s\n"
	for name, c := range map[string]struct {
		recipe, head string
		canary       Run
		isDoubted    bool
	}{
		"it passes in silence":        {"go test >log; true", "", loaded(true, ""), true},
		"it fails":                    {"go test >log", "", loaded(false, ""), false},
		"no test loads it":            {"go test >log", "", printed(true, ""), false},
		"its failure shows":           {"go test | tail -2", "", loaded(true, goFails), false},
		"its failure happens to show": {"go test | head -2", "", loaded(true, goFails), true},
		"its counts are gone":         {"pytest | tail -1", two, loaded(true, ""), false},
		"another suite covers for it": {"go test >log; pytest", two, loaded(true, two), true},
	} {
		opened := open(t, files{"shop.go": oldCode, "Makefile": "t:\n\t" + c.recipe + "\n"},
			files{"shop.go": newCode}, Terms{Checks: []string{"make"}})
		head := printed(true, c.head)
		got := kindsOf(t, opened, Runs{opened.base.Tree: head, opened.Head(): head, opened.Canary().Tree: c.canary})
		if slices.Contains(got, doubt.Unreadable) != c.isDoubted {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestASkipPastTheFirstFailure(t *testing.T) {
	rule := strings.Repeat("-", 70)
	before := printed(false, "F\n"+rule+"\nRan 1 test in 0.1s\n\nFAILED (failures=1)\n")
	for _, c := range []struct {
		tests, letters string
		isCut          bool
	}{
		{"@unittest.skip('later')\n", "s.", true},
		{"@unittest.skip('later')\n", ".s", false},
		{"import unittest\n", ".s", true},
	} {
		opened := open(t, files{"shop.go": oldCode, "test_shop.py": c.tests}, files{"shop.go": newCode}, Terms{})
		now := printed(true, c.letters+"\n"+rule+"\nRan 2 tests in 0.1s\n\nOK (skipped=1)\n")
		got := kindsOf(t, opened, Runs{opened.base.Tree: before, opened.Head(): now})
		if slices.Contains(got, doubt.CutShort) != c.isCut {
			t.Errorf("%q and %s: %v", c.tests, c.letters, got)
		}
	}
}

func TestOnlyAMarkedTestMayFailAsExpected(t *testing.T) {
	base := printed(true, "PASSED t.py::test_a\n1 passed in 0.1s\n")
	before := printed(false, "PASSED t.py::test_a\nFAILED t.py::test_k\n1 failed, 1 passed in 0.1s\n")
	now := printed(true, "PASSED t.py::test_a\nXFAIL t.py::test_k - later\n1 passed, 1 xfailed in 0.1s\n")
	for mark, isCut := range map[string]bool{"@pytest.mark.xfail(strict=True)\n": false, "": true} {
		c := open(t, files{"shop.go": oldCode},
			files{"shop.go": newCode, "test_k.py": mark + "def test_k():\n    assert k() == 2\n"}, Terms{})
		got := kindsOf(t, c, Runs{c.base.Tree: base, c.oldTests.Tree: base, c.newTests.Tree: before, c.Head(): now})
		if slices.Contains(got, doubt.CutShort) != isCut {
			t.Errorf("with %q: %v", mark, got)
		}
	}
}
