package gate

import (
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"git-uap/gate/internal/source"
	"git-uap/internal/git"
	"git-uap/internal/testkit/scratch"
)

var (
	largeClone = flag.String("clone", "",
		"a clone of a large repository, such as prometheus/prometheus, which is only read")
	stagedFolder = flag.String("folder", ".", "the folder of -clone that staged files come from")
)

// BenchmarkStaged times all checks on 20 new staged files of about 30 KB, beside gitleaks.
func BenchmarkStaged(b *testing.B) {
	if _, err := exec.LookPath("gitleaks"); err != nil {
		b.Skip("gitleaks is not on PATH")
	}
	program := scratch.Install(b, "git-uap/cmd/git-uap")
	for name, write := range map[string]func(*testing.B, repository){"generated": writeGenerated,
		"real": writeFromClone} {
		b.Run(name, func(b *testing.B) {
			r := newRepository(b)
			write(b, r)
			r.Git("add", "--all")
			ours, peer := race(b, r.Dir(), []string{program, "gate", "--staged"},
				[]string{"gitleaks", "git", "--staged", "--no-banner"})
			peer.reportOver(b, ours, "times-as-fast-as-gitleaks")
		})
	}
}

const stagedFiles = 20

// writeGenerated writes files of five-line functions, a third of them tests.
func writeGenerated(_ *testing.B, r repository) {
	for i := range stagedFiles {
		name, generate := fmt.Sprintf("part%d.go", i), generateCode
		if i%3 == 0 {
			name, generate = fmt.Sprintf("part%d_test.go", i), generateTests
		}
		text := generate(1500, i)
		r.Write(name, text[:strings.LastIndex(text[:30<<10], "\nfunc ")])
	}
}

// writeFromClone copies source files of 20 to 45 KB, spread evenly over -folder of -clone.
func writeFromClone(b *testing.B, r repository) {
	if *largeClone == "" {
		b.Skip("name a repository with -clone")
	}
	clone := r.at(*largeClone)
	var paths []string
	for line := range strings.Lines(clone.Git("ls-tree", "-r", "--long", "HEAD", *stagedFolder)) {
		header, path, _ := strings.Cut(strings.TrimSpace(line), "\t")
		n, _ := strconv.Atoi(strings.Fields(header)[3])
		if n >= 20<<10 && n <= 45<<10 && source.LanguageOf(path) != nil {
			paths = append(paths, path)
		}
	}
	if len(paths) < stagedFiles {
		b.Skipf("only %d source files have that size", len(paths))
	}
	for i := range stagedFiles {
		path := paths[i*len(paths)/stagedFiles]
		r.Write(path, clone.Git("cat-file", "blob", "HEAD:"+path))
	}
}

// BenchmarkLargeChange times the last 1,000 changed files of -clone beside git diff: as one commit,
// and as the commits that made them, each of which must also be searched for secrets.
func BenchmarkLargeChange(b *testing.B) {
	if *largeClone == "" {
		b.Skip("name a repository with -clone")
	}
	program, r := scratch.Install(b, "git-uap/cmd/git-uap"), repository{scratch.NewBare(b), b}
	clone := r.at(*largeClone)
	r.Write("objects/info/alternates", filepath.Join(clone.CommonDir, "objects")+"\n")
	head := string(clone.rev("HEAD"))
	base := head
	for strings.Count(r.Git("diff", "--name-only", base, head), "\n") < 1000 {
		base = r.Git("rev-parse", base+"~10")
	}
	for name, tip := range map[string]string{"one commit": r.Git("commit-tree", "-p", base, "-m",
		"All", head+"^{tree}"), "whole history": head} {
		b.Run(name, func(b *testing.B) {
			command := []string{program, "gate", "--base", base, "--head", tip}
			ours, peer := race(b, r.Dir(), command, []string{"git", "diff", base, tip})
			ours.reportOver(b, peer, "times-git-diff")
			if megabytes, ok := scratch.PeakMegabytes(commandIn(r.Dir(), command)); ok {
				b.ReportMetric(megabytes, "peak-MB")
			}
		})
	}
}

// BenchmarkRewrite times a file in which every line changes, per line, at 50,000 lines against
// 1,000.
func BenchmarkRewrite(b *testing.B) {
	program := scratch.Install(b, "git-uap/cmd/git-uap")
	for name, generate := range map[string]func(int, int) string{"all.go": generateCode,
		"all_test.go": generateTests} {
		b.Run(name, func(b *testing.B) {
			r := newRepository(b)
			command := func(lines int) []string {
				base, head := r.commit(name, generate(lines, 1)), r.commit(name, generate(lines, 2))
				return []string{program, "gate", "--base", string(base), "--head", string(head)}
			}
			large, small := race(b, r.Dir(), command(50_000), command(1_000))
			b.ReportMetric(large.clock.Seconds()/50/small.clock.Seconds(), "times-per-line")
		})
	}
}

// A cost is the time that a command took. Its processor time takes in the processes that it starts.
type cost struct{ clock, processor time.Duration }

// reportOver reports a ratio by the clock, and in processor time, which other work disturbs less.
func (c cost) reportOver(b *testing.B, other cost, unit string) {
	b.ReportMetric(c.clock.Seconds()/other.clock.Seconds(), unit)
	b.ReportMetric(c.processor.Seconds()/other.processor.Seconds(), unit+"-in-CPU")
}

// race runs two commands in turn, and returns what each took in all.
func race(b *testing.B, dir string, first, second []string) (cost, cost) {
	var costs [2]cost
	for b.Loop() {
		for i, args := range [][]string{first, second} {
			cmd, start := commandIn(dir, args), time.Now()
			if status := git.ExitCode(cmd.Run()); status != 0 && status != 1 {
				b.Fatalf("%v: exit status %d", args, status)
			}
			costs[i].clock += time.Since(start)
			costs[i].processor += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		}
	}
	b.ReportMetric(float64(costs[0].clock)/float64(b.N), "ns/op")
	return costs[0], costs[1]
}

func commandIn(dir string, args []string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	return cmd
}

func generateCode(lines, seed int) string {
	return generate(lines, seed,
		"func scale#(value# int) (int, error) {\n\t// Limit # keeps the result in range.\n"+
			"\tif value# > limit# { return 0, errors.New(\"value # is too large\") }\n\treturn value# * factor#, nil\n} // scale#\n")
}

func generateTests(lines, seed int) string {
	return generate(lines, seed,
		"func TestScale#(t *testing.T) {\n\tgot#, err := scale#(#)\n\trequire.NoError(t, err, \"scale#\")\n"+
			"\tif got# != want# { t.Errorf(\"got %d\", got#) }\n} // TestScale#\n")
}

// generate repeats five lines, in which # becomes a number that no other repeat or seed has.
func generate(lines, seed int, template string) string {
	var text strings.Builder
	text.WriteString("package big\n")
	for i := range lines / 5 {
		text.WriteString(strings.ReplaceAll(template, "#", fmt.Sprint(seed*100_000+i)))
	}
	return text.String()
}
