//go:build linux || darwin

package runner

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

// addSubmodule commits library as a submodule of repo, and checks it out.
func addSubmodule(repo, library scratch.Repo, path string) git.Hash {
	allowed := []string{"-c", "protocol.file.allow=always", "submodule", "--quiet"}
	repo.Git(append(allowed, "add", library.Dir(), path)...)
	repo.Git(append(allowed, "update", "--init", "--recursive")...)
	return repo.CommitAll("Add " + path)
}

func withSubmodule(t *testing.T) (*fixture, scratch.Repo) {
	source, library := scratch.New(t), scratch.New(t)
	addSubmodule(library, scratch.New(t), "inner")
	addSubmodule(source, library, "lib")
	return fixtureIn(t, source), library
}

// allowLocalSubmodules stands in for a person's settings and credentials.
func allowLocalSubmodules(t *testing.T) {
	t.Setenv("GIT_CONFIG_PARAMETERS", "'protocol.file.allow=always'")
}

func TestSubmodulesNeedNoSetup(t *testing.T) {
	const check = `test -f lib/inner/README.md && test -z "$(git status --porcelain)"`
	f, _ := withSubmodule(t)
	f.job.Setup = []string{"git submodule update --init --recursive"} // a policy may still say so
	f.checks(check).run(Passed)

	bare := f.source.Clone() // which has not fetched them
	expect.Contains(t, fmt.Sprint(fixtureIn(t, bare).checks(check).run(Failed).Notes), "lib could not be fetched")
	allowLocalSubmodules(t)
	fixtureIn(t, f.source.Clone()).checks(check).run(Passed)
}

func TestWorkersAddressIsNotFetchedAsThePerson(t *testing.T) {
	allowLocalSubmodules(t)
	f, _ := withSubmodule(t)
	f.job.Commit = addSubmodule(f.source, scratch.New(t), "private")
	result := f.checks("test -f lib/README.md -a ! -f private/README.md").run(Passed)
	expect.Contains(t, fmt.Sprint(result.Notes), "the submodules that this work adds could not be fetched")
}

func TestWorkInASubmoduleIsKeptAndNeverLinked(t *testing.T) {
	for _, worker := range []string{"", "save 1; cd ..; save 2"} {
		f, _ := withSubmodule(t)
		result := f.worker(save + "touch a; cd lib; echo precious >README.md;" + worker).run(Passed)
		f.wantChanged(result, "a")
		expect.Contains(t, fmt.Sprint(result.Leftovers), "the work in the submodule lib, as the file lib.patch")
		expect.Contains(t, f.allOf(result), "++precious")
		if !cloneIsKept(result) {
			t.Errorf("the clone is gone: %q", result.Notes)
		}
	}
}

func TestSubmoduleMayMoveToAPublishedCommit(t *testing.T) {
	f, _ := withSubmodule(t)
	result := f.worker("git -C lib checkout -q --recurse-submodules HEAD^; rm -rf lib/inner").run(Passed)
	if f.wantChanged(result, "lib"); len(result.Leftovers) > 0 {
		t.Errorf("got %+v", result.Leftovers)
	}
}

func TestMergingTheBaseKeepsItsSubmodules(t *testing.T) {
	f, library := withSubmodule(t)
	library.Write("new", "")
	want := library.CommitAll("Add")
	f.source.Git("-C", "lib", "pull", "--quiet", "--no-recurse-submodules")
	f.job.Base = f.source.CommitAll("Update lib")
	result := f.worker(save + "git merge -q main; touch a; save 1").run(Passed)
	if got := f.source.Git("rev-parse", string(result.Head)+":lib"); git.Hash(got) != want {
		t.Errorf("lib is back at %s", got)
	}
}

func TestRelativeAddresses(t *testing.T) {
	for _, c := range [][3]string{
		{"https://example.com/me/app.git", "../lib.git", "https://example.com/me/lib.git"},
		{"git@example.com:me/app", "../../you/lib", "git@example.com:you/lib"},
		{"/src/app/", "./lib", "/src/app/lib"},
		{"/src/app", "https://example.com/lib", "https://example.com/lib"},
	} {
		if got := resolveAddress(c[0], c[1]); got != c[2] {
			t.Errorf("%s from %s is %s", c[1], c[0], got)
		}
	}
}

// withLargeFile returns a job whose source has a pointer, and whose remote has the file.
func withLargeFile(t *testing.T) (f *fixture, remote string) {
	if _, err := exec.LookPath("git-lfs"); err != nil {
		t.Skip("git-lfs is not installed")
	}
	source, remote := scratch.New(t), t.TempDir()
	source.Git("init", "--quiet", "--bare", remote)
	source.Git("remote", "add", "origin", "file://"+remote)
	source.Git("lfs", "install", "--local")
	source.Git("lfs", "track", "*.bin")
	source.Write("old.bin", "large\n")
	source.CommitAll("Add a large file")
	source.Git("push", "--quiet", "origin", "main")
	expect.OK(t, os.RemoveAll(filepath.Join(source.CommonDir, "lfs")))
	return fixtureIn(t, source).withHooks(), remote
}

func TestLargeFilesComeAndGo(t *testing.T) {
	f, remote := withLargeFile(t)
	result := f.worker("grep -x large old.bin && echo precious >new.bin").run(Passed)
	f.wantChanged(result, "new.bin")
	expect.Contains(t, f.allOf(result), "+oid sha256:")
	move := git.Move{Ref: git.Heads + "work", New: result.Head}
	expect.OK(t, f.source.Remote("origin").Push(t.Context(), move))
	stored, _ := exec.Command("grep", "-rh", "precious", filepath.Join(remote, "lfs")).Output()
	if string(stored) != "precious\n" {
		t.Errorf("the remote has %q", stored)
	}
}

func TestLargeFileWithASecretStaysBehind(t *testing.T) {
	t.Setenv("PASS", "open-sesame")
	f, _ := withLargeFile(t)
	f.job.Secrets = []string{"PASS"}
	result := f.worker("echo $PASS >new.bin").run(Failed)
	expect.Contains(t, result.Reason, "the value of PASS in new.bin")
	if found, _ := exec.Command("grep", "-rl", "open-sesame", f.source.CommonDir).Output(); len(found) > 0 {
		t.Errorf("it is in %s", strings.Fields(string(found)))
	}
}
