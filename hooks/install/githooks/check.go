package githooks

import (
	"cmp"
	"context"
	"os"
	"strings"

	"git-uap/hooks/internal/contract"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// State is the state of one git hook in a worktree.
type State struct {
	Hook Name
	Path string
	// Problem is nil if git's way to the hook is as init left it, and a test call came through.
	Problem error
	// Outranked is set for the machine's hook in a repository that has a core.hooksPath of its own.
	Outranked bool
}

// Check checks that nothing has displaced the git hooks. It runs nobody else's hook, and changes
// nothing.
func Check(ctx context.Context, repo *git.Repo) ([]State, error) {
	var checks []State
	for _, name := range names() {
		place, pending, err := placeFor(repo, name)
		if err != nil {
			return nil, err
		}
		where := place.describe()
		check := State{Hook: name, Path: where.Path}
		switch {
		case pending != "":
			check.Problem = problem.Newf("git does not call it yet").Hint("%s", pending)
		case place.holds():
			check.Problem = probe(ctx, repo, place.script())
		case !fspath.Exists(launcherPath(repo, name)):
			check.Problem = problem.Newf("it is not installed").Hint("run `git uap init`")
		case where.Manager != "":
			check.Problem = problem.Newf("%s is in charge of the hooks here, and does not call it",
				where.Manager).
				Hint("run `git uap init`")
		default:
			check.Problem = problem.Newf("it was removed, altered or replaced").
				Hint("run `git uap init`, which keeps the hook that is there now")
		}
		checks = append(checks, check)
	}
	return checks, nil
}

// Displaced describes the first hook that git no longer calls in a clone where init ran, with its
// fix. It returns nil if there is none, or if the machine's hook stands in. It tries no hook.
func Displaced(repo *git.Repo) (*problem.Error, error) {
	judged := map[Name]string{PreCommit: "commits", PrePush: "pushes"}
	for _, name := range names() {
		place, pending, err := placeFor(repo, name)
		if err != nil {
			return nil, err
		}
		if pending == "" && place.holds() {
			continue
		}
		if reaches, err := Reaches(repo, name, false); err != nil {
			return nil, err
		} else if reaches {
			continue
		}
		fault := problem.Newf("%s may not be searched for secrets: the %s hook was changed",
			judged[name], name)
		if manager := place.describe().Manager; manager != "" || pending != "" {
			fault = problem.Newf("%s are not searched for secrets: %s took over git's hooks",
				judged[name], cmp.Or(manager, "core.hooksPath"))
		}
		return fault.Hint("%s", cmp.Or(pending, "run `git uap init`")), nil
	}
	return nil, nil
}

const probeReply = "git uap got the test call"

// ProbeReply returns what a git hook prints in place of judging, if doctor started it, and else "".
func ProbeReply() string {
	if os.Getenv(contract.ProbeVariable) == "" {
		return ""
	}
	return probeReply
}

func probe(ctx context.Context, repo *git.Repo, script string) error {
	ctx, cancel := context.WithTimeout(ctx, contract.ProbeLimit)
	defer cancel()
	// A test call is always refused.
	output, _ := contract.Probe(ctx, repo.Worktree, script).CombinedOutput()
	if strings.Contains(string(output), probeReply) {
		return nil
	}
	return problem.Newf("a test call did not reach git uap: %s", strings.TrimSpace(string(output))).
		Hint("put git-uap on PATH and run `git uap init`")
}
