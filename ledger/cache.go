package ledger

import (
	"maps"
	"sync/atomic"

	"git-uap/ledger/internal/cache"
)

const (
	wholeCache cache.File[*fold] = "ledger"
	briefCache cache.File[*fold] = "ledger-brief"
	// authorityCache is the brief fold without any work, which is all that requests need.
	authorityCache cache.File[*fold] = "ledger-authority"
)

// Saving a long ledger's whole fold costs more than folding a few entries again, so a process that
// has saved it once lets the file fall behind by up to maxLag entries.
const (
	longLedger = 1000
	maxLag     = 100
)

// memory saves a process that reads and writes many times from loading and saving the whole fold
// each time. Like the files it is only a head start: every read still goes by the ref.
type memory struct {
	last     atomic.Pointer[fold] // is never changed, only copied
	hasSaved atomic.Bool
}

// cached returns the fold in a cache, or the fold of no entries.
func (l *Ledger) cached(file cache.File[*fold]) *fold {
	if f, ok := file.Load(l.repo); ok {
		return f
	}
	return newFold()
}

// whole returns the last whole fold that was kept, for the caller to use up.
func (l *Ledger) whole() *fold {
	f := l.memory.last.Load()
	if f == nil {
		f = l.cached(wholeCache)
		f.onDisk = f.Len()
		l.memory.last.Store(f)
	}
	return f.clone()
}

func (f *fold) clone() *fold {
	rest := *f
	rest.Nonces = nil // the longest map, which reflection would copy many times slower
	own := cache.Copy(&rest)
	own.Nonces = maps.Clone(f.Nonces)
	return own
}

// keep remembers a fold that the local ref has reached. A clone that cannot be written still reads.
func (l *Ledger) keep(f *fold) {
	l.noteVerified(f.State.Tip)
	mayLag := l.memory.hasSaved.Swap(true) && f.onDisk >= longLedger
	if !mayLag || f.Len()-f.onDisk > maxLag {
		wholeCache.Save(l.repo, f)
		f.onDisk = f.Len()
	}
	l.keepBrief(f)
	f.unsaved = false
	l.memory.last.Store(f.clone())
}

func (l *Ledger) keepBrief(whole *fold) *fold {
	brief := whole.brief()
	briefCache.Save(l.repo, brief)
	idle := *brief
	idle.State.Work = Work{}
	authorityCache.Save(l.repo, &idle)
	return brief
}
