package agent

import (
	"cmp"
	"errors"
	"path/filepath"
	"time"

	"git-uap/hooks/internal/contract"
	"git-uap/hooks/machinewide"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/ledger/approvals/allowed"
)

// Site is where a call is judged.
type Site struct {
	Repo *git.Repo // the worktree; nil outside every repository
	Dir  string    // where the session is, as an absolute path
	// Installed says that the clone's agent hooks are on, and Global that the machine's are.
	Installed, Global bool
	// Home keeps the site's requests and verdicts: the clone if a person ran init there, and else
	// the machine's repository. It is nil if there is neither.
	Home *git.Repo
}

// Guarded reports whether a person has turned any hooks on here.
func (s Site) Guarded() bool { return s.Installed || s.Global }

// trusted reports whether the repository's policy may loosen the guard. Once hooks run in every
// folder, that takes the person's init.
func (s Site) trusted() bool { return s.Repo != nil && (s.Installed || !s.Global) }

// Root is the site's repository, by its main worktree, or else its folder.
func (s Site) Root() string {
	if s.Repo != nil {
		return s.Repo.MainWorktree()
	}
	return fspath.Real(s.Dir)
}

// Allowed returns what a person lets pass here: by the clone's allowances, and by the machine's.
func (s Site) Allowed(now time.Time) (all allowed.List, err error) {
	for _, keeper := range []*git.Repo{s.Repo, machinewide.SetUp()} {
		if keeper == nil || keeper == s.Repo && s.Home != s.Repo {
			continue
		}
		entries, err := allowed.Read(keeper, s.Root(), now)
		if err != nil {
			return nil, err
		}
		all = append(all, entries...)
	}
	return all, nil
}

// SiteAt returns the site of a session that was started in dir, an absolute path.
func SiteAt(dir string) Site { return locate(dir, dir, false) }

// locate finds a call's site without starting a process. The session's clone rules, wherever
// the agent has wandered; but if it is in another worktree of that clone, it works there.
func locate(sessionDir, cwd string, global bool) Site {
	home := machinewide.Guarded()
	s := Site{Dir: cwd, Global: global || home != nil}
	here := worktreeAt(cwd)
	session := here
	if sessionDir != cwd {
		session = worktreeAt(sessionDir)
	}
	for _, repo := range []*git.Repo{session, here} {
		if s.Repo = enclosingInstall(repo); s.Repo != nil {
			break
		}
	}
	if s.Installed = s.Repo != nil; s.Global {
		s.Repo = cmp.Or(s.Repo, session)
	}
	if here != nil && (s.Repo == nil || here.CommonDir == s.Repo.CommonDir) {
		s.Repo = here
	}
	s.Repo = cmp.Or(s.Repo, session)
	if s.Repo == nil && s.Global {
		s.Dir = cmp.Or(sessionDir, cwd)
	}
	if s.Home = s.Repo; home != nil && (s.Repo == nil || !machinewide.KeepsOwn(s.Repo)) {
		s.Home = home
	}
	return s
}

// worktreeAt returns the nearest worktree that holds dir, which need no longer exist.
func worktreeAt(dir string) *git.Repo {
	for {
		repo, err := git.Locate(dir)
		if err == nil {
			return repo
		}
		if errors.Is(err, git.ErrNoRepository) || dir == filepath.Dir(dir) {
			return nil
		}
		dir = filepath.Dir(dir)
	}
}

// enclosingInstall looks outwards from a submodule or a nested repository for a clone with hooks.
func enclosingInstall(repo *git.Repo) *git.Repo {
	for repo != nil && !contract.Installed(repo) {
		parent := filepath.Dir(repo.Worktree)
		if parent == repo.Worktree {
			return nil
		}
		repo = worktreeAt(parent)
	}
	return repo
}

// absolute resolves a folder that a client named. It does not clean it: ".." after a symlink is for
// the guard to follow.
func absolute(from, dir string) string {
	if dir == "" || filepath.IsAbs(dir) {
		return cmp.Or(dir, from)
	}
	return from + string(filepath.Separator) + dir
}
