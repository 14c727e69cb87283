package gate

import (
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
)

func TestSARIFEscapesMessagesAndPaths(t *testing.T) {
	report := Report{
		Findings: []Finding{{
			Check: Tests, Path: "a b/é#.js", Message: "GET /users/{0} is skipped",
		}},
	}
	var out strings.Builder
	expect.OK(t, report.WriteSARIF(&out, "1.0.0"))
	for _, want := range []string{`"text": "GET /users/{{0}} is skipped"`,
		`"uri": "a%20b/%C3%A9%23.js"`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in %s", want, &out)
		}
	}
}
