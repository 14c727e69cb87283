package runner

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-uap/internal/text"
	"git-uap/orchestrator/runner/preset"
	"git-uap/orchestrator/runner/stream"
)

// A worker can leave these files in its temporary folder. Variables give it their paths.
const (
	questionFile = "uap-question"
	summaryFile  = "uap-summary"
)

const (
	// tryLater is the status by which any worker says that it is limited: sysexits' EX_TEMPFAIL.
	tryLater = 75
	// longestLimit is how far off a reset is believed to be. Monthly plans have the longest.
	longestLimit = 32 * 24 * time.Hour
)

func (w workspace) messageVariables() []string {
	return []string{
		"UAP_QUESTION=" + filepath.Join(w.temp(), questionFile),
		"UAP_SUMMARY=" + filepath.Join(w.temp(), summaryFile),
	}
}

// hearWorker adds to the result what a worker that has stopped says of itself.
func (j *run) hearWorker() {
	var account stream.Account
	if j.output != nil { // nobody read the output of a job that is being salvaged
		if totals := j.readMessage(preset.TotalsFile); totals != "" {
			j.output.ReadTotals([]byte(totals))
		}
		account = j.output.End(j.result.Outcome != Passed)
	}
	if account.Unreadable != nil {
		j.note("some of %s's output is unreadable, so its cost, its last words or its error may "+
			"be missing: %v", j.workerName(), account.Unreadable)
	}
	j.result.Usage = account.Usage
	j.result.Summary = j.redact(cmp.Or(j.readMessage(summaryFile), account.Summary))
	j.result.Question = j.redact(j.readMessage(questionFile))
	switch outcome := j.result.Outcome; {
	case j.result.Question != "":
		j.end(Questioned, "the worker has a question")
	case outcome == Interrupted || outcome == Broken:
	case account.Trouble.Cause != "" && account.Trouble.Cause != stream.Fault:
		j.endBy(account.Trouble)
	case outcome == Failed && j.result.Status == tryLater:
		j.end(Limited, "the worker asked to be tried later")
	case outcome != TimedOut && account.Trouble.Cause == stream.Fault:
		j.end(Failed, "%s failed: %s", j.workerName(), j.quote(account.Trouble))
	}
}

func (j *run) endBy(trouble stream.Trouble) {
	switch name := j.workerName(); trouble.Cause {
	case stream.Limit:
		j.end(Limited, "%s has to wait: %s", name, j.quote(trouble))
		if wait := time.Until(trouble.ResetsAt); wait > 0 && wait < longestLimit {
			j.result.ResetsAt = trouble.ResetsAt.UTC()
		}
	case stream.Login:
		j.end(SignedOut, "%s's login was refused: %s", name, j.quote(trouble))
		if c := j.job.client(); c != nil {
			j.result.Reason += "; " + c.SignIn()
		}
	default:
		j.end(Capped, "%s stopped at its cost cap", name)
	}
}

func (j *run) workerName() string {
	if c := j.job.client(); c != nil {
		return c.Name()
	}
	return "the worker"
}

// quote keeps little of a client's message, since a reason goes into the ledger.
func (j *run) quote(trouble stream.Trouble) string {
	const most = 160
	return text.Clip(text.Line(j.redact(trouble.Message)), most)
}

// readMessage returns the start of a file in the job's temporary folder, or "" if there is none.
func (j *run) readMessage(name string) string {
	message, err := j.space.readTemp(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		j.note("the worker's %s could not be read: %v", name, err)
	}
	return strings.TrimSpace(strings.ReplaceAll(message, "\r\n", "\n"))
}

// readTemp follows no link out of the workspace, and opens no pipe.
func (w workspace) readTemp(name string) (string, error) {
	const most = 1 << 20
	root, err := os.OpenRoot(string(w))
	if err != nil {
		return "", err
	}
	defer root.Close()
	file, err := openOrdinary(root, filepath.Join(filepath.Base(w.temp()), name))
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(text.Decode(io.LimitReader(file, most)))
	return string(data), err
}
