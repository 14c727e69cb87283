package githooks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/hooks/internal/contract"
	"git-uap/hooks/machinewide"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
)

// From 2.54, git takes hooks from its config and runs them beside a repository's own. An older git
// has only core.hooksPath, which replaces them all. So there the machine's folder of hooks has a
// script for each of git's hooks, which runs the one that git would have run.

// passedOn lists git's hooks, less ours and push-to-checkout, whose mere presence changes a push.
var passedOn = []Name{
	"applypatch-msg", "pre-applypatch", "post-applypatch", "pre-merge-commit", "prepare-commit-msg",
	"commit-msg", "post-commit", "pre-rebase", "post-checkout", "post-merge", "post-rewrite",
	"pre-receive", "update", "proc-receive", "post-receive", "post-update", "reference-transaction",
	"pre-auto-gc", "sendemail-validate", "post-index-change",
	"p4-changelist", "p4-prepare-changelist", "p4-post-changelist", "p4-pre-submit",
}

// lfsHooks are those that Git LFS puts in a clone by itself, and now cannot.
var lfsHooks = []Name{PrePush, "post-checkout", "post-commit", "post-merge"}

// GlobalConfig is the file that the user's git config includes.
func GlobalConfig(home *git.Repo) string { return home.Private("gitconfig") }

func globalDir(home *git.Repo) string { return home.Private("git-hooks") }

// isGlobalDir reports whether a value of core.hooksPath is the one that [InstallGlobal] sets.
func isGlobalDir(path string) bool {
	home, err := machinewide.Repo()
	return err == nil && path == globalDir(home)
}

// InstallGlobal writes [GlobalConfig], which has git call us in every repository, and the scripts
// that it names. The programs are in bin.
func InstallGlobal(home *git.Repo, bin string) ([]File, error) {
	modern, err := hasConfigHooks(home)
	if err != nil {
		return nil, err
	}
	dir, config := globalDir(home), globalConfig(home, bin, modern)
	changed := !holdsExactly(GlobalConfig(home), config, 0o644)
	for _, name := range append(names(), passedOn...) {
		path, script := filepath.Join(dir, string(name)), passOnScript(dir, name)
		changed = changed || !holdsExactly(path, script, 0o755)
		if err := writeIfChanged(path, script, 0o755); err != nil {
			return nil, err
		}
	}
	var files []File
	for _, name := range names() {
		file := File{Hook: name, Path: GlobalConfig(home), Changed: changed}
		if !modern {
			file.Path, file.Manager = filepath.Join(dir, string(name)), "core.hooksPath"
		}
		files = append(files, file)
	}
	return files, writeIfChanged(GlobalConfig(home), config, 0o644)
}

// UninstallGlobal removes what [InstallGlobal] wrote. git passes over an included file that is
// gone.
func UninstallGlobal(home *git.Repo) ([]File, error) {
	var files []File
	for _, name := range names() {
		files = append(files, File{Hook: name, Path: GlobalConfig(home), Changed: true})
	}
	return files, errors.Join(os.RemoveAll(GlobalConfig(home)), os.RemoveAll(globalDir(home)))
}

// CheckGlobal is [Check] for the machine's hooks, as they are seen from repo.
func CheckGlobal(ctx context.Context, repo *git.Repo) ([]State, error) {
	home, err := machinewide.Repo()
	if err != nil {
		return nil, err
	}
	setting, err := repo.Setting("core.hooksPath")
	if err != nil {
		return nil, err
	}
	var checks []State
	for _, name := range names() {
		check := State{Hook: name, Path: filepath.Join(globalDir(home), string(name))}
		switch reaches, err := Reaches(repo, name, false); {
		case err != nil:
			return nil, err
		case reaches:
			check.Problem = probe(ctx, repo, check.Path)
		case isClonesOwn(setting.Scope):
			check.Outranked = true
		default:
			check.Problem = problem.Newf("git does not call it").
				Hint("run `git uap init --global`")
		}
		checks = append(checks, check)
	}
	return checks, nil
}

// globalConfig has the config hooks in any case, since git may be upgraded. They act unless the
// folder of scripts is in force, so nothing is searched twice.
func globalConfig(home *git.Repo, bin string, modern bool) string {
	dir := globalDir(home)
	var config strings.Builder
	fmt.Fprintf(&config, "%s --global\n[uap]\n\tbin = %s\n", mark, git.QuoteValue(bin))
	if !modern {
		fmt.Fprintf(&config, "[core]\n\thooksPath = %s\n", git.QuoteValue(dir))
	}
	for _, name := range names() {
		const form = `test "$(git config core.hooksPath)" = %s || ` +
			`PATH="$PATH":%s git-uap hook %s %s`
		command := fmt.Sprintf(form, text.Quote(dir), text.Quote(bin), name, contract.Global)
		const section = "[hook \"git-uap-global-%s\"]\n\tevent = %[1]s\n\tcommand = %s\n"
		fmt.Fprintf(&config, section, name, git.QuoteValue(command))
	}
	return config.String()
}

// passOnScript looks each time for the hook that git would have run: in the folder that the
// person's own core.hooksPath names, or else in the repository.
func passOnScript(dir string, name Name) string {
	const folders = "git config --type=path --get-all core.hooksPath"
	theirs := fmt.Sprintf(`dir=$(%s | grep -vxF %s | tail -n 1)
	hook=${dir:-$(git rev-parse --git-common-dir)/hooks}/%s
	[ ! -x "$hook" ] || exec "$hook" "$@"`, folders, text.Quote(dir), name)
	if slices.Contains(lfsHooks, name) {
		theirs += fmt.Sprintf(`
	if [ -d "$(git rev-parse --git-common-dir)/lfs" ] && command -v git-lfs >/dev/null; then
		exec git lfs %s "$@"
	fi`, name)
	}
	if slices.Contains(names(), name) {
		return hookScript(name, contract.Global+" ", theirs)
	}
	const form = "#!/bin/sh\n%s --global. It runs the hook that git would have run.\n{\n\t%s\n}\n"
	return fmt.Sprintf(form, mark, theirs)
}
