package githooks

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"git-uap/hooks/internal/userfiles"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
)

// lefthook writes its own hooks anew at every install, so we join its personal config, which is not
// committed. The gate is one of its scripts and not a command, which it would skip in a push that
// changes no file.
const (
	lefthookFolder = ".lefthook-local"
	lefthookJobs   = lefthookFolder + "/git-uap.yml"
	lefthookLine   = "extends: [" + lefthookJobs + "] " + mark + "\n"
	lefthookIgnore = mark + ", for lefthook\n*lefthook-local.y*ml\n" +
		"/" + lefthookFolder + "/**/git-uap.*\n"

	lefthookJobsContent = mark + `
pre-commit:
  scripts:
    git-uap.sh: {runner: sh}
pre-push:
  scripts:
    git-uap.sh: {runner: sh, use_stdin: true}
`
)

// lefthookScript is the gate as a script of lefthook's.
type lefthookScript struct {
	repo *git.Repo
	name Name
}

func (l lefthookScript) script() string {
	return filepath.Join(l.repo.Worktree, lefthookFolder, string(l.name), "git-uap.sh")
}

func (l lefthookScript) jobs() string { return filepath.Join(l.repo.Worktree, lefthookJobs) }

func (l lefthookScript) content() string { return hookScript(l.name, "", ":") }

func (l lefthookScript) describe() File {
	return File{Hook: l.name, Path: l.script(), Manager: "lefthook"}
}

// personalConfig returns the path that lefthook reads, or "" if the worktree does not use lefthook.
func (l lefthookScript) personalConfig() string {
	find := func(stem string) string {
		for _, prefix := range []string{"", ".", ".config/"} {
			for _, extension := range []string{".yml", ".yaml", ".json", ".jsonc", ".toml"} {
				name := prefix + stem + extension
				if fspath.Exists(filepath.Join(l.repo.Worktree, name)) {
					return name
				}
			}
		}
		return ""
	}
	name := find("lefthook-local")
	if main := find("lefthook"); name == "" && main != "" {
		name = strings.TrimSuffix(main, path.Ext(main)) + "-local.yml"
	}
	if name == "" {
		return ""
	}
	return filepath.Join(l.repo.Worktree, name)
}

// joined returns the personal config with our line, if the line fits there.
func (l lefthookScript) joined() (config string, fits bool) {
	content, err := fspath.ReadIfThere(l.personalConfig())
	if err != nil || !slices.Contains([]string{".yml", ".yaml"}, filepath.Ext(l.personalConfig())) {
		return "", false
	}
	theirs := strings.Replace(string(content), lefthookLine, "", 1)
	var before, after map[string]yaml.Node
	err = errors.Join(yaml.Unmarshal([]byte(theirs), &before),
		yaml.Unmarshal([]byte(lefthookLine+theirs), &after))
	return lefthookLine + theirs, err == nil && len(after) == len(before)+1
}

func (l lefthookScript) fits() bool {
	_, fits := l.joined()
	return fits
}

func (l lefthookScript) holds() bool {
	config, _ := os.ReadFile(l.personalConfig())
	return strings.Contains(string(config), lefthookLine) &&
		holdsExactly(l.script(), l.content(), 0o755) &&
		holdsExactly(l.jobs(), lefthookJobsContent, 0o644)
}

func (l lefthookScript) excludeFile() string {
	return filepath.Join(l.repo.CommonDir, "info", "exclude")
}

// install covers every worktree, since lefthook reads each one's own files.
func (l lefthookScript) install() error {
	excluded, err := fspath.ReadIfThere(l.excludeFile())
	if err == nil && !strings.Contains(string(excluded), lefthookIgnore) {
		err = userfiles.Rewrite(l.excludeFile(), append([]byte(lefthookIgnore), excluded...))
	}
	if err != nil {
		return err
	}
	return l.inEachWorktree(func(here lefthookScript) error {
		config, fits := here.joined()
		if !fits || here.holds() {
			return nil
		}
		return errors.Join(
			writeIfChanged(here.script(), here.content(), 0o755),
			writeIfChanged(here.jobs(), lefthookJobsContent, 0o644),
			userfiles.Rewrite(here.personalConfig(), []byte(config)))
	})
}

func (l lefthookScript) uninstall() (changed bool, err error) {
	err = l.inEachWorktree(func(here lefthookScript) error {
		if !fspath.Exists(here.script()) {
			return nil
		}
		changed = true
		err := errors.Join(removeText(here.personalConfig(), lefthookLine),
			fspath.RemoveIfThere(here.jobs()), os.Remove(here.script()))
		_ = os.Remove(filepath.Dir(here.script())) // folders that hold other files stay
		_ = os.Remove(filepath.Dir(here.jobs()))
		return err
	})
	if err != nil {
		return false, err
	}
	return changed, removeText(l.excludeFile(), lefthookIgnore)
}

func (l lefthookScript) inEachWorktree(do func(lefthookScript) error) error {
	worktrees, err := userfiles.Worktrees(l.repo)
	for _, worktree := range worktrees {
		err = errors.Join(err, do(lefthookScript{worktree, l.name}))
	}
	return err
}

// untilLefthook is for a hook that lefthook has not taken yet, and will at its next install.
type untilLefthook struct {
	wrapper
	later lefthookScript
}

func (u untilLefthook) holds() bool { return u.wrapper.holds() && u.later.holds() }
func (u untilLefthook) install() error {
	return errors.Join(u.later.install(), u.wrapper.install())
}
