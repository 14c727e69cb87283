package program

import (
	"cmp"
	"net/url"
	"strings"

	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// Access is what a file tool does to a file.
type Access string

// The accesses.
const (
	Read   Access = "read"
	Write  Access = "write"
	Delete Access = "delete"
)

// Confinement keeps file tools to the workspace, and to some folders that they may read.
type Confinement struct{ Readable []string }

// Files judges the paths or URIs of a file tool that works in dir.
func (j *Judge) Files(access Access, names []string, dir string) {
	for _, name := range names {
		j.file(access, name, dir)
	}
}

func (j *Judge) file(access Access, name, dir string) {
	p := j.part(string(access)+" "+name, dir)
	file, ok := p.localPath(access, name)
	if !ok {
		return
	}
	file = cmp.Or(file, ".")
	if j.Confinement != nil {
		p.confine(access, file)
	}
	switch access {
	case Read:
		p.read(file)
	case Write:
		p.write(file)
	case Delete:
		p.deleteTree(file)
	}
}

// localPath returns the path that a tool's argument names. Anything else, it judges.
func (p part) localPath(access Access, name string) (string, bool) {
	if strings.ContainsRune(name, 0) || !shell.Evident(name) {
		p.because(rule.Unreadable, "the path holds a character that no path can")
		return "", false
	}
	scheme, _, isURI := strings.Cut(name, ":/")
	if !isURI || len(scheme) < 2 || strings.Contains(scheme, "/") {
		return p.homePath(name), true
	}
	uri, err := url.Parse(name)
	switch {
	case err != nil:
		p.because(rule.Unreadable, "%v", err)
	case uri.Scheme == "file" && !rule.IsRemote(uri.Host):
		if drive := strings.TrimPrefix(uri.Path, "/"); place.Slashed(drive) != drive {
			return drive, true
		}
		return uri.Path, true
	case p.Confinement != nil:
		p.because(rule.Confinement, "%s: addresses lead outside this attempt's checkout",
			uri.Scheme)
	case access == Read && (uri.Scheme == "http" || uri.Scheme == "https"):
		p.is(rule.Reads)
	case access == Read:
		p.because(rule.Unknown, "no rule knows %s: addresses", uri.Scheme)
	default:
		p.because(rule.OutsideWorkspace, "it changes a %s: address, outside the workspace",
			uri.Scheme)
	}
	return "", false
}

func (p part) confine(access Access, file string) {
	p.each([]string{file}, access != Delete, func(target place.Path) {
		if place.Within(target.Abs, p.Places.RealRoot()) {
			return
		}
		for _, root := range p.Confinement.Readable {
			readable := p.Places.Locate(p.Places.Root, p.homePath(root), true)[0]
			if access == Read && place.Within(target.Abs, readable.Abs) {
				return
			}
		}
		p.because(rule.Confinement, "%s is outside this attempt's checkout", p.describe(target))
	})
}
