package program

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/intent"
	"git-uap/policies/guard/rule"
)

// onGit judges a tool such as git_push as the command that it stands for.
func (t toolCall) onGit() {
	t.chdir(t.homePath(t.value("repopath", "path", "directory", "cwd")))
	branch := t.value("branchname", "branch", "target")
	deletes := t.Act == intent.Destroys || rule.Glob("{delete,drop,clear}", t.value("mode"))
	var args []string
	switch {
	case t.Has("push"):
		if to := t.value("remotebranch"); to != "" {
			branch = cmp.Or(branch, "HEAD") + ":" + to
		}
		args = []string{"push", cmp.Or(t.value("remote"), "origin"), branch}
	case t.Has("reset"):
		args = []string{"reset", "--" + cmp.Or(t.value("mode"), "mixed")}
	case t.Has("branch") && t.Act == intent.Changes:
		args = []string{"branch", branch}
	case t.Has("stash") && deletes:
		args = []string{"stash", "drop"}
	case t.Has("branch") && deletes:
		args = []string{"branch", "-d", branch}
	case t.Act == intent.Reads:
		args = []string{"status"}
	default:
		verbs := []string{
			"checkout", "clean", "commit", "add", "merge", "rebase", "pull", "fetch", "restore",
		}
		at := slices.IndexFunc(verbs, t.Has)
		if at < 0 {
			t.is(rule.Unknown)
			return
		}
		args = []string{verbs[at], branch}
	}
	flags := []string{"force", "force-with-lease", "tags", "delete", "dry-run", "no-verify"}
	for _, flag := range flags {
		if t.value(strings.ReplaceAll(flag, "-", "")) == "true" {
			args = append(args, "--"+flag)
		}
	}
	args = slices.DeleteFunc(args, func(arg string) bool { return arg == "" })
	t.run(append([]string{"git"}, args...))
}
