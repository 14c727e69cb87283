package scratch

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// outside is the environment that the tests were started in. Only the Go compiler gets it.
var outside = os.Environ()

// Build compiles main packages into one folder as install.sh does, and returns the first's path.
func Build(tb testing.TB, pkg string, others ...string) string {
	tb.Helper()
	program := filepath.Join(tb.TempDir(), filepath.Base(pkg))
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w",
		"-o", filepath.Dir(program), pkg)
	cmd.Args = append(cmd.Args, others...)
	cmd.Env = slices.Concat(outside, []string{"CGO_ENABLED=0"})
	if out, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("building %s: %v\n%s", pkg, err, out)
	}
	return program
}

// Install is [Build] for programs that are timed. It copies them as install.sh does, since a large
// file can start slower as the linker left it.
func Install(tb testing.TB, pkg string, others ...string) string {
	tb.Helper()
	built, bin := Build(tb, pkg, others...), tb.TempDir()
	out, err := exec.Command("cp", "-R", filepath.Dir(built)+"/.", bin).CombinedOutput()
	if err != nil {
		tb.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(bin, filepath.Base(built))
}

// PeakMegabytes runs a command and returns the peak memory of its largest process. It needs GNU
// time, since the kernel's figure for a child of ours would start at our own size.
func PeakMegabytes(cmd *exec.Cmd) (megabytes float64, ok bool) {
	timed := exec.Command("time", append([]string{"--format=\n%M", cmd.Path}, cmd.Args[1:]...)...)
	timed.Dir, timed.Env, timed.Stdin = cmd.Dir, cmd.Env, cmd.Stdin
	out, _ := timed.CombinedOutput() // without the program, there is no number
	report := strings.TrimSpace(string(out))
	kilobytes, err := strconv.ParseFloat(report[strings.LastIndexByte(report, '\n')+1:], 64)
	return kilobytes / 1024, err == nil
}
