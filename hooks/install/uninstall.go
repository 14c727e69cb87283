package install

import (
	"bytes"
	"os"
	"path/filepath"

	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/hooks/internal/settings"
	"git-uap/hooks/internal/userfiles"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
)

// Remove takes out every agent hook that was installed in a clone, or for the machine. A file that
// nobody has changed since gets its old bytes back; any other loses only our entry.
func Remove(repo *git.Repo) ([]File, error) {
	m, err := readManifest(repo)
	if err != nil {
		return nil, err
	}
	files := []File{}
	var steps []func() error // so that one unreadable file leaves all of them alone
	for _, key := range list.Keys(m.Files) {
		touched, path := m.Files[key], manifestPath(repo, key)
		step, changed, err := touched.restorer(path)
		if err != nil {
			return nil, problem.Newf("cannot take the hook out of %s: %w", path, err).
				Hint("correct the file, and run `git uap uninstall` again")
		}
		steps = append(steps, step)
		if changed && touched.Client != "" {
			files = append(files, File{Client: touched.Client, Path: path, Changed: true})
		}
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if err := repo.SetConfig(contract.BinKey, ""); err != nil {
		return nil, err
	}
	return files, fspath.RemoveIfThere(repo.Private(contract.ManifestFile))
}

// restorer returns the step that puts the file at path back.
func (t touchedFile) restorer(path string) (step func() error, changed bool, err error) {
	current, err := fspath.ReadIfThere(path)
	if err != nil {
		return nil, false, err
	}
	found := current != nil
	restored, keep, err := t.undo(current)
	if found && keep {
		rewrite := func() error { return userfiles.Rewrite(path, restored) }
		return rewrite, !bytes.Equal(restored, current), err
	}
	return func() error {
		err := fspath.RemoveIfThere(path)
		for range t.NewFolders {
			path = filepath.Dir(path)
			_ = os.Remove(path) // a folder that has gained other files stays
		}
		return err
	}, found, err
}

// undo returns what a file that now holds current should hold without us, and whether it should be
// there at all.
func (t touchedFile) undo(current []byte) (restored []byte, keep bool, err error) {
	if bytes.Equal(current, t.After) {
		return t.Before, t.Existed, nil
	}
	e := t.edit()
	if restored, err = e.Remove(current, t.Before); err != nil {
		return nil, false, err
	}
	bare, _ := e.Remove(t.After, t.Before) // we wrote it, so it parses
	squeeze := func(text []byte) []byte { return bytes.Join(bytes.Fields(text), nil) }
	return restored, t.Existed || !bytes.Equal(squeeze(restored), squeeze(bare)), nil
}

// edit is all that install can have put in the file.
func (t touchedFile) edit() settings.Edit {
	if adapter, err := client.Find(t.Client); err == nil {
		return adapter.Config.Edit(client.Project) // which takes out any form
	}
	if t.Includes != "" {
		return settings.Include(t.Includes)
	}
	var exclusions settings.Lines
	for _, adapter := range client.All() {
		exclusions = append(exclusions, "/"+adapter.Config.Path)
	}
	return exclusions
}
