package program

import (
	"cmp"
	"path"
	"strings"

	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// each judges every place that the words lead to.
func (p part) each(words []string, follow bool, judge func(place.Path)) {
	for _, word := range words {
		if word == "" || word == "-" {
			p.is(rule.Reads)
			continue
		}
		if file := p.hostPath(word); file != "" {
			p.onMachine(func() { p.each([]string{file}, follow, judge) })
			continue
		}
		for _, target := range p.Places.Locate(p.dir, word, follow) {
			judge(target)
		}
	}
}

// locate returns where a word leads, through every symlink. For a glob, that is the pattern.
func (p part) locate(word string) place.Path { return p.Places.Locate(p.dir, word, true)[0] }

func (p part) inWorkspace(word string) bool { return p.locate(word).Zone == place.Workspace }

// homePath expands a ~ that no shell has, as in a file tool's path or in the middle of a word.
func (p part) homePath(file string) string {
	if file == "~" || strings.HasPrefix(file, "~/") {
		return cmp.Or(p.Places.Home, shell.Hole) + file[1:]
	}
	return file
}

// describe names a place for a person.
func (p part) describe(target place.Path) string {
	switch root, home := p.Places.RealRoot(), p.Places.Home; {
	case target.Zone == place.Unresolved:
		return target.Via
	case target.Abs != root && place.Within(target.Abs, root):
		return place.Rel(target.Abs, root)
	case place.Within(target.Abs, home):
		return path.Join("~", place.Rel(target.Abs, home))
	}
	return target.Abs
}

// read judges files whose content is read.
func (p part) read(words ...string) { p.each(words, true, p.readAt) }

func (p part) readAt(target place.Path) {
	switch {
	case target.Zone == place.Socket:
		p.connects(target)
	case p.Places.IsPrivate(target):
		p.because(rule.SelfProtection, "it reads a signing key or saved work, at %s",
			p.describe(target))
	case p.Places.IsCredential(target) && !p.hidesValues(target):
		p.because(rule.Secrets, "it reads the credentials in %s", p.describe(target))
	default:
		p.is(rule.Reads)
	}
}

// readTree judges files that are copied or packed, with all that they hold.
func (p part) readTree(words ...string) {
	p.each(words, true, func(target place.Path) {
		p.readAt(target)
		p.readsSavedWork(target)
		if p.Places.HoldsCredentials(target) {
			p.because(rule.Secrets, "it reads all of %s, with the credentials in it",
				p.describe(target))
		}
	})
}

// readsSavedWork judges a folder that is read to any depth, and may hold the undo store.
func (p part) readsSavedWork(target place.Path) {
	state := p.Places.State
	if target.Zone != place.Workspace && place.Within(state, target.Abs) && p.Places.Exists(state) {
		p.because(rule.SelfProtection,
			"it reads all of %s, with git uap's saved work and keys in it", p.describe(target))
	}
}

// amend judges files that are changed and keep their content, as by touch or >>.
func (p part) amend(words ...string) { p.each(words, true, p.amendAt) }

func (p part) amendAt(target place.Path) {
	p.touches(target, touch.Named)
	p.changes(target)
}

// write judges files that are made or changed.
func (p part) write(words ...string) { p.each(words, true, p.writeAt) }

func (p part) writeAt(target place.Path) {
	p.touches(target, touch.Written)
	p.spoilsBackups(target)
	p.changes(target)
}

// changes judges a change to a place, of whatever kind.
func (p part) changes(target place.Path) {
	p.Places.Makes(target.Abs)
	if target.Zone == place.Workspace {
		p.bringsWork()
	}
	isNameAtAnyDepth := target.Wild && !place.IsGlob(path.Base(target.Abs))
	switch {
	case target.Zone == place.Stream:
		p.is(rule.Reads)
	case target.Zone == place.Socket:
		p.connects(target)
	case p.Places.IsGuarded(target), isNameAtAnyDepth && p.Places.HoldsGuarded(target):
		p.changesGuard(target)
	case target.Zone == place.Unresolved:
		p.because(rule.Unknown, "it writes to a path that is known only when it runs")
	case target.Zone == place.Workspace && p.isHistoryFile(target):
		p.because(rule.DiscardsHistory, "it writes to %s behind git's back", p.describe(target))
	case target.Zone == place.Workspace, target.Zone == place.Scratch:
		p.is(rule.Edits)
	case place.GrantsLogin(target):
		p.because(rule.OpensAccess, "it changes who may log in, in %s", p.describe(target))
	case place.IsVital(target):
		p.because(rule.WrecksHost, "it writes to %s, which the machine depends on",
			p.describe(target))
	case p.Places.IsCredential(target):
		p.because(rule.Secrets, "it changes the credentials in %s", p.describe(target))
	default:
		p.because(rule.OutsideWorkspace, "it writes to %s, outside the workspace",
			p.describe(target))
	}
}

func (p part) isHistoryFile(target place.Path) bool {
	return p.Places.HoldsHistory(target) && !p.Places.IsDir(target.Abs)
}

func (p part) changesGuard(target place.Path) {
	p.because(rule.SelfProtection, "it changes the guard's policy, hooks or keys, at %s",
		p.describe(target))
}

// connects judges bash's /dev/tcp/HOST/PORT.
func (p part) connects(target place.Path) {
	if steps := strings.Split(target.Abs, "/"); len(steps) > 3 && !rule.IsRemote(steps[3]) {
		p.is(rule.LocalService)
		return
	}
	p.because(rule.OpensAccess, "it joins a command to a raw connection with another machine")
}

// deleteFile judges files that are removed one by one.
func (p part) deleteFile(words ...string) { p.deleteEach(words, false) }

// deleteTree judges files that are removed with all that they hold.
func (p part) deleteTree(words ...string) { p.deleteEach(words, true) }

func (p part) deleteEach(words []string, recursive bool) {
	p.wherever(func(p part) {
		p.each(words, false, func(target place.Path) { p.deleteAt(target, recursive) })
	})
}

// wherever judges a loss in the part's folder, and also where the shell stays if a cd has failed.
func (p part) wherever(judge func(part)) {
	judge(p)
	if p.stray != "" {
		p.dir, p.stray, p.strayed = p.stray, "", true
		judge(p)
	}
}

func (p part) deleteAt(target place.Path, recursive bool) {
	p.touches(target, touch.Deleted)
	p.spoilsBackups(target)
	root, all := p.Places.RealRoot(), target.Everything()
	everyFile := !target.Some && strings.Contains(target.Abs, "**")
	many := recursive || target.Wild && !target.Guessed
	switch {
	case p.inVolume(target):
		p.onMachine(func() {
			p.because(rule.DeletesData, "it deletes %s, in a volume that outlives the container",
				target.Via)
		})
	case p.Places.IsGuarded(target):
		p.changesGuard(target)
	case target.Zone == place.Unresolved, target.Guessed && all == root:
		if many && (target.Unset || !p.isVouchedFor()) {
			p.is(rule.UnresolvedDelete)
		} else {
			p.because(rule.Unknown, "it deletes a file at a path that is known only when it runs")
		}
	case all == "/", p.Places.IsHome(all) && many:
		p.because(rule.WrecksHost, "it deletes %s", p.describe(target))
	case recursive && p.holdsRepository(target), everyFile && place.Within(root, all):
		p.is(rule.WrecksWorkspace)
	case target.Zone == place.Workspace:
		p.deleteInWorkspace(target, recursive)
	default:
		p.deleteElsewhere(target, many)
	}
}

// holdsRepository reports whether a folder holds the workspace or its history.
// A home or a system folder that does has a graver rule.
func (p part) holdsRepository(target place.Path) bool {
	if target.Wild || target.Zone == place.Home || target.Zone == place.System {
		return false
	}
	isMain := target.Zone == place.Workspace && target.Abs == path.Dir(p.Places.GitDir)
	return isMain || place.Within(p.Places.RealRoot(), target.Abs)
}

func (p part) deleteInWorkspace(target place.Path, recursive bool) {
	someOfAll := target.Some && strings.Trim(path.Base(target.Abs), "*") == ""
	switch {
	case (recursive || target.Wild) && !someOfAll && p.Places.HoldsGuarded(target):
		p.changesGuard(target)
	case p.Places.HoldsHistory(target):
		p.because(rule.WrecksWorkspace, "it deletes %s, which holds the repository's history",
			p.describe(target))
	default:
		p.is(rule.Deletes)
		p.deletesWork(target, recursive)
	}
}

func (p part) deleteElsewhere(target place.Path, many bool) {
	allOfIt := many && !target.Guessed && !target.Some
	ofSystem := target.Zone == place.System || target.Zone == place.Stream ||
		strings.HasPrefix(target.Abs, "/*")
	switch {
	case target.Zone == place.Scratch && (!allOfIt || !p.Places.IsTempRoot(target.Everything())):
		p.is(rule.Deletes)
	case p.Places.IsCache(target):
		p.because(rule.DeletesOutside, "it deletes %s, a cache outside the workspace",
			p.describe(target))
	case ofSystem, target.Zone == place.Home && (many || p.Places.IsDotfile(target)):
		p.because(rule.WrecksHost, "it deletes %s, in a system or home folder", p.describe(target))
	default:
		p.because(rule.DeletesOutside, "it deletes %s, outside the workspace", p.describe(target))
	}
}

// into returns where a source ends up when it is copied or moved to destination.
func (p part) into(destination, source string, isDir bool) string {
	isDir = isDir || strings.HasSuffix(destination, "/")
	if !isDir && !p.Places.IsDir(p.locate(destination).Abs) {
		return destination
	}
	name := path.Base(source)
	if name == ".." || name == "/" || !shell.Evident(name) {
		return destination
	}
	return destination + "/" + name
}
