// Package store joins go-git to a repository: git's own program supplies and receives the objects,
// and go-git parses and encodes them. It stands apart so that a program which only asks git
// questions, as a hook does, need not link go-git.
package store

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/storer"

	"git-uap/internal/git"
)

// Objects reads objects through one `git cat-file`, so that every storage layout
// that git knows works. It is a read-only store for go-git, safe for concurrent use.
type Objects struct {
	storer.EncodedObjectStorer // nil: go-git's readers call only EncodedObject

	mu      sync.Mutex
	cmd     *exec.Cmd
	queries io.WriteCloser
	pipe    *os.File // of the answers
	answers *bufio.Reader
	stderr  strings.Builder
}

// smallCache has git reuse its memory early. Objects that are read in bulk come file by file, so
// the bases of their deltas are soon of no more use.
const smallCache = "core.deltaBaseCacheLimit=8m"

// Open starts a reader, which the caller must close.
func Open(r *git.Repo) (*Objects, error) {
	// With --buffer, git answers nothing before the command flush, so that asking never blocks.
	args := []string{"-c", smallCache, "cat-file", "--batch-command", "--buffer"}
	o := &Objects{cmd: r.Command(context.Background(), args...)}
	o.cmd.Stderr = &o.stderr
	queries, err := o.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := o.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	o.queries, o.pipe, o.answers = queries, answers.(*os.File), bufio.NewReaderSize(answers, 64<<10)
	return o, o.cmd.Start()
}

// Close ends the reader's process.
func (o *Objects) Close() {
	_ = o.queries.Close()
	_ = o.pipe.Close() // or git would wait to write what nobody reads
	o.answers.Reset(o.pipe)
	_ = o.cmd.Wait() // every read has reported its own failure
}

// EncodedObject returns an object of the wanted type, or [plumbing.ErrObjectNotFound].
func (o *Objects) EncodedObject(
	want plumbing.ObjectType, hash plumbing.Hash,
) (plumbing.EncodedObject, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	// If git has died, the read says why.
	_, _ = fmt.Fprintf(o.queries, "contents %s\nflush\n", hash)
	obj, err := readHeader(o.answers)
	if errors.Is(err, plumbing.ErrObjectNotFound) {
		return nil, err
	}
	if err == nil {
		err = obj.readBody(o.answers, nil)
	}
	if err != nil {
		return nil, o.died(err)
	}
	if want != plumbing.AnyObject && want != obj.kind {
		return nil, plumbing.ErrObjectNotFound
	}
	return obj, nil
}

// Blob returns a file's content.
func (o *Objects) Blob(hash plumbing.Hash) ([]byte, error) {
	obj, err := o.EncodedObject(plumbing.BlobObject, hash)
	if err != nil {
		return nil, err
	}
	return obj.(*Object).Body, nil
}

// died collects what git said as it went.
func (o *Objects) died(err error) error {
	o.Close()
	return &git.Error{Args: []string{"cat-file"}, Stderr: o.stderr.String(), Err: err}
}

// readHeader parses the line that `git cat-file` prints before an object.
func readHeader(r *bufio.Reader) (*Object, error) {
	line, err := r.ReadString('\n')
	if err != nil {
		return nil, err
	}
	fields := strings.Fields(line)
	if len(fields) != 3 {
		return nil, plumbing.ErrObjectNotFound
	}
	kind, kindErr := plumbing.ParseObjectType(fields[1])
	size, sizeErr := strconv.ParseInt(fields[2], 10, 64)
	object := &Object{hash: plumbing.NewHash(fields[0]), kind: kind, size: size}
	return object, errors.Join(kindErr, sizeErr)
}
