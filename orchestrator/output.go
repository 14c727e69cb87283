package orchestrator

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/status"
)

// What a job prints can hold anything, and the ledger is pushed and permanent. So the ledger only
// names the job, and the end of its output stays in the clone that settled it.

const (
	tailFile = "tail"
	// How many bytes a clone keeps of a job's output, and the ledger of a remark.
	maxTail   = 2 << 10
	maxRemark = 1 << 10
)

func keepOutput(repo *git.Repo, job mission.ClaimID, tail string) error {
	dir := localJobDir(repo, job)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, tailFile), []byte(secret.Excerpt(tail, maxTail)), 0o600)
}

// keptOutput returns the end of what a job printed, or "" if this clone does not have it.
func keptOutput(repo *git.Repo, job mission.ClaimID) string {
	tail, _ := os.ReadFile(filepath.Join(localJobDir(repo, job), tailFile))
	return string(tail)
}

// DetailWithOutput returns the output that an ejection's detail names if this clone has it, or else
// the detail.
func DetailWithOutput(repo *git.Repo, detail string) string {
	if job := status.JobNamedIn(detail); job != "" {
		return cmp.Or(keptOutput(repo, job), detail)
	}
	return detail
}

// WithOutput returns a copy of a mission with the output that this clone has of its jobs.
func WithOutput(repo *git.Repo, mission *mission.Mission) *mission.Mission {
	m := *mission
	m.Attempts, m.Evidence = slices.Clone(m.Attempts), slices.Clone(m.Evidence)
	for i, attempt := range m.Attempts {
		m.Attempts[i].Tail = cmp.Or(attempt.Tail, keptOutput(repo, attempt.Claim))
	}
	for i, evidence := range m.Evidence {
		m.Evidence[i].Tail = cmp.Or(evidence.Tail, keptOutput(repo, evidence.Claim))
	}
	if m.Setback != nil {
		m.Setback = new(*m.Setback)
		m.Setback.Detail = DetailWithOutput(repo, m.Setback.Detail)
	}
	return &m
}

// remark makes what a runner says of a job fit for a ledger that never forgets: one short line,
// with no credentials.
func remark(s string) string { return text.Clip(text.Line(secret.RedactProse(s)), maxRemark) }

// prose does the same for a worker's own words, and keeps their lines.
func prose(s string) string {
	return text.Clip(text.Block(strings.TrimSpace(secret.RedactProse(s))), runner.MaxProse)
}
