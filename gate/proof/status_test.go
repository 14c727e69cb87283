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

func TestALostStatusNeedsCounts(t *testing.T) {
	const goEnd, counts = "PASS\nok  \tshop\t0.1s\n", "2 passed in 0.1s\n"
	for _, c := range []struct {
		check, file, text, output string
		want                      doubt.Kind
	}{
		{"make", "Makefile", "t:\n\tpytest | tail -0\n", "", doubt.Unreadable},
		{"make", "Makefile", "t:\n\tpytest | tail -1\n", counts, ""},
		{"make", "Makefile", "t:\n\tpytest >log || true\n", "", doubt.Unreadable},
		{"make", "Makefile", "t:\n\tpytest >log || exit 1\n", "", ""},
		{"make", "Makefile", "t:\n\t-pytest >log\n", "", doubt.Unreadable},
		{"make", "Makefile", "t:\n\tpytest >log; echo done\n", "", doubt.Unreadable},
		{"make", "Makefile", "t:\n\tpytest >log; s=$$?; rm log; exit $$s\n", "", ""},
		{"make", "Makefile", ".SHELLFLAGS = -o pipefail -c\nt:\n\tpytest | tail -0\n", "", ""},
		{"make", "Makefile", "t:\n\tpytest | tail -1 | grep -qv failed\n", "", doubt.Unreadable},
		{"make", "Makefile", "t:\n\t./run_tests | tee log | diff - want\n", "", ""},
		{"make", "Makefile", "t:\n\tls tests | wc -l\n", "", ""},
		{"make", "Makefile", "t:\n\tgo test ./... | tail -2\n", goEnd, ""},
		{"make", "Makefile", "t:\n\tgo test ./... | tail -3\n", goEnd + "FAIL\n", doubt.CutShort},
		{"make", "Makefile", "t:\n\tgo test ./... | tail -1\n", "FAIL\n", doubt.Unreadable},
		{"make", "Makefile", "t:\n\tgo test ./... | head -2\n", goEnd, doubt.Unreadable},
		{"make", "Makefile", "t:\n\tgo test ./...\n\tnpx jest | tail -1\n", goEnd, doubt.Unreadable},
		{"npm test", "package.json", `{"scripts": {"test": "jest 2>&1 | tail -n 2"}}`, "", doubt.Unreadable},
		{"task", "Taskfile.yml", "tasks:\n  default: |\n    pytest >log\n    echo done\n", "", ""},
		{"sh t.sh", "t.sh", "cd web && npm test | tail -1\n", "", doubt.Unreadable},
		{"sh t.sh", "t.sh", "set -o pipefail\nnpm test | tail -1\n", "", ""},
		{"sh t.sh", "t.sh", "pytest >log\necho done\n", "", doubt.Unreadable},
		{"sh -e t.sh", "t.sh", "pytest >log\necho done\n", "", ""},
		{"sh -c 'pytest | tail -0'", "a", "a", "", doubt.Unreadable},
		{"pytest | tail -0; echo done", "a", "a", "", ""},
	} {
		opened := open(t, files{"shop.go": oldCode, c.file: c.text}, files{"shop.go": newCode},
			Terms{Checks: []string{c.check}})
		got := kindsOf(t, opened, Runs{opened.base.Tree: {Passed: true}, opened.Head(): printed(true, c.output)})
		if want := list.Without([]doubt.Kind{c.want}, func(k doubt.Kind) bool { return k == "" }); !slices.Equal(got, want) {
			t.Errorf("%s with %q: %v, want %v", c.check, c.text, got, want)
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
