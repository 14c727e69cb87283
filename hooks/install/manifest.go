package install

import (
	"bytes"
	"encoding/json"
	"path/filepath"

	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/jsonfile"
	"git-uap/internal/problem"
)

// manifest is what uninstall needs to leave a clone as it was found.
type manifest struct {
	Clients []client.Name `json:"clients"`
	// Files is keyed by path from the git folder, so that the clone can be moved.
	Files map[string]touchedFile `json:"files"`
}

// touchedFile is a file that install made or changed.
type touchedFile struct {
	Client client.Name `json:"client,omitempty"` // empty for git's own files
	// Includes is set for the user's git config, to the file that it was made to read in.
	Includes string `json:"includes,omitempty"`
	Existed  bool   `json:"existed"`
	Before   []byte `json:"before"`
	After    []byte `json:"after"`
	// NewFolders is how many of the folders above the file were made for it.
	NewFolders int `json:"new_folders,omitempty"`
}

func readManifest(repo *git.Repo) (manifest, error) {
	var m manifest
	if err := jsonfile.ReadIfThere(repo.Private(contract.ManifestFile), &m); err != nil {
		return manifest{}, problem.Newf("cannot read %s, the list of installed hooks: %w",
			repo.Private(contract.ManifestFile), err).
			Hint("delete it, and run `git uap init`")
	}
	if m.Files == nil {
		m.Files = map[string]touchedFile{}
	}
	return m, nil
}

func (m manifest) write(repo *git.Repo) error {
	data, err := json.Marshal(m)
	old, _ := fspath.ReadIfThere(repo.Private(contract.ManifestFile))
	if err != nil || bytes.Equal(old, data) {
		return err
	}
	// Settings can hold credentials.
	return atomicfile.Write(repo.Private(contract.ManifestFile), data, 0o600)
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
