package backlog

import (
	"fmt"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
)

func TestTermsMaySpeakOfACredentialAndNotHoldOne(t *testing.T) {
	for task, refused := range map[string]bool{
		"Sign\n  check: JWT_SECRET=test make":              false,
		"Support `--token TOKEN`":                          false,
		"Parse postgres://user:password@host/db":           false,
		"Document API_TOKEN=your-token-here":               false,
		"Handle curl -u user:pass":                         false,
		"Redirect /reset?token=expired":                    false,
		"Sign\n  check: JWT_SECRET=test-8Zr4TmW1 make":     true,
		"Sign\n  check: JWT_SECRET=dummy_jwt_secret make":  false,
		"Sign\n  check: PGPASSWORD=horse-test-staple make": true,
		"Sign\n  check: PGPASSWORD=My.current.phrase make": true,
		"Add a --token flag":                               false,
		`Send {token: "<token>"} to the server`:            false,
		"Accept --api-key from the environment":            false,
		"Migrate\n  check: PGPASSWORD=MyPass2031 make":     true,
		"Migrate\n  check: PGPASSWORD=sunshine make":       true,
		"Release with docker login -p q8Zr4TmW1xLp9Kd2":    true,
	} {
		tasks, err := readMarkdown("- [ ] " + task + "\n  check: make test")
		expect.OK(t, err)
		if _, err = tasks.Intake(ledger.Work{}, nil); refused {
			expect.Matches(t, fmt.Sprint(err), `looks like a credential.*\[redacted\]`)
		} else {
			expect.OK(t, err)
		}
	}
}
