package backlog

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/policies"
)

// brief writes each spec on a line.
func brief(specs []Spec) string {
	var lines []string
	for _, s := range specs {
		line := strings.Join(append([]string{strings.ReplaceAll(s.Goal, "\n", "/")}, s.Check...), " $")
		line = strings.Join(append([]string{line}, s.Scope...), " @")
		if s.NoCheck {
			line += " unchecked"
		}
		if s.Priority != 0 {
			line += fmt.Sprint(" !", s.Priority)
		}
		if s.under > 0 {
			line += fmt.Sprint(" ^", s.under)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func mustRead(t *testing.T, file string) Backlog {
	t.Helper()
	b, err := Read("BACKLOG.md", strings.NewReader(file))
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	return b
}

var markdownCases = []struct{ name, file, want string }{
	{"boxes", "# Plan\n\nIntro.\n\n- [ ] A\n- [x] B\n- [] C\n-[ ] D\n[ ] E\n- [-] F\n- [ ] ~~G~~", "A; C; D; E"},
	{"plain list", "Tonight:\n2. A\n3) B\n   - C\n\nThanks.", "A; B; C ^2"},
	{"detail", "- [ ] A\n  one\n\n  two\n      deeper\n\nNot this.\n", "A//one//two/    deeper"},
	{"wrapped", "- [ ] Have the parser of file names take no options at all, and\n  then be lenient\n  with a test",
		"Have the parser of file names take no options at all, and then be lenient//with a test"},
	{"wrapped early", "- [ ] Roll over\n  to the next unit", "Roll over to the next unit"},
	{"long, with detail", "- [ ] Have the parser of file names take no options at all\n  Then test it.",
		"Have the parser of file names take no options at all//Then test it."},
	{"lazy detail", "- [ ] A\none\ncheck: x\n- [ ] B", "A//one $x; B"},
	{"notes", "- a note\n- [ ] A\n    * one\n        + two\n    1. three", "A//- one/  - two/1. three"},
	{"terms", "- [ ] A\n  check: `go test ./a`\n  - Check: echo `x`\n  **scope:** **/a.go, b/{c,d}\n  priority: 2\n  Priority: high",
		"A//Priority: high $go test ./a $echo `x` @**/a.go @b/{c,d} !2"},
	{"terms in a plain list", "- A\n  - check: none\n  - scope: `my docs/**`", "A @my docs/** unchecked"},
	{"chain", "- [ ] A\n  - [ ] B\n    - [ ] C\n  - [ ] D\n\n  check: x\n- [ ] E", "A $x; B ^1; C ^2; D ^1; E"},
	{"ticked parent", "- [ ] A\n  - [x] B\n    check: x\n    - [ ] C\n- [x] D\n  - [ ] E", "A; C ^1; E"},
	{"group", "- Parser\n  - [ ] A\n  - [ ] B", "A; B"},
	{"code", "```\n- [ ] no\n```\n- [ ] A\n  ```yaml\n  - [ ] no\n\n    check: no\n  ```\n- [ ] B", "A//```yaml/- [ ] no//  check: no/```; B"},
	{"comments", "<!--\n- [ ] no\n- [ ] no -->\n- [ ] A\n<!-- - [ ] no -->\n> - [ ] no\n- [ ] B", "A; B"},
	{"colours", "- [ ] A\n\x1b[32m- [ ] B\x1b[0m", "A; B"},
	{"tags", "<details>\n- [ ] A\n\n</details>", "A"},
	{"headings", "- [ ] A\n## Later\ntext\n  - [ ] B\n---\n* * *\n- [ ] C", "A; B; C"},
	{"front matter", "---\ntags:\n  - no\n---\n- A", "A"},
	{"links", "- [x](http://a.example) is broken\n- [docs] too", "[x](http://a.example) is broken; [docs] too"},
	{"prose about scope", "Scope: what we ship\n\n- A", "A"},
}

func TestMarkdown(t *testing.T) {
	for _, c := range markdownCases {
		if got := brief(mustRead(t, c.file).Specs); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestTextOutsideTheTasksReachesThoseThatItIsAbout(t *testing.T) {
	for file, want := range map[string]string{
		"# Plan\n\n- A\n## Later\n- B":                                "; ",
		"Be brief.\n\n- A\n- B\n\nThanks.":                            "Be brief.//Thanks.; Be brief.//Thanks.",
		"Plan\n====\nAll.\n## Docs\nNo code.\n- A\n## Bugs\n- B":      "Plan:/All.//Docs:/No code.; Plan:/All.",
		"## Tasks\n- [ ] A\n## Rules\n- one\n  - two\n- three":        "Rules:/- one/  - two/- three",
		"- [ ] A\n## Done\nLast week.\n- [x] B":                       "",
		"- Parser\n  - [ ] A\n- Lexer\n  is slow\n  - [ ] B\n- [ ] C": "- Parser; - Lexer/  is slow; ",
		"Build with\n```\nmake\n```\n<!-- private -->\n\n---\n- A":    "Build with/```/make/```",
		strings.Repeat("word ", maxShared/4) + "\n\n- A":              "",
	} {
		b, got := mustRead(t, file), []string{}
		for _, spec := range b.Specs {
			shared := strings.TrimPrefix(spec.acceptance(), SharedIntro)
			got = append(got, strings.ReplaceAll(shared, "\n", "/"))
		}
		if strings.Join(got, "; ") != want || (b.SharedLimit > 0) != (len(file) > maxShared) {
			t.Errorf("%.80q: got %q, past a limit of %d; want %s", file, got, b.SharedLimit, want)
		}
	}
}

func TestALabelGoesOnlyWithTheListBelowIt(t *testing.T) {
	for file, want := range map[string]string{
		"a:\n- A\n- B\n\nb:\n\n- C":                "A a:; B a:; C b:",
		"a:\n- [ ] A\nb:\n- [ ] B":                 "A a:; B b:",
		"**a:**\n  - [ ] A\n**b**:\n  - [ ] B":     "A **a:**; B **b**:",
		"All.\na:\n- A\n\nb:\n- B\n\nAll too.":     "A All.//All too.//a:; B All.//All too.//b:",
		"a:\n- [x] A\n\nb:\n- [ ] B\n# C\n- [ ] C": "B b:; C ",

		"Do all of these in Go:\n- A\n\nb:\n- B": "A Do all of these in Go:; B Do all of these in Go://b:",
		"a:\n- [ ] A\n\nRules:\n- one":           "A Rules:/- one//a:",
		"- [ ] A\nSteps:\n  - [ ] B":             "A//Steps: ; B ",
		"- [ ] A\n  To do:\n- [ ] B":             "A//To do: ; B ",
	} {
		var got []string
		for _, spec := range mustRead(t, file).Specs {
			got = append(got, spec.Goal+" "+strings.TrimPrefix(spec.acceptance(), SharedIntro))
		}
		if all := strings.ReplaceAll(strings.Join(got, "; "), "\n", "/"); all != want {
			t.Errorf("%q: got %q, want %q", file, all, want)
		}
	}
}

func TestAnyBulletIndentLineEndOrMarkGivesTheSameMissions(t *testing.T) {
	const file = "# Plan\n\n@ [ ] A\n_text\n_@ note\n_check: x\n_@ [ ] B\n__more\n__@ [ ] C\n@ [x] D\n@ [ ] E\n"
	const want = "A//text/- note $x; B//more ^1; C ^2; E"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		strings.NewReplacer("@", "-", "_", "  ").Replace(file))
	files := []string{utf16}
	for _, bullet := range []string{"-", "*", "+", "•", "–", "-  ", "-\t", "-\u00a0"} {
		for _, indent := range []string{" ", "  ", "    ", "        ", "\t", "\u00a0\u00a0"} {
			for _, end := range []string{"\n", "\r\n", "\r", "  \n", "\n    "} {
				typed := strings.NewReplacer("@", bullet, "_", indent, "\n", end).Replace(file)
				files = append(files, typed, "\ufeff"+typed)
			}
		}
	}
	for _, typed := range files {
		if got := brief(mustRead(t, typed).Specs); got != want {
			t.Fatalf("%q:\n got %s\nwant %s", typed, got, want)
		}
	}
}

func TestAFileThatCannotBeTakenSaysWhy(t *testing.T) {
	for file, want := range map[string]string{
		" \n":                             "it is empty",
		"# Plan\nFix the parser.":         "no line is an item of a list",
		"- [ ] A\n\ncheck: x":             "line 3: this check is under no task",
		"- [ ] A\n  check:\n  - x":        `line 2: nothing follows "check:"`,
		"- [ ] A\n  scope: only the docs": "line 2: a scope is a list of paths",
		"- [ ] A\n  ```\n- [ ] B\n":       "line 2: this block of code is never closed",
		"- [ ] A\n<!--\n- [ ] B\n":        "line 2: this comment is never closed",
		"- [ ] A\n- [ ] caf\xe9":          "line 2 is in another encoding",
		strings.Repeat("- A\n", maxSize):  "limit of 1024 KiB",
	} {
		if _, err := Read("a.md", strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", file, err, want)
		}
	}
}

func TestTextWithNoNameIsToldByItsLooks(t *testing.T) {
	for file, markdown := range map[string]bool{
		"- goal: A": false, "# plan\n- {goal: A}": false, `[{"goal": "A"}]`: false,
		"- A\n  check: x": true, "- [ ] fix: A": true, "TODO:\n- A": true, "[ ] A": true,
	} {
		if b, err := Read("standard input", strings.NewReader(file)); err != nil || b.Markdown != markdown {
			t.Errorf("%q: Markdown is %v, with %v", file, b.Markdown, err)
		}
	}
}

func TestTheSameFileAgainAddsOnlyWhatIsNew(t *testing.T) {
	var work ledger.Work
	work.Missions = map[mission.ID]*mission.Mission{}
	take := func(file string, want ...string) Intake {
		t.Helper()
		intake, err := mustRead(t, file).Intake(work, policies.Commands{"make test"})
		var made []string
		for _, d := range intake.New {
			made = append(made, d.Title())
			work.Missions[d.ID] = &mission.Mission{ID: d.ID, Number: len(work.Missions), Terms: d.Terms}
		}
		if err != nil || !slices.Equal(made, want) {
			t.Fatalf("%q made %q, with %v; want %q", file, made, err, want)
		}
		return intake
	}
	first := take("- A\n  - Test\n- B\n  check: x", "A", "Test", "B").New
	if !slices.Equal(first[0].Checks, []string{"make test"}) || first[1].After[0] != first[0].ID {
		t.Errorf("the terms are %+v", first)
	}
	take("* [ ] B\r\n\tcheck: x\r\n* [ ] a\r\n\t* [ ] Test\r\n")

	grown := take("- B\n  check: y\n  - Test\n- A\n  - Test", "Test")
	if grown.New[0].After[0] != first[2].ID || !grown.Known[0].Edited || grown.Known[1].Edited {
		t.Errorf("the intake is %+v", grown)
	}

	work.Missions[first[0].ID].Stage = mission.Delivered
	work.Missions[first[2].ID].Stage = mission.Cancelled
	take("- A\n- B\n  check: x")
	if edited := take("A new preamble.\n\n- A\n  - Test"); edited.Outdated != 1 {
		t.Errorf("the intake is %+v", edited)
	}
	take("- [ ] A\n  in another place\n- [ ] B\n  check: y", "A", "B")
}

func TestATaskNeedsACheckFromSomewhere(t *testing.T) {
	b := mustRead(t, "- A")
	if _, err := b.Intake(ledger.Work{}, nil); !errors.Is(err, ErrNoCheck) {
		t.Errorf("with no usual check: %v", err)
	}
	if intake, err := b.Intake(ledger.Work{}, policies.Commands{}); err != nil || !intake.New[0].NoCheck {
		t.Errorf("in a project that has none: %+v, %v", intake, err)
	}
}

func FuzzMarkdown(f *testing.F) {
	for _, c := range markdownCases {
		f.Add(c.file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		b, err := Read("a.md", strings.NewReader(file))
		if err != nil || strings.ContainsAny(file, "\r\ufeff") || !utf8.ValidString(file) {
			return
		}
		for i, spec := range b.Specs {
			if spec.under > i {
				t.Errorf("task %d waits for task %d", i+1, spec.under)
			}
		}
		saved := "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n")
		if got := brief(mustRead(t, saved).Specs); got != brief(b.Specs) {
			t.Errorf("as Windows saves it: %s, not %s", got, brief(b.Specs))
		}
	})
}
