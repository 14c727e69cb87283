package status

import (
	"git-uap/internal/text"
	"git-uap/ledger/mission"
)

// OutputOf is what the ledger says in place of a job's output. It is read back: its words must
// stay.
func OutputOf(job mission.ClaimID) string {
	return "The output of job " + string(job) + " stays where it ran."
}

var outputMention = text.Pattern(`^The output of job (\w+) stays where it ran\.$`)

// JobNamedIn undoes [OutputOf], and returns "" for any other text.
func JobNamedIn(detail string) mission.ClaimID {
	if match := outputMention().FindStringSubmatch(detail); match != nil {
		return mission.ClaimID(match[1])
	}
	return ""
}
