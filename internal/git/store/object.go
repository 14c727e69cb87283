package store

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"fmt"
	"io"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"

	"git-uap/internal/git"
)

// Object is an object that git has supplied. Unlike go-git's own in-memory
// object it keeps the name that git gave, instead of hashing the body again.
type Object struct {
	plumbing.EncodedObject // nil: an Object is never written to

	Body []byte
	hash plumbing.Hash
	kind plumbing.ObjectType
	size int64
}

// Hash returns the object's name.
func (o *Object) Hash() plumbing.Hash { return o.hash }

// Type returns the object's type.
func (o *Object) Type() plumbing.ObjectType { return o.kind }

// Size returns the length of the body.
func (o *Object) Size() int64 { return o.size }

// Reader reads the body.
func (o *Object) Reader() (io.ReadCloser, error) {
	return io.NopCloser(bytes.NewReader(o.Body)), nil
}

// readBody uses the memory of spare, if that is enough.
func (o *Object) readBody(r *bufio.Reader, spare []byte) error {
	withNewline := slices.Grow(spare[:0], int(o.size)+1)[:o.size+1]
	_, err := io.ReadFull(r, withNewline)
	o.Body = withNewline[:o.size]
	return err
}

// Binary returns an object's name in go-git's form.
func Binary(h git.Hash) plumbing.Hash { return plumbing.NewHash(string(h)) }

// HashOf is the reverse of [Binary].
func HashOf(binary plumbing.Hash) git.Hash { return git.Hash(binary.String()) }

// BlobHash returns the name that a file's content has as an object. go-git's own function also
// looks for forged collisions, as git did when it stored the object, and is far slower for it.
func BlobHash(content []byte) git.Hash {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return HashOf(plumbing.Hash(hash.Sum(nil)))
}
