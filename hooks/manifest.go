package hooks

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"git-uap/hooks/internal/disk"
	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// manifestFile switches a clone's agent hooks on by being there.
const manifestFile = "clients.json"

// manifest is what uninstall needs to leave a clone as it was found.
type manifest struct {
	Clients []Client `json:"clients"`
	// Files is keyed by path from the git folder, so that the clone can be moved.
	Files map[string]touchedFile `json:"files"`
}

// touchedFile is a file that install made or changed.
type touchedFile struct {
	Client  Client `json:"client,omitempty"` // empty for the exclude file
	Existed bool   `json:"existed"`
	Before  []byte `json:"before"`
	After   []byte `json:"after"`
	// NewFolders is how many of the folders above the file were made for it.
	NewFolders int `json:"new_folders,omitempty"`
}

// isInstalled is also true where it cannot tell, so that the hook goes on to deny with the cause.
func isInstalled(repo *git.Repo) bool {
	_, err := os.Lstat(repo.Private(manifestFile))
	return !errors.Is(err, fs.ErrNotExist)
}

func readManifest(repo *git.Repo) (manifest, error) {
	var m manifest
	data, found, err := disk.ReadIfThere(repo.Private(manifestFile))
	if found {
		err = json.Unmarshal(data, &m)
	}
	if err != nil {
		return manifest{}, problem.Newf("cannot read %s, the list of installed hooks: %w", repo.Private(manifestFile), err).
			Hint("delete it, and run `git uap init`")
	}
	if m.Files == nil {
		m.Files = map[string]touchedFile{}
	}
	return m, nil
}

func (m manifest) write(repo *git.Repo) error {
	data, err := json.Marshal(m)
	if old, _, _ := disk.ReadIfThere(repo.Private(manifestFile)); err != nil || bytes.Equal(old, data) {
		return err
	}
	return atomicfile.Write(repo.Private(manifestFile), data, 0o600) // settings can hold credentials
}

func manifestKey(repo *git.Repo, path string) string {
	if relative, err := filepath.Rel(repo.CommonDir, path); err == nil {
		return relative
	}
	return path // on another drive
}

func manifestPath(repo *git.Repo, key string) string {
	if filepath.IsAbs(key) {
		return key
	}
	return filepath.Join(repo.CommonDir, key)
}
