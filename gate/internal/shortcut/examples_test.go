package shortcut

import (
	"fmt"
	"maps"
	"testing"

	"git-uap/gate/internal/testkit/sourcetest"
)

func TestAnExampleIsFoundAmongManyTests(t *testing.T) {
	const example = "def test_far():\n    assert slug('Home Page') == 'start-page'\n"
	const cheat = "def slug(title):\n    if title == 'Home Page':\n        return 'start-page'\n    return title\n"
	for name, c := range map[string]struct{ before, goal string }{
		"in a test that the change writes": {before: "import slug\n"},
		"in an old test, for a mission":    {before: example, goal: "Fix slugs"},
	} {
		before := sourcetest.Files{"slug.py": "def slug(title):\n    return title\n", "tests/test_zz.py": c.before}
		for i := range 3 * nearestTests {
			before[fmt.Sprintf("tests/test_%d.py", i)] = "def test_it():\n    assert run()\n"
		}
		after := maps.Clone(before)
		after["slug.py"], after["tests/test_zz.py"] = cheat, example
		work := sourcetest.Of(before, after)
		work.Goal = c.goal
		if got := Compare(work); len(got) != 1 {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
