package keyring

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"git-uap/internal/agentenv"
	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
)

const keySetting = "uap.key"

// PersonKey is a person's signer, and where it was found.
type PersonKey struct {
	sign.Signer
	// Source is a file's path, or "key::" and a public key whose other half an ssh-agent holds.
	Source string
	// Made is set if the person had no key before.
	Made bool
}

// RefuseAgent fails in a shell that an agent's client has marked.
func RefuseAgent() error {
	if marker := agentenv.Marker(); marker != "" {
		return problem.Refusef(
			"only a person may do this, and %s marks this shell as an agent's", marker).
			Hint("ask a person to run it in their own terminal")
	}
	return nil
}

// Person returns the key of the person at the keyboard: the one in key if that is not empty, else
// in git config uap.key, else git's SSH signing key, else their usual SSH key. It refuses an
// agent's shell.
func Person(repo *git.Repo, key string) (PersonKey, error) {
	if err := RefuseAgent(); err != nil {
		return PersonKey{}, err
	}
	return FindPerson(repo, key)
}

var errNoKey = errors.New("you have no SSH key here")

// FindPerson is [Person] for a caller that only looks at the key, and signs nothing with it.
func FindPerson(repo *git.Repo, key string) (PersonKey, error) {
	var err error
	if key == "" {
		if key, err = configuredKey(repo); err != nil {
			return PersonKey{}, err
		}
	} else if _, statErr := os.Stat(key); statErr == nil {
		if key, err = filepath.Abs(key); err != nil {
			return PersonKey{}, err
		}
	}
	if key == "" {
		return PersonKey{}, problem.Newf("%w", errNoKey).Hint("run `git uap init`, which makes one")
	}
	program, err := repo.ConfigPath("gpg.ssh.program")
	if err != nil {
		return PersonKey{}, err
	}
	signer, err := sign.NewProgram(program, key)
	if err != nil {
		return PersonKey{}, err
	}
	return PersonKey{Signer: signer, Source: key}, nil
}

func configuredKey(repo *git.Repo) (string, error) {
	key, err := repo.ConfigPath(keySetting)
	if err != nil || key != "" {
		return key, err
	}
	format, err := repo.Config("gpg.format")
	if err != nil {
		return "", err
	}
	if format == "ssh" {
		if key, err = repo.ConfigPath("user.signingKey"); err != nil || key != "" {
			return key, err
		}
	}
	return usualKey()
}

func usualKey() (string, error) {
	own, err := ownKeyFile()
	if err != nil {
		return "", err
	}
	var files []string
	if home, err := os.UserHomeDir(); err == nil {
		usual := []string{"id_ed25519_sk", "id_ecdsa_sk", "id_ed25519", "id_ecdsa", "id_rsa"}
		for _, name := range usual {
			files = append(files, filepath.Join(home, ".ssh", name))
		}
	}
	for _, file := range append(files, own) {
		if _, err := os.Stat(file); err == nil {
			return file, nil
		}
	}
	return "", nil
}

func ownKeyFile() (string, error) {
	dir, err := Dir()
	return filepath.Join(dir, "person"), err
}

// ChoosePerson is [Person] for init: it makes a key if there is none, and proves that the key
// signs. All that init signs takes a passphrase once.
func ChoosePerson(repo *git.Repo, key string) (PersonKey, error) {
	person, err := Person(repo, key)
	if errors.Is(err, errNoKey) {
		person, err = makePerson(repo)
	}
	if err != nil {
		return PersonKey{}, err
	}
	person.Signer = sign.ForBatch(person.Signer)
	_, err = person.Sign([]byte("git uap: does this key sign?\n"))
	if err != nil && person.Made {
		// Nothing depends on it yet.
		_, _ = os.Remove(person.Source), os.Remove(person.Source+".pub")
	}
	return person, err
}

func makePerson(repo *git.Repo) (PersonKey, error) {
	file, err := ownKeyFile()
	if err != nil {
		return PersonKey{}, err
	}
	if _, err := loadOrMake(file, "git uap person"); err != nil {
		return PersonKey{}, err
	}
	person, err := FindPerson(repo, file)
	person.Made = true
	return person, err
}

// Remember makes the key this clone's person: the one that signs here, and decides its unshared
// requests.
func (p PersonKey) Remember(repo *git.Repo) error {
	if err := repo.SetConfig(keySetting, p.Source); err != nil {
		return err
	}
	if known, err := LocalPerson(repo); err == nil && known == p.PublicKey() {
		return nil
	}
	return atomicfile.Write(repo.Private(agentenv.PersonFile), []byte(p.PublicKey()+"\n"), 0o644)
}

// LocalPerson returns the key of whoever ran init in this clone, or "" if nobody has. It starts no
// process.
func LocalPerson(repo *git.Repo) (sign.PublicKey, error) {
	data, err := fspath.ReadIfThere(repo.Private(agentenv.PersonFile))
	return sign.PublicKey(strings.TrimSpace(string(data))), err
}
