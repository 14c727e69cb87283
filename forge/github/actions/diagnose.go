package actions

import (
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

// Diagnosis is what a clone shows of one part of the setup.
type Diagnosis struct {
	Detail string
	// Fix is empty if nothing is wrong.
	Fix string
	// Broken says that no workflow can run like this.
	Broken bool
}

const (
	runSetup        = "run `git uap github setup`"
	runSetupAsAdmin = runSetup + " with an administrator's token"
)

// DiagnoseWorkflows compares the main checkout's files with those that setup would write now.
// It uses no network.
func DiagnoseWorkflows(repo *git.Repo, policy policies.Policy) ([]Diagnosis, error) {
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
	var found []Diagnosis
	var paths []string
	for _, f := range files {
		saved, err := readSaved(checkout, f.path)
		if err != nil {
			return nil, err
		}
		found = append(found, diagnoseFile(f, saved)...)
		paths = append(paths, f.path)
	}
	ofBuild, err := diagnoseBuild(checkout, build)
	if err != nil {
		return nil, err
	}
	ofDispatch, err := diagnoseDispatch(checkout, policy.GitHub.Dispatch)
	if err != nil {
		return nil, err
	}
	found = slices.Concat(found, ofBuild, ofDispatch)
	if slices.ContainsFunc(found, func(d Diagnosis) bool { return d.Broken }) {
		return found, nil
	}
	if build.inRepository() {
		paths = append(paths, filepath.ToSlash(filepath.Clean(build.Source)))
	}
	uncommitted, err := diagnoseCommitted(repo, paths)
	found = append(found, uncommitted...)
	if len(found) == 0 {
		const sound = "they are committed as this version writes them, and pin the build "
		return []Diagnosis{{Detail: sound + git.Hash(build.Pin).Short()}}, err
	}
	return found, err
}

func diagnoseFile(want file, saved string) []Diagnosis {
	switch {
	case saved == want.content:
		return nil
	case saved == "":
		vital := want.path == actionPath
		return []Diagnosis{{Detail: want.path + " is missing", Fix: runSetup, Broken: vital}}
	case untouched(saved):
		const stale = " was written for another policy, for other workflows or by another version"
		return []Diagnosis{{Detail: want.path + stale, Fix: runSetup}}
	}
	return []Diagnosis{{
		Detail: want.path + " has your edits, so setup does not keep it up to date",
		Fix:    "`git uap github setup --force` replaces it",
	}}
}

func diagnoseBuild(checkout string, build Build) ([]Diagnosis, error) {
	if build.Source == "" {
		return []Diagnosis{{
			Detail: "they pin no build, so they depend on the variables UAP_SOURCE and UAP_PIN, " +
				"which a fork's run does not get",
			Fix: "run `git uap github setup --source URL --pin HASH`",
		}}, nil
	}
	if !build.inRepository() {
		return nil, nil
	}
	archive, err := os.ReadFile(filepath.Join(checkout, build.Source))
	switch sum := fmt.Sprintf("%x", sha256.Sum256(archive)); {
	case errors.Is(err, fs.ErrNotExist):
		detail := "they install " + build.Source + ", which is missing"
		return []Diagnosis{{Detail: detail, Fix: "put the release archive there", Broken: true}}, nil
	case err == nil && sum != build.Pin:
		fix := "if you trust that archive, run `git uap github setup --pin " + sum + "`"
		detail := build.Source + " does not have the SHA-256 that they pin"
		return []Diagnosis{{Detail: detail, Fix: fix, Broken: true}}, nil
	}
	return nil, err
}

func diagnoseDispatch(checkout string, workflows []string) (found []Diagnosis, err error) {
	for _, name := range workflows {
		path := github.WorkflowsDir + "/" + name
		saved, err := readSaved(checkout, path)
		if err != nil {
			return nil, err
		}
		if !strings.Contains(saved, "workflow_dispatch") {
			found = append(found, Diagnosis{
				Detail: "github.dispatch names " + name + ", which a landing cannot start",
				Fix:    "see that " + path + " exists, and has `on: workflow_dispatch`",
			})
		}
	}
	return found, nil
}

// diagnoseCommitted looks for the files on the default branch as it was last fetched, or else in
// the checkout's own commit.
func diagnoseCommitted(repo *git.Repo, paths []string) ([]Diagnosis, error) {
	remote, checkout := repo.Remote(github.Origin), repo.MainWorktree()
	branch, err := remote.DefaultBranch()
	if err != nil {
		return nil, err
	}
	rev, place := "main-worktree/HEAD", "committed"
	if branch != "" {
		rev, place = remote.Tracking()+branch, "on "+github.Origin+"/"+branch
	}
	for _, path := range paths {
		committed, err := repo.Lookup(rev + ":" + path)
		if err != nil {
			return nil, err
		}
		if _, err := os.Stat(filepath.Join(checkout, path)); errors.Is(err, fs.ErrNotExist) {
			continue // that has its own diagnosis
		}
		saved, err := repo.Run("-C", checkout, "hash-object", "--", path)
		if err != nil {
			return nil, err
		}
		if git.Hash(saved) != committed {
			detail := path + " is not " + place + " as it stands"
			return []Diagnosis{{Detail: detail, Fix: "commit it, and bring it to the default branch"}}, nil
		}
	}
	return nil, nil
}

// DiagnoseConnection says whether the ledger holds what [Connection.Make] puts there.
func DiagnoseConnection(state ledger.State) []Diagnosis {
	var found []Diagnosis
	if runner, _ := state.ByName(runnerName); runner.Role != ledger.Runner {
		detail := "the runner " + runnerName + " is not enrolled, and a tick on Actions needs its key"
		found = append(found, Diagnosis{Detail: detail, Fix: runSetupAsAdmin})
	}
	if state.Anchor == "" {
		const detail = "the ledger is kept on no branch, so no rule can keep a writer from rewinding it"
		found = append(found, Diagnosis{Detail: detail, Fix: runSetupAsAdmin})
	}
	isLinked := func(p ledger.Principal) bool { return p.GitHub != "" }
	logins := len(list.Filter(state.Principals, isLinked))
	if logins == 0 {
		found = append(found, Diagnosis{
			Detail: "no login is linked to a principal, so nobody's comments count",
			Fix:    "run `git uap principal add NAME --role ROLE --key FILE.pub --github LOGIN`",
		})
	}
	if len(found) > 0 {
		return found
	}
	detail := "%s is enrolled, with %s"
	return []Diagnosis{{Detail: fmt.Sprintf(detail, runnerName, text.Count(logins, "linked login"))}}
}
