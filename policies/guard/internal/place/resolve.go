package place

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"strings"

	"git-uap/internal/list"
)

const (
	maxLinks   = 40   // as in Linux
	maxMatches = 1000 // of one glob
	maxListed  = 200  // folders, for all the globs of an action
)

type entry struct {
	exists, dir bool
	link        string
}

// fileName is how an [fs.FS] names an absolute path.
func fileName(abs string) string {
	if abs == "/" {
		return "."
	}
	return strings.TrimPrefix(abs, "/")
}

func (m *Map) lstat(abs string) entry {
	e, ok := m.entries[abs]
	if ok || abs == "" {
		return e
	}
	parent, seen := m.entries[abs[:max(0, strings.LastIndexByte(abs, '/'))]]
	if seen && !parent.exists {
		m.remember(abs, e)
		return e
	}
	// What this user cannot look at, the agent's command cannot pass through either.
	if info, err := fs.Lstat(m.Files, fileName(abs)); err == nil {
		e = entry{exists: true, dir: info.IsDir()}
		if info.Mode()&fs.ModeSymlink != 0 {
			e.link, _ = fs.ReadLink(m.Files, fileName(abs))
		}
	}
	m.remember(abs, e)
	return e
}

func (m *Map) remember(abs string, e entry) {
	if m.entries == nil {
		m.entries = map[string]entry{}
	}
	m.entries[abs] = e
}

// Exists reports whether there is anything at abs.
func (m *Map) Exists(abs string) bool { return m.lstat(abs).exists }

// IsDir reports whether abs is a folder, or a symlink to one. "" is none.
func (m *Map) IsDir(abs string) bool { return abs != "" && m.lstat(m.resolve(abs, true)).dir }

// MaxText bounds a file that is read to see what it does.
const MaxText = 1 << 20

// Text returns the content of a regular file, unless it is binary or larger than [MaxText].
func (m *Map) Text(abs string) (string, bool) {
	if !path.IsAbs(abs) {
		return "", false
	}
	info, err := fs.Stat(m.Files, fileName(abs))
	if err != nil || !info.Mode().IsRegular() || info.Size() > MaxText {
		return "", false
	}
	data, err := fs.ReadFile(m.Files, fileName(abs))
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", false
	}
	return strings.TrimPrefix(string(data), "\uFEFF"), true
}

// Makes records a path that the action itself makes, with the folders above it.
func (m *Map) Makes(abs string) {
	if m.made == nil {
		m.made = map[string]bool{}
	}
	for ; len(abs) > 1 && !m.made[abs]; abs = path.Dir(abs) {
		m.made[abs] = true
	}
}

// Lacks reports whether abs is no folder, and the action has done nothing that would make it one.
func (m *Map) Lacks(abs string) bool {
	abs = m.resolve(abs, true)
	if IsGlob(abs) || m.lstat(abs).dir {
		return false
	}
	for dir := abs; len(dir) > 1 && !m.Exists(dir); dir = path.Dir(dir) {
		if m.made[dir] {
			return false
		}
	}
	return true
}

// Link records a symlink that the action itself makes, so that its later parts follow it.
func (m *Map) Link(abs, target string) { m.remember(abs, entry{exists: true, link: target}) }

// resolve follows symlinks as the kernel would, and goes on past what does not exist yet.
func (m *Map) resolve(name string, followLast bool) string {
	resolved, links := "", 0
	for rest := strings.TrimRight(name, "/"); rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		switch step {
		case "", ".":
			continue
		case "..":
			resolved = resolved[:max(0, strings.LastIndexByte(resolved, '/'))]
			continue
		}
		next := resolved + "/" + step
		target := ""
		follows := followLast || rest != ""
		if follows && links < maxLinks && !isOwnDevice(next) {
			target = Slashed(m.lstat(next).link)
		}
		if target == "" {
			resolved = next
			continue
		}
		links++
		if path.IsAbs(target) {
			resolved = ""
		}
		rest = strings.TrimRight(target+"/"+rest, "/")
	}
	return cmp.Or(resolved, "/")
}

// isOwnDevice tells the links that would lead to this process's files, and not to the command's.
func isOwnDevice(abs string) bool {
	return abs == "/proc/self" || abs == "/dev/fd" || strings.HasPrefix(abs, "/dev/std")
}

// expand returns the first matches of a glob. The glob itself is judged as well, which covers the
// rest.
func (m *Map) expand(glob string) []string {
	if strings.Contains(glob, "**") {
		return nil
	}
	matches := []string{""}
	if root := m.RealRoot(); Within(glob, root) && root != "/" {
		matches[0], glob = root, glob[len(root):]
	}
	for step := range strings.SplitSeq(strings.TrimPrefix(glob, "/"), "/") {
		var deeper []string
		for _, dir := range matches {
			if !IsGlob(step) {
				deeper = append(deeper, dir+"/"+step)
			} else if m.listed < maxListed {
				m.listed++
				deeper = append(deeper, m.matchesIn(dir, step)...)
			}
		}
		matches = list.First(deeper, maxMatches)
	}
	return matches
}

func (m *Map) matchesIn(dir, pattern string) []string {
	var matches []string
	// The shell finds nothing there either.
	entries, _ := fs.ReadDir(m.Files, fileName(path.Join("/", dir)))
	for _, e := range entries {
		hidden := e.Name()[0] == '.' && pattern[0] != '.'
		if ok, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), e.Name()); !ok || hidden {
			continue
		}
		match := dir + "/" + e.Name()
		if _, seen := m.entries[match]; !seen && e.Type()&fs.ModeSymlink == 0 {
			m.remember(match, entry{exists: true, dir: e.IsDir()})
		}
		matches = append(matches, match)
	}
	return matches
}
