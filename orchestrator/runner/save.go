package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/orchestrator/runner/conceal"
	"git-uap/orchestrator/runner/harvest"
)

const saveTimeout = 10 * time.Minute

// keepWork collects what a worker that has stopped left behind, even if ctx has ended.
func (j *run) keepWork(ctx context.Context) {
	if !j.workerStarted() {
		return
	}
	j.readReport()
	tooSlow := fmt.Errorf("git took over %s", text.Span(saveTimeout))
	ctx, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), saveTimeout, tooSlow)
	defer cancel()
	made, err := j.save(ctx)
	if err != nil {
		j.failToSave(err)
		return
	}
	j.result.Head, j.result.Leftovers = made.Head, made.Leftovers
	if len(made.Generated) > 0 {
		j.note("these hold dependencies or build output, and were not committed: %s",
			strings.Join(made.Generated, ", "))
	}
	j.reportLeaks(made.Leaks)
	if made.Partial {
		j.spareClone()
	}
}

// reportLeaks fails work that has lost a secret, so that the next attempt mends the gap.
func (j *run) reportLeaks(leaks []harvest.Leak) {
	var inWork, inHistory []string
	for _, leak := range leaks {
		if leak.InWork {
			inWork = append(inWork, leak.What)
		} else {
			inHistory = append(inHistory, leak.What)
		}
	}
	if len(inWork) > 0 {
		j.spoil("the worker wrote a secret into its work, where it was redacted or left out: " +
			strings.Join(inWork, ", "))
	} else if len(inHistory) > 0 {
		j.note("a secret was taken out of the worker's commits: %s", strings.Join(inHistory, ", "))
	}
}

func (j *run) failToSave(err error) {
	if git.OutOfRoom(err) {
		j.noRoom = problem.Newf("the disk is too full to save the work").
			Hint("make room, and the next tick puts it on a branch")
		return
	}
	j.spoil("the work could not be saved: " + j.redact(text.Line(err.Error())))
	j.spareClone()
}

// spoil fails a job that had passed. One that had not keeps its first reason.
func (j *run) spoil(reason string) {
	if j.result.Outcome == Passed {
		j.end(Failed, "%s", reason)
	} else {
		j.note("%s", reason)
	}
}

func (j *run) spareClone() {
	if exists(j.space.clone()) {
		j.unsaved = true
		j.note("its files are kept in %s; the worker controlled that clone, "+
			"so run no git command there", j.space.clone())
	}
}

// save writes the work's bundle, if there is any work.
func (j *run) save(ctx context.Context) (harvest.Harvest, error) {
	// The login goes first, since git runs whatever filters the clone's config names.
	if err := fspath.RemoveAll(j.space.client()); err != nil {
		return harvest.Harvest{}, err
	}
	checkout, err := os.OpenRoot(j.space.clone())
	if err != nil {
		return harvest.Harvest{}, err
	}
	defer checkout.Close()
	defer os.RemoveAll(filepath.Join(j.dir, sieveFolder))
	repo, err := j.makeSieveRepo(ctx)
	if err != nil {
		return harvest.Harvest{}, err
	}
	made, err := j.collect(ctx, harvest.Sieve{
		Repo: repo, Start: j.job.Commit, Base: j.job.Base,
		Files: checkout.FS(), Secrets: j.knownSecrets(),
		Gather: func() ([]conceal.Secret, error) { return j.saveLargeFiles(checkout.FS()) },
	})
	tips := Result{Head: made.Head, Leftovers: made.Leftovers}.Commits()
	if err != nil || len(tips) == 0 {
		return made, err
	}
	return made, writeBundle(ctx, repo, filepath.Join(j.dir, workBundle), j.job.Base, tips...)
}

// sieveFolder lies in the job's folder, which the worker cannot reach.
const sieveFolder = "sieve"

// makeSieveRepo returns a new repository that borrows the source's objects.
func (j *run) makeSieveRepo(ctx context.Context) (*git.Repo, error) {
	dir, err := filepath.Abs(filepath.Join(j.dir, sieveFolder))
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
		return nil, err
	}
	repo := unconfigured(dir, "").Borrowing(j.Source)
	return repo, j.startRepo(ctx, repo)
}

// collect runs the harvest's script in the clone, and sifts what it prints.
func (j *run) collect(ctx context.Context, sieve harvest.Sieve) (harvest.Harvest, error) {
	output, input := io.Pipe()
	ended := make(chan error, 1)
	subject := j.job.Work.subject()
	message := subject
	if j.result.Outcome != Passed {
		message += "\n\nUnfinished: " + j.result.Reason + "."
	}
	script := j.script(harvest.CollectScript(),
		string(j.job.Commit), string(j.job.Base), j.job.Work.Branch, message, subject)
	go func() {
		var complaints tail
		script.Stdout, script.Stderr = input, &complaints
		status, err := script.Run(ctx)
		if err == nil && status != 0 {
			err = errors.New(cmp.Or(complaints.lastLine(), "git failed"))
		}
		input.CloseWithError(err)
		ended <- err
	}()
	made, err := sieve.Sift(ctx, output)
	output.Close()
	return made, cmp.Or(err, <-ended)
}

// subject is the first line of the commits that are made for a worker.
func (w *Attempt) subject() string {
	const longest = 72
	goal, _, _ := strings.Cut(strings.TrimSpace(w.Terms.Goal), "\n")
	title := text.Clip(cmp.Or(text.Line(goal), "Work on "+w.Branch), longest)
	form, err := regexp.Compile(w.SubjectForm)
	if err != nil {
		return title // no policy that loads has such a form
	}
	return harvest.Subject(title, form)
}
