package actions

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/forge/github"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/policies"
)

const (
	runSetup        = "run `git uap github setup`"
	runSetupAsAdmin = runSetup + " with an administrator's token"
)

// DiagnoseWorkflows compares the main checkout's files with those that setup would write now.
// It uses no network.
func DiagnoseWorkflows(repo *git.Repo, policy policies.Policy) (github.Diagnoses, error) {
	checkout := repo.MainWorktree()
	tick, err := readSaved(checkout, tickPath)
	if err != nil {
		return nil, err
	}
	build := buildIn(tick)
	watched, err := watchedIn(checkout)
	if err != nil {
		return nil, err
	}
	files, err := render(build, policy, watched)
	if err != nil {
		return nil, err
	}
	c := workflowsCheck{checkout: checkout}
	faults := append(list.Map(files, c.file), c.build(build), c.dispatch(policy.GitHub.Dispatch))
	if err := cmp.Or(faults...); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(c.Diagnoses, func(d github.Diagnosis) bool { return d.Broken }) {
		return c.Diagnoses, nil
	}
	paths := list.Map(files, func(f file) string { return f.path })
	if build.inRepository() {
		paths = append(paths, filepath.ToSlash(filepath.Clean(build.Source)))
	}
	if err = c.committed(repo, paths); len(c.Diagnoses) == 0 {
		const sound = "they are committed as this version writes them, and pin the build "
		c.Add(sound+git.Hash(build.Pin).Short(), "")
	}
	return c.Diagnoses, err
}

// workflowsCheck collects what is wrong with the files of the main checkout.
type workflowsCheck struct {
	checkout string
	github.Diagnoses
}

func (c *workflowsCheck) fail(detail, fix string) {
	c.Diagnoses = append(c.Diagnoses, github.Diagnosis{Detail: detail, Fix: fix, Broken: true})
}

func (c *workflowsCheck) file(want file) error {
	switch saved, err := readSaved(c.checkout, want.path); {
	case err != nil || saved == want.content:
		return err
	case saved == "" && want.path == actionPath:
		c.fail(want.path+" is missing", runSetup)
	case saved == "":
		c.Add(want.path+" is missing", runSetup)
	case untouched(saved):
		const stale = " was written for another policy, for other workflows or by another version"
		c.Add(want.path+stale, runSetup)
	default:
		c.Add(want.path+" has your edits, so setup does not keep it up to date",
			"`git uap github setup --force` replaces it")
	}
	return nil
}

func (c *workflowsCheck) build(build Build) error {
	if build.Source == "" {
		c.Add("they pin no build, so they depend on the variables UAP_SOURCE and UAP_PIN, "+
			"which a fork's run does not get", "run `git uap github setup --source URL --pin HASH`")
	}
	if !build.inRepository() {
		return nil
	}
	archive, err := os.ReadFile(filepath.Join(c.checkout, build.Source))
	switch sum := fmt.Sprintf("%x", sha256.Sum256(archive)); {
	case errors.Is(err, fs.ErrNotExist):
		c.fail("they install "+build.Source+", which is missing", "put the release archive there")
		return nil
	case err == nil && sum != build.Pin:
		c.fail(build.Source+" does not have the SHA-256 that they pin",
			"if you trust that archive, run `git uap github setup --pin "+sum+"`")
	}
	return err
}

func (c *workflowsCheck) dispatch(workflows []string) error {
	for _, name := range workflows {
		path := github.WorkflowsDir + "/" + name
		saved, err := readSaved(c.checkout, path)
		if err != nil {
			return err
		}
		if !strings.Contains(saved, "workflow_dispatch") {
			c.Add("github.dispatch names "+name+", which a landing cannot start",
				"see that "+path+" exists, and has `on: workflow_dispatch`")
		}
	}
	return nil
}

// committed looks for the files on the default branch as it was last fetched, or else in the
// checkout's own commit.
func (c *workflowsCheck) committed(repo *git.Repo, paths []string) error {
	remote := repo.Remote(github.Origin)
	branch, err := remote.DefaultBranch()
	if err != nil {
		return err
	}
	rev, place := "main-worktree/HEAD", "committed"
	if branch != "" {
		rev, place = remote.Tracking()+branch, "on "+github.Origin+"/"+branch
	}
	for _, path := range paths {
		committed, err := repo.Lookup(rev + ":" + path)
		if err != nil {
			return err
		}
		if _, err := os.Stat(filepath.Join(c.checkout, path)); errors.Is(err, fs.ErrNotExist) {
			continue // that has its own diagnosis
		}
		saved, err := repo.Run("-C", c.checkout, "hash-object", "--", path)
		if err != nil {
			return err
		}
		if git.Hash(saved) != committed {
			c.Add(path+" is not "+place+" as it stands", "commit it, and bring it to the default branch")
			break
		}
	}
	return nil
}

// DiagnoseConnection says whether the ledger holds what [Connection.Make] puts there.
func DiagnoseConnection(state ledger.State) (found github.Diagnoses) {
	if runner, _ := state.ByName(runnerName); runner.Role != ledger.Runner {
		found.Add("the runner "+runnerName+" is not enrolled, and a tick on Actions needs its key",
			runSetupAsAdmin)
	}
	if state.Anchor == "" {
		found.Add("the ledger is kept on no branch, so no rule can keep a writer from rewinding it",
			runSetupAsAdmin)
	}
	isLinked := func(p ledger.Principal) bool { return p.GitHub != "" }
	logins := len(list.Filter(state.Principals, isLinked))
	if logins == 0 {
		found.Add("no login is linked to a principal, so nobody's comments count",
			"run `git uap principal add NAME --role ROLE --key FILE.pub --github LOGIN`")
	}
	if len(found) == 0 {
		found.Add(runnerName+" is enrolled, with "+text.Count(logins, "linked login"), "")
	}
	return found
}
