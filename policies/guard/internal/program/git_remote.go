package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var gitRemoteSyntax = rule.Syntax{Values: rule.Words{
	"-b|--branch", "-o|--origin", "-c|--config", "-j|--jobs", "--depth", "--filter", "--reference",
	"--separate-git-dir", "--template", "--upload-pack", "--shallow-since", "-P|--prefix",
}}

// gitRemoteReads lists the subcommands of remote, submodule, lfs and svn that only read.
var gitRemoteReads = []string{
	"", "show", "get-url", "status", "summary", "ls-files", "env", "version", "log", "info",
	"locks",
}

func (c *call) gitRemote(verb string, args []string) {
	a := gitRemoteSyntax.Parse(args)
	for _, script := range a.Values("--upload-pack") {
		c.script(script)
	}
	switch sub := a.Operand(0); {
	case verb == "clone":
		c.is(rule.Downloads)
		c.amend(cmp.Or(a.Operand(1), strings.TrimSuffix(path.Base(shell.Fill(sub, "x")), ".git")))
	case verb == "fetch":
		c.is(rule.Downloads)
		c.gitRefspecs(a.Operands)
	case slices.Contains(gitRemoteReads, sub):
		c.is(rule.Reads)
	case verb == "remote" && !slices.Contains([]string{"update", "prune", "set-head"}, sub):
		respells := sub == "set-url" && c.isAddressOf(a.Operand(1), a.Operand(2))
		if respells || c.gitZone() == place.Scratch {
			c.is(rule.Edits)
		} else {
			c.is(rule.GitRemote)
			c.configures("remote."+a.Operand(1)+".url", a.Operand(2))
		}
	case slices.Contains([]string{"push", "dcommit", "submit", "lock", "unlock"}, sub):
		c.is(rule.GitPush)
	case sub == "foreach":
		c.chdir("submodule")
		c.script(strings.Join(a.From(1), " "))
		c.gitForeach(a.From(1))
	case sub == "deinit" && a.Has("-f", "--force"):
		c.because(rule.DiscardsWork, "it empties submodules, with whatever is not committed there")
	case verb == "submodule" && sub == "update" && a.Has("-f", "--force"):
		c.gitEdit(rule.Edits)
		c.resetsSubmodules(a.Rest())
	case verb == "lfs" && sub == "migrate" && a.Operand(1) != "info":
		c.gitDrops()
	default:
		c.gitEdit(rule.Edits)
	}
}

// isAddressOf reports whether an address only spells a remote's present one another way.
func (c *call) isAddressOf(remote, address string) bool {
	here := c.ownCourse()
	if here == nil || c.Confinement != nil || !shell.Evident(address) {
		return false
	}
	config, err := c.gitSettings(here)
	present := checkout.ProjectAt(config.Get("remote." + remote + ".url"))
	return err == nil && present.Host != "" && present == checkout.ProjectAt(address)
}

// resetsSubmodules looks for edits in each submodule that differs. One that is only at another
// commit loses nothing.
func (c *call) resetsSubmodules(pathspecs []string) {
	dir := c.locate(".")
	if dir.Zone != place.Workspace {
		return
	}
	files, err := c.uncommitted(dir.Abs)
	if err != nil {
		c.discards(dir.Abs, anyEdit) // which reports the failure
	}
	for _, f := range files {
		isSubmodule := f.Edited() && c.Places.Exists(f.Path+"/.git")
		if isSubmodule && c.pathspecsCover(dir.Abs, pathspecs, f.Path) {
			c.discards(f.Path, anyEdit)
		}
	}
}

// gitForeach covers what the workspace's status cannot show: uncommitted work in each submodule.
func (c *call) gitForeach(command []string) {
	words := strings.Fields(strings.Join(command, " "))
	if hasAny(words, "--hard", "clean") {
		c.because(rule.DiscardsWork, "it discards whatever is not committed in the submodules")
	}
}
