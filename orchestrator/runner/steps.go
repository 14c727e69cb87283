package runner

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/confine"
	"git-uap/internal/text"
	"git-uap/orchestrator/runner/harvest"
	"git-uap/orchestrator/runner/stream"
	"git-uap/orchestrator/runner/strictshell"
)

//go:embed steps.sh
var stepsScript string

// stepKind is what a step is for, as steps.sh names it.
type stepKind string

const (
	setupStep  stepKind = "setup"
	markStep   stepKind = "mark"
	workerStep stepKind = "worker"
	checkStep  stepKind = "check"
	// trySetupStep is a setup on top of a worker's own commits. It may fail, because those can
	// have broken it, as by a manifest that outdates its lock file, and only the worker mends that.
	trySetupStep stepKind = "try-setup"
)

// step is one shell command of a job.
type step struct {
	kind    stepKind
	command string
}

func (s step) String() string {
	command := "`" + text.Clip(text.Line(s.command), 200) + "`"
	switch s.kind {
	case setupStep, trySetupStep:
		return "the setup command " + command
	case checkStep:
		return "the check " + command
	case markStep:
		return "recording what the setup changed"
	default:
		return "the worker"
	}
}

// arguments returns the step as steps.sh takes it.
func (s step) arguments() []string {
	title, script := s.command, s.command
	switch s.kind {
	case setupStep, trySetupStep, checkStep:
		script = strictshell.Script(s.command)
	case markStep:
		title = ""
	}
	return []string{string(s.kind), title, script}
}

func (j Job) steps() []step {
	var steps []step
	setup := setupStep
	if j.Work != nil && j.Commit != j.Base {
		setup = trySetupStep
	}
	for _, command := range j.Setup {
		steps = append(steps, step{setup, command})
	}
	if j.Work == nil {
		for _, command := range j.Checks {
			steps = append(steps, step{checkStep, command})
		}
		return steps
	}
	if len(steps) > 0 {
		steps = append(steps, step{markStep, harvest.MarkScript()})
	}
	return append(steps, step{workerStep, j.Work.Worker})
}

// setupEnded is for the brief of a reviewer, whose tests may need a server.
const setupEnded = `
These commands prepared your clone. Whatever they left running has been stopped since, so start any
server that you need again:

    %s
`

// runSteps returns the status of the last step that ran.
func (j *run) runSteps(ctx context.Context) (status int, err error) {
	timed := ctx
	if j.job.Timeout > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeoutCause(ctx, j.job.Timeout, errTimeUp)
		defer cancel()
	}
	redact := newRedactor(j.knownSecrets)
	if j.log, err = createLog(LogPath(j.dir), redact); err != nil {
		return 0, err
	}
	steps := j.job.steps()
	// A script ends with all that it started, so nothing of the setup lives to see the login.
	if agent := len(steps) - 1; agent > 0 && j.job.Work != nil && j.job.Work.Reviews {
		if status, err := j.scriptOf(steps[:agent]).Run(timed); status != 0 || err != nil {
			return status, err
		}
		steps = steps[agent:]
		commands := strings.ReplaceAll(strings.Join(j.job.Setup, "\n"), "\n", "\n    ")
		j.job.Work.Brief += fmt.Sprintf(setupEnded, commands)
	}
	login, err := j.lendLogin(ctx)
	if err != nil {
		return 0, err
	}
	defer j.closeSession()
	script := j.scriptOf(steps)
	script.Env = slices.Concat(script.Env, login)
	if j.job.Work != nil {
		script.Stdin = strings.NewReader(j.job.Work.Brief)
		j.output = stream.NewReader(j.log, func(words string) string {
			return strings.ReplaceAll(redact(words), j.space.clone()+"/", "")
		})
		script.Stdout = j.output.Input()
		script.Stderr = script.Stdout // one pipe keeps their order
		if j.session != nil {
			script.Stderr = j.output.Input() // but lets a warning land in the middle of an event
		}
	}
	counter := j.startCounting(&script)
	defer func() { j.result.Tally = counter.end() }()
	return script.Run(timed)
}

func (j *run) scriptOf(steps []step) confine.Script {
	script := j.script(stepsScript, j.space.progress())
	for _, s := range steps {
		script.Args = append(script.Args, s.arguments()...)
	}
	script.Stdout, script.Stderr = j.log, j.log
	return script
}

func (j *run) closeLog() {
	if j.output != nil {
		j.output.Flush()
	}
	if j.log == nil {
		return
	}
	if err := j.log.Close(); err != nil {
		j.note("the log is incomplete: %v", err)
	}
}

// judge names the outcome of the steps, the last of which ended with j.result.Status or err.
func (j *run) judge(ctx context.Context, err error) {
	steps := j.job.steps()
	reached := min(j.space.stepsStarted(), len(steps))
	switch timedOut := errors.Is(err, errTimeUp); {
	case err == nil && j.result.Status == 0 && reached == len(steps):
		j.result.Outcome = Passed
		return
	case timedOut && reached == 0:
		j.end(TimedOut, "the job timed out after %s", text.Span(j.job.Timeout))
		return
	case timedOut:
		j.end(TimedOut, "%s timed out after %s", steps[reached-1], text.Span(j.job.Timeout))
	case err != nil:
		j.endEarly(ctx, err)
		return
	case reached == 0:
		j.endEarly(ctx, fmt.Errorf("the job could not start (status %d)", j.result.Status))
		return
	default:
		j.end(Failed, "%s exited with status %d", steps[reached-1], j.result.Status)
	}
	if steps[reached-1].kind == checkStep {
		j.result.Check = reached - len(j.job.Setup)
	}
}

func (j *run) workerStarted() bool {
	return j.job.Work != nil && j.space.stepsStarted() >= len(j.job.steps())
}
