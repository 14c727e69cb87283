package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/list"
)

// Prefetch makes a partial clone fetch those of the blobs that it lacks in one request,
// where reading them would make a request for each. In any other clone it does nothing.
func (r *Repo) Prefetch(blobs []Hash) error {
	if len(blobs) == 0 || !r.isPartial() {
		return nil
	}
	lacking, err := r.lacking(blobs)
	if len(lacking) == 0 || err != nil {
		return err
	}
	// pack-objects knows which remote promised them. Its pack is discarded.
	return r.Stream(context.Background(), strings.NewReader(HashLines(lacking...)), nil,
		"pack-objects", "--stdout", "--quiet", "--window=0", "--compression=0")
}

// lacking returns the blobs that are not here. It neither fetches nor unpacks any.
func (r *Repo) lacking(blobs []Hash) ([]Hash, error) {
	out, err := r.RunInput(HashLines(blobs...), "rev-list", "--objects", "--no-object-names",
		"--ignore-missing", "--missing=allow-any", "--stdin")
	here := map[Hash]bool{}
	for _, blob := range ParseHashes(out) {
		here[blob] = true
	}
	return list.Without(blobs, func(blob Hash) bool { return here[blob] }), err
}

// isPartial looks for the mark on a pack from a filtered fetch, which takes no process.
func (r *Repo) isPartial() bool {
	// A wrong no only costs time.
	packs, _ := os.ReadDir(filepath.Join(r.CommonDir, "objects", "pack"))
	return slices.ContainsFunc(packs, func(pack os.DirEntry) bool {
		return filepath.Ext(pack.Name()) == ".promisor"
	})
}
