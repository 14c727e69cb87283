package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"git-uap/gate/proof"
	"git-uap/gate/proof/tally"
	"git-uap/internal/attempt"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/metering"
	"git-uap/orchestrator/runner/harvest"
)

// Outcome is how a job ended.
type Outcome string

// The outcomes. Whatever the outcome, a work job keeps what the worker had done.
const (
	Passed      Outcome = "passed"      // the worker, or every check, exited 0
	Failed      Outcome = "failed"      // the worker, a check or a setup command did not
	TimedOut    Outcome = "timed-out"   // the job's time ran out
	Interrupted Outcome = "interrupted" // the tick was stopped or killed: nobody's fault
	Broken      Outcome = "broken"      // the runner could not do its own part: nobody's fault

	// Only a worker ends in these ways, whatever its exit status. None is a fault of the work.

	Limited    Outcome = "limited"    // a usage limit, a lasting 429, an overload or status 75
	SignedOut  Outcome = "signed-out" // its login is missing or was refused; Reason says what to do
	Questioned Outcome = "questioned" // it wrote a question for a person
	Capped     Outcome = "capped"     // its client stopped at the work's CostCap
)

var outcomes = []Outcome{
	Passed, Failed, TimedOut, Interrupted, Broken, Limited, SignedOut, Questioned, Capped,
}

// Result is what a job says of itself. Its text may hold anything: escape it before showing it.
type Result struct {
	Job     string        `json:"job"`
	Commit  git.Hash      `json:"commit"` // as in the job
	Outcome Outcome       `json:"outcome"`
	Reason  string        `json:"reason,omitempty"` // one line on any outcome but Passed
	Elapsed time.Duration `json:"elapsed_ns"`

	// Check is which of the job's checks did not pass, from 1, or 0 if it was none of them.
	Check  int    `json:"check,omitempty"`
	Status int    `json:"status,omitempty"` // of the last step that ran
	Tail   string `json:"tail,omitempty"`   // the end of the log

	// Tally is what ran, if the job counts that. With a [ProofPlan], Runs has it for each tree.
	Tally *tally.Tally `json:"tally,omitempty"`
	Runs  proof.Runs   `json:"runs,omitempty"`

	Confined bool     `json:"confined"`
	Notes    []string `json:"notes,omitempty"` // for a person: what did not hold, or was left out

	// ResetsAt is when a Limited worker can go on, or zero if its client did not say.
	ResetsAt time.Time `json:"resets_at,omitzero"`
	// Question is what a Questioned worker wrote, and Summary a worker's last words on its work.
	// Both are redacted, and have at most [MaxProse] bytes.
	Question string         `json:"question,omitempty"`
	Summary  string         `json:"summary,omitempty"`
	Usage    metering.Usage `json:"usage,omitzero"`

	// Head is the work's last commit, or empty if the worker changed nothing. See [Import].
	Head      git.Hash           `json:"head,omitempty"`
	Leftovers []harvest.Leftover `json:"leftovers,omitempty"`
	attempt.Observed
}

// ErrNoResult says that a job has not ended, or never ran.
var ErrNoResult = errors.New("the job left no result")

// MaxProse bounds a worker's question and its summary.
const MaxProse = 2000

const (
	maxTail  = 4 << 10
	maxLine  = 1 << 10
	maxName  = 100
	maxNotes = 20
)

// Load reads the result in dir, and checks its size and form. The caller
// must still match its Job and Commit to a claim of its own.
func Load(dir string) (Result, error) {
	var result Result
	err := readJSON(filepath.Join(dir, resultFile), &result)
	if errors.Is(err, fs.ErrNotExist) {
		return Result{}, ErrNoResult
	}
	if err == nil {
		err = result.validate()
	}
	if err != nil {
		return Result{}, fmt.Errorf("unusable result: %w", err)
	}
	return result.clipped(), nil
}

// LogPath returns where the job in dir keeps its output.
func LogPath(dir string) string { return filepath.Join(dir, logFile) }

func (r Result) validate() error {
	invalid := func(commit git.Hash) bool { return !commit.Valid() }
	switch {
	case !slices.Contains(outcomes, r.Outcome):
		return fmt.Errorf("%.40q is not an outcome", r.Outcome)
	case !r.Commit.Valid() || slices.ContainsFunc(r.Commits(), invalid):
		return errors.New("it does not name its commits in full")
	case len(r.Leftovers) > harvest.MaxLeftovers:
		return fmt.Errorf("it has %d leftovers, and the limit is %d",
			len(r.Leftovers), harvest.MaxLeftovers)
	case r.Elapsed < 0:
		return errors.New("it took less than no time")
	case len(r.Requests) > attempt.MaxRequests:
		return fmt.Errorf("it has %d requests, and the limit is %d",
			len(r.Requests), attempt.MaxRequests)
	case r.Outcome == Questioned && r.Question == "":
		return errors.New("it lacks its question")
	}
	for _, run := range r.Runs {
		others := cmp.Or(run.Others, new(proof.Run))
		if err := cmp.Or(run.Tally.Check(), others.Tally.Check()); err != nil {
			return err
		}
	}
	return r.Usage.Validate()
}

// clipped bounds the text that goes on into the ledger and the next brief.
func (r Result) clipped() Result {
	r.Reason, r.Usage.Model = clip(r.Reason, maxLine), clip(r.Usage.Model, maxName)
	r.Question, r.Summary = clip(r.Question, MaxProse), clip(r.Summary, MaxProse)
	r.Tail = strings.ToValidUTF8(r.Tail[max(0, len(r.Tail)-maxTail):], "")
	r.Notes = list.First(r.Notes, maxNotes)
	for i, note := range r.Notes {
		r.Notes[i] = clip(note, maxLine)
	}
	for i, left := range r.Leftovers {
		r.Leftovers[i].What = clip(left.What, maxLine)
	}
	return r
}

// clip cuts s to at most limit bytes, and shows where it did.
func clip(s string, limit int) string {
	const more = "…"
	if s = strings.ToValidUTF8(s, ""); len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit-len(more)], "") + more
}

// Commits returns the tips of all the work that the result brings. See [Import].
func (r Result) Commits() []git.Hash {
	var commits []git.Hash
	if r.Head != "" {
		commits = append(commits, r.Head)
	}
	for _, left := range r.Leftovers {
		if left.Head != "" {
			commits = append(commits, left.Head)
		}
	}
	return commits
}
