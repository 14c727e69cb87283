package place

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"git-uap/internal/agentenv"
	"git-uap/internal/list"
)

// guardedInCheckout lists what makes up the guard in a checkout: the policy, and whatever installs
// or turns off a hook.
var guardedInCheckout = []string{
	".uap", ".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json",
	".codex/config.toml", ".gemini/settings.json", ".github/hooks", ".github/copilot/settings.json",
	".github/copilot/settings.local.json", ".cursor/hooks.json", ".opencode/plugins",
	".opencode/plugin", ".pi/extensions", ".pi/settings.json", ".omp/extensions", ".husky/_",
	".husky/pre-commit", ".husky/pre-push", "lefthook-local.yml", ".lefthook-local.yml",
	"lefthook-local.yaml", ".lefthook-local.yaml", ".lefthook-local", ".config/lefthook-local.yml",
}

var guardedInGitDir = []string{
	"hooks", "hooks-before-uap", "uap", "config", "config.worktree", "refs/uap", "packed-refs",
}

var guardedInHome = []string{
	agentenv.UsualKeysDir, agentenv.UsualStateDir, ".omp/agent/extensions",
	".claude/settings.json", ".claude/settings.local.json", ".codex/config.toml",
	".codex/hooks.json", ".gemini/settings.json", ".gemini/trustedFolders.json",
	".copilot/config.json", ".copilot/settings.json", ".copilot/hooks", ".cursor/hooks.json",
	".config/opencode/plugins", ".config/opencode/plugin", ".pi/agent/extensions",
	".pi/agent/settings.json",
}

var guardedInSystem = []string{
	"/etc/claude-code", "/etc/codex", "/etc/gemini-cli", "/Library/Application Support/ClaudeCode",
}

func (m *Map) guardedPaths() []string {
	if m.guarded != nil {
		return m.guarded
	}
	add := func(dir string, names ...string) {
		if dir == "" {
			return
		}
		dir = strings.TrimSuffix(m.resolve(dir, true), "/")
		for _, name := range names {
			m.guarded = append(m.guarded, dir+"/"+name)
		}
	}
	add(m.Root, guardedInCheckout...)
	if main := path.Dir(m.GitDir); path.Base(m.GitDir) == ".git" && main != m.Root {
		add(main, guardedInCheckout...)
		add(m.Root, ".git") // a linked worktree's pointer to its repository
	}
	add(m.gitDir(), guardedInGitDir...)
	add(m.Home, guardedInHome...)
	for _, own := range []string{m.Keys, m.State} {
		if own != "" {
			m.guarded = append(m.guarded, m.resolve(own, true))
		}
	}
	m.guarded = append(m.guarded, guardedInSystem...)
	return m.guarded
}

func (m *Map) gitDir() string {
	if m.GitDir == "" {
		return path.Join(m.Root, ".git")
	}
	return m.GitDir
}

// withinFold is [Within] for a file system that ignores case.
func withinFold(name, dir string) bool {
	return len(name) >= len(dir) && strings.EqualFold(name[:len(dir)], dir) &&
		Within(name, name[:len(dir)])
}

// IsGuarded reports whether p is part of the guard itself.
func (m *Map) IsGuarded(p Path) bool {
	if isInstalledBinary(p) {
		return true
	}
	if p.Zone == Unresolved {
		return strings.Contains(p.Via+"/", "/.uap/")
	}
	for _, guarded := range m.guardedPaths() {
		if withinFold(p.Abs, guarded) || withinFold(p.Via, guarded) {
			return true
		}
	}
	inOther := func(guarded string) bool { return withinFold(p.Abs, guarded) }
	return m.isBehindGuardedLink(p) || slices.ContainsFunc(m.guardedInOtherWorktree(p), inOther)
}

// guardedInOtherWorktree lists the guard's files in the worktree beside the root that p is in.
// The worktree as a whole may go, and its hooks with it.
func (m *Map) guardedInOtherWorktree(p Path) []string {
	dir := m.otherWorktreeOf(p.Abs)
	if dir == "" || dir == p.Abs {
		return nil
	}
	paths := list.Map(guardedInCheckout, func(name string) string { return dir + "/" + name })
	if !m.lstat(dir + "/.git").dir {
		paths = append(paths, dir+"/.git")
	}
	return paths
}

func isInstalledBinary(p Path) bool {
	name := strings.TrimSuffix(strings.TrimSuffix(p.Via, ".exe"), "-hook")
	return p.Zone != Workspace && p.Zone != Scratch && strings.HasSuffix(name, "/bin/git-uap")
}

// isBehindGuardedLink covers a policy or hooks folder that is itself a symlink, as dotfile managers
// make.
func (m *Map) isBehindGuardedLink(p Path) bool {
	policy, hooks := path.Join(m.Root, ".uap/policy.yaml"), path.Join(m.gitDir(), "hooks")
	for _, link := range []string{policy, hooks} {
		if Within(p.Abs, m.resolve(link, true)) {
			return true
		}
	}
	// The rest are looked up only for a file of the same name, which spares a passing call their
	// cost.
	return slices.ContainsFunc(m.guardedPaths(), func(guarded string) bool {
		return path.Base(guarded) == path.Base(p.Abs) && m.resolve(guarded, true) == p.Abs
	})
}

// HoldsGuarded reports whether a part of the guard that exists lies below p, or matches it.
func (m *Map) HoldsGuarded(p Path) bool {
	if p.Zone == Unresolved {
		return false
	}
	policy := path.Join(m.RealRoot(), ".uap/policy.yaml")
	all := slices.Concat([]string{policy}, m.guardedPaths(), m.guardedInOtherWorktree(p))
	return slices.ContainsFunc(all, func(guarded string) bool {
		return m.Covers(p, guarded) && m.Exists(guarded)
	})
}

// Covers reports whether abs is p or lies below it. A plain glob covers nothing by itself, since
// its matches are listed.
func (m *Map) Covers(p Path, abs string) bool {
	if !p.Wild {
		return Within(abs, p.Abs)
	}
	if !strings.Contains(p.Abs, "**") {
		return false
	}
	root := m.RealRoot()
	if Within(p.Abs, root) && Within(abs, root) {
		return doublestar.MatchUnvalidated(NoBraces(Rel(p.Abs, root))+"{,/**}", Rel(abs, root))
	}
	return doublestar.MatchUnvalidated(NoBraces(p.Abs)+"{,/**}", abs)
}

// privateFolders lists those that an agent may not even read: keys, and saved work.
func (m *Map) privateFolders() []string {
	var folders []string
	for _, folder := range []string{
		m.gitDir() + "/uap/keys", m.Keys, m.State,
		path.Join(m.Home, agentenv.UsualKeysDir), path.Join(m.Home, agentenv.UsualStateDir),
	} {
		if path.IsAbs(folder) {
			folders = append(folders, m.resolve(folder, true))
		}
	}
	return folders
}

// IsPrivate reports whether p is one of git uap's private keys, saved work, or a folder of them.
func (m *Map) IsPrivate(p Path) bool {
	mayBe := strings.Contains(p.Via+p.Abs, "uap") || Within(p.Abs, m.Keys) || Within(p.Abs, m.State)
	if !mayBe || strings.HasSuffix(p.Abs, ".pub") && !Within(p.Abs, m.State) {
		return false
	}
	holds := func(folder string) bool { return Within(p.Abs, folder) }
	return slices.ContainsFunc(m.privateFolders(), holds) ||
		p.Abs == m.resolve(m.gitDir()+"/uap", true)
}

// PrivateBelow returns a folder of keys or saved work that lies below p, or "".
func (m *Map) PrivateBelow(p Path) string {
	for _, folder := range m.privateFolders() {
		if Within(folder, p.Abs) && m.Exists(folder) {
			return folder
		}
	}
	return ""
}

// HoldsHistory reports whether p is the repository's git folder, or one of the parts that it cannot
// do without.
func (m *Map) HoldsHistory(p Path) bool {
	gitDir := m.resolve(m.gitDir(), true)
	if !Within(p.Abs, gitDir) || strings.HasSuffix(p.Abs, ".lock") {
		return false
	}
	top, _, _ := strings.Cut(Rel(p.Abs, gitDir), "/")
	return slices.Contains([]string{
		"", "*", "objects", "refs", "logs", "HEAD", "index", "modules", "worktrees",
	}, top)
}
