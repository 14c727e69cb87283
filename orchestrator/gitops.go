package orchestrator

import (
	"crypto/sha256"
	"encoding/json"
	"sync"

	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/projects"
)

// cachedGit works in a real repository. It remembers its answers, since a tick plans after every
// job.
type cachedGit struct {
	repo    *git.Repo
	author  func() *git.Repo
	pruning pruning

	merges     memo[[2]git.Hash, plan.Merged]
	mergeBases memo[[2]git.Hash, git.Hash]
	reports    memo[judged, gate.Report]
	trees      memo[git.Hash, git.Hash]
}

// judged is all that a report of the gate rests on.
type judged struct {
	base, head git.Hash
	facts      [sha256.Size]byte
}

func newCachedGit(repo *git.Repo) *cachedGit {
	author := sync.OnceValue(func() *git.Repo { return withAuthor(repo) })
	return &cachedGit{
		repo: repo, author: author, pruning: pruning{collector: repo.WatchCollector()},
	}
}

// age forgets the answers that the last step had no use for.
func (g *cachedGit) age() {
	g.merges.age()
	g.mergeBases.age()
	g.reports.age()
	g.trees.age()
}

func (g *cachedGit) Tree(commit git.Hash) (_ git.Hash, err error) {
	defer g.pruning.note(&err)
	return g.trees.get(commit, func() (git.Hash, error) {
		out, err := g.repo.Run("rev-parse", "--verify", "--end-of-options",
			string(commit)+"^{tree}")
		return git.Hash(out), err
	})
}

func (g *cachedGit) MergeBase(a, b git.Hash) (_ git.Hash, err error) {
	defer g.pruning.note(&err)
	return g.mergeBases.get([2]git.Hash{a, b}, func() (git.Hash, error) {
		out, err := g.repo.Run("merge-base", string(a), string(b))
		return git.Hash(out), err
	})
}

func (g *cachedGit) HasWorkOf(commit, other git.Hash) (_ bool, err error) {
	defer g.pruning.note(&err)
	lacking, err := g.repo.Run("rev-list", "--no-merges", "--max-count=1",
		string(commit+".."+other))
	return lacking == "", err
}

// Unrelated reports whether two commits surely have no history in common, which a shallow clone
// cannot know.
func (g *cachedGit) Unrelated(base, head git.Hash) (_ bool, err error) {
	defer g.pruning.note(&err)
	if forks, err := g.repo.MergeBases(base, head); err != nil || len(forks) > 0 {
		return false, err
	}
	shallow, err := g.repo.Run("rev-parse", "--is-shallow-repository")
	return shallow == "false", err
}

// Merge keeps head's version of a conflicting file that cannot hold markers. Only a mission that
// catches up with others' work is given such a tree, and it must not undo that work unnoticed.
func (g *cachedGit) Merge(onto, head git.Hash) (_ plan.Merged, err error) {
	defer g.pruning.note(&err)
	return g.merges.get([2]git.Hash{onto, head}, func() (plan.Merged, error) {
		merge, err := g.repo.Merge(head, onto)
		if err != nil {
			return plan.Merged{}, err
		}
		return g.commitMerge(merge, "Merge "+head.Short(), onto, head)
	})
}

// Apply keeps onto's version of such a file. It merges two stand-ins whose one parent is where the
// change starts, since only git 2.40 can be told a merge's base.
func (g *cachedGit) Apply(
	change mission.Span, onto git.Hash, message string,
) (_ plan.Merged, err error) {
	defer g.pruning.note(&err)
	var sides [2]git.Hash
	for i, side := range []git.Hash{onto, change.To} {
		if sides[i], err = g.commit(side+"^{tree}", "A side of a merge", change.From); err != nil {
			return plan.Merged{}, err
		}
	}
	merge, err := g.repo.Merge(sides[0], sides[1])
	if err != nil {
		return plan.Merged{}, err
	}
	return g.commitMerge(merge, message, onto)
}

func (g *cachedGit) commitMerge(
	merge git.Merge, message string, parents ...git.Hash,
) (plan.Merged, error) {
	if len(merge.Conflicts) > 0 {
		message += "\n\nIts conflicts are still to be resolved."
	}
	commit, err := g.commit(merge.Tree, message, parents...)
	return plan.Merged{Commit: commit, Tree: merge.Tree, Conflicts: merge.Conflicts}, err
}

func (g *cachedGit) commit(tree git.Hash, message string, parents ...git.Hash) (git.Hash, error) {
	args := []string{"commit-tree"}
	for _, parent := range parents {
		args = append(args, "-p", string(parent))
	}
	out, err := g.author().RunInput(message+"\n", append(args, string(tree))...)
	if err != nil {
		return "", err
	}
	return git.Hash(out), g.hold(git.Hash(out))
}

// withAuthor names someone to commit as, on a machine where git knows nobody.
func withAuthor(repo *git.Repo) *git.Repo {
	if _, err := repo.Run("var", "GIT_COMMITTER_IDENT"); err == nil {
		return repo
	}
	const name, email = "git uap", "git-uap@localhost"
	return repo.WithEnv("GIT_AUTHOR_NAME="+name, "GIT_AUTHOR_EMAIL="+email,
		"GIT_COMMITTER_NAME="+name, "GIT_COMMITTER_EMAIL="+email)
}

func (g *cachedGit) Judge(facts gate.Facts, base, head git.Hash) (_ gate.Report, err error) {
	defer g.pruning.note(&err)
	encoded, err := json.Marshal(facts)
	if err != nil {
		return gate.Report{}, err
	}
	return g.reports.get(judged{base, head, sha256.Sum256(encoded)}, func() (gate.Report, error) {
		change, err := gate.Between(g.repo, base, head)
		if err != nil {
			return gate.Report{}, err
		}
		return change.Judge(facts)
	})
}

// squashSearch is how many commits of the base are tried as the squash of a head that conflicts
// with it.
const squashSearch = 10

// SquashOf returns a commit of base into which merging head would change nothing, or "". If base
// has since changed the same lines again, that is among its first commits to touch a conflicting
// file.
func (g *cachedGit) SquashOf(base, head git.Hash) (_ git.Hash, err error) {
	defer g.pruning.note(&err)
	atTip, err := g.Merge(base, head)
	if err != nil {
		return "", err
	}
	candidates := []git.Hash{base}
	if len(atTip.Conflicts) > 0 {
		out, err := g.repo.Run("rev-list", "--first-parent", "--reverse", string(head+".."+base),
			"--", ":(top,literal)"+atTip.Conflicts[0])
		if err != nil {
			return "", err
		}
		candidates = git.ParseHashes(out)
	}
	for _, commit := range list.First(candidates, squashSearch) {
		result, err := g.Merge(commit, head)
		if err != nil {
			return "", err
		}
		if tree, err := g.Tree(commit); err != nil {
			return "", err
		} else if len(result.Conflicts) > 0 || result.Tree != tree {
			continue
		}
		// A head that changes nothing is in every commit, and has delivered nothing.
		span := string(commit + "..." + head)
		_, err = g.repo.Run("diff", "--quiet", "--no-relative", "--no-ext-diff", span)
		if git.ExitCode(err) != 1 {
			return "", err
		}
		return commit, nil
	}
	return "", nil
}

func (g *cachedGit) TestCommand(commit git.Hash) string {
	return projects.TestCommandAt(g.repo, commit)
}
