package fspath

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"git-uap/internal/testkit/expect"
)

func TestWithinComparesWholeNames(t *testing.T) {
	for _, c := range []struct {
		path, folder string
		want         bool
	}{
		{"/a", "/a", true}, {"/a/b", "/a", true}, {"/a/b", "/a/", true}, {"/a", "/", true},
		{"/ab", "/a", false}, {"/a", "/a/b", false},
	} {
		if got := Within(filepath.FromSlash(c.path), filepath.FromSlash(c.folder)); got != c.want {
			t.Errorf("Within(%q, %q) = %v", c.path, c.folder, got)
		}
	}
}

func TestRealResolvesThePartThatExists(t *testing.T) {
	target, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	resolved, err := filepath.EvalSymlinks(target)
	expect.OK(t, errors.Join(err, os.Symlink(target, link)))
	got, want := Real(filepath.Join(link, "not", "yet")), filepath.Join(resolved, "not", "yet")
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRemoveAllTakesReadOnlyFolders(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	err := errors.Join(os.MkdirAll(filepath.Join(dir, "module"), 0o700), os.Chmod(dir, 0o500))
	expect.OK(t, err)
	if err := RemoveAll(dir); err != nil || Exists(dir) {
		t.Errorf("it is still there: %v", err)
	}
}

func TestAPathThroughAFileIsAbsent(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	expect.OK(t, os.WriteFile(file, nil, 0o600))
	for path, want := range map[string]bool{
		file: false, file + "s": true, filepath.Join(file, "below"): true, file + "\x00": false,
	} {
		_, err := os.Stat(path)
		expect.Equal(t, path, Absent(err), want)
	}
}
