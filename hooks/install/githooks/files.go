package githooks

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"git-uap/hooks/internal/userfiles"
	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
)

// writeIfChanged leaves a file that is already right alone.
func writeIfChanged(path, content string, mode fs.FileMode) error {
	if holdsExactly(path, content, mode) {
		return nil
	}
	return atomicfile.Write(path, []byte(content), mode)
}

func holdsExactly(path, content string, mode fs.FileMode) bool {
	current, err := os.ReadFile(path)
	sameText := err == nil && string(current) == content
	return sameText && (mode&0o100 == 0 || isExecutable(path))
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.Mode()&0o100 != 0 || filepath.Separator == '\\')
}

// removeText takes text out of a file, and removes a file that held nothing else.
func removeText(path, text string) error {
	content, err := fspath.ReadIfThere(path)
	switch {
	case err != nil || !strings.Contains(string(content), text):
		return err
	case string(content) == text:
		return os.Remove(path)
	}
	return userfiles.Rewrite(path, []byte(strings.Replace(string(content), text, "", 1)))
}
