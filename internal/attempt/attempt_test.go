package attempt

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
)

func begin(t *testing.T, terms Setting) (*git.Repo, *Attempt) {
	t.Helper()
	dir := t.TempDir()
	clone := &git.Repo{Worktree: dir, CommonDir: filepath.Join(dir, ".git")}
	if found, err := Find(clone); found != nil || err != nil {
		t.Fatalf("before it began: %v, %v", found, err)
	}
	expect.OK(t, Begin(clone, terms))
	found, err := Find(clone)
	expect.OK(t, err)
	return clone, found
}

func TestGrantRunsOnceInItsFolder(t *testing.T) {
	terms := Setting{Grants: []Grant{{ID: "1", Digest: "push", Folder: "."}, {ID: "2", Digest: "unused", Folder: "."}}}
	clone, running := begin(t, terms)
	var granted atomic.Int32
	var calls sync.WaitGroup
	for _, folder := range []string{".", ".", ".", ".", "sub"} {
		calls.Go(func() {
			ok, err := running.Ask(Request{Digest: "push", Folder: folder})
			if err != nil || ok && folder != "." {
				t.Errorf("in %s: %t, %v", folder, ok, err)
			}
			if ok {
				granted.Add(1)
			}
		})
	}
	calls.Wait()
	report, err := End(clone)
	if err != nil || granted.Load() != 1 || len(report.Requests) != 2 || report.HooksFired {
		t.Errorf("granted %d times: %+v, %v", granted.Load(), report, err)
	}
}

func TestReportIsBounded(t *testing.T) {
	clone, running := begin(t, Setting{})
	if _, err := running.Ask(Request{Command: strings.Repeat("x", maxRequestSize)}); !strings.Contains(fmt.Sprint(err), "at most 32 KiB") {
		t.Errorf("a huge request: %v", err)
	}
	for i := range MaxRequests + 1 {
		if _, err := running.Ask(Request{Digest: fmt.Sprint(i)}); err != nil {
			t.Fatal(err)
		}
	}
	if report, err := End(clone); len(report.Requests) != MaxRequests || fmt.Sprint(err) != "kept 20 of 21 requests" {
		t.Errorf("%d requests, %v", len(report.Requests), err)
	}
}

func TestReportFollowsNoLink(t *testing.T) {
	clone, running := begin(t, Setting{})
	outside := filepath.Join(t.TempDir(), "private")
	expect.OK(t, os.WriteFile(outside, []byte(`{"command": "private"}`), 0o600))
	expect.OK(t, os.Symlink(outside, filepath.Join(running.dir, raisedDir, "link")))
	if report, err := End(clone); len(report.Requests) != 0 || !strings.Contains(fmt.Sprint(err), "is not a request") {
		t.Errorf("%+v, %v", report, err)
	}
}

func TestAFolderOfRequestsThatCannotBeReadNamesTheCause(t *testing.T) {
	for want, file := range map[string]string{
		"and any requests with it":   "",
		"put a file or a link there": raisedDir,
		"not a directory":            ".",
	} {
		clone, running := begin(t, Setting{})
		expect.OK(t, os.Remove(filepath.Join(running.dir, raisedDir)))
		if file != "" {
			expect.OK(t, os.RemoveAll(filepath.Join(running.dir, file)))
			expect.OK(t, os.WriteFile(filepath.Join(running.dir, file), nil, 0o600))
		}
		_, err := End(clone)
		expect.Contains(t, fmt.Sprint(err), want)
	}
}

func TestAGrantIsUnusedOnlyIfTheRecordSaysSo(t *testing.T) {
	grants := []Grant{{ID: "1", Digest: "push"}, {ID: "1", Digest: "tag"}, {ID: "2", Digest: "drop"}}
	clone, running := begin(t, Setting{Grants: grants})
	wantUnused := func(want string) {
		t.Helper()
		if report, err := End(clone, grants...); err != nil || fmt.Sprint(report.Unused) != want {
			t.Errorf("unused: %v, %v; want %s", report.Unused, err, want)
		}
	}
	wantUnused("[1 2]")
	if granted, err := running.Ask(Request{Digest: "push"}); !granted {
		t.Fatal("not granted: ", err)
	}
	wantUnused("[2]")
	expect.OK(t, os.RemoveAll(filepath.Join(running.dir, spentDir)))
	wantUnused("[]")
}
