package projects

import (
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/testcommand"
	"git-uap/policies"
)

// TestCommand guesses how the project's tests are run, from what is checked out, or returns "".
func (p Project) TestCommand() string { return TestCommandAt(p.Repo, "HEAD") }

// TestCommandAt is [Project.TestCommand] for any commit.
func TestCommandAt(repo *git.Repo, commit git.Hash) string {
	return testcommand.Guess(topOf(repo, commit))
}

// MissingSetup guesses what would install the dependencies of the queue's checks and of others.
// It returns "" if the policy has a setup, or if they seem to need none.
func (p Project) MissingSetup(checks []string) string {
	return MissingSetupAt(p.Repo, "HEAD", p.Policy, checks)
}

// MissingSetupAt is [Project.MissingSetup] for any commit and policy.
func MissingSetupAt(
	repo *git.Repo, commit git.Hash, policy policies.Policy, checks []string,
) string {
	if policy.Missions.Setup != nil { // an empty list says that the project needs none
		return ""
	}
	return testcommand.Setup(topOf(repo, commit), slices.Concat(checks, policy.Queue.Checks))
}

// topOf serves only offers and hints, so what cannot be read just makes those less exact.
func topOf(repo *git.Repo, commit git.Hash) testcommand.Top {
	names, _ := repo.Run("ls-tree", "--full-tree", "--name-only", "-z", string(commit))
	read := func(name string) []byte {
		data, _ := repo.ReadFile(commit, name)
		return data
	}
	return testcommand.Top{Names: strings.Split(names, "\x00"), Read: read}
}
