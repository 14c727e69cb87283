// Package fspath has the few operations on this machine's paths that os and filepath lack.
package fspath

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Exists is also true of a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Real resolves the links in as much of an absolute path as exists.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if path = filepath.Clean(path); path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(Real(filepath.Dir(path)), filepath.Base(path))
}

// Within reports whether a path is one of the folders, or lies below one. It compares their text,
// and follows no link.
func Within(path string, folders ...string) bool {
	const separator = string(filepath.Separator)
	return slices.ContainsFunc(folders, func(folder string) bool {
		rest, ok := strings.CutPrefix(path, strings.TrimSuffix(folder, separator))
		return ok && (rest == "" || strings.HasPrefix(rest, separator))
	})
}

// Shorten returns a path as seen from a folder if it lies inside, and else as it is.
func Shorten(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// Absent reports whether an error says that a path leads nowhere, also by way of a file.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// ReadIfThere returns nil for a missing file, and never for an empty one.
func ReadIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// Append adds to a file in one write. It gives a new file the mode.
func Append(path, content string, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, mode)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

// RemoveOlder removes the files of a folder that were last written before a time. What it cannot
// remove stays for the next call.
func RemoveOlder(dir string, than time.Time) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().Before(than) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// RemoveIfThere removes a file that may be missing.
func RemoveIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// RemoveAll also copes with the read-only folders that Go's module cache and some tests leave.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // the second removal reports what is still in the way
		}
		return nil
	})
	return os.RemoveAll(dir)
}
