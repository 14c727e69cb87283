package actions

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"git-uap/forge/github"
	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/policies"
)

const (
	tickPath   = github.WorkflowsDir + "/" + github.TickWorkflow
	actionPath = ".github/actions/git-uap/action.yml"
	lintConfig = ".github/actionlint"
)

var ownWorkflows = []string{
	github.GateWorkflow, github.TickWorkflow,
	github.ScheduleWorkflow, github.WakeWorkflow, github.TimerWorkflow,
}

// watchedIn returns the names of a checkout's workflows that can check a pull request.
func watchedIn(checkout string) ([]string, error) {
	names := []string{"git uap gate"}
	paths, _ := fs.Glob(os.DirFS(checkout), github.WorkflowsDir+"/*.y*ml") // the pattern is sound
	for _, path := range paths {
		saved, err := readSaved(checkout, path)
		if err != nil {
			return nil, err
		}
		var workflow struct {
			Name string
			On   yaml.Node
		}
		unreadable := yaml.Unmarshal([]byte(saved), &workflow) != nil // so GitHub does not run it
		if unreadable || slices.Contains(ownWorkflows, filepath.Base(path)) {
			continue
		}
		if slices.ContainsFunc(append(workflow.On.Content, &workflow.On), checksPulls) {
			names = list.AppendNew(names, cmp.Or(workflow.Name, path))
		}
	}
	return names, nil
}

func checksPulls(event *yaml.Node) bool {
	ofPulls := []string{"pull_request", "pull_request_target", "push", "merge_group"}
	return slices.Contains(ofPulls, event.Value)
}

// HasWorkflows reports whether setup has run in the main checkout, whose policy all worktrees
// share.
func HasWorkflows(repo *git.Repo) (bool, error) {
	_, err := os.Stat(filepath.Join(repo.MainWorktree(), tickPath))
	if fspath.Absent(err) {
		return false, nil
	}
	return err == nil, err
}

// readSaved returns a file of a checkout with the line endings that setup wrote, or "" if there is
// none.
func readSaved(checkout, path string) (string, error) {
	data, err := fspath.ReadIfThere(filepath.Join(checkout, path))
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}

// Workflows is the part of setup that needs no network: the Action and the workflows.
type Workflows struct {
	Repo   *git.Repo
	Policy policies.Policy
	// Build may be empty, or have only a pin, to keep the source that the files name.
	Build Build
	// Installed is where this program came from, if that is known.
	Installed Build
	// Force replaces files that a person has edited.
	Force bool
}

// Write puts the files in the checkout.
func (w Workflows) Write(out *Checklist) error {
	present, err := readSaved(w.Repo.Worktree, tickPath)
	if err != nil {
		return err
	}
	watched, err := watchedIn(w.Repo.Worktree)
	if err != nil {
		return err
	}
	build := w.chooseBuild(buildIn(present))
	files, err := render(build, w.Policy, watched)
	if err != nil {
		return err
	}
	if own, _ := fs.Glob(os.DirFS(w.Repo.Worktree), lintConfig+".y*ml"); len(own) == 0 {
		files = append(files, file{lintConfig + ".yaml", template("actionlint.yaml")})
	}
	for _, f := range files {
		if err := w.write(f, out); err != nil {
			return err
		}
	}
	const sayWhere = "`git uap github setup --source URL --pin HASH`"
	switch given := w.Build != (Build{}); {
	case build.Source == "":
		out.leave("Say where the workflows get git uap: " + sayWhere + ". " +
			"The variables UAP_SOURCE and UAP_PIN also do, except for pull requests from forks.")
	case given:
	case build.onThisMachine():
		out.leave("The workflows get git uap from %s, which GitHub's runners cannot reach. "+
			"Publish it, and run %s.", build.Source, sayWhere)
	case build != buildIn(present):
		out.did("Pinned git uap as it is installed here: %s at %s.", build.Source,
			git.Hash(build.Pin).Short())
	case build != w.Installed && !strings.Contains(present, "git uap github tick"):
		out.leave("The pinned git uap is older than these workflows, and cannot run them: %s.", sayWhere)
	}
	if w.Policy.Missions.Network != nil {
		out.leave("missions.network needs srt in each job: install it in " +
			".github/actions/uap-tools/action.yml.")
	}
	return w.leaveCommitting(files, out)
}

// chooseBuild keeps a source that the files name. Its pin follows this program, if that came from
// there.
func (w Workflows) chooseBuild(written Build) Build {
	source := cmp.Or(w.Build.Source, written.Source, w.Installed.Source)
	pin := strings.ToLower(w.Build.Pin)
	for _, known := range []Build{w.Installed, written} {
		if known.Source == source {
			pin = cmp.Or(pin, known.Pin)
		}
	}
	return Build{source, pin}
}

func (w Workflows) write(f file, out *Checklist) error {
	present, err := readSaved(w.Repo.Worktree, f.path)
	if err != nil || present == f.content {
		return err
	}
	if present != "" && !untouched(present) && !w.Force {
		out.leave("%s has your edits, and was kept as it is; --force replaces it.", f.path)
		return nil
	}
	path := filepath.Join(w.Repo.Worktree, f.path)
	if err := atomicfile.Write(path, []byte(f.content), 0o644); err != nil {
		return err
	}
	out.did("Wrote %s.", f.path)
	return nil
}

// leaveCommitting asks git, so that a second run still lists what the first one left.
func (w Workflows) leaveCommitting(files []file, out *Checklist) error {
	args := []string{"status", "--porcelain", "--untracked-files=all", "--ignored", "--"}
	args = append(args, ":/"+policies.Path)
	for _, f := range files {
		args = append(args, ":/"+f.path)
	}
	if changed, err := w.Repo.Run(args...); changed == "" || err != nil {
		return err
	}
	out.leave("Commit .github and %s, and bring them to the default branch. "+
		"The gate blocks the pull request that first adds them: merge that one by hand.", policies.Path)
	return nil
}
