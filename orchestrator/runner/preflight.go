package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"git-uap/internal/fspath"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/orchestrator/runner/preset"
)

// Preflight is what a night's work will need of this machine.
type Preflight struct {
	// Job tests the base with the project's setup and checks. Its running out of time is no fault.
	Job Job
	// Workers may stand in for each other. They get the variables that Secrets names.
	Workers, Secrets []string
	// Reviewer, if set, gets those variables too. Nothing stands in for it.
	Reviewer string
	// Awaited are checks that cannot pass before the work is done.
	Awaited []string
	// MissingSetup is the command that the checks seem to need, if the job has no setup.
	MissingSetup string
	// LogPath, if set, is where the job's log is kept if a person may need it.
	LogPath string
}

// sh's statuses for a program that it cannot run, and for one that it cannot find.
const (
	cannotExecute = 126
	notFound      = 127
)

// Rehearse runs a preflight in dir, in a clone like any job's, and asks no model. It returns
// what may go wrong, and an error for what surely would.
func (r Runner) Rehearse(ctx context.Context, dir string, p Preflight) ([]string, error) {
	workers, checks := list.Map(p.Workers, agentProbe), p.checkProbes()
	reviewer := agentProbe(p.Reviewer)
	job := p.Job
	job.Count = CountTests
	agents := append(slices.Clone(workers), reviewer)
	script := strings.Join(slices.Concat([]string{probeScript(slices.Concat(agents, checks))},
		list.Map(agents, probe.inspect), list.Map(p.lookups(), lookup.script)), "\n")
	job.Checks = append([]string{script}, job.Checks...)
	if err := Prepare(ctx, r.Source, dir, job); err != nil {
		return nil, err
	}
	result, err := r.Run(ctx, dir)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	log, err := fspath.ReadIfThere(LogPath(dir)) // a job that broke may have none
	if err != nil {
		return nil, err
	}
	tried := rehearsal{result, string(log), p.LogPath}
	if result.Outcome == Broken || result.Outcome == Failed && result.Check == 0 {
		return nil, tried.failure("no job can start")
	}
	warnings, err := p.judgeWorkers(ctx, workers, tried)
	if err != nil {
		return nil, err
	}
	if err := p.tryAgent(ctx, "reviewer", reviewer, tried); err != nil {
		return nil, problem.Refusef("missions.reviewer cannot start: %w", err).
			Hint("%s", problem.HintOf(err))
	}
	// A red test that a task is to mend says nothing of what is installed.
	testsRan := result.Tally != nil && result.Tally.Ran() > 0 && result.Tally.Unbuilt == ""
	if result.Outcome == Failed && p.MissingSetup != "" && !testsRan {
		return nil, tried.failure("nothing installs the project's dependencies in a job").
			Hint("set missions.setup to `%s` in the policy, and run this again", p.MissingSetup)
	}
	lacks := func(p probe) bool { return tried.printed(p.mark()) }
	if check, found := list.Find(checks, lacks); found {
		return nil, problem.Refusef("the check `%s` needs %s, which a job cannot find",
			text.Line(check.command), check.program).
			Hint("install it, or have missions.setup do so")
	}
	switch {
	case result.Outcome != Failed:
	case result.Status == cannotExecute || result.Status == notFound:
		return nil, tried.failure("the checks cannot run")
	default:
		words, whole := tried.lastWords()
		if !whole {
			words += tried.keepLog()
		}
		warnings = append(warnings, fmt.Sprintf("on %s, %s, so only work that mends it can land%s",
			job.BaseBranch, result.Reason, words))
	}
	return slices.Concat(warnings, p.misspellings(tried.printed), result.Notes), nil
}

// judgeWorkers fails only if none of the workers can start.
func (p Preflight) judgeWorkers(
	ctx context.Context, probes []probe, tried rehearsal,
) (warnings []string, err error) {
	var faults []error
	for _, worker := range probes {
		if fault := p.tryAgent(ctx, "worker", worker, tried); fault != nil {
			faults = append(faults, fault)
			warnings = append(warnings, fault.Error()+"; "+problem.HintOf(fault))
		}
	}
	if len(faults) > 0 && len(faults) == len(probes) {
		return nil, errors.Join(faults...)
	}
	return warnings, nil
}

// tryAgent returns why a worker or a reviewer cannot start. role is its key in the policy.
func (p Preflight) tryAgent(ctx context.Context, role string, agent probe, tried rehearsal) error {
	if err := agent.flawed(role, tried.printed); err != nil {
		return err
	}
	missing := tried.printed(agent.mark())
	switch client := preset.Find(agent.command, p.Secrets); {
	case missing && client != nil:
		return problem.Refusef("%s is not installed, or does not start", client.Name()).
			Hint("run `npm install --global %s`, or add its folder to PATH", client.Package())
	case missing:
		return problem.Refusef("the %s needs %s, which a job cannot find", role, agent.file()).
			Hint("install it, or correct missions.%s", role)
	case client != nil:
		_, err := client.Check(ctx)
		return err
	}
	return nil
}

// probe asks, inside a job, whether a command could begin.
type probe struct {
	command  string
	program  string // empty if only running the command would tell
	script   string // that the program is to interpret, if it must exist already
	isClient bool
}

var interpreters = []string{"sh", "bash", "zsh", "python", "python3", "node", "ruby", "perl"}

func agentProbe(command string) probe {
	program, argument := firstCall(command)
	agent := probe{command: command, program: program}
	if client := preset.Find(command, nil); client != nil && program != "" {
		agent.program, agent.isClient = client.Program(), true
	} else if slices.Contains(interpreters, program) && !strings.HasPrefix(argument, "-") {
		agent.script = argument
	}
	return agent
}

func (p Preflight) checkProbes() (checks []probe) {
	for _, command := range slices.Concat(p.Job.Checks, p.Awaited) {
		// The work itself may bring a program that is named by its path.
		if program, _ := firstCall(command); !strings.Contains(program, "/") {
			checks = append(checks, probe{command: command, program: program})
		}
	}
	return checks
}

// mark is the line that a probe prints if it fails.
func (p probe) mark() string { return "missing: " + strings.TrimSpace(p.program+" "+p.script) }

func probeScript(probes []probe) string {
	lines := []string{":"}
	for _, p := range probes {
		test := "command -v " + text.Quote(p.program)
		switch {
		case p.program == "":
			continue
		case p.isClient:
			test = text.Quote(p.program) + " --version"
		case p.script != "":
			test += " && test -e " + text.Quote(p.script)
		}
		lines = append(lines, test+" || echo "+text.Quote(p.mark()))
	}
	return strings.Join(lines, "\n")
}

// firstCall returns the program that a script surely starts with, and its first argument.
// Either is empty if it is not written out, or if what comes before it could change its meaning.
func firstCall(script string) (program, argument string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil || len(file.Stmts) == 0 {
		return "", ""
	}
	first := file.Stmts[0].Cmd
	for {
		binary, ok := first.(*syntax.BinaryCmd)
		if !ok || binary.Op == syntax.OrStmt {
			break
		}
		first = binary.X.Cmd
	}
	call, ok := first.(*syntax.CallExpr)
	setsPath := func(a *syntax.Assign) bool { return a.Name.Value == "PATH" }
	if !ok || len(call.Args) == 0 || slices.ContainsFunc(call.Assigns, setsPath) {
		return "", ""
	}
	words := []string{"", ""}
	for i, word := range list.First(call.Args, 2) {
		if literal := word.Lit(); !strings.ContainsAny(literal, `~*?\`) {
			words[i] = literal
		}
	}
	return words[0], words[1]
}
