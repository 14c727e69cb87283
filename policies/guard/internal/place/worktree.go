package place

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// OtherWorktrees lists the repository's worktrees besides the root, by their real paths.
func (m *Map) OtherWorktrees() []string {
	if m.worktrees != nil || m.GitDir == "" {
		return m.worktrees
	}
	m.worktrees = []string{}
	if path.Base(m.GitDir) == ".git" {
		m.addWorktree(path.Dir(m.GitDir))
	}
	records := path.Join(m.GitDir, "worktrees")
	entries, _ := fs.ReadDir(m.Files, fileName(records)) // most repositories have none
	for _, e := range entries {
		record := path.Join(records, e.Name())
		pointer, _ := m.Text(record + "/gitdir")
		dotGit := Slashed(strings.TrimSpace(pointer))
		if !path.IsAbs(dotGit) {
			dotGit = path.Join(record, dotGit)
		}
		// A record outlives its folder, whose name may have been put to another use since.
		if found := m.lstat(dotGit); pointer != "" && found.exists && !found.dir {
			m.addWorktree(path.Dir(dotGit))
		}
	}
	return m.worktrees
}

func (m *Map) addWorktree(dir string) {
	if dir = m.resolve(dir, true); dir != m.RealRoot() {
		m.worktrees = append(m.worktrees, dir)
	}
}

// MakesWorktree records a worktree that the action itself adds, in a new folder.
func (m *Map) MakesWorktree(abs string) {
	m.OtherWorktrees()
	m.addWorktree(abs)
	m.areas = nil
}

// IsWorktree reports whether abs is the top of one of the repository's worktrees.
func (m *Map) IsWorktree(abs string) bool {
	return abs == m.RealRoot() || slices.Contains(m.OtherWorktrees(), abs)
}

// CheckoutOf returns the top of the innermost checkout that holds abs, of any repository, or "".
func (m *Map) CheckoutOf(abs string) string {
	root := m.RealRoot()
	for dir := abs; len(dir) > 1; dir = path.Dir(dir) {
		if dir == root || m.Exists(dir+"/.git") || slices.Contains(m.worktrees, dir) {
			return dir
		}
	}
	return ""
}

// otherWorktreeOf returns the worktree beside the root that holds abs, or "".
func (m *Map) otherWorktreeOf(abs string) string {
	if Within(abs, m.RealRoot()) {
		return ""
	}
	holder := ""
	for _, dir := range m.OtherWorktrees() {
		if Within(abs, dir) && len(dir) > len(holder) {
			holder = dir
		}
	}
	return holder
}
