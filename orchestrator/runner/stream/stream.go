// Package stream reads what a worker prints, and keeps what the tick and a person need of it.
//
// Each agent client prints JSON events, one to a line, in a dialect of its own. A [Reader] tells
// the dialect by the events themselves, so a client in a wrapper script is understood too. It
// passes them on as readable steps, and any other line as it is. At the end it gives an
// [Account]: what was used, the agent's last words, and what stopped it.
//
// All of that is the worker's own claim. It can save an attempt, and never makes work done.
package stream

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"git-uap/internal/metering"
)

// maxEvent is the longest line that is read as an event. A longer one is passed on as text.
const maxEvent = 8 << 20

var errEventTooLong = fmt.Errorf("an event is over the limit of %d MiB", maxEvent>>20)

// Account is what a worker's output says of its run.
type Account struct {
	Usage metering.Usage
	// Summary is the agent's last message.
	Summary string
	// Trouble is what stopped it. Its Cause is empty if nothing did.
	Trouble Trouble
	// Unreadable, if set, says why the rest may lack something.
	Unreadable error
}

// Reader reads the output of one run.
type Reader struct {
	steps  io.Writer
	redact func(string) string
	now    func() time.Time

	mu       sync.Mutex
	inputs   []*input
	dialect  *dialect // nil until an event shows which it is
	account  Account
	speech   strings.Builder // a message that is arriving in pieces
	commands map[string]bool // the ids of the shell calls that have no answer yet
	resetsAt time.Time       // as an event of its own gave it, which is more exact than words

	// A suspicion is trouble that the client may yet get over, or that only its text tells of.
	suspicion      Trouble
	linesSinceText int // since a line of text raised the suspicion, or -1 if an event did
}

// NewReader returns a reader that writes to steps. Whatever it cuts short it redacts first,
// since half a secret is no longer recognised.
func NewReader(steps io.Writer, redact func(string) string) *Reader {
	return &Reader{steps: steps, redact: redact, now: time.Now, commands: map[string]bool{}}
}

// Input returns a writer for one of the worker's outputs. It never fails.
func (r *Reader) Input() io.Writer {
	r.mu.Lock()
	defer r.mu.Unlock()
	in := &input{reader: r}
	r.inputs = append(r.inputs, in)
	return in
}

// Flush reads the lines and the message that have not ended.
func (r *Reader) Flush() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, in := range r.inputs {
		in.flush()
	}
	r.endSpeech()
}

// End returns the account of a worker that has stopped. failed says that its status, or its time
// running out, has already shown that something went wrong.
func (r *Reader) End(failed bool) Account {
	r.Flush()
	if r.account.Trouble.Cause == "" || r.account.Trouble.Cause == Fault {
		r.weighSuspicion(failed)
	}
	if r.account.Trouble.Cause == Limit && !r.resetsAt.IsZero() {
		r.account.Trouble.ResetsAt = r.resetsAt
	}
	if r.account.Usage.Validate() != nil {
		r.account.Usage = metering.Usage{Model: r.account.Usage.Model}
	}
	return r.account
}

// weighSuspicion believes text only near the end, since a worker may also quote such a line.
func (r *Reader) weighSuspicion(failed bool) {
	const longestEpilogue = 60 // lines, such as a stack trace
	isLastLine := r.dialect == nil && r.linesSinceText == 0
	justBeforeFailure := failed && r.linesSinceText <= longestEpilogue
	if r.suspicion.Cause != "" && (isLastLine || justBeforeFailure) {
		r.account.Trouble = r.suspicion
	}
}

// input splits one output into lines.
type input struct {
	reader  *Reader
	pending []byte
	// overlong is set in a line past the limit, whose rest must not pass for a line of its own.
	overlong bool
}

func (in *input) Write(p []byte) (int, error) {
	in.reader.mu.Lock()
	defer in.reader.mu.Unlock()
	for piece := range bytes.Lines(p) {
		in.pending = append(in.pending, piece...)
		if piece[len(piece)-1] == '\n' || len(in.pending) > maxEvent {
			in.flush()
		}
	}
	return len(p), nil
}

func (in *input) flush() {
	line := in.pending
	in.pending = in.pending[:0]
	switch {
	case len(line) == 0:
		return
	case in.overlong:
		in.reader.passOn(line)
	case len(line) > maxEvent && line[0] == '{':
		in.reader.account.Unreadable = errEventTooLong
		in.reader.passOn(line)
	case !in.reader.event(line):
		in.reader.passOn(line)
		in.reader.readText(line)
	}
	in.overlong = (in.overlong || len(line) > maxEvent) && line[len(line)-1] != '\n'
}

func (r *Reader) passOn(line []byte) {
	_, _ = r.steps.Write(line) // the log's owner reports its faults
}

// envelope has the fields by which the dialects differ.
type envelope struct {
	Type      string
	Session   json.RawMessage `json:"session_id"`
	SessionID json.RawMessage `json:"sessionID"`
	Thread    json.RawMessage `json:"thread_id"`
	Data      json.RawMessage
	Timestamp json.RawMessage
	Cwd       json.RawMessage
	IsError   json.RawMessage `json:"is_error"`
}

// dialect is one client's way of writing events.
type dialect struct {
	// fits reports whether only this client writes such an event.
	fits func(e envelope) bool
	read func(r *Reader, event []byte)
}

var dialects = []*dialect{&gemini, &claude, &codex, &copilot, &opencode, &pi}

// event reads a line if it is an event of the client's.
func (r *Reader) event(line []byte) bool {
	var e envelope
	if line[0] != '{' || json.Unmarshal(line, &e) != nil || e.Type == "" {
		return false
	}
	for _, d := range dialects {
		if r.dialect == nil && d.fits(e) {
			r.dialect = d
		}
	}
	if r.dialect != nil {
		r.dialect.read(r, line)
	}
	return r.dialect != nil
}

// decode returns the fields that fit. One whose type a newer client has changed stays empty.
func decode[T any](event []byte) (value T) {
	_ = json.Unmarshal(event, &value)
	return value
}

// progress records that the model answered, so earlier trouble is over.
func (r *Reader) progress() {
	r.account.Trouble, r.suspicion, r.resetsAt = Trouble{}, Trouble{}, time.Time{}
}
