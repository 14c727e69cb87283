package program

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var gitSyntax = rule.Syntax{
	Values: rule.Words{
		"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source",
	},
}

var gitReads = []string{
	"status", "diff", "log", "show", "blame", "annotate", "grep", "ls-files", "ls-tree",
	"ls-remote", "rev-parse", "rev-list", "describe", "cat-file", "shortlog", "show-ref",
	"show-branch", "for-each-ref", "merge-base", "merge-tree", "name-rev", "diff-tree",
	"diff-index", "diff-files", "range-diff", "cherry", "whatchanged", "check-ignore", "check-attr",
	"check-ref-format", "check-mailmap", "count-objects", "fsck", "verify-commit", "verify-tag",
	"verify-pack", "help", "version", "var", "patch-id", "stripspace", "request-pull",
	"fast-export", "",
}

func (c *call) git() {
	global := gitSyntax.ParseLeading(c.args)
	c.gitPlaces(global)
	c.gitVariables()
	verb, args := global.Operand(0), global.From(1)
	for _, pair := range global.Values("-c", "--config-env") {
		key, value, _ := strings.Cut(pair, "=")
		c.gitSetting(key, value)
		if slices.Contains(global.Values("--config-env"), pair) {
			value = c.command.Var(value)
		} else if key == pair {
			value = "true"
		}
		c.overrides = append(c.overrides, checkout.Setting{Key: key, Value: value})
	}
	switch {
	case verb == "uap":
		c.uap(args)
	case asksGitForHelp(verb, args):
		c.is(rule.Reads)
	case slices.Contains(gitReads, verb):
		c.gitRead(verb, args)
	default:
		c.gitChange(verb, args)
	}
}

// asksGitForHelp finds --help wherever it cannot be a flag's value, or meant for another program.
func asksGitForHelp(verb string, args []string) bool {
	at := slices.IndexFunc(args, func(arg string) bool {
		return arg == "--help" || arg == "-h" || arg == "--"
	})
	switch {
	case at < 0 || args[at] == "--":
		return false
	case args[at] == "-h" && at < len(args)-1: // it asks for help only as the last word
		return false
	case at == 0:
		return true
	case !slices.Contains(gitDashed, verb) || verb == "submodule" || verb == "config":
		return false
	}
	switches := []string{"--hard", "--force", "-f", "-fd", "-fdx", "-d", "-D"}
	return !strings.HasPrefix(args[at-1], "-") || slices.Contains(switches, args[at-1])
}

// gitDashed lists the verbs that matter here, and that git also installs as programs named
// git-VERB.
var gitDashed = []string{
	"am", "apply", "branch", "checkout", "checkout-index", "clean", "commit", "config", "fetch",
	"filter-branch", "gc", "merge", "prune", "pull", "push", "read-tree", "rebase", "reflog",
	"remote", "reset", "restore", "rm", "send-pack", "stash", "submodule", "switch", "symbolic-ref",
	"tag", "update-ref", "worktree", "credential", "credential-store", "daemon", "send-email",
}

func (c *call) gitByProgram() {
	c.name, c.args = "git", append([]string{strings.TrimPrefix(c.name, "git-")}, c.args...)
	c.git()
}

// gitPlaces finds the repository and the work tree. Each may be named apart, and then starts from
// where -C leads.
func (c *call) gitPlaces(global rule.Args) {
	c.chdir(global.Values("-C")...)
	named := func(flag, variable string) string {
		value := c.command.Var(variable)
		if shell.StartsUnknown(value) {
			value = ""
		}
		return shell.Join(c.dir, place.Slashed(cmp.Or(global.Value(flag), value, ".")))
	}
	c.gitDir, c.dir = named("--git-dir", "GIT_DIR"), named("--work-tree", "GIT_WORK_TREE")
}

func (c *call) gitChange(verb string, args []string) {
	switch verb {
	case "notes", "hash-object", "write-tree", "commit-tree", "mktree", "mktag", "pack-refs",
		"repack", "rerere", "sparse-checkout", "replace", "interpret-trailers", "merge-file",
		"commit-graph", "maintenance":
		c.gitEdit(rule.Edits)
	case "add", "stage":
		c.gitEdit(rule.Edits)
		c.gitAdd(args)
	case "revert", "cherry-pick":
		c.gitEdit(rule.Edits)
		c.commits()
		c.bringsWork()
	case "commit", "am":
		c.gitCommit(verb, args)
	case "merge", "rebase", "pull":
		c.gitMerge(verb, args)
	case "checkout", "switch":
		c.gitCheckout(verb, args)
	case "restore", "reset", "clean", "rm", "checkout-index", "read-tree":
		c.gitDiscard(verb, args)
	case "stash":
		c.gitStash(args)
	case "branch":
		c.gitBranch(args)
	case "worktree":
		c.gitWorktree(args)
	case "tag", "reflog", "gc", "prune", "update-ref", "symbolic-ref", "filter-branch",
		"filter-repo":
		c.gitRefs(verb, args)
	case "push", "send-pack":
		c.gitPush(verb, args)
	case "fetch", "clone", "remote", "submodule", "lfs", "subtree", "svn", "p4":
		c.gitRemote(verb, args)
	case "config":
		c.gitConfig(args)
	case "init", "archive", "bundle", "format-patch", "apply", "mv":
		c.gitFiles(verb, args)
	case "bisect":
		c.gitEdit(rule.Edits)
		c.switchesTo("", false)
		if len(args) > 1 && args[0] == "run" {
			c.run(args[1:])
		}
	case "update-index":
		c.mayHaveUntracked = true
		c.gitEdit(rule.Edits)
		c.gitOverwrites(rule.Syntax{}.Parse(args).Operands)
	case "difftool":
		c.is(rule.Reads)
		c.gitHelper(rule.Syntax{Values: rule.Words{"-x|--extcmd"}}.Parse(args).Value("-x"))
	case "send-email", "imap-send":
		c.is(rule.Upload)
	case "credential", "credential-store", "credential-cache", "credential-osxkeychain",
		"credential-manager":
		c.is(rule.Secrets)
	case "daemon", "instaweb":
		c.is(rule.OpensAccess)
	default:
		c.gitExtension(verb, args)
	}
}

func (c *call) gitRead(verb string, args []string) {
	c.is(rule.Reads)
	a := rule.Syntax{Values: rule.Words{"--output"}}.Parse(args)
	c.write(a.Values("--output")...)
	switch {
	case verb == "diff" && a.Has("--no-index"):
		c.read(a.Operands...)
	case verb == "rev-parse" && slices.Equal(args, []string{"--show-toplevel"}) &&
		c.inWorkspace("."):
		c.output = cmp.Or(c.Places.CheckoutOf(c.locate(".").Abs), c.Places.Root) + "\n"
	case verb == "rev-parse" && slices.Equal(args, []string{"--abbrev-ref", "HEAD"}):
		c.printsBranch()
	case verb == "ls-files" && len(a.Operands) == 1 && !strings.Contains(a.Operands[0], "/"):
		c.output = shell.SomeOf(below(nil, a.Operands[0]))
	case verb == "ls-files", a.Has("--name-only"), verb == "grep" && a.Has("-l"):
		c.output = shell.SomeOf(below(nil, "*"))
	case verb == "diff":
		c.output = gitDiff
	case verb == "show", verb == "cat-file":
		c.output = committed
	}
}

// gitDiff stands for what git diff prints. Applied in reverse, it undoes uncommitted work.
const gitDiff = "diff --git " + shell.Hole

func (c *call) gitZone() place.Zone { return c.locate(c.gitDir).Zone }

// gitEdit records a change to git's repository and work tree, neither of which need be the
// workspace.
func (c *call) gitEdit(name rule.Name) {
	c.gitEditAt(c.locate(c.gitDir), name)
	if c.dir != c.gitDir {
		c.gitEditAt(c.locate("."), name)
	}
}

func (c *call) gitEditAt(target place.Path, name rule.Name) {
	switch target.Zone {
	case place.Scratch:
		c.is(rule.Edits)
	case place.Workspace:
		c.is(name)
	case place.Unresolved:
		c.is(name)
		c.because(rule.Unknown, "it changes a repository that is known only when it runs")
	default:
		c.because(rule.OutsideWorkspace, "it changes the repository at %s, outside the workspace",
			c.describe(target))
	}
}

func (c *call) gitFiles(verb string, args []string) {
	a := rule.Syntax{Values: rule.Words{"-o|--output|--output-directory", "-b|--initial-branch",
		"--format", "--prefix", "--directory"}}.Parse(args)
	c.write(a.Values("-o")...)
	switch {
	case verb == "init":
		c.write(cmp.Or(a.Operand(0), "."))
	case verb == "bundle" && a.Operand(0) == "create":
		c.write(a.Operand(1))
	case verb == "archive", verb == "bundle",
		a.Has("--check", "--stat", "--numstat", "--stdout", "--dry-run"):
		c.is(rule.Reads)
	case verb == "mv":
		c.run(append([]string{"mv", "--"}, a.Operands...))
	case verb == "apply":
		c.gitEdit(rule.Edits)
		c.bringsWork()
		c.unifiedDiff(c.input(a.Operands), a.Has("-R", "--reverse"))
	default:
		c.is(rule.Edits)
	}
}
