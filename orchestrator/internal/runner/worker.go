package runner

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"git-uap/internal/attempt"
	"git-uap/internal/git"
	"git-uap/internal/text"
)

// prepareWorker makes the clone an attempt's. A client never starts without its hook;
// any other command does, since it may well call none.
func (j *run) prepareWorker() error {
	clone := j.cloneRepo()
	if err := attempt.Begin(clone, j.job.Work.Terms); err != nil {
		return err
	}
	if err := j.copyClassifier(clone); err != nil {
		return err
	}
	c := j.job.client()
	if c == nil {
		if err := j.installHooks(clone, ""); err != nil {
			j.note("the worker ran without hooks: %v", err)
		}
		return nil
	}
	if err := c.settleIn(j.space); err != nil {
		return fmt.Errorf("preparing %s: %w", c.name, err)
	}
	if err := j.installHooks(clone, c.name); err != nil {
		return fmt.Errorf("installing the hooks: %w", err)
	}
	return nil
}

func (j *run) installHooks(clone *git.Repo, client string) error {
	if j.InstallHooks == nil {
		return nil
	}
	return j.InstallHooks(clone, client)
}

// copyClassifier gives the clone the source's classifier, which the source's own config may be alone in naming.
func (j *run) copyClassifier(clone *git.Repo) error {
	const section = "uap.classifier"
	settings, err := j.Source.ConfigSection(section)
	if err != nil {
		return err
	}
	for key, value := range settings {
		if _, err := clone.Run("config", "--", section+"."+key, value); err != nil {
			return err
		}
	}
	return nil
}

// readReport takes in what the hooks saw of a worker that has stopped.
func (j *run) readReport() {
	report, err := attempt.End(j.cloneRepo())
	if err != nil {
		j.note("reading the hooks' report: %v", err)
	}
	j.result.Report = report
	if c := j.job.client(); c != nil {
		j.noteClient(c)
	}
	if len(report.InScope) > 0 {
		j.note("the classifier let these run as in scope: %s", listActions(report.InScope))
	}
}

// noteClient names the likeliest cause of a client's failure, and says if its hook was silent.
func (j *run) noteClient(c *client) {
	const notFound = 127 // sh's status for a program that is not installed
	for _, name := range c.keyVariables {
		if j.result.Outcome == Failed && os.Getenv(name) != "" && !slices.Contains(j.job.Secrets, name) {
			j.note("%s is set here, but reaches %s only if missions.secrets names it", name, c.name)
		}
	}
	if !j.result.HooksFired && j.status != notFound {
		j.note("%s never called the hook: it used no tool, or it ran unguarded", c.name)
	}
}

// listActions shares one note's room among the actions.
func listActions(actions []attempt.Request) string {
	var shown []string
	for _, action := range actions {
		line := text.Line(strings.TrimSpace(action.Tool + " " + action.Command))
		shown = append(shown, "`"+text.Clip(line, (maxLine-200)/len(actions))+"`")
	}
	return strings.Join(shown, ", ")
}
