package approvals

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/jsonfile"
	"git-uap/ledger"
)

// glance is what waited when the refs were last as Refs says.
type glance struct {
	Refs    string
	Pending []Request
}

// Glance is [Book.Pending] for a look at many repositories. It starts no process and does not open
// the book, unless a ref has moved since the last look. No decision relies on it.
func Glance(repo *git.Repo, now time.Time, open func() (*Book, error)) ([]Request, error) {
	file := repo.Private("cache", "pending")
	refs, hasLoose := describeRefs(repo)
	var last glance
	if jsonfile.Read(file, &last) == nil && last.Refs == refs {
		return slices.DeleteFunc(withAwaited(repo, last.Pending), func(r Request) bool {
			return !r.Expires.IsZero() && !now.Before(r.Expires)
		}), nil
	}
	if !hasLoose && !mayHavePacked(repo) {
		return nil, nil
	}
	book, err := open()
	if err != nil {
		return nil, err
	}
	pending, err := book.Pending()
	if err == nil {
		_ = jsonfile.Write(file, glance{refs, pending}) // if not, the next look reads the book
	}
	return pending, err
}

// describeRefs returns a digest that changes with the ledger's ref and with each request's, however
// git stores them. It also reports whether a request has a ref in a file of its own.
func describeRefs(repo *git.Repo) (string, bool) {
	loose, err := os.ReadDir(filepath.Join(repo.CommonDir, requestRefs))
	names := []string{ledger.Ref, "reftable/tables.list"}
	for _, entry := range loose {
		names = append(names, requestRefs+entry.Name())
	}
	all := []byte(repo.CommonDir)
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(repo.CommonDir, name))
		all = fmt.Appendln(all, name, string(content), err)
	}
	if packed, err := os.Stat(filepath.Join(repo.CommonDir, "packed-refs")); err == nil {
		all = fmt.Appendln(all, packed.Size(), packed.ModTime().UnixNano())
	}
	return digest(string(all)), len(loose) > 0 || cannotTell(err)
}

// cannotTell reports whether a read failed on something that may be there.
func cannotTell(err error) bool { return err != nil && !errors.Is(err, fs.ErrNotExist) }

func mayHavePacked(repo *git.Repo) bool {
	if _, err := os.Stat(filepath.Join(repo.CommonDir, "reftable")); err == nil {
		return true
	}
	packed, err := os.ReadFile(filepath.Join(repo.CommonDir, "packed-refs"))
	return cannotTell(err) || bytes.Contains(packed, []byte(requestRefs))
}
