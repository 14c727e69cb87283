//go:build linux || darwin

package runner

import (
	"reflect"
	"testing"

	"git-uap/gate/proof/tally"
)

func TestOutputPastTheLimitIsUnreadableAndStillPasses(t *testing.T) {
	f := newFixture(t).checks("echo '1 passed in 0.1s'; head -c 2000000 /dev/zero | tr '\\0' .")
	f.job.Count = CountTests
	want := &tally.Tally{Unreadable: "a line of the output is over the limit of 1 MiB"}
	if got := f.run(Passed).Tally; !reflect.DeepEqual(got, want) {
		t.Errorf("%+v", got)
	}
}

func TestOnlyTheReportsThatARunWritesCount(t *testing.T) {
	f := newFixture(t).checks(`echo '<testsuite><testcase name="ran"/></testsuite>' >report.xml`)
	f.source.Write("sample.xml", `<testsuite><testcase name="old"><failure/></testcase></testsuite>`)
	f.commit()
	f.job.Count = CountTests
	want := &tally.Tally{Passed: 1, Names: []string{"ran"}}
	if got := f.run(Passed).Tally; !reflect.DeepEqual(got, want) {
		t.Errorf("%+v", got)
	}
}
