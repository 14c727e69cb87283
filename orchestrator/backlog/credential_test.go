package backlog

import (
	"fmt"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
)

func TestTermsMaySpeakOfACredentialAndNotHoldOne(t *testing.T) {
	for task, refused := range map[string]bool{
		"Add a --token flag":                            false,
		`Send {token: "<token>"} to the server`:         false,
		"Accept --api-key from the environment":         false,
		"Migrate\n  check: PGPASSWORD=MyPass2031 make":  true,
		"Migrate\n  check: PGPASSWORD=sunshine make":    true,
		"Release with docker login -p q8Zr4TmW1xLp9Kd2": true,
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
