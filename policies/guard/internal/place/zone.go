package place

import (
	"path"
	"slices"
	"strings"
)

// Zone is a kind of place.
type Zone int

// The zones.
const (
	Unresolved Zone = iota // known only when the command runs
	Workspace
	Scratch // temporary folders, and a client's own plans and memory
	Stream  // /dev/null, terminals and open descriptors
	Socket  // /dev/tcp/HOST/PORT
	Outside
	Home
	System
)

// area is a folder with its zone. The deepest area that holds a path decides, and the first of
// equals.
type area struct {
	dir  string
	zone Zone
}

var systemFolders = []string{
	"bin", "boot", "dev", "etc", "lib", "lib32", "lib64", "opt", "proc", "run", "sbin", "snap",
	"srv", "sys", "usr", "var", "nix", "applications", "library", "system", "private", "c/windows",
	"c/program files", "c/program files (x86)", "c/programdata",
}

var homeFolders = []string{"home", "root", "users", "c/users"}

// clientScratch lists the folders below a home in which clients keep plans and notes.
var clientScratch = []string{
	".claude/plans", ".claude/todos", ".claude/tasks", ".claude/agent-memory",
	".claude/projects/*/memory", ".codex/memories", ".codex/plans", ".gemini/tmp",
	".copilot/session-state", ".cursor/plans", ".local/share/opencode/plans",
	".local/share/opencode/tool-output",
}

func (m *Map) zone(abs string) Zone {
	switch {
	case isStream(abs):
		return Stream
	case Within(abs, "/dev/tcp"), Within(abs, "/dev/udp"):
		return Socket
	case Within(abs, m.RealRoot()) && m.rootIsOrdinary():
		return Workspace // the common case, decided without looking at any other folder
	}
	best := fixedArea(abs)
	for _, a := range m.ownAreas() {
		if Within(abs, a.dir) && len(a.dir) > len(best.dir) {
			best = a
		}
	}
	if rest, ok := m.belowHome(abs); ok && best.zone == Home && matchesAny(rest, clientScratch) {
		return Scratch
	}
	return best.zone
}

// rootIsOrdinary reports whether the root lies too deep to hold a home or a system folder.
func (m *Map) rootIsOrdinary() bool {
	return strings.Count(m.RealRoot(), "/") > 1 && !Within(path.Clean(m.Home), path.Clean(m.Root))
}

var streamDevices = []string{
	"null", "zero", "full", "random", "urandom", "stdin", "stdout", "stderr", "tty",
}

func isStream(abs string) bool {
	device, ok := strings.CutPrefix(abs, "/dev/")
	isDescriptor := Within(abs, "/dev/fd") || Within(abs, "/proc/self/fd")
	return isDescriptor || ok && slices.Contains(streamDevices, device)
}

// fixedArea finds abs among the folders that every machine has.
func fixedArea(abs string) area {
	lower := strings.ToLower(strings.TrimPrefix(abs, "/"))
	// macOS gives each user a temporary folder, which a client need not pass on as TMPDIR.
	if name := belowRoot(abs); matchesAny(name, []string{"var/folders/*/*/t/*"}) {
		inside := strings.SplitN(name, "/", 6)[5]
		if strings.Trim(inside, "*.") != "" {
			return area{strings.TrimSuffix(abs, "/"+inside), Scratch}
		}
	}
	for _, folder := range homeFolders {
		if Within(lower, folder) {
			return area{"/" + folder, Home}
		}
	}
	for _, folder := range systemFolders {
		if Within(lower, folder) {
			return area{"/" + folder, System}
		}
	}
	return area{"", Outside}
}

func (m *Map) ownAreas() []area {
	if m.areas != nil {
		return m.areas
	}
	root := m.RealRoot()
	if m.Home != "" {
		m.areas = append(m.areas, area{m.realHome(), Home})
	}
	m.areas = append(m.areas, area{root, Workspace})
	if m.GitDir != "" {
		m.areas = append(m.areas, area{m.resolve(m.GitDir, true), Workspace})
	}
	if m.AllWorktrees {
		for _, dir := range m.OtherWorktrees() {
			m.areas = append(m.areas, area{dir, Workspace})
		}
	}
	for _, temp := range m.Temp {
		temp = m.resolve(temp, true)
		m.areas = append(m.areas, area{temp, Scratch})
		// A workspace's neighbours are other people's work, even below a temporary folder.
		if Within(root, temp) {
			top, _, _ := strings.Cut(Rel(root, temp), "/")
			m.areas = append(m.areas, area{path.Join(temp, top), Outside})
		}
	}
	// Nor are they part of the system, for a workspace such as /var/lib/ci/project.
	parent := path.Dir(root)
	if strings.Count(parent, "/") > 2 && fixedArea(parent).zone == System {
		m.areas = append(m.areas, area{parent, Outside})
	}
	return m.areas
}

func (m *Map) realHome() string {
	if m.Home == "" {
		return ""
	}
	return m.resolve(m.Home, true)
}

// belowHome returns abs relative to the home folder that holds it, whoever's that is.
func (m *Map) belowHome(abs string) (string, bool) {
	for _, home := range []string{m.Home, m.realHome(), "/root"} {
		if Within(abs, home) {
			return Rel(abs, home), true
		}
	}
	if a := fixedArea(abs); a.zone == Home && len(abs) > len(a.dir) {
		_, rest, _ := strings.Cut(Rel(abs, a.dir), "/")
		return rest, true
	}
	return "", false
}

// IsDotfile reports whether p is, or lies in, a hidden file or folder at the top of a home.
func (m *Map) IsDotfile(p Path) bool {
	rest, ok := m.belowHome(p.Abs)
	return ok && strings.HasPrefix(rest, ".")
}

// IsCache reports whether p lies in a folder whose content can be fetched again.
func (m *Map) IsCache(p Path) bool {
	if rest, ok := m.belowHome(p.Abs); ok {
		return matchesAny(rest, []string{
			".cache", ".npm", ".m2/repository", ".gradle/caches", ".cargo/registry",
			"library/caches",
		})
	}
	return matchesAny(belowRoot(p.Abs), []string{"var/cache", "var/lib/apt/lists"})
}

// IsHome reports whether abs is a home folder itself.
func (m *Map) IsHome(abs string) bool {
	rest, ok := m.belowHome(abs)
	return ok && rest == ""
}

// IsTempRoot reports whether abs is a whole temporary folder, which other programs share.
func (m *Map) IsTempRoot(abs string) bool {
	return slices.Contains(m.ownAreas(), area{abs, Scratch})
}

// matchesAny reports whether name is within a path that one of the patterns matches, in any case.
func matchesAny(name string, patterns []string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		end := 0
		for range strings.Count(pattern, "/") + 1 {
			if end > len(name) {
				return false
			}
			step, _, _ := strings.Cut(name[end:], "/")
			end += len(step) + 1
		}
		ok, _ := path.Match(pattern, name[:end-1])
		return ok
	})
}
