package gate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
)

func rust(code, want string) string {
	return "fn f() -> i32 { " + code + " }\n\n/// Tests.\n#[cfg(test)]\nmod tests {\n" +
		"    #[test]\n    fn t() { assert_eq!(super::f(), " + want + "); }\n}\n"
}

func TestAChangeComesApartIntoCodeAndTests(t *testing.T) {
	const reads = "def test_a():\n    assert load('answers.json') == load('rates.json')\n"
	table := func(answer string) string {
		return "func TestB(t *testing.T) {\n\tcases := []struct{ in, want int }{\n\t\t{1, 2},\n" +
			"\t\t{7, " + answer + "},\n\t}\n}\n"
	}
	r := newRepository(t)
	r.commit("test_a.py", reads, "a.py", "open('rates.json')\n", "answers.json", "[1]\n",
		"b_test.go", table("8"), "both.rs", rust("1", "1"), "code.rs", rust("2", "2"),
		"tests.rs.d/x.rs", rust("3", "3"))
	r.branch("answers.json", "[2]\n", "rates.json", "{}", "b_test.go", table("9"), "guide.md", "x",
		"both.rs", rust("4", "4"), "code.rs", rust("1 + 1", "2"), "tests.rs.d/x.rs", rust("3", "5"),
		"pytest.ini", "x", "test/a_test.exs", "x", "requirements.txt", "x")
	change, err := Between(r.Repo.Repo, r.rev("main"), r.rev("work"))
	expect.OK(t, err)
	parts, err := change.Parts()
	tests := func(want string) string { return rust("", want)[len("fn f() -> i32 {  }\n"):] }
	wantParts := []Part{
		{Path: "answers.json", Side: TestSide}, {Path: "b_test.go", Side: TestSide},
		{Path: "both.rs", Side: BothSides, OnlyTests: "fn f() -> i32 { 1 }\n" + tests("4"),
			OnlyCode: "fn f() -> i32 { 4 }\n" + tests("1")},
		{Path: "code.rs", Side: CodeSide}, {Path: "guide.md", Side: ProseSide},
		{Path: "pytest.ini", Side: TestSide}, {Path: "rates.json", Side: CodeSide},
		{Path: "requirements.txt", Side: CodeSide}, {Path: "test/a_test.exs", Side: TestSide},
		{Path: "tests.rs.d/x.rs", Side: TestSide},
	}
	if err != nil || !slices.Equal(parts, wantParts) {
		t.Errorf("got %+v, %v", parts, err)
	}

	expectations, err := change.Expectations()
	var got []string
	for _, e := range expectations {
		got = append(got, fmt.Sprintf("%s:%d %s: %s to %s", e.Path, e.Line, e.Test, e.Old, e.New))
	}
	want := []string{
		"b_test.go:4 TestB: {7, 8} to {7, 9}",
		"both.rs:7 t: assert_eq!(super::f(), 1) to assert_eq!(super::f(), 4)",
		"tests.rs.d/x.rs:7 t: assert_eq!(super::f(), 3) to assert_eq!(super::f(), 5)",
		"answers.json:1 : [1] to [2]",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestARowOfATupleOfListsIsOneExpectation(t *testing.T) {
	test := func(want string) string {
		return "@pytest.mark.parametrize('text, want', (\n    [None, " + want + "],\n    ['a', 'a']))\n" +
			"def test_strip(text, want):\n    assert strip(text) == want\n"
	}
	r := newRepository(t)
	r.commit("test_strip.py", test("None"))
	r.branch("test_strip.py", test("''"))
	change, err := Between(r.Repo.Repo, r.rev("main"), r.rev("work"))
	expect.OK(t, err)
	got, err := change.Expectations()
	if err != nil || len(got) != 1 || got[0].Old != "[None, None]" || got[0].New != "[None, '']" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAConstantThatATestUsesIsAnExpectation(t *testing.T) {
	const js = "const c = require('./%s');\nconst unused = %[2]d;\nconst expected = %[2]d;\nconst sum = c.%[1]s(1);\n" +
		"const rates = {\n  eur: %[2]d,\n};\ntest('discounts', () => {\n  assert.equal(c.discount(sum, rates), expected);\n});\n"
	const golang = "package p\n\nconst (\n\twant = %d\n)\n\nfunc TestA(t *testing.T) {\n\tif A() != want {\n\t\tt.Fail()\n\t}\n}\n"
	r := newRepository(t)
	r.commit("c.test.js", fmt.Sprintf(js, "total", 170), "p_test.go", fmt.Sprintf(golang, 170))
	r.branch("c.test.js", fmt.Sprintf(js, "subtotal", 197), "p_test.go", fmt.Sprintf(golang, 197))
	change, err := Between(r.Repo.Repo, r.rev("main"), r.rev("work"))
	expect.OK(t, err)
	found, err := change.Expectations()
	expect.OK(t, err)
	var got strings.Builder
	for _, e := range found {
		fmt.Fprintf(&got, "%s: %s to %s\n", e.Test, e.Old, e.New)
	}
	expect.Equal(t, "expectations", got.String(), "discounts: const expected = 170; to const expected = 197;\n"+
		"discounts: eur: 170, to eur: 197,\nTestA: want = 170 to want = 197\n")
}

func TestDataThatMovesWithItsCodeKeepsItsExpectations(t *testing.T) {
	r := newRepository(t)
	r.commit("a/a.go", "package a\n", "a/testdata/label.golden", "Parcel\n", "a/testdata/gone.golden", "Letter\n")
	r.Git("rm", "-rq", "a")
	r.branch("b/a.go", "package a\n", "b/testdata/label.golden", "Parcel\n")
	change, err := Between(r.Repo.Repo, r.rev("main"), r.rev("work"))
	expect.OK(t, err)
	got, err := change.Expectations()
	if err != nil || len(got) != 1 || got[0].Old != "Letter" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDataMustStayInReach(t *testing.T) {
	const (
		goGlob = "package a\n\nfunc TestAll(t *testing.T) { each(t, \"%s\") }\n"
		pyGlob = "def test_all():\n    each(Path(__file__)%s, \"*.txt\")\n"
	)
	type tree struct{ test, way, data string }
	goBase := tree{"a/a_test.go", "testdata/*.txt", "a/testdata/x.txt"}
	pyBase := tree{"tests/test_a.py", `.parent / "fixtures"`, "tests/fixtures/x.txt"}
	for name, c := range map[string]struct {
		base, head tree
		isLost     bool
	}{
		"left behind":      {goBase, tree{"b/a_test.go", goBase.way, goBase.data}, true},
		"left, and sought": {goBase, tree{"b/a_test.go", "../a/testdata/*.txt", goBase.data}, false},
		"taken along":      {goBase, tree{"b/a_test.go", goBase.way, "b/testdata/x.txt"}, false},
		"nested":           {goBase, tree{"b/a_test.go", goBase.way, "b/testdata/testdata/x.txt"}, true},
		"renamed":          {goBase, tree{goBase.test, goBase.way, "a/testdata/y.txt"}, false},
		"turned off":       {goBase, tree{goBase.test, goBase.way, "a/testdata/x.off"}, true},
		"sunk":             {goBase, tree{goBase.test, goBase.way, "a/testdata/low/x.txt"}, true},
		"sunk, and sought": {goBase, tree{goBase.test, "testdata/low/*.txt", "a/testdata/low/x.txt"}, false},
		"a level short":    {pyBase, tree{"tests/unit/test_a.py", pyBase.way, pyBase.data}, true},
		"a level more":     {pyBase, tree{"tests/unit/test_a.py", ".parent" + pyBase.way, pyBase.data}, false},
	} {
		r := newRepository(t)
		files := func(in tree) []string {
			test := map[string]string{".go": goGlob, ".py": pyGlob}[filepath.Ext(in.test)]
			return []string{in.test, fmt.Sprintf(test, in.way), in.data, "3 6\n"}
		}
		r.commit(files(c.base)...)
		r.Git("rm", "-q", c.base.test, c.base.data)
		r.branch(files(c.head)...)
		change, err := Between(r.Repo.Repo, r.rev("main"), r.rev("work"))
		expect.OK(t, err)
		got, err := change.Strays()
		expect.OK(t, err)
		if (len(got) > 0) != c.isLost || c.isLost && !got[0].OutOfReach {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestDataMayOnlyFollowWhatMoves(t *testing.T) {
	const test = "package a\n\nfunc TestAll(t *testing.T) { each(t, cases, Label) }\n"
	base := map[string]string{
		"a/label.go": "package a\n\nfunc Label(name string) string { return name }\n",
		"a/util.go":  "package a\n", "a/all_test.go": test,
		"a/card_test.go":          "package a\n\nfunc TestCard(t *testing.T) { load(t, \"card.png\") }\n",
		"a/testdata/label.golden": "Parcel\n", "a/testdata/hard.txt": "3 6\n", "a/testdata/card.png": "\x00\x01",
	}
	for name, c := range map[string]struct{ moves, lost string }{
		"with its package":       {"a b", ""},
		"into a new level":       {"a pkg/a", ""},
		"with its test":          {"a/card_test.go b/card_test.go a/testdata/card.png b/testdata/card.png", ""},
		"with a file's name":     {"a/label.go a/title.go a/testdata/label.golden a/testdata/title.golden", ""},
		"to another ending":      {"a/label.go a/title.go a/testdata/label.golden a/testdata/title.off", "label.golden"},
		"to another name":        {"a/label.go a/title.go a/testdata/hard.txt a/testdata/title.txt", "hard.txt"},
		"below its package":      {"a b b/testdata/hard.txt b/testdata/off/hard.txt", "hard.txt"},
		"binary, and below":      {"a b b/testdata/card.png b/testdata/off/card.png", "card.png"},
		"with another test":      {"a/card_test.go b/card_test.go a/testdata/hard.txt b/testdata/hard.txt", "hard.txt"},
		"with code, and no test": {"a/util.go b/util.go a/testdata b/testdata", "card.png hard.txt label.golden"},
		"with a decoy":           {"a b b/util.go c/util.go b/testdata c/testdata", "card.png hard.txt label.golden"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t)
			for file, content := range base {
				r.Write(file, content)
			}
			r.commit("README.md", "Shop\n")
			for pair := range slices.Chunk(strings.Fields(c.moves), 2) {
				to := filepath.Join(r.Worktree, pair[1])
				expect.OK(t, os.MkdirAll(filepath.Dir(to), 0o700))
				expect.OK(t, os.Rename(filepath.Join(r.Worktree, pair[0]), to))
			}
			r.branch("README.md", "Moved\n")
			change, err := Between(r.Repo.Repo, r.rev("main"), r.rev("work"))
			expect.OK(t, err)
			got, err := change.Strays()
			expect.OK(t, err)
			lost := list.Map(got, func(e Stray) string { return filepath.Base(e.Path) })
			if slices.Sort(lost); strings.Join(lost, " ") != c.lost {
				t.Errorf("lost %q, want %q", lost, c.lost)
			}
		})
	}
}

func TestOnlyAFileThatTestsOpenIsTheirData(t *testing.T) {
	for _, c := range []struct {
		file, content, test string
		want                Side
	}{
		{"a", "2\n", `assert name() == "Anna"`, CodeSide},
		{"a", "2\n", `assert upper("a") == "A"`, CodeSide},
		{"a", "2\n", `assert open("a").read() == "2"`, TestSide},
		{"a", "2\n", `assert (HERE / "a").exists()`, TestSide},
		{"a.csv", "2\n", `check("data.csv")`, CodeSide},
		{"a.csv", "2\n", `check("a.csv")`, TestSide},
		{"tool", "#!/bin/sh\necho 2\n", `run(["./tool"])`, CodeSide},
	} {
		r := newRepository(t)
		r.commit("test_a.py", "def test_a():\n    "+c.test+"\n", c.file, "1\n")
		r.branch(c.file, c.content)
		change, err := Between(r.Repo.Repo, r.rev("main"), r.rev("work"))
		expect.OK(t, err)
		if parts, err := change.Parts(); err != nil || parts[0].Side != c.want {
			t.Errorf("%s beside %s: %+v, %v", c.file, c.test, parts, err)
		}
	}
}
