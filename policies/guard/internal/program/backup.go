package program

import (
	"path"
	"slices"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// maxBackups bounds the search that each later write and discard makes.
const maxBackups = 100

// backup is a copy that the line has made of a file or a folder of the workspace.
type backup struct {
	of, at string
	step   *shell.Step
	// hasFolder says that the copy has somewhere to go, so that it is not expected to fail.
	hasFolder bool
	// isPatch says that it has only the edits that are not staged.
	isPatch bool
}

// backupsOf returns the copies that cp, mv or install is about to make of source at target.
func (c *call) backupsOf(a rule.Args, source, target string) (made []backup) {
	to := c.locate(target)
	isLink := c.name == "ln" || a.Has("-s", "-l", "--link", "--attributes-only")
	if isLink || !c.mayKeepBackup(to) {
		return nil
	}
	keepsOld := a.Has("-n", "--no-clobber", "-i", "--interactive", "-u", "--update")
	for _, from := range c.Places.Locate(c.dir, source, true) {
		at := to.Abs
		if to.Wild { // the source's pattern, in the folder that its matches go to
			at = path.Join(path.Dir(at), path.Base(from.Abs))
		}
		skipsFolder := c.Places.IsDir(from.Abs) && c.name != "mv" && !a.Has("-r")
		isSkipped := skipsFolder || keepsOld && c.Places.Exists(at)
		if !from.Wild && !isSkipped && !place.Within(at, from.Abs) {
			made = append(made, backup{
				of: from.Abs, at: at, step: c.command.Step,
				hasFolder: !c.Places.Lacks(path.Dir(at)),
			})
		}
	}
	return made
}

// printsBackup records that the output of a plain cat or git diff goes to a file.
func (c *call) printsBackup(file string) {
	sources := list.Without(c.command.Args[1:], func(arg string) bool {
		return c.name == "git" && slices.Contains([]string{"diff", "HEAD", "--binary", "--"}, arg)
	})
	isPatch, to := c.name == "git" && c.output == gitDiff, c.locate(file)
	isOther := func(arg string) bool { return !c.Places.Exists(c.locate(arg).Abs) } // as a flag is
	isPlain := (isPatch || c.name == "cat") && !slices.ContainsFunc(sources, isOther)
	if !isPlain || !c.mayKeepBackup(to) {
		return
	}
	if isPatch && len(sources) == 0 {
		sources = []string{c.Places.CheckoutOf(c.locate(".").Abs)}
	}
	for _, source := range sources {
		if from := c.locate(source).Abs; from != to.Abs {
			c.backups = append(c.backups, backup{
				of: from, at: to.Abs, step: c.command.Step, isPatch: isPatch,
				hasFolder: c.Places.IsDir(path.Dir(to.Abs)),
			})
		}
	}
}

func (j *Judge) mayKeepBackup(at place.Path) bool {
	isNoFile := at.Zone == place.Stream || at.Zone == place.Socket || at.Zone == place.Unresolved
	return !isNoFile && !j.inContainer && len(j.backups) < maxBackups
}

// spoilsBackups forgets the copies at a place that is overwritten or deleted.
func (j *Judge) spoilsBackups(target place.Path) {
	j.backups = slices.DeleteFunc(j.backups, func(b backup) bool {
		return j.Places.Covers(target, b.at) || place.Within(target.Abs, b.at)
	})
}

// isBackedUp reports whether a copy of the file outlasts a command that discards what lost picks,
// among the files of a checkout.
func (j *Judge) isBackedUp(
	file checkout.File, files []checkout.File, lost func(checkout.File) bool,
) bool {
	if file.Edited() && file.Staged != ' ' && file.Unstaged != ' ' {
		return false // the copy has only one of its two versions
	}
	return slices.ContainsFunc(j.backups, func(b backup) bool {
		isMade := b.step.Succeeded() || b.step.Ran() && b.hasFolder
		goesToo := j.Places.CheckoutOf(b.at) == j.Places.CheckoutOf(b.of) &&
			lost(j.statusOfCopy(b.at, files))
		holdsIt := place.Within(file.Path, b.of) && (!b.isPatch || file.Staged == ' ')
		return isMade && holdsIt && !goesToo
	})
}

// statusOfCopy returns what git would say of a file that is written at abs.
func (j *Judge) statusOfCopy(abs string, files []checkout.File) checkout.File {
	isLoose := func(f checkout.File) bool { return !f.Edited() && place.Within(abs, f.Path) }
	if j.Places.Exists(abs) && !slices.ContainsFunc(files, isLoose) {
		return checkout.File{Staged: ' ', Unstaged: 'M', Path: abs}
	}
	return checkout.File{Staged: '?', Unstaged: '?', Path: abs}
}
