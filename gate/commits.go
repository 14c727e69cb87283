package gate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
)

// mergeBases takes the boundary of [newCommits], which mostly spares git a second walk.
func mergeBases(repo *git.Repo, base, head git.Hash, boundary []git.Hash) ([]git.Hash, error) {
	if base == "" {
		return nil, nil
	}
	if slices.Contains(boundary, base) {
		return []git.Hash{base}, nil
	}
	forks, err := repo.MergeBases(base, head)
	if err != nil {
		return nil, missingObjects(err)
	}
	if len(forks) == 0 {
		return nil, noCommonHistory(repo, base, head)
	}
	return forks, nil
}

// nextParents returns the parents that the next commit will have.
func nextParents(repo *git.Repo, head git.Hash, amend bool) ([]git.Hash, error) {
	if head == "" {
		return nil, nil
	}
	if !amend {
		merging, err := readHashes(filepath.Join(repo.GitDir, "MERGE_HEAD"))
		return append([]git.Hash{head}, merging...), err
	}
	if shallow, err := shallowCommits(repo); err != nil || slices.Contains(shallow, head) {
		return []git.Hash{head}, err // its parent is not here, but HEAD itself came from the remote
	}
	out, err := repo.Run("rev-parse", string(head)+"^@")
	return git.ParseHashes(out), err
}

func commitIfAny(repo *git.Repo, object git.Hash) (git.Hash, error) {
	if object == "" {
		return "", nil
	}
	return repo.Lookup(string(object) + "^{commit}")
}

// newCommits returns the commits that head has and known lacks, and the known ones that they grow
// from.
func newCommits(
	repo *git.Repo, head git.Hash, known []string,
) (commits, boundary []git.Hash, err error) {
	out, err := repo.Run(slices.Concat([]string{"rev-list", "--topo-order", "--boundary",
		string(head), "--not"}, known, []string{"--"})...)
	if err != nil {
		return nil, nil, missingObjects(err)
	}
	for commit := range strings.FieldsSeq(out) {
		if edge, ok := strings.CutPrefix(commit, "-"); ok {
			boundary = append(boundary, git.Hash(edge))
		} else {
			commits = append(commits, git.Hash(commit))
		}
	}
	shallow, err := shallowCommits(repo)
	i := slices.IndexFunc(shallow, func(cut git.Hash) bool { return slices.Contains(commits, cut) })
	if i >= 0 {
		err = shallowProblem(repo,
			fmt.Errorf("this clone is shallow, and lacks the history before %s",
				shallow[i].Short()))
	}
	return commits, boundary, err
}

// readHashes reads one of the lists that git keeps only while it has something to list.
func readHashes(path string) ([]git.Hash, error) {
	data, err := fspath.ReadIfThere(path)
	return git.ParseHashes(string(data)), err
}
