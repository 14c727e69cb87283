package main

import (
	"cmp"
	"context"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"git-uap/internal/atomicfile"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/orchestrator/runner/preset"
	"git-uap/policies"
	"git-uap/policies/inforce"
)

// mayOffer reports whether a person is there to take an offer to change the policy.
func (e *env) mayOffer() bool { return e.willAsk() && !e.json && !inAgentsShell() }

func offerCheck(e *env) error {
	project, err := e.project()
	if err != nil {
		return err
	}
	e.printf("The policy has no queue.checks, so nothing would show when a task is done.\n")
	return fillIn(e, "queue", "checks", "What command runs the tests?", project.TestCommand())
}

func offerWorker(e *env) error {
	installed := slices.DeleteFunc(preset.Names(), func(name string) bool {
		_, err := exec.LookPath(name)
		return err != nil
	})
	e.printf("The policy names no worker. Of the known agents, this machine has %s.\n",
		cmp.Or(strings.Join(installed, ", "), "none"))
	usual := strings.Join(list.First(installed, 1), "")
	return fillIn(e, "missions", "worker", "Which agent or command is to do the work?", usual)
}

// offerSecret is for a worker whose only login is a variable that the policy does not pass on.
func offerSecret(ctx context.Context, e *env) error {
	project, err := e.project()
	if err != nil {
		return err
	}
	missions := project.Policy.Missions
	if len(missions.Workers) == 0 || len(missions.Secrets) > 0 {
		return nil
	}
	client := preset.Find(missions.Workers[0], nil)
	if client == nil || client.Withheld() == "" {
		return nil
	}
	if _, noLogin := client.Check(ctx); noLogin == nil {
		return nil
	}
	e.printf("%s has no login, since a worker gets only the variables that the policy names.\n",
		client.Name())
	return fillIn(e, "missions", "secrets", "Which variable may it have?", client.Withheld())
}

// offerSetup may be declined, since the trial that follows shows whether the checks need one.
func offerSetup(e *env, checks []string) error {
	project, err := e.project()
	if err != nil {
		return err
	}
	usual := project.MissingSetup(checks)
	if usual == "" {
		return nil
	}
	e.printf("The policy has no missions.setup, and each job starts in a fresh clone.\n")
	command, err := e.ask("What command installs the dependencies?", usual)
	if err != nil || command == "" {
		return err
	}
	return tryInPolicy(e, "missions", "setup", command)
}

// fillIn asks for the value of a key that the work cannot do without.
func fillIn(e *env, section, key, question, usual string) error {
	value, err := e.ask(question, usual)
	if err != nil {
		return err
	}
	if value == "" {
		return problem.Refusef("with no %s.%s, nothing was started", section, key).
			Hint(byHand, section, key)
	}
	return tryInPolicy(e, section, key, value)
}

const byHand = "set %s.%s in " + policies.Path

// policyAnswer is a key that the policy lacked, and the value that a person gave it.
type policyAnswer struct{ section, key, value string }

// tryInPolicy has this process go by a policy that also has a key. It writes nothing.
func tryInPolicy(e *env, section, key, value string) (err error) {
	e.answers = append(e.answers, policyAnswer{section, key, value})
	_, e.draft, err = answeredPolicy(e)
	e.project = sync.OnceValues(e.openProject)
	e.printf("\n")
	return err
}

// answeredPolicy returns the checkout's policy file as it now is, with the answers added.
func answeredPolicy(e *env) (path string, content []byte, err error) {
	repo, err := e.repo()
	if err != nil {
		return "", nil, err
	}
	file, err := inforce.Read(repo)
	if err != nil {
		return "", nil, err
	}
	for _, a := range e.answers {
		if file.Data, err = policies.WithValue(file.Data, a.section, a.key, a.value); err != nil {
			return "", nil, problem.Newf("%w", err).Hint(byHand, a.section, a.key)
		}
	}
	return inforce.Path(repo), file.Data, nil
}

// saveAnswers writes them to the checkout's policy, if there are any.
func saveAnswers(e *env) error {
	if len(e.answers) == 0 {
		return nil
	}
	path, content, err := answeredPolicy(e)
	if err == nil {
		err = atomicfile.Write(path, content, 0o644)
	}
	if err != nil {
		return err
	}
	keys := list.Map(e.answers, func(a policyAnswer) string { return a.section + "." + a.key })
	e.printf("Set %s in %s. Commit it when you can.\n\n", strings.Join(keys, " and "), policies.Path)
	e.answers, e.draft, e.project = nil, nil, sync.OnceValues(e.openProject)
	return nil
}
