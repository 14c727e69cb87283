package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// containerDir stands for the unknown folder that a command starts in, inside a container.
const containerDir = "/container/work"

// mount is a folder of a container that outlives it.
type mount struct {
	at string
	// host is the path on this machine that it shows, or "" for a named volume.
	host string
}

// inside runs judge where an entry's roles say that its commands run.
func (c *call) inside(roles rule.Roles, a rule.Args, judge func()) {
	if !roles.Container {
		judge()
		return
	}
	container := setting{inContainer: true, mounts: c.parseMounts(a), given: c.containerVariables()}
	defer func(outer string) { c.dir = outer }(c.dir)
	c.dir = containerDir
	// Any other folder is the container's own, even if it looks like one of the system's, as
	// /usr/src/app does.
	if _, mounted := container.mountOf(a.Value("-w")); mounted {
		c.dir = a.Value("-w")
	}
	c.with(container, judge)
}

// wrapped returns the command that a call starts. A container's may begin with a flag's value.
func wrapped(match rule.Match) []string {
	entrypoint := match.Call.Value("--entrypoint")
	if !match.Roles.Container || entrypoint == "" || len(match.Call.Operands) == 0 {
		return match.Wrapped
	}
	afterImage := match.Call.From(0)[1:]
	return slices.Concat([]string{entrypoint}, afterImage, match.Wrapped)
}

// parseMounts reads -v SOURCE:TARGET and --mount source=SOURCE,target=TARGET, and returns the
// deepest first.
func (c *call) parseMounts(a rule.Args) []mount {
	var mounts []mount
	add := func(source, target string) {
		if source == "" || !path.IsAbs(target) {
			return
		}
		m := mount{at: path.Clean(target)}
		if strings.ContainsAny(source[:1], "/.~") || shell.StartsUnknown(source) {
			m.host = shell.Join(c.dir, c.homePath(source))
		}
		mounts = append(mounts, m)
	}
	for _, volume := range a.Values("-v") {
		source, rest, _ := strings.Cut(place.Slashed(volume), ":")
		target, _, _ := strings.Cut(rest, ":")
		add(source, target)
	}
	for _, options := range a.Values("--mount") {
		fields := map[string]string{}
		for option := range strings.SplitSeq(options, ",") {
			key, value, _ := strings.Cut(option, "=")
			fields[key] = value
		}
		add(cmp.Or(fields["source"], fields["src"]),
			cmp.Or(fields["target"], fields["destination"], fields["dst"]))
	}
	slices.SortFunc(mounts, func(a, b mount) int { return len(b.at) - len(a.at) })
	return mounts
}

// mountOf returns the mount that holds a path of the container.
func (s setting) mountOf(file string) (mount, bool) {
	return list.Find(s.mounts, func(m mount) bool { return place.Within(file, m.at) })
}

// onMachine runs judge for what a container does through a mount, which is not thrown away with it.
func (j *Judge) onMachine(judge func()) { j.with(setting{}, judge) }

// hostPath returns the path on this machine that a container's word leads to through a bind mount,
// or "".
func (p part) hostPath(word string) string {
	if len(p.mounts) == 0 {
		return ""
	}
	file := path.Clean(shell.Join(p.dir, word))
	m, _ := p.mountOf(file)
	if m.host == "" {
		return ""
	}
	return m.host + file[len(m.at):]
}

// inVolume reports whether a path of the container lies in a named volume.
func (s setting) inVolume(target place.Path) bool {
	m, mounted := s.mountOf(target.Via)
	return mounted && m.host == ""
}
