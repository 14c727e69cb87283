package preset

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"git-uap/internal/agentenv"
	"git-uap/internal/confine"
	"git-uap/internal/problem"
	"git-uap/internal/process"
)

// login is what a job is lent so that its client can reach the model.
type login struct {
	kind      string   // for a person, such as "your subscription"
	files     files    // for the job's client folder
	variables []string // as NAME=value
	secrets   []string // the values that must not be shown
	// due is when the client will renew it, if asked. Both are zero if it needs no renewal.
	due, expires time.Time
}

func (l login) isDue() bool     { return !l.due.IsZero() && time.Now().After(l.due) }
func (l login) isExpired() bool { return !l.expires.IsZero() && time.Now().After(l.expires) }

// givenLogin returns the first of these variables that the job gets, or the zero login.
func (w *Worker) givenLogin(names ...string) login {
	for _, name := range names {
		if w.given(name) != "" {
			return login{kind: name}
		}
	}
	return login{}
}

const (
	lockFile     = ".git-uap-renewal.lock"
	renewalLimit = time.Minute
	shortPause   = 50 * time.Millisecond
)

// usableLogin returns a login that works now. One that could not be renewed serves until it ends.
func (w *Worker) usableLogin(ctx context.Context) (login, error) {
	found, err := w.currentLogin()
	if err != nil || !found.isDue() {
		return found, err
	}
	renewErr := w.renewOnce(ctx)
	if found, err = w.currentLogin(); err != nil || !found.isExpired() {
		return found, err
	}
	if renewErr != nil {
		return login{}, problem.Newf("%s's login has expired, and renewing it failed: %w",
			w.name, renewErr).Hint("%s", w.signIn)
	}
	return login{}, problem.Newf("%s's login has expired, and %[1]s did not renew it", w.name).
		Hint("if the network is up, %s", w.signIn)
}

// currentLogin only reads. Having none is an error.
func (w *Worker) currentLogin() (login, error) {
	found, err := w.findLogin(w)
	if err != nil || found.kind == "" {
		time.Sleep(shortPause) // a client may be halfway through writing it
		found, err = w.findLogin(w)
	}
	switch withheld := w.Withheld(); {
	case err != nil || found.kind != "":
		return found, err
	case slices.ContainsFunc(w.words, w.mayBringLogin):
		return login{kind: "what its command gives it"}, nil
	case withheld != "":
		return login{}, problem.Newf("%s has no login: %s is set here, but no job gets it",
			w.name, withheld).Hint("add %s to missions.secrets", withheld)
	}
	for _, name := range w.keyVariables {
		if slices.Contains(w.secrets, name) {
			return login{}, problem.Newf(
				"%s has no login: missions.secrets names %s, which is not set",
				w.name, name).Hint("set %s where the tick runs", name)
		}
	}
	return login{}, problem.Newf("%s has no login that a worker can use", w.name).
		Hint("%s", w.signIn)
}

func (w *Worker) mayBringLogin(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	return slices.Contains(w.loginFlags, name) || slices.Contains(w.keyVariables, name)
}

// renewOnce lets one of all the jobs on this machine renew the login, and the rest wait for it.
func (w *Worker) renewOnce(ctx context.Context) error {
	lock, err := confine.Await(ctx, w.inHome(lockFile), shortPause)
	if err != nil {
		return err
	}
	defer lock.Close()
	if found, err := w.findLogin(w); err != nil || !found.isDue() {
		return err
	}
	// Neither the end of a job nor Ctrl-C may stop a client between spending a token and saving
	// the next.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), renewalLimit)
	defer cancel()
	// This runs unconfined, so it is the client on PATH, and never what a policy names.
	cmd := exec.CommandContext(ctx, w.name)
	cmd.Dir, cmd.SysProcAttr, cmd.WaitDelay = w.inHome(""), process.OwnGroup(), time.Second
	cmd.Env = slices.DeleteFunc(append(os.Environ(), w.variables...), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return name == agentenv.RunnerKey || slices.Contains(w.keyVariables, name)
	})
	return w.renew(cmd)
}
