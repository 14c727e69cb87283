//go:build unix

// Package growth measures how a parser's time grows with its input.
package growth

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
)

// A Shape makes one kind of input, of about a given size in bytes.
type Shape func(size int) string

// Of returns the shape that is made of some parts. One between « and » is repeated, and those
// share the size equally. In them, № stands for a number that counts the copies.
func Of(pattern string) Shape {
	return func(size int) string {
		var input strings.Builder
		share := size / strings.Count(pattern, "«")
		for part := range strings.SplitAfterSeq(pattern, "»") {
			once, repeated, _ := strings.Cut(strings.TrimSuffix(part, "»"), "«")
			input.WriteString(once)
			for i, end := 0, input.Len()+share; repeated != "" && input.Len() < end; i++ {
				const sixDigits = 100_000
				input.WriteString(strings.ReplaceAll(repeated, "№", strconv.Itoa(sixDigits+i)))
			}
		}
		return input.String()
	}
}

// Benchmark reads each shape at a size and at a tenth of it, in turns. It reports how many times as
// long the larger takes in processor time, which is 10 for a linear parser.
func Benchmark(b *testing.B, size int, shapes map[string]Shape, read func(input string)) {
	for _, name := range list.Keys(shapes) {
		b.Run(name, func(b *testing.B) {
			tenth, whole := shapes[name](size/10), shapes[name](size)
			var small, large []time.Duration
			for b.Loop() {
				small = append(small, timed(b, 10, func() { read(tenth) }))
				large = append(large, timed(b, 1, func() { read(whole) }))
			}
			b.ReportMetric(float64(slices.Min(large)), "ns/op")
			b.ReportMetric(float64(slices.Min(large))/float64(slices.Min(small)), "x-tenth")
		})
	}
}

// timed returns the mean processor time of some runs, with that of collecting their garbage.
func timed(b *testing.B, runs int, run func()) time.Duration {
	used := func() time.Duration {
		runtime.GC()
		var usage syscall.Rusage
		expect.OK(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	for range runs {
		run()
	}
	return (used() - before) / time.Duration(runs)
}
