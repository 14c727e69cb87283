package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// unconfigured returns a repository as the runner's own git sees it. With no config but the
// repository's, nothing in the checked-out files can name a program to run.
func unconfigured(gitDir, worktree string) *git.Repo {
	return pinned(gitDir, worktree).WithEnv("GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_COUNT=0", "GIT_CONFIG_PARAMETERS=")
}

// pinned returns a repository that the tick's own environment cannot redirect, as a hook's would.
func pinned(gitDir, worktree string) *git.Repo {
	repo := (&git.Repo{Worktree: worktree, GitDir: gitDir, CommonDir: gitDir}).WithEnv(
		"GIT_DIR="+gitDir, "GIT_COMMON_DIR="+gitDir,
		"GIT_INDEX_FILE="+filepath.Join(gitDir, "index"))
	if worktree == "" {
		return repo
	}
	return repo.WithEnv("GIT_WORK_TREE=" + worktree)
}

func initRepo(ctx context.Context, repo *git.Repo) error {
	_, err := repo.RunContext(ctx, "init", "--quiet", "--template=", "--object-format=sha1")
	return err
}

// startRepo makes a repository that borrows from the source, and adds the job's own commits.
func (j *run) startRepo(ctx context.Context, repo *git.Repo) error {
	if has, err := j.Source.HasCommit(j.job.Base); err != nil {
		return err
	} else if !has {
		return problem.Newf("this repository lacks the base %s", j.job.Base.Short()).
			Hint("run `git fetch`")
	}
	if err := initRepo(ctx, repo); err != nil {
		return err
	}
	shallow, err := os.ReadFile(filepath.Join(j.Source.CommonDir, "shallow"))
	if err == nil {
		err = os.WriteFile(filepath.Join(repo.GitDir, "shallow"), shallow, 0o600)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if j.job.Commit == j.job.Base {
		return nil
	}
	return readBundle(ctx, repo, filepath.Join(j.dir, jobBundle), []git.Hash{j.job.Commit})
}

func isPartial(repo *git.Repo) bool {
	promised, _ := fs.Glob(os.DirFS(repo.CommonDir), "objects/pack/*.promisor")
	return len(promised) > 0
}

// download has a partial source fetch the files of the base, and of the commits at which
// the job's commit left it: the job's bundle has only what differs from those.
func (j *run) download(ctx context.Context, borrower *git.Repo) error {
	if !isPartial(j.Source) {
		return nil
	}
	forks, err := borrower.RunContext(ctx,
		"merge-base", "--all", string(j.job.Commit), string(j.job.Base))
	if err != nil && git.ExitCode(err) != 1 { // 1 says that there is none
		return err
	}
	for _, commit := range append(git.ParseHashes(forks), j.job.Base) {
		// To count the lines, git fetches all the files at once.
		err := j.Source.Stream(ctx, nil, io.Discard,
			"diff-tree", "-r", "--shortstat", string(git.EmptyTree), string(commit))
		if err != nil {
			return err
		}
	}
	return nil
}

// copyHistory gives the clone the base's history and tags, and nothing else of the source.
// It returns the refs to them, in the form of a packed-refs file.
func (j *run) copyHistory(ctx context.Context, borrower *git.Repo) (string, error) {
	tags, err := j.Source.RunContext(ctx, "for-each-ref", "--merged="+string(j.job.Base),
		"--format=%(objectname) %(refname)", "refs/tags")
	if err != nil {
		return "", err
	}
	refs := strings.TrimPrefix(tags+"\n", "\n")
	if j.job.BaseBranch != "" {
		refs += fmt.Sprintf("%s refs/heads/%s\n%[1]s refs/remotes/origin/%[2]s\n",
			j.job.Base, j.job.BaseBranch)
	}
	tips := []git.Hash{j.job.Base}
	for line := range strings.Lines(refs) {
		hash, _, _ := strings.Cut(line, " ")
		tips = append(tips, git.Hash(hash))
	}
	return refs, j.copyObjects(ctx, borrower, tips)
}

// copyObjects writes a pack in place, which needs no indexing. Shared or linked objects would
// let a job damage the source.
func (j *run) copyObjects(ctx context.Context, borrower *git.Repo, tips []git.Hash) error {
	pack := []string{
		"pack-objects", "--quiet", "--delta-base-offset", "--window=0", ".git/objects/pack/pack",
	}
	wanted := git.HashLines(tips...)
	if !isPartial(j.Source) {
		return borrower.Stream(ctx, strings.NewReader(wanted), nil, append(pack, "--revs")...)
	}
	// Only rev-list can walk past a missing tree.
	present, err := borrower.RunInput(wanted,
		"rev-list", "--objects", "--missing=allow-any", "--stdin")
	if err != nil {
		return err
	}
	return borrower.Stream(ctx, strings.NewReader(present+"\n"), nil, pack...)
}
