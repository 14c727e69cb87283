package runner

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/sleep"
	"git-uap/internal/text"
	"git-uap/orchestrator/runner/stream"
)

// LatestStep returns what the job in dir is doing, as a line that is safe to show, or "" before it
// begins. That is an agent's last step, or else the last line of output.
func LatestStep(dir string) string {
	for _, line := range slices.Backward(strings.Split(readTail(LogPath(dir)), "\n")) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, stream.Indent) {
			return text.Line(text.Flat(ansi.Strip(line)))
		}
	}
	return ""
}

// Follow copies the log of the job in dir to w as it grows. It returns once the job has
// a result or its folder is gone, or with the cause of ctx.
func Follow(ctx context.Context, dir string, w io.Writer) error {
	const pause = 200 * time.Millisecond
	for copied := int64(0); ; {
		ended := exists(filepath.Join(dir, resultFile)) || !exists(filepath.Join(dir, jobFile))
		more, err := copyFrom(w, LogPath(dir), copied)
		if copied += more; ended || err != nil {
			return err
		}
		if err := sleep.For(ctx, pause); err != nil {
			return err
		}
	}
}

// copyFrom copies nothing of a file that does not exist yet.
func copyFrom(w io.Writer, path string, offset int64) (int64, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	return io.Copy(w, file)
}

// CopyLog copies to w what the job in dir has logged so far.
func CopyLog(dir string, w io.Writer) error {
	_, err := copyFrom(w, LogPath(dir), 0)
	return err
}
