package hooks

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"git-uap/internal/atomicfile"
)

// tokens is a folder of empty, short-lived files, by which separate runs of a hook agree that
// something counts once. A step that fails only means that a person is asked again.
type tokens struct {
	dir  string
	life time.Duration
}

func (t tokens) path(name string) string {
	return filepath.Join(t.dir, fmt.Sprintf("%x", sha256.Sum256([]byte(name))))
}

// put reports whether this caller made the token. It clears away those that have expired.
func (t tokens) put(name string, now time.Time) bool {
	entries, _ := os.ReadDir(t.dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > t.life {
			_ = os.Remove(filepath.Join(t.dir, entry.Name()))
		}
	}
	return atomicfile.Create(t.path(name), nil, 0o600) == nil
}

// take reports whether this caller removed the token before it expired.
func (t tokens) take(name string, now time.Time) bool {
	info, err := os.Stat(t.path(name))
	return err == nil && os.Remove(t.path(name)) == nil && now.Sub(info.ModTime()) <= t.life
}
