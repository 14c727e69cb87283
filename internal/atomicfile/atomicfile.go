// Package atomicfile writes files that a killed writer or a full disk never leaves half done.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// DraftPrefix starts the name of a file that is still being written, beside the one that it will
// become.
const DraftPrefix = ".draft-"

// Write replaces the file at path, making its folder if need be.
func Write(path string, data []byte, mode fs.FileMode) error {
	return Fill(path, mode, writing(data))
}

// Fill is like [Write], for content that is streamed. If fill fails, the file stays as it was.
func Fill(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	return place(path, mode, fill, os.Rename)
}

// WriteFlushed is like [Write], for a file that must outlast a power cut.
func WriteFlushed(path string, data []byte, mode fs.FileMode) error {
	return place(path, mode, writing(data), flushed(os.Rename))
}

// Create is like [Write], but fails with [fs.ErrExist] if there is a file. Of racing calls, one
// wins.
func Create(path string, data []byte, mode fs.FileMode) error {
	return place(path, mode, writing(data), os.Link)
}

// CreateFlushed is like [Create], for a file that must outlast a power cut.
func CreateFlushed(path string, data []byte, mode fs.FileMode) error {
	return place(path, mode, writing(data), flushed(os.Link))
}

// FlushFolder puts the names in a folder on the disk, on the systems that can be asked to.
func FlushFolder(path string) { _ = flush(path, os.O_RDONLY) }

func flushed(publish func(draft, path string) error) func(draft, path string) error {
	return func(draft, path string) error {
		if err := flush(draft, os.O_WRONLY); err != nil {
			return err
		}
		defer FlushFolder(filepath.Dir(path))
		return publish(draft, path)
	}
}

func flush(path string, access int) error {
	file, err := os.OpenFile(path, access, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func place(
	path string, mode fs.FileMode, fill func(io.Writer) error,
	publish func(draft, path string) error,
) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), DraftPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft), draft.Chmod(mode), draft.Close()); err != nil {
		return err
	}
	return publish(draft.Name(), path)
}
