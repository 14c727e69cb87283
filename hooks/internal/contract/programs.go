package contract

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"git-uap/internal/problem"
)

// The two programs, which are installed together.
const (
	MainProgram = "git-uap"
	HookProgram = "git-uap-hook"
)

// The flags of a hook.
const (
	// IfInstalled keeps it silent in a clone that never ran init.
	IfInstalled = "--if-installed"
	// Global marks the one in the user's own settings, which runs in every folder.
	Global = "--global"
)

// InstallBoth is the remedy for one program that is missing, or is not of the other's version.
const InstallBoth = "install git-uap and git-uap-hook together, with install.sh or " +
	"`go install ./cmd/...`"

// Beside returns the program of that name in the folder of the running one.
func Beside(name string) (string, error) {
	self, err := os.Executable()
	if err == nil && runtime.GOOS != "linux" { // the others may give the link that was run
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", err
	}
	return exec.LookPath(filepath.Join(filepath.Dir(self), name))
}

// FindMain prefers the git-uap that was installed with the running program to the one on PATH.
func FindMain() (string, error) {
	path, err := Beside(MainProgram)
	if err != nil {
		path, err = exec.LookPath(MainProgram)
	}
	if err != nil {
		return "", problem.Newf(
			"git-uap is missing: it is neither beside git-uap-hook nor on PATH").
			Hint(InstallBoth)
	}
	return path, nil
}

// CheckVersion fails unless the other of the two programs, at path, is of our version.
func CheckVersion(ctx context.Context, path, ours string) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	printed, err := Output(exec.CommandContext(ctx, path, "--version"))
	if err != nil {
		return problem.Newf("%w", err).Hint(InstallBoth)
	}
	_, theirs, _ := strings.Cut(strings.TrimSpace(string(printed)), " version ")
	if theirs != ours {
		return problem.Newf("git-uap and git-uap-hook differ in version: %s is %.80q, and not %q",
			path, theirs, ours).Hint(InstallBoth)
	}
	return nil
}

// Output runs one of the programs. Its error holds what the program said.
func Output(cmd *exec.Cmd) ([]byte, error) {
	cmd.WaitDelay = time.Second / 2 // a child of the program can outlive it and hold the pipes
	printed, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("%w: %.400s", err, bytes.TrimSpace(exit.Stderr))
	}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return nil, fmt.Errorf("%s failed: %w", cmd.Path, err)
	}
	return printed, nil
}
