package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"git-uap/internal/atomicfile"
	"git-uap/internal/text"
)

const maxJSONSize = 4 << 20

// openBounded opens a file that someone else wrote: never a link, a pipe or more than limit bytes.
func openBounded(path string, limit int64) (*os.File, error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, limit>>20)
	}
	return os.Open(path)
}

func readJSON[T any](path string, into *T) error {
	file, err := openBounded(path, maxJSONSize)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := json.NewDecoder(file).Decode(into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func writeJSON[T any](path string, value T) error {
	return atomicfile.Fill(path, 0o600, func(w io.Writer) error {
		encoder := text.JSONEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// openOrdinary opens a file that a worker wrote, unless it is a link or a pipe.
func openOrdinary(root *os.Root, name string) (*os.File, error) {
	info, err := root.Lstat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	return root.Open(name)
}
