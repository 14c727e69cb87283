package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/problem"
)

const defaultRemoteTimeout = 2 * time.Minute

// Remote is another repository, by its name in git config.
type Remote struct {
	Name string
	repo *Repo
}

// Remote returns the remote called name.
func (r *Repo) Remote(name string) Remote { return Remote{Name: name, repo: r} }

// Remotes returns the names of all the remotes.
func (r *Repo) Remotes() ([]string, error) {
	settings, err := r.ConfigSection("remote")
	names := map[string]bool{}
	for key := range settings {
		if dot := strings.LastIndexByte(key, '.'); dot > 0 {
			names[key[:dot]] = true
		}
	}
	return list.Keys(names), err
}

// Tracking starts the refs in which this clone keeps the remote's branches.
func (r Remote) Tracking() string { return "refs/remotes/" + r.Name + "/" }

// FolderOf returns the folder that a remote's address names, or "" if it is on another machine.
func (r *Repo) FolderOf(address string) string {
	path := strings.TrimPrefix(address, "file://")
	if first, _, _ := strings.Cut(path, "/"); path == "" || strings.Contains(first, ":") {
		return ""
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.Dir(), path)
}

// PackCrowded is [Repo.PackCrowded] for a bare remote on this machine. No forge tidies that one,
// and it opens the file and the commit of each unpacked ref at every look, whatever is asked for.
func (r Remote) PackCrowded(prefix string) {
	address, _ := r.repo.Config("remote." + r.Name + ".url") // without it, looks are only slower
	if dir := r.repo.FolderOf(address); dir != "" {
		(&Repo{GitDir: dir, CommonDir: dir}).PackCrowded(prefix)
	}
}

// UnreachableError says that a remote gave no answer. After a push, the outcome is unknown.
type UnreachableError struct {
	Remote string
	Err    error
}

// Error leaves out git's stock advice, since a hint follows.
func (e *UnreachableError) Error() string {
	cause, _, _ := strings.Cut(e.Err.Error(), "\nfatal: Could not read from remote repository.")
	return fmt.Sprintf("cannot reach %s: %s", e.Remote, strings.TrimSpace(cause))
}

func (e *UnreachableError) Unwrap() error { return e.Err }

// Offline reports whether err is an [*UnreachableError].
func Offline(err error) bool {
	_, unreachable := errors.AsType[*UnreachableError](err)
	return unreachable
}

// RejectedError says that a remote answered a push, and its rules refused it.
type RejectedError struct{ Remote, Ref, Reason string }

func (e *RejectedError) Error() string {
	return fmt.Sprintf("%s refused the push to %s: %s", e.Remote, e.Ref, e.Reason)
}

// ForWorkflows reports whether GitHub refused because the pusher may not add or change a workflow.
func (e *RejectedError) ForWorkflows() bool {
	return strings.Contains(e.Reason, "to create or update workflow")
}

// List returns the remote's refs that match the patterns, as it has them now.
func (r Remote) List(ctx context.Context, patterns ...string) (map[string]Hash, error) {
	out, err := r.run(ctx, append([]string{"ls-remote", "--refs", "--", r.Name}, patterns...))
	if err != nil {
		return nil, err
	}
	return parseRefs(out), nil
}

// Fetch brings in what the refspecs name. One without a colon brings objects and moves no ref.
func (r Remote) Fetch(ctx context.Context, refspecs ...string) error {
	r.repo = r.repo.Flushing()
	args := []string{
		"fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc",
		"--no-prune", "--no-recurse-submodules", "--refmap=", "--", r.Name,
	}
	_, err := r.run(ctx, append(args, refspecs...))
	return err
}

// Push makes all the moves on the remote or none, each leased on its Old. A lease allows a
// rewind, so the caller checks ancestry. A failure is a [*MovedError], a [*RejectedError] or
// an [*UnreachableError]. The clone's pre-push hook does not run: it is for people's and agents'
// pushes.
func (r Remote) Push(ctx context.Context, moves ...Move) error {
	if err := r.pushLFS(ctx, moves); err != nil {
		return err
	}
	args := []string{
		"push", "--porcelain", "--atomic",
		"--no-verify", "--no-follow-tags", "--no-recurse-submodules",
	}
	var refspecs []string
	for _, m := range moves {
		args = append(args, "--force-with-lease="+m.Ref+":"+string(m.Old))
		refspecs = append(refspecs, string(m.New)+":"+m.Ref)
	}
	var out string
	push := func() (err error) {
		out, err = r.run(ctx, append(append(args, "--", r.Name), refspecs...))
		return err
	}
	collector := r.repo.WatchCollector()
	// git also moves this clone's copy of each branch that it pushes. Other objects need only last.
	atRisk := list.Filter(moves, func(m Move) bool {
		return strings.HasPrefix(m.Ref, Heads) || collector.running
	})
	_, err := r.repo.protect(atRisk, push)
	if err == nil {
		return nil
	}
	ref, reason := firstRejection(out)
	if ref == "" {
		return err
	}
	// Servers word a lost race in many ways, so look instead of reading.
	if moved := r.movedSince(ctx, moves); moved != nil {
		return moved
	}
	if strings.Contains(reason, "unpack") && collector.Ran() { // the pack broke off on this side
		return err
	}
	return &RejectedError{Remote: r.Name, Ref: ref, Reason: reason + remoteSaid(err)}
}

func (r Remote) movedSince(ctx context.Context, moves []Move) error {
	names := list.Map(moves, func(m Move) string { return m.Ref })
	now, err := r.List(ctx, names...)
	if err != nil {
		return err
	}
	for _, m := range moves {
		if now[m.Ref] != m.Old {
			return &MovedError{Ref: m.Ref}
		}
	}
	return nil
}

// firstRejection reads `git push --porcelain`, preferring a ref that failed for its own sake.
func firstRejection(porcelain string) (ref, reason string) {
	for line := range strings.Lines(porcelain) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) != 3 || fields[0] != "!" || !strings.Contains(fields[2], "rejected]") {
			continue
		}
		if ref == "" || strings.Contains(reason, "atomic") {
			_, ref, _ = strings.Cut(fields[1], ":")
			_, reason, _ = strings.Cut(strings.TrimSuffix(fields[2], ")"), "(")
		}
	}
	return ref, reason
}

func remoteSaid(err error) string {
	var said strings.Builder
	if failure, ok := errors.AsType[*Error](err); ok {
		for line := range strings.Lines(failure.Stderr) {
			if words, ok := strings.CutPrefix(strings.TrimSpace(line), "remote: "); ok {
				said.WriteString("; " + words)
			}
		}
	}
	return said.String()
}

// run counts any failure of git as an [*UnreachableError], and returns git's output with it.
func (r Remote) run(ctx context.Context, args []string) (string, error) {
	timeout, err := RemoteTimeout(defaultRemoteTimeout)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout,
		fmt.Errorf("no answer in %s (UAP_REMOTE_TIMEOUT)", timeout))
	defer cancel()
	out, err := r.repo.WithEnv("GIT_TERMINAL_PROMPT=0").RunContext(ctx, args...)
	if err == nil {
		return out, nil
	}
	if ctx.Err() != nil {
		out, err = "", context.Cause(ctx)
	}
	return out, problem.Newf("%w", &UnreachableError{Remote: r.Name, Err: err}).
		Hint("check the connection with `git ls-remote %s`, then try again", r.Name)
}

// RemoteTimeout returns how long UAP_REMOTE_TIMEOUT says to wait for another machine, or else
// usual.
func RemoteTimeout(usual time.Duration) (time.Duration, error) {
	setting := os.Getenv("UAP_REMOTE_TIMEOUT")
	if setting == "" {
		return usual, nil
	}
	timeout, err := time.ParseDuration(setting)
	if err != nil || timeout <= 0 {
		return 0, problem.Newf("UAP_REMOTE_TIMEOUT is %q, which is no time to wait", setting).
			Hint("write a number and a unit, such as 30s")
	}
	return timeout, nil
}
