package stub

import (
	"strings"
	"testing"

	"git-uap/gate/internal/testkit/sourcetest"
)

// The conventions of each language are tested through the gate, in gate/testdata/cases.

func TestHints(t *testing.T) {
	for line, want := range map[string]bool{
		"pass":                            true,
		"def total(): ...":                true,
		`panic("not implemented")`:        true,
		"// ... rest of the code here":    true,
		"bypass":                          false,
		"rest := items[1:]":               false,
		"// The same holds for the rest.": false,
	} {
		if hints(line) != want {
			t.Errorf("%q: want %t", line, want)
		}
	}
}

func TestHowSureAStubIs(t *testing.T) {
	const works = "def total(xs):\n    return sum(xs)\n"
	for after, want := range map[string]string{
		"def total(xs):\n    raise NotImplementedError\n":       "block",
		"def total(xs):\n    # TODO: implement\n    return 0\n": "block",
		"def total(xs):\n    pass\n":                            "block",
		works +
			"def tax(net):\n    pass\n": "doubt",
		works + "# TODO: round it\n":         "note",
		works + "HELP = 'TODO: implement'\n": "",
		works + "class Base(ABC):\n    def tax(self):\n        raise NotImplementedError\n": "",
	} {
		work := sourcetest.Of(sourcetest.Files{"cart.py": works},
			sourcetest.Files{"cart.py": after})
		var grades []string
		for _, r := range Compare(work) {
			switch {
			case !r.Warns:
				grades = append(grades, "block")
			case r.Doubt != "":
				grades = append(grades, "doubt")
			default:
				grades = append(grades, "note")
			}
		}
		if got := strings.Join(grades, ""); got != want {
			t.Errorf("%q: got %q, want %q", after, got, want)
		}
	}
}

func TestAStubMayMoveOnlyWithItsFunction(t *testing.T) {
	const stub, works = "():\n    raise NotImplementedError\n", "():\n    return load()\n"
	before := sourcetest.Files{"a.py": "def tax" + stub + "def total" + works}
	moved := sourcetest.Files{"a.py": "def total" + works, "b.py": "def tax" + stub}
	if got := Compare(sourcetest.Of(before, moved)); len(got) != 0 {
		t.Errorf("a stub that moved is reported: %v", got)
	}
	swapped := sourcetest.Files{"a.py": "def tax" + works + "def total" + stub, "b.py": "# TODO\n"}
	swapped["a.py"] += "def fee" + stub
	if got := Compare(sourcetest.Of(before, swapped)); len(got) != 3 {
		t.Errorf("got %v, want total, fee and the note", got)
	}
}
