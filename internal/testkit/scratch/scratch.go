// Package scratch gives tests real repositories and keys, cut off from the
// environment and the home folder of whoever runs them.
package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
)

// GitConfig is the whole global git configuration of a scratch home.
const GitConfig = `[user]
	name = Test Owner
	email = owner@example.com
[init]
	defaultBranch = main
[gc]
	auto = 0
[maintenance]
	auto = false
[receive]
	autoGC = false
[core]
	fsync = none
`

// QuickRaceExit is the variable that keeps each run of a race-checked program from ending with a
// second's sleep.
const QuickRaceExit = "GORACE=atexit_sleep_ms=0"

// Main runs a package's tests in an environment that is empty but for PATH and a scratch home.
func Main(m *testing.M) {
	home, err := os.MkdirTemp("", "git-uap-home-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	config := filepath.Join(home, ".gitconfig")
	if err := os.WriteFile(config, []byte(GitConfig), 0o600); err != nil {
		panic(err)
	}
	path, tmp := os.Getenv("PATH"), os.TempDir()
	os.Clearenv()
	variables := []string{
		"PATH=" + path, "TMPDIR=" + tmp, "HOME=" + home, "GIT_CONFIG_NOSYSTEM=1", QuickRaceExit,
	}
	for _, variable := range variables {
		key, value, _ := strings.Cut(variable, "=")
		if err := os.Setenv(key, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// Repo is a repository in which any failure ends the test.
type Repo struct {
	*git.Repo
	tb testing.TB
}

// New returns a repository with one commit on main.
func New(tb testing.TB) Repo {
	tb.Helper()
	r := create(tb, "init")
	r.Write("README.md", "hello\n")
	r.CommitAll("Start")
	return r
}

// NewBare returns an empty bare repository.
func NewBare(tb testing.TB) Repo {
	tb.Helper()
	return create(tb, "init", "--bare")
}

// Clone returns a clone whose origin is r.
func (r Repo) Clone() Repo {
	r.tb.Helper()
	return create(r.tb, "clone", r.Dir())
}

func create(tb testing.TB, args ...string) Repo {
	tb.Helper()
	dir := tb.TempDir()
	Repo{&git.Repo{Worktree: dir}, tb}.Git(append(args, "--quiet", "--template=", dir)...)
	repo, err := git.Open(dir)
	expect.OK(tb, err)
	return Repo{repo, tb}
}

// Git runs git and returns its output.
func (r Repo) Git(args ...string) string {
	r.tb.Helper()
	out, err := r.Run(args...)
	if err != nil {
		r.tb.Fatalf("git %s: %v", strings.Join(args, " "), err)
	}
	return out
}

// Write puts a file in the worktree.
func (r Repo) Write(path, content string) {
	r.tb.Helper()
	path = filepath.Join(r.Dir(), path)
	expect.OK(r.tb, os.MkdirAll(filepath.Dir(path), 0o755))
	expect.OK(r.tb, os.WriteFile(path, []byte(content), 0o644))
}

// CommitAll commits the whole worktree.
func (r Repo) CommitAll(message string) git.Hash {
	r.tb.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	head, err := r.Lookup("HEAD")
	expect.OK(r.tb, err)
	return head
}

// Key returns a new Ed25519 key.
func Key(tb testing.TB) sign.Signer {
	tb.Helper()
	private, err := sign.Generate("test")
	expect.OK(tb, err)
	signer, err := sign.InProcess(private)
	expect.OK(tb, err)
	return signer
}
