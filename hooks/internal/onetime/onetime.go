// Package onetime lets separate runs of a hook agree that something counts once. A token is a
// short-lived file. A step that fails only means that a person is asked again.
package onetime

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
)

// Folder holds tokens that last as long as Life.
type Folder struct {
	Dir  string
	Life time.Duration
}

func (t Folder) path(name string) string {
	return filepath.Join(t.Dir, fmt.Sprintf("%x", sha256.Sum256([]byte(name))))
}

// Put reports whether this caller made the token.
func (t Folder) Put(name string, now time.Time) bool {
	fspath.RemoveOlder(t.Dir, now.Add(-t.Life))
	return atomicfile.Create(t.path(name), nil, 0o600) == nil
}

// Claim makes the token for holder, and reports whether nobody else has it.
func (t Folder) Claim(name, holder string, now time.Time) bool {
	fspath.RemoveOlder(t.Dir, now.Add(-t.Life))
	if atomicfile.Create(t.path(name), []byte(holder), 0o600) == nil {
		return true
	}
	first, _ := os.ReadFile(t.path(name)) // one that cannot be read is nobody's
	return len(first) == 0 || string(first) == holder
}

// Take reports whether this caller removed the token before it expired.
func (t Folder) Take(name string, now time.Time) bool {
	info, err := os.Stat(t.path(name))
	return err == nil && os.Remove(t.path(name)) == nil && now.Sub(info.ModTime()) <= t.Life
}
