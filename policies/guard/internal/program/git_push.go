package program

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/secret"
	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var gitPushSyntax = rule.Syntax{
	Values: rule.Words{
		"-o|--push-option", "--repo", "--receive-pack|--exec", "--recurse-submodules",
	},
	Switches: rule.Words{
		"--no-verify", "-n|--dry-run", "--no-dry-run", "-f|--force", "--force-with-lease",
		"--force-if-includes", "-d|--delete", "--mirror", "--prune", "--all|--branches", "--tags",
		"--follow-tags", "--no-follow-tags", "-u|--set-upstream",
	},
}

// longLived lists the branches that are nobody's own in any repository. Those below uap/ are the
// queue's.
var longLived = []string{
	"main", "master", "trunk", "dev", "develop", "development", "release", "release/*",
	"releases/*", "release-{,v}[0-9]*", "staging", "prod", "production", "gh-pages", "uap/*",
	"stable", "stable{/,-}{,v}[0-9]*", "{,v}[0-9]*.x", "mainline", "devel", "unstable",
	"next", "next-{major,minor}", "alpha", "beta", "canary", "nightly", "latest", "lts", "maint",
	"maintenance", "{maint,maintenance,support,lts}{/,-}{,v}[0-9]*",
	"stage", "preprod", "qa", "uat",
}

// isReleaseLine tells v3, 3.12 and 7-1-stable from a topic's branch, such as v3-fix or 123.
func isReleaseLine(branch string) bool {
	if !rule.Glob("{,v}[0-9]*", branch) {
		return false
	}
	isVersion := branch[0] == 'v' || strings.Contains(branch, ".")
	suffix := strings.TrimLeft(branch, "v0123456789.x-_")
	isMaintained := rule.Glob("{stable,lts,maint,maintenance,release}", suffix)
	isTrunk := slices.Contains([]string{"", "dev", "develop", "next", "main"}, suffix)
	return isMaintained || isVersion && isTrunk
}

func (c *call) gitPush(verb string, args []string) {
	a := gitPushSyntax.Parse(args)
	namesOwnRef := func(refspec string) bool {
		return isOwnRef(refspec[strings.IndexByte(refspec, ':')+1:])
	}
	switch {
	case a.Has("-n") && !a.Has("--no-dry-run"):
		c.is(rule.Checks)
		return
	case c.skipsHooks(a):
		return
	case slices.ContainsFunc(a.Rest(), namesOwnRef):
		c.movesOwnRef()
		return
	}
	forces := func(refspec string) bool {
		return strings.IndexAny(refspec, "+:") == 0 && refspec != ":"
	}
	forced := a.Has("-f", "-d", "--mirror", "--prune") || slices.ContainsFunc(a.Rest(), forces)
	updates, notOwn := c.ownUpdates(verb, a)
	for _, update := range updates {
		forced = forced || update.Forced
	}
	switch {
	case forced, errors.Is(notOwn, errNoOwnBranch) && a.Has("--force-with-lease"):
		c.is(rule.ForcePush)
	case notOwn != nil && a.Has("--force-with-lease"):
		c.because(rule.ForcePush, "it overwrites history on a remote, and %v", notOwn)
	}
	switch {
	case notOwn == nil:
		c.because(rule.OwnBranch, "it pushes to %s, which is no long-lived branch",
			branchNames(updates))
	case errors.Is(notOwn, errNoOwnBranch):
		c.is(rule.GitPush)
	default:
		c.because(rule.GitPush, "it sends commits to a remote, and %v", notOwn)
	}
}

func branchNames(updates []checkout.Update) string {
	names := list.Map(updates, func(update checkout.Update) string {
		return strings.TrimPrefix(update.Ref, checkout.Heads)
	})
	return strings.Join(slices.Compact(names), " or ")
}

// errNoOwnBranch is for a worker, and for a repository other than the workspace's.
var errNoOwnBranch = errors.New("no branch there is the agent's own")

// ownUpdates returns what a push may update. The error says why that is more than the agent's own
// branch.
func (c *call) ownUpdates(verb string, a rule.Args) ([]checkout.Update, error) {
	here := c.ownCourse()
	if here == nil || c.Confinement != nil || verb != "push" {
		return nil, errNoOwnBranch
	}
	config, configErr := c.gitSettings(here)
	refs, refsErr := c.shared(here).Refs()
	if err := cmp.Or(c.plainPush(a), configErr, refsErr); err != nil {
		return nil, err
	}
	push := checkout.Push{
		Remote: cmp.Or(a.Operand(0), a.Value("--repo")), Refspecs: a.Rest(),
		Config: config, Refs: maps.Clone(refs),
	}
	maps.Copy(push.Refs, c.madeRefs)
	var all []checkout.Update
	var notOwn error
	for _, push.Branch = range c.branches(here) {
		updates, err := push.Updates()
		if config.IsOn("remote." + push.Destination() + ".mirror") {
			return []checkout.Update{{Forced: true}}, errors.New("the remote is a mirror")
		}
		all, notOwn = append(all, updates...), cmp.Or(notOwn, err, c.plainSettings(here, push, a))
		for _, update := range updates {
			notOwn = cmp.Or(notOwn, c.isOwnBranch(update, push))
			if notOwn == nil && a.Has("--force-with-lease") {
				notOwn = c.keepsOthersWork(here, update, push)
			}
		}
	}
	if len(all) == 1 && a.Has("-u") {
		c.configures("branch."+strings.TrimPrefix(all[0].Source, checkout.Heads)+".merge",
			all[0].Ref)
	}
	return all, notOwn
}

// plainPush reports what in a push's own words makes it more than the update of some named
// branches.
func (c *call) plainPush(a rule.Args) error {
	wideFlags := []string{
		"--all", "--mirror", "--tags", "--follow-tags", "--prune", "--receive-pack",
	}
	if flag, given := list.Find(wideFlags, func(flag string) bool { return a.Has(flag) }); given {
		return fmt.Errorf("%s reaches beyond one branch", flag)
	}
	for _, suffix := range []string{"COUNT", "PARAMETERS", "GLOBAL", "SYSTEM"} {
		name := "GIT_CONFIG_" + suffix
		if value := c.command.Var(name); !shell.StartsUnknown(value) && value != c.getenv(name) {
			return fmt.Errorf("%s may change where they go", name)
		}
	}
	switch {
	case !shell.Evident(strings.Join(a.Raw, "")):
		return errors.New("where they go is known only when it runs")
	case a.Operand(1) == "tag":
		return errors.New("it pushes a tag")
	case a.Has("-o=*{auto_merge,merge_when,target_project}*"):
		return errors.New("it asks the forge to merge them")
	case a.Has("--recurse-submodules={on-demand,only}"):
		return errors.New("it pushes submodules too")
	}
	return nil
}

// plainSettings is like plainPush, for git's configuration.
func (c *call) plainSettings(here *course, push checkout.Push, a rule.Args) error {
	redirects := func(s checkout.Setting) bool {
		return isRemoteSetting(s.Key) || !shell.Evident(s.Key+s.Value)
	}
	if slices.ContainsFunc(slices.Concat(c.configured, c.overrides), redirects) {
		return errors.New("the line changes settings that may say where they go")
	}
	if remote := push.Destination(); !slices.Contains(push.Config.Remotes(), remote) {
		if scheme, _, isURL := strings.Cut(remote, "://"); isURL && strings.Contains(remote, "@") {
			// Without the line's quotes, nothing shows where a password ends.
			remote = scheme + "://" + remote[strings.LastIndexByte(remote, '@')+1:]
		}
		return fmt.Errorf("%s is not one of this repository's remotes", secret.Redact(remote))
	}
	if rule.Glob("{on-demand,only}", push.Config.Get("push.recurseSubmodules")) &&
		!a.Has("--recurse-submodules") {
		return errors.New("push.recurseSubmodules pushes submodules too")
	}
	if !push.Config.IsOn("push.followTags") || a.Has("--no-follow-tags") {
		return nil
	}
	tagged, err := c.shared(here).TagsUnpushed()
	for ref := range c.madeRefs {
		tagged = tagged || strings.HasPrefix(ref, checkout.Tags)
	}
	if tagged {
		return errors.New("push.followTags takes a tag along")
	}
	return err
}

// isOwnBranch says why a ref is not a branch of the agent's own, or returns nil.
func (c *call) isOwnBranch(update checkout.Update, push checkout.Push) error {
	branch, isBranch := strings.CutPrefix(update.Ref, checkout.Heads)
	tracking := checkout.Remotes + push.Destination() + "/"
	isDefault := push.Refs[tracking+"HEAD"] == tracking+branch
	globs := slices.Concat(longLived, list.Map(c.LongLived, strings.ToLower))
	// A command earlier in the line, such as npm version, may make a tag that is not there yet.
	mayBeTag := !push.Refs.Has(update.Ref) && rule.Glob("{,v,*[@/]{,v}}[0-9]*.[0-9]*", branch)
	switch {
	case branch == "HEAD", isDefault, rule.AnyGlob(globs, strings.ToLower(branch)),
		!mayBeTag && isReleaseLine(strings.ToLower(branch)):
		return fmt.Errorf("%s is a long-lived branch", branch)
	case !isBranch, mayBeTag:
		return fmt.Errorf("%s is no branch", branch)
	}
	return nil
}
