// Package keyring finds the key that a person, an agent or a runner signs with.
//
// An agent's key lives in its clone, and a runner's in the user's configuration folder, outside
// every repository. A person's is their own SSH key, which is only ever handed to ssh-keygen.
package keyring

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"git-uap/internal/agentenv"
	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
)

// Dir returns the folder of the keys that belong to this user and to no repository.
func Dir() (string, error) {
	dir, err := agentenv.KeysDir()
	if err != nil {
		return "", problem.Newf("there is nowhere to keep keys: %w", err).Hint("set HOME")
	}
	return dir, nil
}

// Agent returns the key of the agent that UAP_PRINCIPAL names, or else of the clone's own.
// The clone's own is made on first use.
func Agent(repo *git.Repo) (sign.Signer, error) {
	name := os.Getenv(agentenv.Principal)
	if name == "" {
		return MakeAgent(repo, "")
	}
	signer, err := load(agentFile(repo, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, problem.Newf("%s names %q, and this clone has no key for that agent",
			agentenv.Principal, name).
			Hint("an owner makes one here with `git uap principal add NAME --role agent`")
	}
	return signer, err
}

// MakeAgent returns a named agent's key in this clone, or the clone's own for "", making it if need
// be.
func MakeAgent(repo *git.Repo, name string) (sign.Signer, error) {
	return loadOrMake(agentFile(repo, name), "git uap agent")
}

// DraftAgent is [MakeAgent] for a key that may not get enrolled. Its discard deletes the key,
// unless that was there before.
func DraftAgent(repo *git.Repo, name string) (signer sign.Signer, discard func() error, err error) {
	file := agentFile(repo, name)
	discard = func() error { return nil }
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		discard = func() error { return errors.Join(os.Remove(file), os.Remove(file+".pub")) }
	}
	signer, err = MakeAgent(repo, name)
	return signer, discard, err
}

// AdoptAgent lets a named agent of this clone sign with the private key in file, if that is the
// other half of public.
func AdoptAgent(
	repo *git.Repo, name, file string, public sign.PublicKey,
) (adopted bool, err error) {
	if signer, err := load(file); err != nil || signer.PublicKey() != public {
		return false, nil //nolint:nilerr // the agent works in another clone, which has its key
	}
	private, err := os.ReadFile(file)
	if err != nil {
		return false, err
	}
	return true, atomicfile.Write(agentFile(repo, name), private, 0o600)
}

// NameAgent lets UAP_PRINCIPAL choose the clone's own agent by a name that no other key here has.
func NameAgent(repo *git.Repo, name string, public sign.PublicKey) error {
	if _, err := os.Stat(agentFile(repo, name)); err == nil {
		return nil
	}
	_, err := AdoptAgent(repo, name, agentFile(repo, ""), public)
	return err
}

func agentFile(repo *git.Repo, name string) string {
	if name == "" {
		return repo.Private("keys", "agent")
	}
	return repo.Private("keys", "agent-"+filepath.Base(name))
}

// Runner returns the key in UAP_RUNNER_KEY, or else this machine's, which is made on first use.
func Runner() (sign.Signer, error) {
	if private := os.Getenv(agentenv.RunnerKey); private != "" {
		signer, err := sign.InProcess([]byte(private))
		if err != nil {
			return nil, problem.Newf("%s is %w", agentenv.RunnerKey, err).
				Hint("store it again with `git uap github setup`")
		}
		return signer, nil
	}
	dir, err := Dir()
	if err != nil {
		return nil, err
	}
	return loadOrMake(filepath.Join(dir, "runner"), "git uap runner")
}

func load(file string) (sign.Signer, error) {
	private, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	signer, err := sign.InProcess(private)
	if err != nil {
		return nil, problem.Newf("%s is %w", file, err).
			Hint("delete it, and run `git uap init` to make another")
	}
	return signer, nil
}

func loadOrMake(file, comment string) (sign.Signer, error) {
	signer, err := load(file)
	if !errors.Is(err, fs.ErrNotExist) {
		return signer, err
	}
	private, err := sign.Generate(comment)
	if err != nil {
		return nil, err
	}
	err = atomicfile.CreateFlushed(file, private, 0o600)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("making a key: %w", err)
	}
	signer, err = load(file) // of racing makers, all use the winner's
	if err != nil {
		return nil, err
	}
	return signer, atomicfile.Write(file+".pub", []byte(signer.PublicKey()+"\n"), 0o644)
}
