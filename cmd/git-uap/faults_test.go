//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

// site is a repository that has run init, driven through the binary.
type site struct {
	t         *testing.T
	dir, home string
}

func newSite(t *testing.T) site {
	s := site{t, t.TempDir(), t.TempDir()}
	writeFile(t, filepath.Join(s.home, ".gitconfig"), scratch.GitConfig)
	s.run("git init -q && git commit -q --allow-empty -m Start && git-uap init")
	return s
}

func (s site) command(script string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir, cmd.Env = s.dir, []string{"HOME=" + s.home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "TMPDIR=" + s.home, scratch.QuickRaceExit}
	return cmd
}

func (s site) run(script string) string {
	s.t.Helper()
	out, err := s.command(script).CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

// killAfter runs a script, kills its whole process group after a delay, and reports whether it had succeeded by then.
func (s site) killAfter(delay time.Duration, script string) (stdout string, done bool) {
	var out bytes.Buffer
	cmd := s.command(script)
	cmd.Stdout, cmd.SysProcAttr = &out, &syscall.SysProcAttr{Setpgid: true}
	expect.OK(s.t, cmd.Start())
	timer := time.AfterFunc(delay, func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) })
	defer timer.Stop()
	err := cmd.Wait()
	return out.String(), err == nil
}

func (s site) hook(command string) string {
	return fmt.Sprintf("printf %%s '%s' | git-uap hook claude", bashPayload(s.dir, command))
}

// grant makes a hook's call, and approves the request that it files.
func (s site) grant(call string) {
	s.run("git-uap approve --yes " + regexp.MustCompile(`request (\w{12})`).FindStringSubmatch(s.run(call))[1])
}

// duration times one run, so that kills fall all over a run on a machine of any speed.
func (s site) duration(script string) time.Duration {
	started := time.Now()
	s.run(script)
	return time.Since(started)
}

func TestKilledWritersLoseNothingAcknowledged(t *testing.T) {
	t.Parallel()
	s, random := newSite(t), rand.New(rand.NewPCG(1, 2))
	span := s.duration("git-uap principal add first --role agent") * 5 / 4
	acknowledged := []string{"first"}
	for i := range 20 {
		name := fmt.Sprint("agent", i)
		if _, done := s.killAfter(time.Duration(random.Int64N(int64(span))), "git-uap principal add --role agent "+name); done {
			acknowledged = append(acknowledged, name)
		}
	}
	listed := s.run("git-uap principal add last --role agent && git-uap verify && git fsck --no-dangling && git-uap principal list")
	for _, name := range acknowledged {
		if !strings.Contains(listed, "\n"+name+" ") {
			t.Errorf("%s was acknowledged, and is not in:\n%s", name, listed)
		}
	}
}

func TestKilledHooksNeverRunAGrantTwice(t *testing.T) {
	t.Parallel()
	s, random := newSite(t), rand.New(rand.NewPCG(3, 4))
	span := s.duration(s.hook("npm publish")) * 5 / 4
	for round := range 4 {
		call := s.hook(fmt.Sprint("git push origin branch", round))
		s.grant(call)
		passes := 0
		for range 4 {
			if reply, done := s.killAfter(time.Duration(random.Int64N(int64(span))), call); done && reply == "" {
				passes++
			}
		}
		for range 2 {
			if s.run(call) == "" {
				passes++
			}
		}
		if passes > 1 {
			t.Errorf("one grant passed %d calls", passes)
		}
	}
	s.run("git-uap verify")
}

func TestWritesSurviveGarbageCollectionAlongside(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var collector sync.WaitGroup
	collector.Go(func() { _ = s.command("while [ ! -e done ]; do git gc --quiet; done").Run() })
	_, err := s.command("for n in 1 2 3 4 5 6; do git-uap principal add agent$n --role agent && " + s.hook("git push") + " || exit; done").Output()
	s.run("touch done")
	collector.Wait()
	if got := s.run("git-uap verify"); err != nil || !strings.Contains(got, "Checked 10 entries") || !strings.Contains(got, "1 request with 1 entry") {
		t.Errorf("writing gave %v, and then: %s", err, got)
	}
}

func TestAGitFolderThatCannotBeWrittenTurnsNoStopIntoAPass(t *testing.T) {
	t.Parallel()
	if exec.Command("unshare", "-rm", "true").Run() != nil {
		t.Skip("needs unshare and mount namespaces")
	}
	for fault, mount := range map[string]string{
		"read-only": "mount --bind .git .git && mount -o remount,ro,bind .git",
		"full":      "cp -a .git ~/copy && mount -t tmpfs -o size=1m tmpfs .git && cp -a ~/copy/. .git && ! cat /dev/zero 2>&- >.git/filler",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			s.grant(s.hook("git push"))
			script := strings.Join([]string{
				mount + " || exit",
				"echo harmless: $(" + s.hook("ls") + ")",
				"echo granted: $(" + s.hook("git push") + ")",
				"echo new: $(" + s.hook("npm publish") + ")",
				"git-uap lead set owner-agent; echo write: $?",
				"git-uap status >/dev/null && git-uap verify >/dev/null; echo reads: $?",
				"rm .git/filler 2>&- || umount .git",
				"echo mended: $(" + s.hook("git push") + ")",
				"git-uap lead set owner-agent >/dev/null && git-uap verify >/dev/null; echo next: $?",
			}, "\n")
			writeFile(t, filepath.Join(s.home, "script"), script)
			want := `\Aharmless:\ngranted: .*"deny"(?s:.*)\nnew: .*"deny"(?s:.*)hint: .*\nwrite: 2\nreads: 0\nmended:\nnext: 0\n\z`
			if got := s.run("unshare -rm sh ~/script"); !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("got:\n%s", got)
			}
		})
	}
}
