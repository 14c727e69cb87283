//go:build linux || darwin

package runner

import (
	"testing"

	"git-uap/internal/testkit/expect"
)

func TestGoIsAskedToNameItsTestsOnlyInAProjectWithGo(t *testing.T) {
	t.Parallel()
	for file, flags := range map[string]string{"service/deep/a_test.go": "[ -test.v]", "a_test.py": "[]"} {
		f := newFixture(t).checks(`echo "[$GOFLAGS]"`)
		f.source.Write(file, "")
		f.commit()
		f.job.Count = NameTests
		expect.Contains(t, f.run(Passed).Tail, flags)
	}
}
