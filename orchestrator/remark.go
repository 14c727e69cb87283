package orchestrator

import (
	"strings"

	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/orchestrator/runner"
)

// maxRemark is how many bytes the ledger keeps of a remark.
const maxRemark = 1 << 10

// remark makes what a runner says of a job fit for a ledger that never forgets: one short line,
// with no credentials.
func remark(s string) string { return text.Clip(text.Line(secret.RedactProse(s)), maxRemark) }

// prose does the same for a worker's own words, and keeps their lines.
func prose(s string) string {
	return text.Clip(text.Block(strings.TrimSpace(secret.RedactProse(s))), runner.MaxProse)
}
