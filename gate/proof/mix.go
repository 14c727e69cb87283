package proof

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// findEnds takes the merge base for the base, since what landed later is no part of the change.
func (c *Case) findEnds(change gate.Diff) (err error) {
	if change.Base() == "" || change.Head() == "" {
		return problem.Newf("proof needs a commit, and a base to compare it with").
			Hint("commit the change, and leave out --staged and --root")
	}
	fork, err := c.repo.Run("merge-base", string(change.Base()), string(change.Head()))
	if err != nil {
		return err
	}
	c.base.Commit, c.head.Commit = git.Hash(fork), change.Head()
	if c.base.Tree, err = c.repo.Lookup(fork + "^{tree}"); err != nil {
		return err
	}
	c.head.Tree, err = c.repo.Lookup(string(c.head.Commit) + "^{tree}")
	return err
}

// mix writes the two trees between the base and the head. Prose goes with the code.
func (c *Case) mix(parts []gate.Part) (err error) {
	onlyTests, onlyCode := map[string]string{}, map[string]string{}
	testSide := map[string]bool{}
	for _, part := range parts {
		testSide[part.Path] = part.Side == gate.TestSide
		if part.Side == gate.BothSides {
			onlyTests[part.Path], onlyCode[part.Path] = part.OnlyTests, part.OnlyCode
		}
	}
	if !slices.ContainsFunc(parts, holdsTests) {
		c.newTests, c.oldTests = c.base, c.head
		return nil
	}
	if c.newTests, err = c.borrow(c.base, c.head, testSide, onlyTests); err != nil {
		return err
	}
	c.oldTests, err = c.borrow(c.head, c.base, testSide, onlyCode)
	return err
}

func holdsTests(p gate.Part) bool { return p.Side == gate.TestSide || p.Side == gate.BothSides }

// borrow returns into with some paths as from has them, and others with the given text.
func (c *Case) borrow(
	into, from Mixture, paths map[string]bool, texts map[string]string,
) (Mixture, error) {
	raw, err := c.repo.Run("diff-tree", "-r", "-z", "--no-renames",
		string(into.Tree), string(from.Tree))
	if err != nil {
		return Mixture{}, err
	}
	changed, err := git.ParseEdits(raw)
	if err != nil {
		return Mixture{}, err
	}
	var entries strings.Builder
	for _, e := range changed {
		text, split := texts[e.Path]
		if split {
			blob, err := c.repo.RunInput(text, "hash-object", "-w", "--stdin", "--no-filters")
			if err != nil {
				return Mixture{}, err
			}
			e.New = git.Entry{Mode: "100644", Hash: git.Hash(blob)}
		}
		if split || paths[e.Path] {
			entries.WriteString(e.New.IndexInfo(e.Path))
		}
	}
	if entries.Len() == 0 {
		return into, nil
	}
	return c.commit(into.Tree, entries.String())
}

// commit applies index entries to a tree. The same entries always give the same commit.
func (c *Case) commit(tree git.Hash, entries string) (Mixture, error) {
	scratch, err := os.MkdirTemp("", "git-uap-mix-")
	if err != nil {
		return Mixture{}, err
	}
	defer os.RemoveAll(scratch)
	repo := c.repo.WithEnv("GIT_INDEX_FILE=" + filepath.Join(scratch, "index"))
	plain := []string{
		"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=",
	}
	if _, err := repo.Run(append(plain, "read-tree", string(tree))...); err != nil {
		return Mixture{}, err
	}
	update := slices.Concat(plain, []string{"update-index", "-z", "--index-info"})
	if _, err := repo.RunInput(entries, update...); err != nil {
		return Mixture{}, err
	}
	written, err := repo.Run(append(plain, "write-tree", "--missing-ok")...)
	if err != nil {
		return Mixture{}, err
	}
	commit, err := c.Squash(git.Hash(written))
	return Mixture{Tree: git.Hash(written), Commit: commit}, err
}

// Squash returns one commit of tree on the base, which says nothing of how it came about.
func (c *Case) Squash(tree git.Hash) (git.Hash, error) {
	return c.repo.ScratchCommit(tree, "Apply the change", c.base.Commit)
}
