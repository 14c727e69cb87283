// Package cache keeps folds between runs, under .git/uap/cache/. One that is
// missing, damaged or from another build costs a new fold, and nothing else.
package cache

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"sync"

	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
)

// File is the name of a cache that holds a T as JSON.
type File[T any] string

// Load returns what was last saved, if that is whole.
func (f File[T]) Load(repo *git.Repo) (value T, ok bool) {
	data, _ := os.ReadFile(f.path(repo))
	first, body, _ := bytes.Cut(data, []byte("\n"))
	ok = bytes.Equal(first, header(body)) && json.Unmarshal(body, &value) == nil
	return value, ok
}

// Save reports no failure, since a clone that cannot be written still reads.
func (f File[T]) Save(repo *git.Repo, value T) {
	if body, err := json.Marshal(value); err == nil {
		_ = atomicfile.Write(f.path(repo), bytes.Join([][]byte{header(body), body}, []byte("\n")), 0o600)
	}
}

// Drop deletes a cache that has misled.
func (f File[T]) Drop(repo *git.Repo) error {
	if err := os.Remove(f.path(repo)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f File[T]) path(repo *git.Repo) string { return repo.Private("cache", string(f)) }

func header(body []byte) []byte {
	return fmt.Appendf(nil, "%s %08x", build(), crc32.ChecksumIEEE(body))
}

// build tells this executable from others, whose folds may have another shape.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Sprint("process ", os.Getpid())
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})
