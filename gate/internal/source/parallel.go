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
	var workers sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(items)); i = taken.Add(1) - 1 {
				results[i] = f(items[i])
			}
		})
	}
	workers.Wait()
	return results
}
