package undo

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"git-uap/internal/git"
)

// version is one state of a file or a symlink.
type version struct {
	path string
	mode fs.FileMode // the permissions, and the bit of a symlink
	size int64
	// stamp is when the file last changed in any way, in nanoseconds. It spares reading it again.
	stamp int64
	// content is empty if nothing was there, which only a point made by a restore records.
	content digest
}

func (v version) isAbsent() bool { return v.content == "" }
func (v version) isLink() bool   { return v.mode&fs.ModeSymlink != 0 }

var errNotAFile = errors.New("it is neither a file nor a symlink")

// look returns what is at path, less its content. It does not follow a symlink.
func look(path string) (version, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, syscall.ENOTDIR):
		return version{path: path}, fs.ErrNotExist
	case err != nil:
		return version{path: path}, err
	case info.Mode().Type()&^fs.ModeSymlink != 0:
		return version{path: path}, errNotAFile
	}
	mode := info.Mode() & (fs.ModePerm | fs.ModeSymlink)
	return version{path: path, mode: mode, size: info.Size(), stamp: changeTime(info)}, nil
}

// read hands use the content that is now at the version's path: for a symlink, its target.
func (v version) read(use func(io.Reader) (digest, int64, error)) (_ version, err error) {
	if v.isLink() {
		target, err := os.Readlink(v.path)
		if err == nil {
			v.content, v.size, err = use(strings.NewReader(target))
		}
		return v, err
	}
	file, err := os.Open(v.path)
	if err != nil {
		return v, err
	}
	defer file.Close()
	v.content, v.size, err = use(io.LimitReader(file, v.size)) // it may grow without end
	return v, err
}

// digested returns the version with the name of its content.
func (v version) digested() (version, error) {
	return v.read(func(r io.Reader) (digest, int64, error) { return copyAndDigest(io.Discard, r) })
}

// encodeList ends each version with a NUL, the one byte that no path holds.
func encodeList(versions []version) []byte {
	var list []byte
	for _, v := range versions {
		const record = "%o %d %d %s %s\x00"
		list = fmt.Appendf(list, record, uint32(v.mode), v.size, v.stamp, v.content, v.path)
	}
	return list
}

func parseList(list string) ([]version, error) {
	var versions []version
	for _, entry := range git.Fields(list) {
		fields := strings.SplitN(entry, " ", 5)
		if len(fields) < 5 {
			return nil, fmt.Errorf("%.80q has too few fields", entry)
		}
		mode, modeErr := strconv.ParseUint(fields[0], 8, 32)
		size, sizeErr := strconv.ParseInt(fields[1], 10, 64)
		stamp, stampErr := strconv.ParseInt(fields[2], 10, 64)
		v := version{fields[4], fs.FileMode(mode), size, stamp, digest(fields[3])}
		switch err := errors.Join(modeErr, sizeErr, stampErr); {
		case err != nil:
			return nil, err
		case !v.isAbsent() && !v.content.valid():
			return nil, fmt.Errorf("%.80q is no digest", v.content)
		case !filepath.IsAbs(v.path):
			return nil, fmt.Errorf("%.80q is no absolute path", v.path)
		}
		versions = append(versions, v)
	}
	return versions, nil
}

func (p Point) versions() ([]version, error) {
	var list bytes.Buffer
	if err := p.volume.get(&list, p.List); err != nil {
		return nil, err
	}
	return parseList(list.String())
}
