package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/backlog"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

// handOver does all that may need the person before they leave: it fills in the policy, proves
// that work can run here, and has the backlog signed.
func handOver(ctx context.Context, e *env, opts runOptions) error {
	var tasks backlog.Backlog
	state, err := e.fetchState(ctx)
	if !opts.hasBacklog() && git.Offline(err) && !opts.shift.Until.IsZero() {
		return nil // the run waits for the remote
	}
	if err == nil && opts.hasBacklog() {
		tasks, err = e.backlogOf(ctx, opts, state.Work)
	}
	if err != nil {
		return err
	}
	intake, err := e.intake(tasks, state.Work)
	if errors.Is(err, backlog.ErrNoCheck) && e.mayOffer() {
		if err = offerCheck(e); err == nil {
			intake, err = e.intake(tasks, state.Work)
		}
	}
	if err != nil {
		return err
	}
	if opts.hasBacklog() {
		e.preview(intake)
	}
	if e.json && e.yes { // which has no preview
		e.warnOfRepeats(intake)
	}
	cannotSign := !e.yes && !e.willAsk() && !inAgentsShell()
	if len(intake.New) > 0 && cannotSign {
		return e.confirm("") // which says what to do, and need not wait for the preflight
	}
	if err := preflight(ctx, e, opts, state.Work, intake.New); err != nil {
		return err
	}
	if len(intake.New) > 0 {
		e.warnOfWorkOffBase(opts.file)
		if err := signIntake(ctx, e, intake); err != nil {
			return err
		}
	}
	return saveAnswers(e) // after a warning, going on is what says that they were meant
}

func (e *env) warnOfRepeats(intake ui.Intake) {
	for _, draft := range intake.New {
		if warning := intake.Repeated(draft.ID); warning != "" {
			e.warn(fmt.Errorf("%q: %s", draft.Title(), warning))
		}
	}
}

// warnOfWorkOffBase never stops a night, since the person may well mean to leave that work out.
func (e *env) warnOfWorkOffBase(backlogFile string) {
	project, err := e.project()
	var off projects.OffBase
	if err == nil {
		off, err = project.OffBase(inCheckout(project.Repo, backlogFile))
	}
	if err != nil {
		e.warn(fmt.Errorf("cannot tell whether the base has all of this checkout's work: %w", err))
	} else if warning := off.Warning(); warning != "" {
		e.warn(errors.New(warning))
	}
}

// inCheckout returns a file's path as git has it, or "" if it is outside the checkout.
func inCheckout(repo *git.Repo, file string) string {
	whole, err := filepath.Abs(file)
	if err != nil || file == "" {
		return ""
	}
	path, err := filepath.Rel(repo.Worktree, fspath.Real(whole))
	if err != nil || !filepath.IsLocal(path) {
		return ""
	}
	return filepath.ToSlash(path)
}

func (e *env) backlogOf(
	ctx context.Context, opts runOptions, work ledger.Work,
) (backlog.Backlog, error) {
	if !opts.issues {
		return e.readBacklog(opts.file)
	}
	reader, err := e.issueReader(ctx)
	if err != nil {
		return backlog.Backlog{}, err
	}
	return reader.Backlog(ctx, work)
}

func (e *env) intake(tasks backlog.Backlog, work ledger.Work) (ui.Intake, error) {
	project, err := e.project()
	if err != nil {
		return ui.Intake{}, err
	}
	intake, err := tasks.Intake(work, project.Policy.Queue.Checks)
	return ui.Intake{Backlog: tasks, Intake: intake, Usual: project.Policy.Queue.Checks}, err
}

func previewBacklog(ctx context.Context, e *env, opts runOptions) error {
	if !opts.hasBacklog() {
		return problem.Newf("--dry-run needs a file to show").
			Hint("`git uap tick --dry-run` shows what open missions would do next")
	}
	w, err := e.newestWork(ctx)
	if err != nil && !errors.Is(err, ledger.ErrNoLedger) { // then every task is new
		return err
	}
	tasks, err := e.backlogOf(ctx, opts, w.Work)
	if err != nil {
		return err
	}
	intake, err := e.intake(tasks, w.Work)
	if errors.Is(err, backlog.ErrNoCheck) && !e.json { // a run would ask for one, and go on
		intake.Usual = []string{"(the test command, which `git uap run` asks you for)"}
		intake.Intake, err = tasks.Intake(w.Work, intake.Usual)
	}
	if err != nil {
		return err
	}
	return e.answer(list.OrEmpty(intake.New), func() { intake.Print(e.stdout) })
}

func signIntake(ctx context.Context, e *env, shown ui.Intake) (err error) {
	signer, propose := e.person, inAgentsShell()
	question := "Sign " + text.Count(len(shown.New), "mission") + " and start?"
	if propose {
		signer = e.agent
	} else if err := e.confirm(question); err != nil {
		return err
	}
	writer, err := e.writer(signer)
	if err != nil {
		return err
	}
	var made []mission.Draft
	_, err = writer.Update(ctx, func(state ledger.State) ([]ledger.Entry, error) {
		// Another run may have taken in the same file meanwhile.
		intake, err := shown.Backlog.Intake(state.Work, shown.Usual)
		if made = intake.New; err != nil || len(made) == 0 {
			return nil, err
		}
		return []ledger.Entry{mission.Create{Missions: made, Propose: propose}}, nil
	})
	if err != nil || !e.json {
		return err
	}
	for _, draft := range made {
		e.tell(status.Event{
			Type: status.MissionCreated, Kind: status.Progress, Time: e.now(), Mission: draft.ID,
			Text: "Created mission " + string(draft.ID) + ": " + draft.Title(),
		})
	}
	return nil
}

// preflight proves that the jobs ahead can run here, if any mission may need a worker.
func preflight(
	ctx context.Context, e *env, opts runOptions, work ledger.Work, drafts []mission.Draft,
) error {
	for _, m := range work.MissionList() {
		mayWork := m.Stage == mission.Pending && m.Pause == nil
		if needsWorker := !m.Offered && m.Reverts == nil; mayWork && needsWorker {
			drafts = append(drafts, mission.Draft{Terms: m.Terms})
		}
	}
	project, err := e.project()
	if err != nil || len(drafts) == 0 {
		return err
	}
	if len(project.Policy.Missions.Workers) == 0 && e.mayOffer() {
		if err := offerWorker(e); err != nil {
			return err
		}
	}
	var checks []string
	for _, draft := range drafts {
		checks = list.AppendNew(checks, draft.Checks...)
	}
	if e.mayOffer() {
		if err := offerSecret(ctx, e); err != nil {
			return err
		}
		if err := offerSetup(e, checks); err != nil {
			return err
		}
	}
	ctx, stop := interruptible(ctx)
	defer stop()
	tick, err := e.tick(ctx, opts.tickOptions)
	if err != nil {
		return err
	}
	tried := func() {}
	if !e.json {
		tried = e.stdout.Meanwhile("Trying the worker and the checks in a job")
	}
	warnings, err := tick.Preflight(ctx, opts.shift, checks)
	tried()
	for _, warning := range warnings {
		e.warn(errors.New(warning))
	}
	switch {
	case ctx.Err() != nil:
		return problem.Newf("interrupted during the trial, so nothing was signed or started").
			Hint("give the same `git uap run` again")
	case git.Offline(err) && !opts.shift.Until.IsZero():
		return nil
	case err != nil || len(warnings) > 0:
		return err
	}
	return saveAnswers(e)
}
