package home

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestMain(m *testing.M) { scratch.Main(m) }

// homeWith makes a home folder. A file that starts with #! can be run.
func homeWith(t *testing.T, files map[string]string) string {
	dir := resolved(t.TempDir())
	for name, content := range files {
		mode := os.FileMode(0o600)
		if strings.HasPrefix(content, "#!") {
			mode = 0o700
		}
		expect.OK(t, atomicfile.Write(filepath.Join(dir, name), []byte(content), mode))
	}
	return dir
}

func TestAJobSeesToolchainsAndWhatItsCommandsName(t *testing.T) {
	seen := map[string]bool{
		".nvm/versions/node/v22/bin/node":          true,
		".local/share/mise/installs/go/1/bin/go":   true,
		"opt/tool/bin/tool":                        true,
		"opt/tool/lib/library":                     true,
		"agent/run.sh":                             true,
		"agent/prompt.txt":                         true,
		"prompts/rules.md":                         true,
		"scripts/check.sh":                         true,
		"prompts/.env":                             false,
		"agent/diary.txt":                          false,
		"opt/tool/notes":                           false,
		"data/customers.csv":                       false,
		".local/share/another-program/its-history": false,
	}
	files := map[string]string{}
	for name := range seen {
		files[name] = "text"
	}
	files["agent/run.sh"] = "#!/bin/sh\ncat prompt.txt"
	dir := homeWith(t, files)
	t.Setenv("PATH", dir+"/opt/tool/bin:"+dir)

	view := Survey(dir)
	view.AddWorker(`~/agent/run.sh --rules="$HOME/prompts" ~`)
	view.AddPrograms("sh ~/scripts/check.sh ~/data/customers.csv")
	for name, want := range seen {
		path := filepath.Join(dir, name)
		if got := fspath.Within(path, view.Shown...) && !fspath.Within(path, view.Withheld...); got != want {
			t.Errorf("%s is seen: %t", name, got)
		}
	}
}

func TestLinksAreFollowedAsTheSystemFollowsThem(t *testing.T) {
	dir := homeWith(t, map[string]string{"deep/er/file": "", "deep/file": "", "file": ""})
	links := map[string]string{
		"folder": "deep/er", "relative": "folder/file", "absolute": dir + "/relative",
		"up": "folder/../file", "deep/back": "../up", "loop": "loop", "lost": "nowhere/file",
	}
	for name, target := range links {
		expect.OK(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	folders := realFolders{}
	for name := range links {
		path := filepath.Join(dir, name)
		if got, want := folders.follow(path), resolved(path); got != want {
			t.Errorf("%s leads to %q, want %q", name, got, want)
		}
	}
}

func TestSettingsKeepMirrorsAndLoseCredentials(t *testing.T) {
	for settings, want := range map[string]string{
		"registry=https://m.test/\r\n//m.test/:_authToken=abc\r\n": "registry=https://m.test/\r\n",
		"[global]\nindex-url = https://me:word@m.test/\n":          "[global]\nindex-url = https://m.test/\n",
		"[env]\nDATABASE = \"x\"\n[tools]\ngo = \"1\"\n":           "[tools]\ngo = \"1\"\n",
		"npmAuthIdent: a:b\ncacheFolder: /mine\nnodeLinker: pnp\n": "nodeLinker: pnp\n",
	} {
		if got := Survey(t.TempDir()).withoutCredentials(settings); got != want {
			t.Errorf("of %q it kept %q", settings, got)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("[a]\nb = \"c\"\n")
	view := Survey(f.TempDir())
	f.Fuzz(func(t *testing.T, before string) {
		const credential = "_authToken=abc\n"
		kept := view.withoutCredentials(before + "\n" + credential)
		if slices.Contains(slices.Collect(strings.Lines(kept)), credential) {
			t.Errorf("it kept %q", kept)
		}
	})
}
