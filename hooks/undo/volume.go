package undo

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"git-uap/internal/fspath"
)

// A volume takes no more points once it is this old or this large.
const (
	volumeSpan = 24 * time.Hour
	volumeSize = 1 << 30
)

// volume is the folder of a journal and its objects, named by the second in which it was opened.
type volume string

func (v volume) journal() string        { return filepath.Join(string(v), "journal") }
func (v volume) objects() string        { return filepath.Join(string(v), "objects") }
func (v volume) object(d digest) string { return filepath.Join(v.objects(), string(d)) }

func (v volume) opened() time.Time {
	seconds, _ := strconv.ParseInt(filepath.Base(string(v)), 10, 64) // a stranger counts as old
	return time.Unix(seconds, 0)
}

// How much of a journal's end is read.
const (
	wholeJournal = math.MaxInt64
	recentPoints = 32 << 10
)

// points yields the points in the journal's last bytes, newest first. It skips a torn line.
func (v volume) points(tail int64) (iter.Seq[Point], error) {
	data, err := readTail(v.journal(), tail)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return func(yield func(Point) bool) {
		for _, line := range slices.Backward(bytes.Split(data, []byte("\n"))) {
			p := Point{volume: v}
			isWhole := len(line) > 0 && json.Unmarshal(line, &p) == nil && p.List.valid()
			if isWhole && !yield(p) {
				return
			}
		}
	}, nil
}

func readTail(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	data := make([]byte, min(info.Size(), limit))
	_, err = file.ReadAt(data, info.Size()-int64(len(data)))
	return data, err
}

// record appends a point in one write, which starts with a line break in case the last was torn.
func (v volume) record(p Point) error {
	line, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return fspath.Append(v.journal(), "\n"+string(line), 0o600)
}

// digest names content by its SHA-256, in hexadecimal.
type digest string

func digestOf(content []byte) digest {
	sum := sha256.Sum256(content)
	return digest(hex.EncodeToString(sum[:]))
}

func (d digest) valid() bool {
	sum, err := hex.DecodeString(string(d))
	return err == nil && len(sum) == sha256.Size
}

// copyAndDigest copies content, and returns its name and size.
func copyAndDigest(to io.Writer, content io.Reader) (digest, int64, error) {
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(to, hash), content)
	return digest(hex.EncodeToString(hash.Sum(nil))), size, err
}

// has goes by size too, since a crash can leave an object empty.
func (v volume) has(d digest, size int64) bool {
	info, err := os.Lstat(v.object(d))
	return err == nil && info.Size() == size
}

// put stores content under the name of what was really read, whatever has written to it meanwhile.
func (v volume) put(content io.Reader) (digest, int64, error) {
	if err := os.MkdirAll(v.objects(), 0o700); err != nil {
		return "", 0, err
	}
	draft, err := os.CreateTemp(v.objects(), "draft-")
	if err != nil {
		return "", 0, err
	}
	d, size, err := copyAndDigest(draft, content)
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), v.object(d))
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // or else it goes with the volume
	}
	return d, size, err
}

// get copies an object out, and fails if it is not what was saved.
func (v volume) get(to io.Writer, want digest) error {
	file, err := os.Open(v.object(want))
	if err != nil {
		return err
	}
	defer file.Close()
	got, _, err := copyAndDigest(to, file)
	if err == nil && got != want {
		err = fmt.Errorf("%s is damaged", file.Name())
	}
	return err
}
