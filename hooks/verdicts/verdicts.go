// Package verdicts is a clone's log of what became of agents' tool calls. It is local, unsigned and
// bounded: racing hooks append lines of JSON, and a full file takes the place of the one before it.
package verdicts

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"git-uap/hooks/classifier"
	"git-uap/hooks/client"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/secret"
	"git-uap/policies"
	"git-uap/policies/guard/rule"
)

// Fate is what became of a call.
type Fate string

// The fates.
const (
	Passed   Fate = "passed"
	InScope  Fate = "in-scope" // the classifier let it run because the mission calls for it
	Allowed  Fate = "allowed"  // a person lets its rule pass for now
	Approved Fate = "approved" // it spent a grant
	Prompted Fate = "prompted" // it was left to the client's own prompt, and nothing was signed
	Waiting  Fate = "waiting"
	Denied   Fate = "denied" // by a person or the lead
	Refused  Fate = "refused"
	Failed   Fate = "failed" // the hook could not tell, and so denied it
)

// Stopped reports whether the hook kept the call from running.
func (f Fate) Stopped() bool { return slices.Contains([]Fate{Waiting, Denied, Refused, Failed}, f) }

// Row is a row of the verdict log. Its texts are redacted, and cut short if they are long.
type Row struct {
	Time     time.Time         `json:"time"`
	Client   client.Name       `json:"client"`
	Session  string            `json:"session,omitempty"`
	Tool     string            `json:"tool,omitempty"`
	Command  string            `json:"command"` // or a file tool's paths, or another tool's input
	Folder   string            `json:"folder,omitempty"`
	Effect   policies.Effect   `json:"effect,omitempty"`
	Rule     rule.Name         `json:"rule,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	Decision policies.Decision `json:"decision"`
	Fate     Fate              `json:"outcome"`
	Request  string            `json:"request,omitempty"`
	Unsigned bool              `json:"unsigned,omitempty"`
	// Allowance is the id of the allowance for exactly this call, if that let it run.
	Allowance string `json:"allowance,omitempty"`

	Classifier *classifier.Consultation `json:"classifier,omitempty"`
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

// Append appends a row in one write.
func Append(repo *git.Repo, row Row) error {
	path := repo.Private(verdictFolder, notableFile)
	if row.Fate == Passed && row.Classifier == nil {
		path = repo.Private(verdictFolder, passesFile)
	}
	texts := []*string{&row.Session, &row.Tool, &row.Command, &row.Folder, &row.Reason}
	for _, field := range texts {
		*field = Excerpt(*field)
	}
	line, err := row.line()
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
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

// Excerpt redacts well past the cut, since half of a secret is not recognised.
func Excerpt(s string) string {
	const window = 8 * maxLogText
	redacted := secret.Redact(s[:min(len(s), window)])
	if len(s) <= window && len(redacted) <= maxLogText {
		return redacted
	}
	return strings.ToValidUTF8(redacted[:min(len(redacted), maxLogText)], "") + "…"
}

// Read returns the rows that the clone's log still holds, newest first.
func Read(repo *git.Repo) ([]Row, error) {
	passes, err := readLog(repo, passesFile)
	if err != nil {
		return nil, err
	}
	notable, err := readLog(repo, notableFile)
	rows := parseRows(slices.Concat(passes, notable))
	slices.SortStableFunc(rows, func(a, b Row) int { return b.Time.Compare(a.Time) })
	return rows, err
}

// Summary is the verdict log at a glance.
type Summary struct {
	Counts map[Fate]int `json:"counts"`
	// LatestStop is the last call that did not run, for whatever reason.
	LatestStop *Row `json:"latest_stop"`
	// LatestRefusal is the last call that no approval could let run.
	LatestRefusal *Row `json:"latest_refusal"`
}

// Summarise counts the rows that the clone's log still holds.
func Summarise(repo *git.Repo) (Summary, error) {
	summary := Summary{Counts: map[Fate]int{}}
	passes, passesErr := readLog(repo, passesFile)
	notable, notableErr := readLog(repo, notableFile)
	summary.Counts[Passed] = bytes.Count(passes, []byte("}\n"))
	for _, row := range parseRows(notable) {
		summary.Counts[row.Fate]++
		if row.Fate.Stopped() && summary.LatestStop == nil {
			summary.LatestStop = &row
		}
		if row.Fate == Refused && summary.LatestRefusal == nil {
			summary.LatestRefusal = &row
		}
	}
	return summary, errors.Join(passesErr, notableErr)
}

func readLog(repo *git.Repo, name string) ([]byte, error) {
	older, olderErr := fspath.ReadIfThere(repo.Private(verdictFolder, name+olderSuffix))
	newer, newerErr := fspath.ReadIfThere(repo.Private(verdictFolder, name))
	return append(older, newer...), errors.Join(olderErr, newerErr)
}

// parseRows returns the whole rows of a log, last first.
func parseRows(log []byte) []Row {
	rows := []Row{}
	for line := range bytes.Lines(log) {
		var row Row
		if len(line) > 1 && json.Unmarshal(line, &row) == nil && row.Fate != "" {
			rows = append(rows, row)
		}
	}
	slices.Reverse(rows)
	return rows
}
