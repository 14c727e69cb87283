package gate

import (
	"bytes"
	"cmp"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"git-uap/internal/git"
	"git-uap/internal/git/store"
	"git-uap/internal/text"
)

// readLimit is the largest file that is read. The secrets check refuses a larger one.
const readLimit = 64 << 20

// A blob is a file's content, shared by all the versions that have it.
type blob struct {
	size int64
	text string // without a byte-order mark, and UTF-16 as UTF-8; empty above readLimit

	indexed    sync.Once
	lineStarts []int
}

// decode is [text.Decode], but borrows the bytes of a file that can have no byte-order mark.
func decode(saved []byte) (string, error) {
	const leastMark = 0xef // UTF-8's starts with this byte, and UTF-16's with 0xfe or 0xff
	if len(saved) == 0 || saved[0] < leastMark {
		return text.Borrow(saved), nil
	}
	decoded, err := io.ReadAll(text.Decode(bytes.NewReader(saved)))
	return text.Borrow(decoded), err
}

// isBinary is git's own test. Attributes have no say, so that they cannot hide a file.
func (b *blob) isBinary() bool { return strings.IndexByte(b.text[:min(len(b.text), 8000)], 0) >= 0 }

// lineAt returns the number and the text of the line that holds an offset.
func (b *blob) lineAt(offset int) (int, string) {
	b.indexed.Do(func() {
		start := 0
		b.lineStarts = make([]int, 0, strings.Count(b.text, "\n")+2)
		for line := range strings.Lines(b.text) {
			b.lineStarts = append(b.lineStarts, start)
			start += len(line)
		}
		b.lineStarts = append(b.lineStarts, start)
	})
	number, _ := slices.BinarySearch(b.lineStarts, offset+1)
	if number >= len(b.lineStarts) {
		return number, ""
	}
	return number, b.text[b.lineStarts[number-1]:b.lineStarts[number]]
}

// line returns the text of the line with a number, or "" if there is none.
func (b *blob) line(number int) string {
	for line := range strings.Lines(b.text) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}

// withContent returns the changed files, with what each side holds.
func (d Diff) withContent() ([]file, error) {
	files := slices.Clone(d.files)
	var unread []*version
	for i := range files {
		f := &files[i]
		unread = append(unread, &f.old)
		if d.head == "" {
			f.new.blob = fromWorktree(d.repo, f.path, f.new.hash)
		}
		if f.new.blob == nil {
			unread = append(unread, &f.new)
		}
	}
	return files, d.readBlobs(unread)
}

// fromWorktree returns a staged file's content if the worktree holds just the same, which is five
// times as quick as having git unpack it. Otherwise it returns nil.
func fromWorktree(repo *git.Repo, path string, staged git.Hash) *blob {
	const largest = 1 << 20 // a larger file is often staged as a pointer
	path = filepath.Join(repo.Worktree, path)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	saved, err := os.ReadFile(path)
	if err != nil || store.BlobHash(saved) != staged {
		return nil
	}
	content, err := decode(saved)
	if err != nil {
		return nil
	}
	return &blob{size: int64(len(saved)), text: content}
}

// readBlobs gives each version its content. One that has none, such as a submodule, reads as empty.
// It starts more readers if there is much to read.
func (d Diff) readBlobs(versions []*version) error {
	blobs, empty := map[git.Hash]*blob{}, &blob{}
	var wanted []git.Hash
	for _, v := range versions {
		if !v.hasBlob() {
			v.blob = empty
			continue
		}
		if blobs[v.hash] == nil {
			blobs[v.hash] = &blob{}
			wanted = append(wanted, v.hash)
		}
		v.blob = blobs[v.hash]
	}
	if len(wanted) == 0 {
		return nil
	}
	defer d.reader.Hold()()
	objects, err := d.reader.Objects()
	if err := cmp.Or(err, d.repo.Prefetch(wanted)); err != nil {
		return missingObjects(err)
	}
	var readers errgroup.Group
	for hashes := range slices.Chunk(wanted, len(wanted)/readersFor(len(wanted))+1) {
		share := store.ReadAll(d.repo, hashes, readLimit)
		if hashes[0] == wanted[0] {
			share = objects.ReadAll(hashes, readLimit)
		}
		readers.Go(func() error {
			return eachObject(share, func(i int, obj *store.Object) (err error) {
				b := blobs[hashes[i]]
				b.size = obj.Size()
				b.text, err = decode(obj.Body)
				return err
			})
		})
	}
	return readers.Wait()
}

// readersFor returns how many git processes should share so many objects. Each unpacks on one
// processor.
func readersFor(objects int) int {
	const leastShare, mostReaders = 100, 4
	return max(1, min(objects/leastShare, runtime.GOMAXPROCS(0), mostReaders))
}

// eachObject numbers the objects from 0. It stops at the first that cannot be read or used.
func eachObject(objects iter.Seq2[*store.Object, error], use func(int, *store.Object) error) error {
	i := 0
	for obj, err := range objects {
		if err != nil {
			return missingObjects(err)
		}
		if err := use(i, obj); err != nil {
			return err
		}
		i++
	}
	return nil
}
