package preset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tailscale/hujson"

	"git-uap/internal/fspath"
	"git-uap/internal/problem"
	"git-uap/internal/text"
)

// inHome returns a path in the person's own folder for the client.
func (c *client) inHome(name string) string {
	moved := os.Getenv(c.homeVariable)
	if moved != "" && !c.nested {
		return filepath.Join(moved, name)
	}
	parent := cmp.Or(moved, os.Getenv(c.parentVariable), filepath.Join(personsHome(), c.parent))
	return filepath.Join(parent, c.folder, name)
}

func personsHome() string {
	home, _ := os.UserHomeDir() // without one there is nothing to read
	return cmp.Or(home, "/nonexistent")
}

// readFile returns nothing for a file that does not exist.
func readFile(path string) ([]byte, error) {
	data, err := fspath.ReadIfThere(path)
	return text.AsUTF8(data), unreadable(path, err)
}

// readJSON allows comments. It returns the zero value for a file that is missing or empty.
func readJSON[T any](path string) (value T, err error) {
	data, err := readFile(path)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return value, err
	}
	// A parser's message can quote the file, and these files hold logins.
	if data, err = hujson.Standardize(append(data, '\n')); err != nil {
		return value, unreadable(path, errors.New("it is not JSON"))
	}
	err = json.Unmarshal(data, &value)
	return value, unreadable(path, err)
}

func unreadable(path string, err error) error {
	if err == nil {
		return nil
	}
	return problem.Newf("cannot read %s: %w", path, err).Hint("mend that file, or remove it")
}

// readSettings returns the person's settings files.
func (c *client) readSettings() (files, error) {
	settings := files{}
	for _, pattern := range c.settings {
		names, err := fs.Glob(os.DirFS(c.inHome("")), pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if settings[name], err = readFile(c.inHome(name)); err != nil {
				return nil, err
			}
		}
	}
	return settings, nil
}
