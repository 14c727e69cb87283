package hooks

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"git-uap/hooks/internal/classifier"
	"git-uap/hooks/internal/disk"
	"git-uap/internal/git"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger/approvals"
	"git-uap/policies"
)

// Outcome is what became of a call.
type Outcome string

// The outcomes.
const (
	Passed   Outcome = "passed"
	InScope  Outcome = "in-scope" // the classifier let it run because the mission calls for it
	Allowed  Outcome = "allowed"  // a person lets its rule pass for now
	Approved Outcome = "approved" // it spent a grant
	Prompted Outcome = "prompted" // it was left to the client's own prompt, and nothing was signed
	Waiting  Outcome = "waiting"
	Denied   Outcome = "denied" // by a person or the lead
	Refused  Outcome = "refused"
	Failed   Outcome = "failed" // the hook could not tell, and so denied it
)

// Stopped reports whether the hook kept the call from running.
func (o Outcome) Stopped() bool { return o == Waiting || o == Denied || o == Refused || o == Failed }

// Verdict is a row of the verdict log. Its texts are redacted, and cut short if they are long.
type Verdict struct {
	Time     time.Time         `json:"time"`
	Client   Client            `json:"client"`
	Session  string            `json:"session,omitempty"`
	Tool     string            `json:"tool,omitempty"`
	Command  string            `json:"command"` // or a file tool's paths, or another tool's input
	Folder   string            `json:"folder,omitempty"`
	Effect   policies.Effect   `json:"effect,omitempty"`
	Rule     policies.RuleName `json:"rule,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	Decision policies.Decision `json:"decision"`
	Outcome  Outcome           `json:"outcome"`
	Request  approvals.ID      `json:"request,omitempty"`
	Unsigned bool              `json:"unsigned,omitempty"`

	Classifier *classifier.Record `json:"classifier,omitempty"`
	// Override is set if the action was approved after the classifier asked.
	Override bool `json:"override,omitempty"`
}

// Plain passes have a file of their own, so that they never push out the rows that people look for.
const (
	verdictFolder = "verdicts"
	passesFile    = "passes.jsonl"
	notableFile   = "notable.jsonl"
	olderSuffix   = ".1"

	maxLogFile = 1 << 20
	maxLogText = 2000
)

// logVerdict appends a row in one write, which starts with a line break in case the last was torn.
func logVerdict(repo *git.Repo, row Verdict) error {
	path := repo.Private(verdictFolder, notableFile)
	if row.Outcome == Passed && row.Classifier == nil {
		path = repo.Private(verdictFolder, passesFile)
	}
	for _, field := range []*string{&row.Session, &row.Tool, &row.Command, &row.Folder, &row.Reason} {
		*field = excerpt(*field)
	}
	line := bytes.NewBufferString("\n")
	if err := errors.Join(text.JSONEncoder(line).Encode(row), os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line.Bytes())
	info, statErr := file.Stat()
	if err := errors.Join(err, statErr, file.Close()); err != nil || info.Size() < maxLogFile {
		return err
	}
	// Of racing writers, only one that still finds the full file there sets it aside.
	if current, err := os.Stat(path); err != nil || !os.SameFile(current, info) {
		return err
	}
	return os.Rename(path, path+olderSuffix)
}

// excerpt redacts well past the cut, since half of a secret is not recognised.
func excerpt(s string) string {
	const window = 8 * maxLogText
	redacted := secret.Redact(s[:min(len(s), window)])
	if len(s) <= window && len(redacted) <= maxLogText {
		return redacted
	}
	return strings.ToValidUTF8(redacted[:min(len(redacted), maxLogText)], "") + "…"
}

// Verdicts returns the rows that the clone's log still holds, newest first.
func Verdicts(repo *git.Repo) ([]Verdict, error) {
	passes, err := readLog(repo, passesFile)
	if err != nil {
		return nil, err
	}
	notable, err := readLog(repo, notableFile)
	rows := parseRows(slices.Concat(passes, notable))
	slices.SortStableFunc(rows, func(a, b Verdict) int { return b.Time.Compare(a.Time) })
	return rows, err
}

// VerdictSummary is the verdict log at a glance.
type VerdictSummary struct {
	Counts map[Outcome]int `json:"counts"`
	// LatestStop is the last call that did not run, for whatever reason.
	LatestStop *Verdict `json:"latest_stop"`
	// LatestRefusal is the last call that no approval could let run.
	LatestRefusal *Verdict `json:"latest_refusal"`
}

// SummariseVerdicts counts the rows that the clone's log still holds.
func SummariseVerdicts(repo *git.Repo) (VerdictSummary, error) {
	summary := VerdictSummary{Counts: map[Outcome]int{}}
	passes, passesErr := readLog(repo, passesFile)
	notable, notableErr := readLog(repo, notableFile)
	summary.Counts[Passed] = bytes.Count(passes, []byte("}\n"))
	for _, row := range parseRows(notable) {
		summary.Counts[row.Outcome]++
		if row.Outcome.Stopped() && summary.LatestStop == nil {
			summary.LatestStop = &row
		}
		if row.Outcome == Refused && summary.LatestRefusal == nil {
			summary.LatestRefusal = &row
		}
	}
	return summary, errors.Join(passesErr, notableErr)
}

func readLog(repo *git.Repo, name string) ([]byte, error) {
	older, _, olderErr := disk.ReadIfThere(repo.Private(verdictFolder, name+olderSuffix))
	newer, _, newerErr := disk.ReadIfThere(repo.Private(verdictFolder, name))
	return append(older, newer...), errors.Join(olderErr, newerErr)
}

// parseRows returns the whole rows of a log, last first.
func parseRows(log []byte) []Verdict {
	rows := []Verdict{}
	for line := range bytes.Lines(log) {
		var row Verdict
		if len(line) > 1 && json.Unmarshal(line, &row) == nil && row.Outcome != "" {
			rows = append(rows, row)
		}
	}
	slices.Reverse(rows)
	return rows
}
