package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/confine"
	"git-uap/internal/fspath"
	"git-uap/internal/list"
	"git-uap/orchestrator/runner/cache"
	"git-uap/orchestrator/runner/home"
)

// Programs expect to write to these, and the resolver to reach its sockets.
var (
	devices = []string{
		"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty",
		"/dev/ptmx", "/dev/pts",
	}
	temporaryFolders = []string{"/tmp", "/var/tmp", "/dev/shm"}
	resolverSockets  = []string{"/run/nscd", "/run/systemd/resolve", "/run/systemd/userdb"}
)

// hookProgram lies beside this program, and is what a client's hook runs.
const hookProgram = "git-uap-hook"

// confine settles what the job is given and what it can reach.
func (j *run) confine(ctx context.Context) error {
	lasting := context.WithoutCancel(ctx) // a job that was stopped still has its work saved
	needs := confine.Needs{Disposable: j.job.Disposable, Hosts: j.job.Network}
	means, err := confine.Choose(lasting, j.Source, needs)
	if err != nil {
		return err
	}
	if j.cache, err = j.openCache(ctx); err != nil {
		return fmt.Errorf("preparing the caches: %w", err)
	}
	read, write := list.Map(j.job.Read, j.policyPath), list.Map(j.job.Write, j.policyPath)
	view, err := j.makeHome(slices.Concat(read, write))
	if err != nil {
		return fmt.Errorf("preparing the job's home folder: %w", err)
	}
	switch means {
	case confine.TurnedOff:
		j.note("git config uap.landlock is false, so the job could read and write whatever you can")
	case confine.Lacking:
		j.note("this machine has no Landlock or srt, " +
			"so the job could read and write whatever you can")
	case confine.ByLandlock, confine.BySrt:
		rules, err := j.rules(view, read, write)
		if err != nil {
			return err
		}
		if j.ruleset, err = rules.Compile(lasting); err != nil {
			return err
		}
		j.result.Confined = true
	}
	j.env = j.environment()
	return nil
}

// release frees what [run.confine] took.
func (j *run) release(ctx context.Context) {
	j.ruleset.Close()
	j.closeCache(ctx)
}

// realHome is the person's home folder, or a path that holds nothing if they have none.
func realHome() string {
	if dir, _ := os.UserHomeDir(); filepath.IsAbs(dir) && dir != "/" {
		return filepath.Clean(dir)
	}
	return "/nonexistent"
}

// makeHome gives the job its home folder, and returns what it sees of the real one.
func (j *run) makeHome(named []string) (*home.View, error) {
	view := home.Survey(realHome())
	for _, command := range slices.Concat(j.job.Setup, j.job.Checks) {
		view.AddPrograms(command)
	}
	if j.job.Work != nil {
		view.AddWorker(j.job.Work.Worker)
	}
	if err := view.AddSettings(j.Source, string(j.space)); err != nil {
		return nil, err
	}
	// A killed job's, which its worker controlled.
	if _, err := os.Lstat(j.space.home()); err == nil {
		return view, nil
	}
	return view, view.Furnish(j.space.home(), named, j.cache.Links())
}

func (j *run) rules(view *home.View, read, write []string) (confine.Rules, error) {
	self, err := os.Executable()
	if err != nil {
		return confine.Rules{}, err
	}
	jobDir, err := filepath.Abs(j.dir)
	if err != nil {
		return confine.Rules{}, err
	}
	repositories, err := j.sourceFolders()
	if err != nil {
		return confine.Rules{}, err
	}
	for i, path := range write {
		if !exists(path) {
			j.note("missions.writable names %s, which a job can write to only once it exists",
				j.job.Write[i])
		}
	}
	named := slices.Concat(read, write)

	// Nothing in these is opened by a command that names it, or by PATH.
	sealed := slices.Concat(view.CredentialStores(), []string{jobDir, j.Source.Private(),
		j.space.stateDir()})
	private := slices.Concat(sealed, repositories, []string{realHome()},
		outside(slices.Concat(view.Withheld, j.neighboursSecrets()), named))
	// These may lie in a temporary folder, or in the source.
	shared := slices.Concat(view.Shown,
		withoutAncestorsOf(realHome(), filepath.SplitList(os.Getenv("PATH"))))
	programs := []string{self, filepath.Join(filepath.Dir(self), hookProgram)}
	personal := slices.DeleteFunc(cache.Personal(), func(path string) bool {
		return fspath.Within(path, private...)
	})
	temporary := slices.Concat(temporaryFolders, outside([]string{os.TempDir()}, private))
	return confine.Rules{
		Hidden: slices.Concat(j.Keys, slices.DeleteFunc(private, func(path string) bool {
			return slices.Contains(named, filepath.Clean(path))
		})),
		ReadOnly: slices.Concat(programs,
			outside(slices.Concat(outside(shared, sealed), personal, read),
				slices.Concat(j.Keys, write))),
		Writable: slices.Concat([]string{string(j.space), j.cache.Dir}, temporary, devices, write),
		Sockets:  slices.Concat(resolverSockets, write),
		Hosts:    j.job.Network,
		Scratch:  j.Source.Private(),
	}, nil
}

// outside returns the paths that lie in none of the folders, and lead into none.
func outside(paths, folders []string) []string {
	return list.Without(paths, func(path string) bool {
		target, _ := filepath.EvalSymlinks(path) // a missing path leads nowhere else
		return fspath.Within(path, folders...) || fspath.Within(cmp.Or(target, path), folders...)
	})
}

func withoutAncestorsOf(path string, folders []string) []string {
	return slices.DeleteFunc(folders, func(folder string) bool {
		return fspath.Within(path, folder)
	})
}

// neighboursSecrets lists the .env files of the projects beside a source that is not in the
// home folder.
func (j *run) neighboursSecrets() []string {
	parent := filepath.Dir(j.Source.MainWorktree())
	if !filepath.IsAbs(parent) || fspath.Within(parent, realHome()) {
		return nil
	}
	// As a pattern, it may name nothing.
	files, _ := filepath.Glob(filepath.Join(parent, "*", ".env*"))
	return slices.DeleteFunc(files, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}

// sourceFolders lists the source's git folder, its worktrees, and those of its remotes that are on
// this machine.
func (j *run) sourceFolders() ([]string, error) {
	worktrees, err := j.Source.Worktrees()
	if err != nil {
		return nil, err
	}
	folders := []string{j.Source.CommonDir, j.Source.Dir()}
	for _, worktree := range worktrees {
		folders = append(folders, worktree.Dir)
	}
	if names, err := j.Source.Remotes(); len(names) == 0 {
		return folders, err
	}
	remotes, err := j.Source.Run("remote", "--verbose")
	for line := range strings.Lines(remotes) {
		_, address, _ := strings.Cut(line, "\t")
		address, _, _ = strings.Cut(strings.Replace(address, " (push)", " (fetch)", 1), " (fetch)")
		folders = append(folders, j.Source.FolderOf(address))
	}
	return folders, err
}

// policyPath reads a path as the policy's author meant it: from the home folder, or the repository.
func (j *run) policyPath(written string) string {
	switch first, rest, _ := strings.Cut(written, "/"); {
	case first == "~" || first == "$HOME":
		return filepath.Join(realHome(), rest)
	case filepath.IsAbs(written):
		return filepath.Clean(written)
	}
	return filepath.Join(j.Source.Dir(), written)
}
