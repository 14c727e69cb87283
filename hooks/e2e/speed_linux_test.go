package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
	"git-uap/policies"
)

// peerVariable names the program of bash-guard, another hook in Go to compare with.
const peerVariable = "UAP_PEER"

// BenchmarkPassingCall times whole processes in turns: the hook on a read that passes, a Go
// program that does nothing, and the peer if there is one. The ratios are of median times.
// The peer is someone else's program, so start the benchmark under `unshare -rn`.
func BenchmarkPassingCall(b *testing.B) {
	bin := filepath.Dir(scratch.Install(b, "git-uap/cmd/git-uap", "git-uap/cmd/git-uap-hook", "./testdata/nothing"))
	b.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	peer := option(peerVariable)
	if peer != "" { // a fresh copy starts a tenth sooner, so it must be as fresh as ours
		if out, err := exec.Command("cp", peer, bin).CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, out)
		}
		peer = filepath.Base(peer)
	}
	c := newClone(b)
	c.uap("init", "--agents", "claude")
	starter, err := policies.ReadFile(filepath.Join(c.Worktree, policies.Path))
	expect.OK(b, err)
	const usual = "queue: {checks: make test}\nmissions: {worker: claude}\n"
	c.Write(policies.Path, string(starter)+usual)
	c.CommitAll("Add the policy")
	c.Git("gc", "--quiet")
	hook := []string{"git-uap-hook", "claude", "--if-installed"}
	for _, call := range []struct{ name, tool, input string }{
		{"status", "Bash", `{"command": "git status"}`},
		{"pipeline", "Bash", `{"command": "grep -rn TODO . 2>&1 | sort | tail -20"}`},
		{"read", "Read", `{"file_path": "README.md"}`},
	} {
		const form = `{"session_id": "3f0c1d52-7b7e", "permission_mode": "default", "cwd": %q,
			"hook_event_name": "PreToolUse", "tool_name": %q, "tool_input": %s}`
		payload := fmt.Appendf(nil, form, c.Worktree, call.tool, call.input)
		b.Run(call.name, func(b *testing.B) {
			var ours, floor, theirs []cost
			for b.Loop() {
				took, reply := timeCall(b, c.Worktree, payload, hook...)
				if len(reply) > 0 {
					b.Fatalf("the call did not pass: %s", reply)
				}
				ours = append(ours, took)
				took, _ = timeCall(b, c.Worktree, payload, "nothing")
				floor = append(floor, took)
				if peer != "" {
					took, _ = timeCall(b, c.Worktree, payload, peer)
					theirs = append(theirs, took)
				}
			}
			compare(b, ours, floor, "nothing")
			b.ReportMetric(median(ours, func(c cost) int64 { return c.faults }), "faults/op")
			if theirs != nil {
				compare(b, ours, theirs, "peer")
			}
			if megabytes, ok := scratch.PeakMegabytes(hookCommand(c.Worktree, payload, hook)); ok {
				b.ReportMetric(megabytes, "peak-MB")
			}
		})
	}
}

func hookCommand(dir string, payload []byte, args []string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdin = dir, bytes.NewReader(payload)
	return cmd
}

func timeCall(b *testing.B, dir string, payload []byte, args ...string) (cost, []byte) {
	cmd := hookCommand(dir, payload, args)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	took := time.Since(start)
	if err != nil {
		b.Fatalf("%s: %v\n%s", args, err, out)
	}
	ended := cmd.ProcessState
	faults := ended.SysUsage().(*syscall.Rusage).Minflt
	return cost{took, ended.UserTime() + ended.SystemTime(), faults}, out
}

// cost is that of a process and its children. On a busy machine, only the processor time tells.
type cost struct {
	wall, cpu time.Duration
	faults    int64
}

// compare reports the ratios of the medians.
func compare(b *testing.B, ours, theirs []cost, name string) {
	wall := func(c cost) time.Duration { return c.wall }
	cpu := func(c cost) time.Duration { return c.cpu }
	b.ReportMetric(median(ours, wall), "ns/op")
	b.ReportMetric(median(ours, cpu), "cpu-ns/op")
	b.ReportMetric(median(ours, wall)/median(theirs, wall), "x-"+name)
	b.ReportMetric(median(ours, cpu)/median(theirs, cpu), "cpu-x-"+name)
}

func median[T ~int64](costs []cost, of func(cost) T) float64 {
	return float64(slices.Sorted(slices.Values(list.Map(costs, of)))[len(costs)/2])
}
