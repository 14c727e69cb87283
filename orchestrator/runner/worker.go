package runner

import (
	"context"
	"fmt"
	"strings"

	"git-uap/internal/attempt"
	"git-uap/internal/git"
	"git-uap/internal/text"
	"git-uap/orchestrator/runner/preset"
)

// client returns nil unless the job's worker starts a known client.
func (j Job) client() *preset.Worker {
	if j.Work == nil {
		return nil
	}
	return preset.Find(j.Work.Worker, j.Secrets)
}

// prepareWorker makes the clone an attempt's. A client never starts without its hook;
// any other command does, since it may well call none.
func (j *run) prepareWorker(ctx context.Context) error {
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
	if err := j.installHooks(clone, c.Name()); err != nil {
		return fmt.Errorf("installing the hooks: %w", err)
	}
	_, err := c.Check(ctx) // so that no setup is run for a client that cannot start
	return err
}

// expandPreset puts a preset's command in place of its name, once it is known what holds the job.
func (j *run) expandPreset() {
	if c := j.job.client(); c != nil {
		j.job.Work.Worker = c.Command(preset.Launch{
			Confined: j.result.Confined, CostCap: j.job.Work.CostCap,
		})
	}
}

func (j *run) installHooks(clone *git.Repo, client string) error {
	if j.InstallHooks == nil {
		return nil
	}
	return j.InstallHooks(clone, client)
}

// copyClassifier gives the clone the classifier, which only the source's own config may name.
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
	seen, err := attempt.End(j.cloneRepo(), j.job.Work.Terms.Grants...)
	if err != nil {
		j.note("reading the hooks' report: %v", err)
	}
	j.redactActions(seen.Requests)
	j.redactActions(seen.InScope)
	j.result.Observed = seen
	if c := j.job.client(); c != nil {
		j.noteClient(c)
	}
	if len(seen.InScope) > 0 {
		j.note("the classifier let these run as in scope: %s", listActions(seen.InScope))
	}
}

// redactActions hides the job's own secrets, which a hook does not know.
func (j *run) redactActions(actions []attempt.Request) {
	redact := newRedactor(j.knownSecrets)
	for i := range actions {
		a := &actions[i]
		a.Command, a.Reason, a.Folder = redact(a.Command), redact(a.Reason), redact(a.Folder)
	}
}

// noteClient names the likeliest cause of a client's failure, and says if its hook was silent.
func (j *run) noteClient(c *preset.Worker) {
	failed := j.result.Outcome == Failed || j.result.Outcome == SignedOut
	if name := c.Withheld(); name != "" && failed {
		j.note("%s is set here, but reaches %s only if missions.secrets names it", name, c.Name())
	}
	if failed && j.session != nil && j.session.Lapsed() {
		j.end(Interrupted, "%s's token ended while it worked", c.Name())
	}
	turnedAway := j.result.Outcome == Limited || j.result.Outcome == SignedOut
	neverBegan := turnedAway || j.result.Status == notFound
	cutShort := j.result.Outcome == Interrupted // as likely as not before its first tool
	if !j.result.HooksFired && !neverBegan && !cutShort {
		j.note("%s never called the hook: it used no tool, or it ran unguarded", c.Name())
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
