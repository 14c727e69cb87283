package gate

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"

	"git-uap/internal/git"
	"git-uap/internal/git/store"
)

// A treeReader reads files of one commit. go-git's own look-up takes a folder that cannot be read
// for one that is not there, so that a policy would go unseen.
type treeReader struct {
	objects *store.Objects
	root    func() (plumbing.Hash, error)
	folders map[plumbing.Hash][]object.TreeEntry
}

// treeOf returns a commit's files. With no commit, there are none.
func treeOf(objects *store.Objects, commit git.Hash) treeReader {
	root := sync.OnceValues(func() (plumbing.Hash, error) {
		if commit == "" {
			return store.Binary(git.EmptyTree), nil
		}
		decoded, err := object.GetCommit(objects, store.Binary(commit))
		if err != nil {
			return plumbing.ZeroHash, fmt.Errorf("commit %s: %w", commit.Short(), err)
		}
		return decoded.TreeHash, nil
	})
	return treeReader{objects, root, map[plumbing.Hash][]object.TreeEntry{}}
}

// readFile returns nil if there is no such file.
func (t treeReader) readFile(path string) ([]byte, error) {
	root, err := t.root()
	if err != nil {
		return nil, missingObjects(err)
	}
	entry := object.TreeEntry{Mode: filemode.Dir, Hash: root}
	for name := range strings.SplitSeq(path, "/") {
		entries, err := t.list(entry)
		i := slices.IndexFunc(entries, func(e object.TreeEntry) bool { return e.Name == name })
		if i < 0 {
			return nil, err
		}
		entry = entries[i]
	}
	if !entry.Mode.IsFile() {
		return nil, nil
	}
	data, err := t.objects.Blob(entry.Hash)
	if err != nil {
		return nil, missingObjects(fmt.Errorf("%s: %w", path, err))
	}
	return data, nil
}

// eachFile visits all plain files. It asks git for a whole level of folders at once.
func (t treeReader) eachFile(visit func(path string, v version)) error {
	root, err := t.root()
	if err != nil {
		return missingObjects(err)
	}
	prefixes, hashes := []string{""}, []git.Hash{store.HashOf(root)}
	for err == nil && len(hashes) > 0 {
		level, folders := prefixes, t.objects.ReadAll(hashes, math.MaxInt64)
		prefixes, hashes = nil, nil
		err = eachObject(folders, func(i int, obj *store.Object) error {
			var tree object.Tree
			err := tree.Decode(obj)
			for _, entry := range tree.Entries {
				path, hash := level[i]+entry.Name, store.HashOf(entry.Hash)
				if entry.Mode == filemode.Dir {
					prefixes, hashes = append(prefixes, path+"/"), append(hashes, hash)
				} else if entry.Mode.IsFile() && entry.Mode != filemode.Symlink {
					visit(path, version{hash: hash, mode: entry.Mode})
				}
			}
			return err
		})
	}
	return err
}

// list returns what is in a folder, and nothing for a file.
func (t treeReader) list(folder object.TreeEntry) ([]object.TreeEntry, error) {
	if folder.Mode != filemode.Dir {
		return nil, nil
	}
	if _, known := t.folders[folder.Hash]; !known {
		tree, err := object.GetTree(t.objects, folder.Hash)
		if err != nil {
			return nil, missingObjects(fmt.Errorf("tree %s: %w", folder.Hash, err))
		}
		t.folders[folder.Hash] = tree.Entries
	}
	return t.folders[folder.Hash], nil
}
