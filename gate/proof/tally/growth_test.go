//go:build unix

package tally

import (
	"strings"
	"testing"

	"git-uap/internal/testkit/growth"
)

func BenchmarkGrowth(b *testing.B) {
	const size = maxLine * 9 / 10
	// These lines have the marks of many patterns, and match none.
	nearMiss := strings.Repeat("1 a, --- ok :: in error: TypeError: ● ms) ", 100) + "\n"
	growth.Benchmark(b, size, map[string]growth.Shape{
		"tap":         growth.Of("«" + string(sample(b, "node-tap.txt")) + "»"),
		"go json":     growth.Of("«" + string(sample(b, "go-json.txt")) + "»"),
		"many tests":  growth.Of("«=== RUN   Test№\n»«--- FAIL: Test№ (0.00s)\n»"),
		"one line":    growth.Of("«ok 1 - a »"),
		"blank lines": growth.Of("«\n»"),
		"colours":     growth.Of("«\x1b[1m\x1b]a\x1b[\n»"),
		"near misses": growth.Of("«" + nearMiss + "»"),
		"a long miss": growth.Of("«" + strings.TrimSpace(nearMiss) + "»"),
	}, func(output string) { read(strings.NewReader(output)) })

	growth.Benchmark(b, size, map[string]growth.Shape{
		"junit cases":      growth.Of("<testsuite>«<testcase name='t№'><failure/></testcase>»"),
		"junit nesting":    growth.Of("«<a xmlns:n№='a'>»<testcase>«<b>»"),
		"junit attributes": growth.Of("<testcase« name='№'»/>"),
	}, func(report string) { readReport(new(Reader), report) })
}
