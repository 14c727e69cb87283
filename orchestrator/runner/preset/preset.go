// Package preset starts the agent clients that the runner knows, with nobody present.
//
// A client must write to its own folder, where a worker could leave settings that the person's
// next session would run. So each job gets a new folder, with copies of the person's settings,
// and nothing is ever copied back.
//
// A subscription's refresh token works once, so whoever spends it must save the next one where the
// person's sessions look. No job gets it. A job is lent the access token alone, while the client
// renews the login outside the job, in the person's own folder, as it does for any session.
package preset

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// client is what sets one agent client apart from the others.
type client struct {
	name, npmPackage string
	// command takes the brief on standard input. unconfined replaces it, if set, where the job is
	// not confined.
	command, unconfined string
	verb                string // the subcommand that takes the flags below, if it has one
	// streamFlags make it print events, and capFlags, if set, limit what it spends.
	streamFlags []string
	capFlags    func(dollars float64) []string
	shortFlags  map[string]string // other names of those flags
	unpriced    bool              // its events never hold a cost

	homeVariable string // moves the client's folder
	folder       string // its usual name, in the home folder or in parent
	// parent lies in the home folder, unless parentVariable moves it.
	parent, parentVariable string
	nested                 bool     // the variable names the folder's parent
	settings               []string // patterns for the files of that folder that are copied

	tempVariable string   // names its temporary folder, if TMPDIR does not
	variables    []string // whatever else it needs to run with nobody present, as NAME=value
	// trust, if set, edits the copied settings so that the client trusts the clone.
	trust func(settings files, clone string)

	keyVariables []string // each can hold a login; the first is the one to suggest
	loginFlags   []string // by these a command can bring a login of its own
	// findLogin only reads. It returns the zero login if there is none.
	findLogin func(w *Worker) (login, error)
	signIn    string // how a person gets a login that a worker can use
	// renew has the client renew the person's login. The command lacks only its arguments.
	renew func(cmd *exec.Cmd) error
}

// files holds contents by name.
type files map[string][]byte

var clients = []*client{&claude, &codex, &gemini, &copilot, &opencode, &pi}

// Names lists the presets.
func Names() []string {
	return list.Map(clients, func(c *client) string { return c.name })
}

// Priced lists the presets that can report a cost.
func Priced() []string {
	return slices.DeleteFunc(Names(), NeverPriced)
}

// NeverPriced reports whether a policy's worker is known to report no cost. Of a script, only
// running it would tell.
func NeverPriced(line string) bool {
	w := Find(line, nil)
	return w != nil && w.unpriced
}

// Worker is a policy's worker that starts a known client.
type Worker struct {
	*client
	line    string
	program string   // as the line names it
	words   []string // all of the line's
	secrets []string // the names of the variables that the job gets
}

var assignment = text.Pattern(`^\w+=`)

// Find returns nil unless line is a preset's name, or a command that starts with a known client.
func Find(line string, secrets []string) *Worker {
	words := strings.Fields(line)
	at := slices.IndexFunc(words, func(word string) bool { return !assignment().MatchString(word) })
	for _, c := range clients {
		if at >= 0 && strings.EqualFold(filepath.Base(words[at]), c.name) {
			return &Worker{client: c, line: line, program: words[at], words: words, secrets: secrets}
		}
	}
	return nil
}

// Program returns the name or path by which the worker calls the client.
func (w *Worker) Program() string {
	if w.isPreset() {
		return w.name
	}
	return w.program
}

// Name returns the client's.
func (w *Worker) Name() string { return w.name }

func (w *Worker) isPreset() bool {
	return len(w.words) == 1 && strings.EqualFold(w.program, w.name)
}

// SignIn says how a person gets a login that a worker can use.
func (w *Worker) SignIn() string { return w.signIn }

// Check returns the kind of login that the worker would use here, or why it has none.
// It renews a login that is due.
func (w *Worker) Check(ctx context.Context) (string, error) {
	found, err := w.usableLogin(ctx)
	if err != nil {
		return "", &LoginError{err}
	}
	return found.kind, nil
}

// Package returns the npm package that installs the client.
func (w *Worker) Package() string { return w.npmPackage }

// KeyVariable returns the variable that is best for the client's login.
func (w *Worker) KeyVariable() string { return w.keyVariables[0] }

// Withheld returns a variable that holds a key for the client and does not reach it, or "".
func (w *Worker) Withheld() string {
	for _, name := range w.keyVariables {
		if os.Getenv(name) != "" && w.given(name) == "" {
			return name
		}
	}
	return ""
}

// given returns the value that the job gets for a variable.
func (w *Worker) given(name string) string {
	if !slices.Contains(w.secrets, name) {
		return ""
	}
	return os.Getenv(name)
}
