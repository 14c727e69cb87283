package approvals

import (
	"encoding/json"
	"os"

	"git-uap/internal/atomicfile"
	"git-uap/ledger"
)

// cacheFile saves checking every signature at every look. No write relies on it.
type cacheFile struct {
	Ledger ledger.Hash
	Chains []folded
}

func (v *view) cachePath() string { return v.repo.Private("cache", "approvals") }

// cached also reports whether the ledger is still where it was. If the ledger has
// left that entry behind on a fork, nothing that was judged there counts.
func (v *view) cached() (chains map[ID]folded, current bool) {
	var file cacheFile
	data, _ := os.ReadFile(v.cachePath())
	if json.Unmarshal(data, &file) != nil {
		return nil, false
	}
	if _, err := v.timeline.At(file.Ledger); err != nil {
		return nil, false
	}
	chains = make(map[ID]folded, len(file.Chains))
	for _, f := range file.Chains {
		chains[f.ID] = f
	}
	return chains, file.Ledger == v.timeline.Now.Tip
}

func (v *view) cache() {
	if data, err := json.Marshal(cacheFile{v.timeline.Now.Tip, v.chains}); err == nil {
		_ = atomicfile.Write(v.cachePath(), data, 0o600) // a clone that cannot be written still reads
	}
}
