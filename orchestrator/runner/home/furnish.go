package home

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"git-uap/internal/fspath"
	"git-uap/internal/list"
)

// ProgramFolders are where a job's own installations put programs, in its home folder.
var ProgramFolders = []string{".local/bin", "go/bin", ".cargo/bin"}

// Furnish makes dir a job's home folder. The named paths are those that the policy opens, which
// take the place of any copy or cache. The caches map names in the folder to real paths.
func (v *View) Furnish(dir string, named []string, caches map[string]string) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // so that nothing is written through a link
	if err != nil {
		return err
	}
	defer root.Close()

	links, opened := maps.Clone(v.links), []string{}
	for _, path := range named {
		name := v.nameOf(path)
		if path == v.dir {
			name = "."
		}
		if name != "" && exists(path) {
			links[name], opened = resolved(path), append(opened, name)
		}
	}
	// These are real folders with a link for each entry, so that a job can install more.
	sites, _ := fs.Glob(os.DirFS(v.dir), ".local/lib/python*/site-packages") // the pattern is sound
	for _, name := range slices.Concat(ProgramFolders, sites) {
		err = errors.Join(err, root.MkdirAll(name, 0o700))
	}
	for name, text := range v.copies {
		if !slices.Contains(opened, name) {
			err = errors.Join(err,
				root.MkdirAll(filepath.Dir(name), 0o700), root.WriteFile(name, []byte(text), 0o600))
		}
	}
	for name, path := range caches {
		isBelow := func(open string) bool { return fspath.Within(open, name) }
		if !slices.ContainsFunc(opened, isBelow) {
			err = errors.Join(err, link(root, name, path))
		}
	}
	for _, name := range list.Keys(links) {
		err = errors.Join(err, link(root, name, links[name]))
	}
	return err
}

// link makes name lead to target. If name is a folder already, it links the entries instead.
func link(root *os.Root, name, target string) (err error) {
	for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
		if _, err := root.Readlink(dir); err == nil {
			return nil
		}
	}
	switch info, err := root.Lstat(name); {
	case err != nil:
		return errors.Join(root.MkdirAll(filepath.Dir(name), 0o700), root.Symlink(target, name))
	case !info.IsDir():
		return nil
	}
	entries, _ := os.ReadDir(target) // a job could not list it either
	for _, entry := range entries {
		inner := link(root, filepath.Join(name, entry.Name()), filepath.Join(target, entry.Name()))
		err = errors.Join(err, inner)
	}
	return err
}
