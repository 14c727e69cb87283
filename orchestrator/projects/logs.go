package projects

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/runner"
)

// Log is the output of one of a mission's jobs.
type Log struct {
	Job     mission.ClaimID
	Title   string
	Attempt int // that it is, or follows
	Runner  string
	// Dir is the job's folder. It is empty if the job ran in another clone, or long ago.
	Dir string
}

// LogsOf lists the jobs of a mission, oldest first, with the one that is running.
func (p Project) LogsOf(work ledger.Work, m *mission.Mission) []Log {
	var logs []Log
	add := func(job mission.ClaimID, kind ledger.JobKind, attempt int, by string) {
		log := Log{Job: job, Title: logTitle(kind, attempt), Attempt: attempt, Runner: by}
		dir := localJobDir(p.Repo, job)
		switch _, jobErr := runner.ReadJob(dir); {
		case job == "": // the gate blocked the work before any job checked it
			return
		case jobErr == nil:
			log.Dir = dir
		case job == m.Claim && fspath.Exists(dir): // it is being prepared
			return
		}
		logs = append(logs, log)
	}
	for number := range len(m.Attempts) + 1 {
		if number > 0 {
			attempt := m.Attempts[number-1]
			add(attempt.Claim, ledger.AttemptJob, number, attempt.Runner)
		}
		for _, evidence := range m.Evidence {
			if evidence.Attempt == number {
				add(evidence.Claim, ledger.EvidenceJob, number, evidence.Runner)
			}
		}
		for _, review := range m.Reviews {
			if attemptsBefore(m, review) == number {
				add(review.Claim, ledger.ReviewJob, number, review.Runner)
			}
		}
	}
	if claim, open := work.Claims[m.Claim]; open && claim.Job == ledger.AttemptJob {
		add(claim.ID, claim.Job, len(m.Attempts)+1, claim.Runner)
	} else if open {
		add(claim.ID, claim.Job, len(m.Attempts), claim.Runner)
	}
	return logs
}

func attemptsBefore(m *mission.Mission, review mission.Attempt) (count int) {
	for _, attempt := range m.Attempts {
		if attempt.Started.Before(review.Ended) && !attempt.Ended.After(review.Started) {
			count++
		}
	}
	return count
}

func logTitle(kind ledger.JobKind, attempt int) string {
	switch kind {
	case ledger.AttemptJob:
		return fmt.Sprintf("attempt %d", attempt)
	case ledger.ReviewJob:
		return "review"
	}
	return "checks"
}

// LogPath returns where a job that ran in this clone left its whole log, or "" if it is not there.
func LogPath(repo *git.Repo, claim mission.ClaimID) string {
	if path := runner.LogPath(localJobDir(repo, claim)); fspath.Exists(path) {
		return path
	}
	return ""
}

// LatestStep returns what a job is doing, or "" if it does not run in this clone.
func (p Project) LatestStep(job mission.ClaimID) string {
	return runner.LatestStep(localJobDir(p.Repo, job))
}

// LatestLog returns the end of the logs of a mission's latest attempt and of the checks after it.
func (p Project) LatestLog(work ledger.Work, m *mission.Mission) (string, error) {
	const most = 256 << 10
	logs := p.LogsOf(work, m)
	if len(logs) == 0 {
		return "No worker has started on it yet.", nil
	}
	var all strings.Builder
	for _, log := range logs {
		if log.Attempt < logs[len(logs)-1].Attempt {
			continue
		}
		all.WriteString("── " + log.Title + " ──\n")
		if log.Dir == "" {
			all.WriteString("Its log is not in this clone. It ran on " + log.Runner + ".\n")
			continue
		}
		var whole bytes.Buffer
		if err := runner.CopyLog(log.Dir, &whole); err != nil {
			return "", err
		}
		if whole.Len() > most {
			whole.Next(whole.Len() - most)
			_, _ = whole.ReadBytes('\n')
			all.WriteString("… `git uap mission logs " + string(m.ID) + "` has the start.\n")
		}
		all.Write(whole.Bytes())
	}
	return all.String(), nil
}

// JobsDir is the clone's own folder for jobs.
func JobsDir(repo *git.Repo) string { return repo.Private("jobs") }

// localJobDir is a job's folder in the clone's own, where what people may want to read of it stays.
func localJobDir(repo *git.Repo, id mission.ClaimID) string {
	return filepath.Join(JobsDir(repo), string(id))
}
