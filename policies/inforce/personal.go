package inforce

import (
	"bytes"
	"path/filepath"

	"git-uap/internal/agentenv"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/policies"
)

// PersonalPath returns where the user's own policy is, or "" if they have no home.
func PersonalPath() string {
	dir, err := agentenv.KeysDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, policies.PersonalFile)
}

// Personal returns the user's own policy, or else the default one.
func Personal() (policy policies.Policy, found bool, err error) {
	path := PersonalPath()
	data, err := policies.ReadFile(path)
	if fspath.Absent(err) {
		return policies.Default(), false, nil
	}
	if err == nil {
		policy, err = policies.ParsePersonal(data)
	}
	if err != nil {
		return policy, true, problem.Newf("%s: %w", path, err).
			Hint("correct the file, which takes only the guard's keys and approvals")
	}
	return policy, true, nil
}

// Trusted returns the policy for agents in a clone that the person has set up: its own, over
// their personal one.
func Trusted(repo *git.Repo) (policies.Policy, error) {
	file, _, err := read(repo, true)
	if err != nil {
		return policies.Policy{}, err
	}
	return file.overPersonal()
}

// ForGuard is [Trusted] with only what [policies.Policy.ForGuard] keeps. It does not parse a file
// that is remembered to hold none of the guard's keys.
func ForGuard(repo *git.Repo) (policies.Policy, error) {
	file, known, err := read(repo, true)
	if err != nil {
		return policies.Policy{}, err
	}
	if known.onlyBase && bytes.Equal(file.Data, known.Newest.Data) {
		policy, _, err := Personal()
		policy.Queue.Base = known.base
		return policy, err
	}
	policy, err := file.overPersonal()
	return policy.ForGuard(), err
}

func (f File) overPersonal() (policies.Policy, error) {
	switch personal, found, err := Personal(); {
	case err != nil:
		return personal, err
	case found:
		return f.parse(personal.Beneath)
	}
	return f.parse(policies.Parse)
}

// Untrusted returns the policy file of a repository that the person has not set up, laid over
// their personal policy, or nil if there is none. By it a call may be stopped, and never passed.
// It starts no process.
func Untrusted(repo *git.Repo, personal policies.Policy) (*policies.Policy, error) {
	data, err := checkoutFile(repo)
	if err != nil || data == nil {
		return nil, err
	}
	both, err := personal.Beneath(data)
	if err != nil {
		return nil, err
	}
	return &both, nil
}
