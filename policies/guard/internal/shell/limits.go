package shell

import (
	"cmp"
	"fmt"
)

// The limits of one line, with all the scripts that it hands to other shells.
const (
	// MaxBytes bounds a line, and any one value that is worked out from it.
	MaxBytes = 4 << 20
	// MaxPath bounds a path, as in Linux. A longer one is taken as unknown.
	MaxPath = 4096

	maxNesting  = 64
	maxChained  = 10_000 // the parser's own limit
	maxCommands = 100_000
	maxWords    = 10_000 // of one command
	maxExpanded = 16 * MaxBytes
)

// What work counts towards maxExpanded, besides its bytes.
const (
	fieldCost = 128
	parseCost = 2048
)

// usage is how much of the limits a walk has used.
type usage struct{ commands, expanded int }

// LimitError is a line past one of the limits.
type LimitError struct {
	Limit int
	Unit  string
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("the line is past the limit of %d %s", e.Limit, e.Unit)
}

var (
	errTooLong  = &LimitError{MaxBytes >> 20, "MiB"}
	errTooDeep  = &LimitError{maxNesting, "levels of nesting"}
	errTooTall  = &LimitError{maxChained, "nested or chained parts"}
	errTooMany  = &LimitError{maxCommands, "commands"}
	errTooWide  = &LimitError{maxWords, "words in a command"}
	errExpanded = &LimitError{maxExpanded >> 20, "MiB of expanded text"}
)

// fail keeps the first fault.
func (w *walker) fail(err error) { w.err = cmp.Or(w.err, err) }

func (w *walker) enter() bool {
	w.used.commands++
	if w.used.commands > maxCommands {
		w.fail(errTooMany)
	}
	if w.depth >= maxNesting {
		w.fail(errTooDeep)
	}
	if w.err == nil {
		w.depth++
	}
	return w.err == nil
}

func (w *walker) leave() { w.depth-- }

func (w *walker) spend(bytes int) bool {
	w.used.expanded += bytes
	if w.used.expanded > maxExpanded {
		w.fail(errExpanded)
	}
	return w.err == nil
}
