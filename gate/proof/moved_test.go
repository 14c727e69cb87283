package proof

import (
	"maps"
	"strings"
	"testing"

	"git-uap/gate/doubt"
	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
)

func TestMovesAreWeighedByWhatRan(t *testing.T) {
	reading := func(way string) string {
		return goTests("\nfunc TestAll(t *testing.T) {\n\teach(t, " + way + ")\n}\n")
	}
	ran := func(subtests int) Run {
		return printed(true, "=== RUN   TestAll\n--- PASS: TestAll (0.00s)\n"+
			strings.Repeat("    --- PASS: TestAll/a.txt (0.00s)\n", subtests))
	}
	const one, two = "{\n1\n}\n", "{\n2\n}\n"
	sunk := files{"a/testdata/1.txt": "", "a/testdata/2.txt": "", "b/testdata/low/1.txt": one, "b/testdata/low/2.txt": two}
	const told = "a/testdata/*: moved unchanged to b/testdata/low/: check that the tests still read it there"
	for name, c := range map[string]struct {
		way, newWay string
		data        files
		base, head  Run
		want        string
	}{
		"as many run":        {"cases", "cases", sunk, ran(2), ran(2), ""},
		"nothing is counted": {"cases", "cases", sunk, Run{Passed: true}, Run{Passed: true}, told},
		"subtests vanish": {
			"cases", "cases", files{}, ran(2), ran(0),
			"tests or their data move, and only 1 of the base's 3 tests and subtests run",
		},
		"a loop finds nothing": {`"testdata/*.txt"`, `"testdata/*.txt"`, sunk, ran(0), ran(0), told},
		"a loop follows":       {`"testdata/*.txt"`, `"testdata/low/*.txt"`, sunk, ran(0), ran(0), ""},
		"data stays behind": {
			`"testdata/*.txt"`, `"testdata/*.txt"`, files{}, ran(0), ran(0),
			"a/testdata/*: stayed behind when its tests moved: check that they still read it",
		},
	} {
		change := files{"a/shop.go": "", "a/shop_test.go": "", "b/shop.go": newCode, "b/shop_test.go": reading(c.newWay)}
		maps.Copy(change, c.data)
		opened := open(t, files{
			"a/shop.go": oldCode, "a/shop_test.go": reading(c.way), "a/testdata/1.txt": one, "a/testdata/2.txt": two,
		}, change, Terms{})
		unbuilt := printed(false, "a/shop_test.go:1:1: undefined: Price\n")
		got, err := opened.Weigh(Runs{
			opened.base.Tree: c.base, opened.newTests.Tree: unbuilt, opened.oldTests.Tree: unbuilt, opened.Head(): c.head,
		})
		expect.OK(t, err)
		if said := strings.Join(list.Map(got.Doubts, doubt.Doubt.String), "\n"); said != c.want {
			t.Errorf("%s: %q, want %q", name, said, c.want)
		}
	}
}

func TestTestsThatFollowAMoveAreNotNew(t *testing.T) {
	base := files{"app/shop.py": "a = 1\n", "test_shop.py": "def test_a():\n    assert a == 1\n"}
	c := open(t, base, files{"app/shop.py": "", "src/app/shop.py": "a = 1\n", "pytest.ini": "[pytest]\npythonpath = src\n"}, Terms{})
	one, two := passes("test_a"), passes("test_a", "test_b")
	for want, head := range map[int]Run{0: one, 1: two} {
		got := kindsOf(t, c, Runs{c.base.Tree: one, c.newTests.Tree: head, c.oldTests.Tree: one, c.Head(): head})
		if len(got) != want {
			t.Errorf("with %d tests: %v", head.Tally.Ran(), got)
		}
	}
}
