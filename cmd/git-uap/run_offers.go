package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"git-uap/internal/atomicfile"
	"git-uap/internal/jsonfile"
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
	command, err := askFor(e, "missions.setup", "What command installs the dependencies?", usual)
	if err != nil || command == "" {
		return err
	}
	return tryInPolicy(e, "missions", "setup", command)
}

// fillIn asks for the value of a key that the work cannot do without.
func fillIn(e *env, section, key, question, usual string) error {
	value, err := askFor(e, section+"."+key, question, usual)
	if err != nil {
		return err
	}
	if value == "" {
		return problem.Refusef("with no %s.%s, nothing was started", section, key).
			Hint(byHand, section, key)
	}
	return tryInPolicy(e, section, key, value)
}

// lastAnswers is the clone's own file of what was typed for each key, and is not in the policy yet.
const lastAnswers = "answers.json"

// askFor offers the last answer in place of the usual one. It keeps the new one at once, since
// Ctrl-C at the next question ends the process. That only saves typing, so a fault is a warning.
func askFor(e *env, key, question, usual string) (string, error) {
	repo, err := e.repo()
	if err != nil {
		return "", err
	}
	var last map[string]string
	if err := jsonfile.ReadIfThere(repo.Private(lastAnswers), &last); err != nil {
		e.warn(fmt.Errorf("cannot read your last answers: %w", err))
	}
	value, err := e.ask(question, cmp.Or(last[key], usual))
	if err != nil {
		return "", err
	}
	kept := map[string]string{}
	maps.Copy(kept, last)
	kept[key] = value // a no brings the usual one back
	if err := jsonfile.Write(repo.Private(lastAnswers), kept); err != nil {
		e.warn(fmt.Errorf("cannot keep your answer for the next run: %w", err))
	}
	return value, nil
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
	if repo, err := e.repo(); err == nil {
		_ = os.Remove(repo.Private(lastAnswers)) // if it stays, it only offers what was saved
	}
	keys := list.Map(e.answers, func(a policyAnswer) string { return a.section + "." + a.key })
	e.printf("Set %s in %s. Commit it when you can.\n\n", strings.Join(keys, " and "), policies.Path)
	e.answers, e.draft, e.project = nil, nil, sync.OnceValues(e.openProject)
	return nil
}
