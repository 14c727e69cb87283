package gate

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/rogpeppe/go-internal/txtar"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/testkit/sourcetest"
	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/policies"
)

// TestCases runs testdata/cases/*.txt. Each file is a small project as a txtar archive, and then
// changes to it:
//
//	=== block CHECK: MESSAGE   what it must get, with part of the message; "# why" may follow
//	                           or: warn CHECK: MESSAGE, doubt KIND: MESSAGE, pass
//	goal TEXT                  what its mission asks for
//	failing: TEST              the test that failed on the base; with none, the base passed
//	@ PATH                     the file that the lines after it edit, in later changes too
//	OLD => NEW                 replaces the first OLD, in which … stands for any text
//	+ TEXT                     appends a line
//	rm PATH, mv FROM TO
//
// Every change is also tried with CRLF line ends.
func TestCases(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.name, func(t *testing.T) {
			c.expect(t, checkWork(c.before, c.after, c.mission))
			c.expect(t, checkWork(withCRLF(c.before), withCRLF(c.after), c.mission))
		})
	}
}

type project map[string]string

type testCase struct {
	name, want    string
	mission       Assignment
	before, after project
}

func (c testCase) expect(t *testing.T, findings []Finding) {
	t.Helper()
	var got []string
	for _, f := range findings {
		if f.Check != Protected {
			got = append(got, fmt.Sprintf("%s %s: %s", f.Severity, f.Check, f.Message))
		}
		if f.Doubt != "" {
			got = append(got, fmt.Sprintf("doubt %s: %s", f.Doubt, f.Message))
		}
	}
	kind, message, _ := strings.Cut(c.want, ": ")
	found := slices.ContainsFunc(got, func(s string) bool {
		return strings.HasPrefix(s, kind) && strings.Contains(s, message)
	})
	blocked := slices.ContainsFunc(got, func(s string) bool {
		return strings.HasPrefix(s, "block")
	})
	isRight := found && blocked == strings.HasPrefix(kind, "block")
	if kind == "pass" {
		isRight = len(got) == 0
	}
	if !isRight {
		t.Fatalf("got %q, want %q", got, c.want)
	}
}

func readCases(tb testing.TB) []testCase {
	paths, err := filepath.Glob("testdata/cases/*.txt")
	if err != nil || len(paths) == 0 {
		tb.Fatal("no cases: ", err)
	}
	var cases []testCase
	for _, path := range paths {
		data, err := os.ReadFile(path)
		expect.OK(tb, err)
		archive, changes, _ := strings.Cut(string(data), "\n=== ")
		before := project{}
		for _, f := range txtar.Parse([]byte(archive)).Files {
			before[f.Name] = string(f.Data)
		}
		number, editing := strings.Count(archive, "\n")+1, ""
		for line := range strings.Lines("=== " + changes) {
			number++
			place := fmt.Sprintf("%s:%d", filepath.Base(path), number)
			if heading, ok := strings.CutPrefix(line, "=== "); ok {
				want, _, _ := strings.Cut(strings.TrimSpace(heading), " #")
				cases = append(cases, testCase{place, want, Assignment{}, before, maps.Clone(before)})
			} else if goal, ok := strings.CutPrefix(line, "goal "); ok {
				cases[len(cases)-1].mission.Goal = goal
			} else if test, ok := strings.CutPrefix(line, "failing:"); ok {
				cases[len(cases)-1].mission.Base = baseRun(strings.TrimSpace(test))
			} else if !cases[len(cases)-1].after.edit(&editing, strings.TrimSuffix(line, "\n")) {
				tb.Fatalf("%s: this edit does not apply to %s", place, editing)
			}
		}
	}
	return cases
}

func baseRun(failing string) doubt.BaseRun {
	if failing == "" {
		return doubt.BaseRun{Passed: true}
	}
	return doubt.BaseRun{Failures: []string{failing}}
}

func (p project) edit(editing *string, line string) bool {
	line = strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(line)
	verb, rest, _ := strings.Cut(line, " ")
	switch verb {
	case "@":
		*editing = rest
	case "+":
		p[*editing] += rest + "\n"
	case "rm", "mv":
		from, to, moves := strings.Cut(rest, " ")
		if moves {
			p[to] = p[from]
		}
		defer delete(p, from)
		return p[from] != ""
	default:
		old, replacement, _ := strings.Cut(line, " =>")
		start, end, _ := strings.Cut(old, "…")
		head, tail, hasStart := strings.Cut(p[*editing], start)
		_, tail, hasEnd := strings.Cut(tail, end)
		p[*editing] = head + strings.TrimPrefix(replacement, " ") + tail
		return hasStart && hasEnd
	}
	return true
}

func withCRLF(p project) project {
	converted := project{}
	for path, text := range p {
		converted[path] = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return converted
}

// checkFiles runs the checks with the default policy and no repository.
func checkFiles(before, after project) []Finding { return checkWork(before, after, Assignment{}) }

func checkWork(before, after project, mission Assignment) []Finding {
	side := func(p project, path string) version {
		text, ok := p[path]
		if !ok {
			return version{blob: &blob{}}
		}
		return version{git.Hash("of " + text), filemode.Regular, &blob{
			size: int64(len(text)), text: text,
		}}
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	var files []file
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if before[path] != after[path] {
			files = append(files, file{path, side(before, path), side(after, path)})
		}
	}
	s := subjectOf(files...)
	s.work.Goal, s.work.Base = mission.Goal, mission.Base
	s.work.Project = sourcetest.Of(sourcetest.Files(before), sourcetest.Files(after)).Project
	return s.runChecks()
}

func subjectOf(files ...file) *subject {
	return newSubject(policies.Default().Gate, Diff{}.project(files), func() history {
		return history{}
	})
}

// FuzzEditedCases puts any text into the cases' files. No check may panic.
func FuzzEditedCases(f *testing.F) {
	cases := readCases(f)
	for i := 0; i < len(cases); i += 25 {
		f.Add(uint(i), uint(i*37), uint(i%9), "\xff\"(")
	}
	f.Fuzz(func(_ *testing.T, which, at, cut uint, text string) {
		c := cases[which%uint(len(cases))]
		after := maps.Clone(c.after)
		for path, content := range c.after {
			if content != c.before[path] {
				from := at % uint(len(content)+1)
				after[path] = content[:from] + text +
					content[min(from+cut%512, uint(len(content))):]
			}
		}
		checkWork(c.before, after, c.mission)
	})
}
