package tally

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"git-uap/internal/testkit/expect"
)

// The samples are the real runners' output for one test that passes, one that fails and one that is
// skipped. In those named unbuilt, the tests use a name that does not exist.
func sample(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	expect.OK(tb, err)
	return data
}

func read(output io.Reader) Tally {
	var r Reader
	_, _ = io.Copy(&r, output)
	return r.Tally()
}

func readReport(r *Reader, report string) {
	r.ReadJUnit(fstest.MapFS{"r.xml": {Data: []byte(report)}}, "r.xml")
}

func TestEachRunnerIsCounted(t *testing.T) {
	for file, want := range map[string]string{
		"go-verbose":       "1+1 all named, failing [TestSubtracts]",
		"go-json":          "1+1 all named, failing [TestSubtracts]",
		"go-plain":         "0+1 some unnamed, failing [TestSubtracts]",
		"unittest":         "1+1 some unnamed, failing [test_subtracts]",
		"unittest-verbose": "1+1 all named, failing [test_subtracts]",
		"pytest-verbose":   "1+1 all named, failing [test_subtracts]",
		"pytest-quiet":     "1+1 some unnamed, failing [test_subtracts]",
		"node-tap":         "1+1 all named, failing [subtracts]",
		"node-spec":        "1+1 all named, failing [subtracts]",
		"node-exit":        "1+0 all named, failing []",
		"jest":             "1+1 all named, failing [subtracts]",
		"vitest":           "1+1 some unnamed, failing [subtracts]",
		"mocha":            "1+1 some unnamed, failing []",
		"cargo":            "1+1 all named, failing [subtracts]",
		"cargo-quiet":      "1+1 some unnamed, failing [subtracts]",
		"rspec":            "1+1 some unnamed, failing [shop subtracts]",
		"minitest":         "1+1 some unnamed, failing [test_subtracts]",
		"minitest-verbose": "1+1 all named, failing [test_subtracts]",
	} {
		output := sample(t, file+".txt")
		windows := bytes.ReplaceAll(output, []byte("\n"), []byte("\r\n"))
		for _, form := range []io.Reader{bytes.NewReader(output), iotest.OneByteReader(bytes.NewReader(windows))} {
			tally := read(form)
			named := map[bool]string{false: "all named", true: "some unnamed"}[tally.Unnamed]
			got := fmt.Sprintf("%d+%d %s, failing %v", tally.Passed, tally.Failed, named, tally.Failures)
			if got != want || tally.Unbuilt != "" {
				t.Errorf("%s: %s %q, want %s", file, got, tally.Unbuilt, want)
			}
			if slices.ContainsFunc(tally.Names, func(name string) bool { return strings.Contains(name, "ater") }) {
				t.Errorf("%s: a skipped test is among %q", file, tally.Names)
			}
		}
	}
}

func TestAFileThatDoesNotLoadIsAFailure(t *testing.T) {
	for _, output := range []string{
		"Test Suites: 1 failed, 1 passed, 2 total\nTests:       2 passed, 2 total\n",
		" Test Files  1 failed | 1 passed (2)\n      Tests  2 passed (2)\n",
	} {
		if got := read(strings.NewReader(output)); got.Passed != 2 || got.Failed != 1 {
			t.Errorf("%q: %+v", output, got)
		}
	}
}

func TestAGroupOfNodeIsNoTest(t *testing.T) {
	for _, output := range []string{
		"    ok 1 - adds\nok 1 - price\nok 2 - alone\n# pass 2\n",
		"▶ price\n  ✔ adds (1ms)\n✔ price (2ms)\n✔ alone (1ms)\nℹ pass 2\n",
	} {
		if got := read(strings.NewReader(output)); fmt.Sprint(got.Names) != "[adds alone]" || got.Unnamed {
			t.Errorf("%q: %+v", output, got)
		}
	}
}

func TestAMissingNameIsNoFailedTest(t *testing.T) {
	for _, runner := range []string{"go", "unittest", "pytest", "node", "jest", "vitest", "cargo", "rspec", "minitest"} {
		line := read(bytes.NewReader(sample(t, runner+"-unbuilt.txt"))).Unbuilt
		if !strings.Contains(strings.ToLower(line), "gone") {
			t.Errorf("%s: %q", runner, line)
		}
	}
	if line := read(strings.NewReader("AttributeError: 'NoneType' object has no attribute 'x'")).Unbuilt; line != "" {
		t.Errorf("a call on None: %q", line)
	}
}

func TestReportsCountOnlyForASilentRunner(t *testing.T) {
	for _, output := range [][]byte{nil, sample(t, "pytest-quiet.txt")} {
		var r Reader
		_, _ = r.Write(output)
		readReport(&r, "<project><name>no report</name></project>")
		readReport(&r, string(sample(t, "junit.xml")))
		if got := r.Tally(); got.Passed != 1 || got.Failed != 1 || got.Failures[0] != "test_subtracts" {
			t.Errorf("%+v", got)
		}
	}
}

func TestAReportTellsAMissingNameFromAFailure(t *testing.T) {
	for trouble, want := range map[string]string{
		`<error message="collection failure">a.py:2&#10;E   ImportError: cannot import name 'b'</error>`: "ImportError: cannot import name 'b'",
		`<failure message="assert 1 == 2">E   assert 1 == 2</failure>`:                                   "",
	} {
		var r Reader
		readReport(&r, "<testcase name='a'>"+trouble+"</testcase>")
		if got := r.Tally(); got.Unbuilt != want || got.Failed != 1 || !got.Reported {
			t.Errorf("%s: %+v", trouble, got)
		}
	}
}

func TestManyTestsAreOnlyCounted(t *testing.T) {
	var r Reader
	for i := range MaxNames + 1 {
		fmt.Fprintf(&r, "=== RUN   Test%d\n--- PASS: Test%[1]d (0.00s)\n", i)
	}
	if got := r.Tally(); got.Passed != MaxNames+1 || !got.Unnamed || got.Check() != nil {
		t.Errorf("%d passed, unnamed %t, %v", got.Passed, got.Unnamed, got.Check())
	}
}

func TestInputPastALimitIsUnreadable(t *testing.T) {
	const start, result = "=== RUN   TestA\n", "--- PASS: TestA (0.00s)\n"
	const report = "<testsuite><testcase name='a'/></testsuite>"
	// Each reads one test that passes, in input that is at a limit or so much over it.
	for want, read := range map[string]func(r *Reader, over int){
		"a line of the output is over the limit of 1 MiB": func(r *Reader, over int) {
			fmt.Fprint(r, start, strings.Repeat(".", maxLine-len(result)+over))
			fmt.Fprint(r, result)
		},
		"the output is over the limit of 256 MiB": func(r *Reader, over int) {
			fmt.Fprint(r, start, result)
			r.output.size = maxInput - 1
			fmt.Fprint(r, strings.Repeat("\n", 1+over))
		},
		"the tests that began and did not pass or fail are over the limit of 50000": func(r *Reader, over int) {
			fmt.Fprint(r, start, result)
			for i := range maxStarted + over {
				fmt.Fprintf(r, "=== RUN   Test%d\n", i)
			}
		},
		`the report "r.xml" is over the limit of 16 MiB`: func(r *Reader, over int) {
			readReport(r, report+strings.Repeat(" ", maxReport-len(report)+over))
		},
		`the report "r.xml" is cut off, or is not well-formed XML`: func(r *Reader, over int) {
			readReport(r, report[:len(report)-over])
		},
		"the XML files that the run left are over the limit of 5000": func(r *Reader, over int) {
			readReport(r, report)
			for range maxReports - 1 + over {
				readReport(r, "<not-closed>")
			}
		},
		"the XML files that the run left are over the limit of 256 MiB": func(r *Reader, over int) {
			r.reports.size = int64(maxInput - len(report) + over)
			readReport(r, report)
		},
	} {
		var at, past Reader
		if read(&at, 0); at.Tally().Passed != 1 || at.Tally().Unreadable != "" {
			t.Errorf("just before %s: %+v", want, at.Tally())
		}
		if read(&past, 1); !reflect.DeepEqual(past.Tally(), Tally{Unreadable: want}) {
			t.Errorf("%s: %+v", want, past.Tally())
		}
	}
}

func FuzzReader(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.*")
	for _, file := range files {
		f.Add(sample(f, filepath.Base(file)))
	}
	f.Fuzz(func(t *testing.T, output []byte) {
		var r Reader
		_, _ = r.Write(output)
		if pieces := read(iotest.OneByteReader(bytes.NewReader(output))); !reflect.DeepEqual(pieces, r.Tally()) {
			t.Errorf("in pieces it is %+v, and at once %+v", pieces, r.Tally())
		}
		readReport(&r, string(output))
		if err := r.Tally().Check(); err != nil {
			t.Error(err)
		}
	})
}
