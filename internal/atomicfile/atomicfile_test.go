package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"git-uap/internal/testkit/expect"
)

func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	data, readErr := os.ReadFile(path)
	entries, listErr := os.ReadDir(filepath.Dir(path))
	if err := errors.Join(readErr, listErr); err != nil || string(data) != content || len(entries) != 1 {
		t.Errorf("the file holds %q, in a folder of %v (%v); want %q alone", data, entries, err, content)
	}
}

func TestAFailedFillLeavesTheOldFile(t *testing.T) {
	path, full := filepath.Join(t.TempDir(), "new folder", "file"), errors.New("the disk is full")
	expect.OK(t, Write(path, []byte("old"), 0o600))
	err := Fill(path, 0o600, func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
}

func TestCreateKeepsTheFirstFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	expect.OK(t, Create(path, []byte("first"), 0o600))
	if err := Create(path, []byte("second"), 0o600); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "first")
}
