//go:build unix

package recipe

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"git-uap/internal/testkit/growth"
)

// Each input starts with a line that names its file, and any task.
func readShape(input string) ([]Step, error) {
	command, text, _ := strings.Cut(input, "\n")
	return read(map[string]string{strings.Fields(command)[0]: text}, command)
}

// longFiles only have much to say.
var longFiles = map[string]growth.Shape{
	"make rules":      growth.Of("Makefile\n«t№: d№\n\tcc -o $@ $(FLAGS) main.c\n»"),
	"make appends":    growth.Of("Makefile\n«A += source/file№.c\n»all:\n\tcc $(A)\n"),
	"make prefixes":   growth.Of("Makefile\nA =« file№.c»\nall:\n\tcc $(addprefix x/,$(A))\n"),
	"make one line":   growth.Of("Makefile\nall:\n\techo« a word \\\n»\n"),
	"make conditions": growth.Of("Makefile\nall:\n\ta\n«ifndef NAME№\n»"),
	"just recipes":    growth.Of("justfile\n«t№ to='x':\n  echo {{to}}\n»"),
	"just sum":        growth.Of("justfile\nall:\n  echo {{«'source/file№.c' + »''}}\n"),
	"task tasks":      growth.Of("Taskfile.yml\ntasks:\n  default: a\n«  t№: {cmds: [cc a]}\n»"),
	"task comments":   growth.Of("Taskfile.yml\ntasks:\n«  # a note\n\n»  default: a\n"),
	"package scripts": growth.Of("package.json a\n" + `{"scripts": {«"t№": "a", »"a": "b"}}`),
}

// products ask for one half of the file to be used for each item of the other.
var products = map[string]growth.Shape{
	"make foreach":      growth.Of("Makefile\nall:\n\t$(foreach x,«a »,«b»)\n"),
	"make substitution": growth.Of("Makefile\nA =« a»\nall:\n\t$(A:a=«b»)\n"),
	"make subst":        growth.Of("Makefile\nall:\n\t$(subst a,«b»,«a»)\n"),
	"make filter":       growth.Of("Makefile\nall:\n\t$(filter« a»,« b»)\n"),
	"make stem":         growth.Of("Makefile\nall: «a».o\n%.o:« %.c»\n\ta\n"),
	"make patterns":     growth.Of("Makefile\nall:« t№»\n«%.№ »:\n\ta\n"),
	"make exports":      growth.Of("Makefile\nexport A := «a»\nall:« t№»\nt%:\n\ta\n"),
	"make settings":     growth.Of("Makefile\nall:« t№»\nt%: A = «a»\n"),
	"make shared names": growth.Of("Makefile\nall:« t№»\n«t№ »: «a»\n"),
	"make blank lines":  growth.Of("Makefile\nall:« t№»\nt%:\n«\t\n»"),
	"just value":        growth.Of("justfile\nall x='«a»':\n  {{«x »}}\n"),
	"just variable":     growth.Of("justfile\nx := «a »if\nall:\n  «{{x}}»\n"),
	"just blank lines":  growth.Of("justfile\nall:« (t '№')»\nt x:\n«\n»"),
	"just positional": growth.Of(
		"justfile\nset positional-arguments\nall: (t '«a»')\nt x:\n«  a\n»"),
	"task aliases": growth.Of("Taskfile.yml\nx: &x {aliases: [«a,»]}\ntasks:\n«  t№: *x\n»"),
	"task keys": growth.Of(
		"Taskfile.yml\n«k№: a\n»tasks:\n  a: ''\n  default: {deps: [«a,»]}\n"),
	"task variables": growth.Of(
		"Taskfile.yml\nvars:\n«  v№: []\n»tasks:\n  a: ''\n  default: {deps: [«a,»]}\n"),
	"task includes": growth.Of("Taskfile.yml\nx: &x «a»\nincludes:\n«  i№: *x\n»"),
}

// largest is the size of file that the guard reads.
const largest = 1 << 20

func TestALongFileIsReadWhole(t *testing.T) {
	for name, shape := range longFiles {
		if steps, err := readShape(shape(largest / 4)); err != nil || len(steps) != 1 {
			t.Errorf("%s: got %d steps, %v", name, len(steps), err)
		}
	}
}

func TestAProductIsRefusedBeforeItIsMade(t *testing.T) {
	for name, shape := range products {
		input := shape(largest / 12)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readShape(input)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 50*MaxText {
			t.Errorf("%s took %d MiB", name, used>>20)
		}
		if !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
		if _, err := readShape(shape(100)); errors.Is(err, ErrTooLarge) {
			t.Errorf("%s is refused even when it is small", name)
		}
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, shapes := range []map[string]growth.Shape{longFiles, products} {
		growth.Benchmark(b, largest, shapes, func(input string) { _, _ = readShape(input) })
	}
}
