package git

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"git-uap/gate"
	"git-uap/hooks/agent"
	"git-uap/hooks/client"
	"git-uap/hooks/install/githooks"
	"git-uap/hooks/internal/gitargs"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/policies"
	"git-uap/policies/guard"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// Foresee refuses an agent's call that would commit or push a secret where git will not call us:
// in Gemini's shell, or in a repository whose own core.hooksPath outranks the machine's.
// It goes by the words of the call, and by the files as they are before it runs.
func Foresee(c *agent.Call, judge Judge) error {
	if !c.MayLeak() || c.Verdict.Decision == policies.Refuse {
		return nil
	}
	for _, dir := range foldersOf(c) {
		repo, err := git.Open(dir)
		if err != nil || repo.Worktree == "" {
			continue // the call makes it, or git will fail there too
		}
		f := forecast{repo: repo, dir: dir, judge: judge, filesOff: c.Caller == client.Gemini}
		leaks, err := f.leaks(c.Verdict.Parts)
		if err != nil {
			return fmt.Errorf("cannot search what it would commit or push for secrets: %w", err)
		}
		if len(leaks) > 0 {
			c.Verdict = refusal(leaks)
			return nil
		}
	}
	return nil
}

func foldersOf(c *agent.Call) []string {
	var folders []string
	for _, target := range c.Verdict.Footprint.Targets {
		if target.Touch == touch.RunsIn {
			folders = append(folders, target.Path)
		}
	}
	if len(folders) == 0 {
		return []string{c.Folder()}
	}
	return folders
}

func refusal(leaks []gate.Finding) guard.Verdict {
	described := list.Map(list.First(leaks, 3), func(f gate.Finding) string {
		return fmt.Sprintf("%s, line %d: %s", cmp.Or(f.Path, "a commit message"), f.Line, f.Message)
	})
	return guard.Verdict{
		Effect: policies.Refused, Rule: rule.Secrets, Decision: policies.Refuse,
		Reason: fmt.Sprintf("it would commit or push %s (%s)",
			text.Count(len(leaks), "credential"), strings.Join(described, "; ")),
		Advice: "take it out in a call of its own, also from any commit that holds it, " +
			"and read it from the environment",
	}
}

// forecast works out what a call would commit and push in one folder.
type forecast struct {
	repo     *git.Repo
	dir      string
	judge    Judge
	filesOff bool
}

func (f forecast) leaks(parts []guard.Part) ([]gate.Finding, error) {
	var additions [][]string
	var found []gate.Finding
	for _, part := range parts {
		var leaks []gate.Finding
		var err error
		if args, adds := gitargs.After(part.Words, "add"); adds {
			additions = append(additions, gitargs.Added(args))
		} else if args, commits := gitargs.After(part.Words, "commit"); commits {
			leaks, err = f.inCommit(append(additions, gitargs.Committed(args)), gitargs.Amends(args))
		} else if push, pushes := gitargs.AsPush(part.Words); pushes && !push.IsDryRun() {
			leaks, err = f.inPush(push)
		}
		if err != nil {
			return nil, err
		}
		found = append(found, leaks...)
	}
	return found, nil
}

// inCommit stages the additions in a copy of the index, with the new objects kept apart.
func (f forecast) inCommit(additions [][]string, amend bool) ([]gate.Finding, error) {
	reaches, err := githooks.Reaches(f.repo, githooks.PreCommit, f.filesOff)
	if reaches || err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "git-uap-commit-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	view, err := f.repo.WritingTo(scratch).StagingIn(scratch)
	if err != nil {
		return nil, err
	}
	for _, args := range additions {
		if len(args) > 0 { // if it fails, so will the call's own
			_, _ = view.Run(append([]string{"-C", f.dir, "add"}, args...)...)
		}
	}
	change, err := gate.Staged(view, amend)
	report, err := f.judge.report(f.repo, change, err)
	return report.OnlyLeaks().Findings, err
}

func (f forecast) inPush(push gitargs.Push) ([]gate.Finding, error) {
	reaches, err := githooks.Reaches(f.repo, githooks.PrePush, f.filesOff)
	if reaches || err != nil {
		return nil, err
	}
	swept, err := f.unpushed(push.Swept())
	if err != nil {
		return nil, err
	}
	var found []gate.Finding
	for _, source := range append(push.Sources(), swept...) {
		tip, err := f.repo.Commit(source)
		if err != nil { // a branch that the call makes, or a word that only the shell knows
			if tip, err = f.repo.Lookup("HEAD"); tip == "" {
				return nil, err
			}
		}
		const anyRemote = ":"
		change, err := gate.Pushed(f.repo, anyRemote, "", tip)
		report, err := f.judge.report(f.repo, change, err)
		if err != nil {
			return nil, err
		}
		for _, leak := range report.OnlyLeaks().Findings {
			if !slices.ContainsFunc(found, func(f gate.Finding) bool { return f.ID == leak.ID }) {
				found = append(found, leak)
			}
		}
	}
	return found, nil
}

// unpushed returns the fewest commits that hold all that some refs have and no remote has. The refs
// are chosen by options of `git rev-list`.
func (f forecast) unpushed(refs []string) ([]string, error) {
	if len(refs) == 0 {
		return nil, nil
	}
	listing, err := f.repo.Run(slices.Concat([]string{"rev-list", "--children"}, refs,
		[]string{"--not", "--remotes"})...)
	var tips []string
	for line := range strings.Lines(listing) {
		if commitAndChildren := strings.Fields(line); len(commitAndChildren) == 1 {
			tips = append(tips, commitAndChildren[0])
		}
	}
	return tips, err
}
