package install

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// CheckProgram fails unless the git-uap-hook that a clone's entries would run is of this version.
func CheckProgram(ctx context.Context, repo *git.Repo, version string) error {
	path, err := findHookProgram(repo)
	switch {
	case err != nil:
		return err
	case path != "":
		return contract.CheckVersion(ctx, path, version)
	case needsHookProgram(repo):
		return problem.Newf(allDenied).Hint(contract.InstallBoth)
	}
	return problem.Newf("git-uap-hook is missing, so the agents' hooks cannot be renewed; " +
		"those that are installed still work").Hint(contract.InstallBoth)
}

const allDenied = "git-uap-hook is missing, so the agents' hooks deny every call"

// findHookProgram looks where a clone's entries do, and returns "" if it is not there.
func findHookProgram(repo *git.Repo) (string, error) {
	folder, err := repo.Config(contract.BinKey)
	if err != nil {
		return "", err
	}
	path, err := exec.LookPath(contract.HookProgram)
	if err != nil {
		path, _ = exec.LookPath(filepath.Join(folder, contract.HookProgram))
	}
	return path, nil
}

func needsHookProgram(repo *git.Repo) bool {
	return slices.ContainsFunc(client.All(), func(adapter *client.Adapter) bool {
		form := adapter.Config.Runs(repo)
		return adapter.Config.RunsGlobally() || form != "" && form != client.Released
	})
}

// hasHookProgram reports whether an entry that is installed now would find git-uap-hook.
func hasHookProgram() bool {
	_, notOnPath := exec.LookPath(contract.HookProgram)
	_, notBeside := contract.Beside(contract.HookProgram)
	return notOnPath == nil || notBeside == nil
}

// BinFolder returns the programs' folder. It prefers the names on PATH, which outlast an upgrade
// that moves the files behind them.
func BinFolder() (string, error) {
	if onPath, err := exec.LookPath(contract.MainProgram); err == nil {
		folder := filepath.Dir(onPath)
		if _, err := exec.LookPath(filepath.Join(folder, contract.HookProgram)); err == nil {
			return folder, nil
		}
	}
	path, err := contract.Beside(contract.HookProgram)
	if err != nil { // git's hooks need only git-uap
		path, err = os.Executable()
	}
	return filepath.Dir(path), err
}
