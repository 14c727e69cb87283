package source

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map applies f to each item, on all processors. The checks use it to read files side by side.
func Map[T, R any](items []T, f func(T) R) []R {
	results := make([]R, len(items))
	var taken atomic.Int64
	work := func() {
		for i := taken.Add(1) - 1; i < int64(len(items)); i = taken.Add(1) - 1 {
			results[i] = f(items[i])
		}
	}
	var others sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return results
}
