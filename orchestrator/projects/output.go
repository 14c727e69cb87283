package projects

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/secret"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// What a job prints can hold anything, and the ledger is pushed and permanent. So the ledger only
// names the job, and the end of its output stays in the clone that settled it.

const (
	tailFile = "tail"
	// MaxTail is how many bytes a clone keeps of a job's output.
	MaxTail = 2 << 10
)

// KeepOutput stores the end of what a job printed.
func KeepOutput(repo *git.Repo, job mission.ClaimID, tail string) error {
	dir := localJobDir(repo, job)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, tailFile), []byte(secret.Excerpt(tail, MaxTail)), 0o600)
}

// KeptOutput returns the end of what a job printed, or "" if this clone does not have it.
func KeptOutput(repo *git.Repo, job mission.ClaimID) string {
	tail, _ := os.ReadFile(filepath.Join(localJobDir(repo, job), tailFile))
	return string(tail)
}

// DetailWithOutput returns the output that an ejection's detail names if this clone has it, or else
// the detail.
func DetailWithOutput(repo *git.Repo, detail string) string {
	if job := status.JobNamedIn(detail); job != "" {
		return cmp.Or(KeptOutput(repo, job), detail)
	}
	return detail
}

// WithOutput returns a copy of a mission with the output that this clone has of its jobs.
func WithOutput(repo *git.Repo, mission *mission.Mission) *mission.Mission {
	m := *mission
	m.Attempts, m.Evidence = slices.Clone(m.Attempts), slices.Clone(m.Evidence)
	for i, attempt := range m.Attempts {
		m.Attempts[i].Tail = cmp.Or(attempt.Tail, KeptOutput(repo, attempt.Claim))
	}
	for i, evidence := range m.Evidence {
		m.Evidence[i].Tail = cmp.Or(evidence.Tail, KeptOutput(repo, evidence.Claim))
	}
	if m.Setback != nil {
		m.Setback = new(*m.Setback)
		m.Setback.Detail = DetailWithOutput(repo, m.Setback.Detail)
	}
	return &m
}
