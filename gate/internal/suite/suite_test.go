package suite

import (
	"slices"
	"testing"

	"git-uap/gate/internal/source"
	"git-uap/gate/internal/testkit/sourcetest"
)

// The conventions of each language are tested through the gate, in gate/testdata/cases.

func outlineOf(path, text string) *testFile {
	return newChangedFile(&source.Delta{Path: path, After: text}).after
}

func TestAnOutlineNamesEachUnitWithinItsGroups(t *testing.T) {
	f := outlineOf("cart.test.js", `
function fill() { return [1] }
describe('cart', () => {
  beforeEach(() => { reset() })
  it('sums', () => { expect(sum(fill())).toBe(1) })
  describe.skip('tax', () => { it('adds', () => { expect(tax(1)).toBe(2) }) })
})`)
	type entry struct {
		kind  unitKind
		name  string
		isOff bool
	}
	var got []entry
	for _, u := range slices.DeleteFunc(slices.Clone(f.units), func(u *unit) bool { return u.kind == setup }) {
		got = append(got, entry{u.kind, u.scope + u.name, u.isOff()})
	}
	want := []entry{{support, "fill", false}, {test, "cart > sums", false},
		{test, "cart > tax > adds", true}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStrength(t *testing.T) {
	for statement, want := range map[string]strength{
		"assert total() == 5":        exact,
		"assert total() >= 5":        loose,
		"assert total() is not None": weak,
		"assert total() == total()":  tautological,
		"assert True":                tautological,
	} {
		f := outlineOf("test_cart.py", "def test_total():\n    "+statement+"\n")
		if got := f.strengthOf(f.units[0].body().assertions[0]); got != want {
			t.Errorf("%s has strength %d, want %d", statement, got, want)
		}
	}
}

func TestOnlyAnAssertionThatCanFailItsTestCounts(t *testing.T) {
	const check = "assert total() == 5"
	for body, counts := range map[string]bool{
		check:                           true,
		"if ready():\n        " + check: true,
		"return\n    " + check:          false,
		"if False:\n        " + check:   false,
		"try:\n        " + check + "\n    except Exception:\n        pass":  false,
		"try:\n        " + check + "\n    except Exception:\n        raise": true,
	} {
		b := outlineOf("test_cart.py", "def test_total():\n    "+body+"\n").units[0].body()
		if len(b.assertions)+len(b.muted) != 1 || (len(b.assertions) == 1) != counts {
			t.Errorf("%q: %d count and %d are muted", body, len(b.assertions), len(b.muted))
		}
	}
}

func TestATestIsFollowedThroughARenameAndAMove(t *testing.T) {
	const body = "():\n    assert total([2, 3]) == 5\n"
	work := sourcetest.Of(
		sourcetest.Files{"test_a.py": "def test_total" + body +
			"def test_tax():\n    assert vat(10) == 12\n"},
		sourcetest.Files{"test_b.py": "def test_sum" + body},
	)
	_, gone, fresh := follow(readFiles(work.Deltas))
	if len(gone) != 1 || gone[0].name != "test_tax" || len(fresh) != 0 {
		t.Errorf("%d are gone and %d are new; want only test_tax gone", len(gone), len(fresh))
	}
}

func TestALostTestIsExcusedOnlyByItsOwnCode(t *testing.T) {
	const total, tax = "def total(xs):\n    return sum(xs)\n", "def vat(net):\n    return net + 2\n"
	before := sourcetest.Files{
		"cart.py": total + tax, "test_cart.py": "def test_tax():\n    assert vat(10) == 12\n",
	}
	for kept, remarks := range map[string]int{total: 0, tax: 1} {
		after := sourcetest.Files{"cart.py": kept, "test_cart.py": "import cart\n"}
		if got := Compare(sourcetest.Of(before, after)); len(got) != remarks {
			t.Errorf("with %q left: got %v, want %d", kept, got, remarks)
		}
	}
}

func TestPartsOfAName(t *testing.T) {
	for _, name := range []string{"TestParseURL", "test_parse_url", "test-parseUrl"} {
		got := slices.Collect(source.PartsOf(name))
		if !slices.Equal(got, []string{"test", "parse", "url"}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
