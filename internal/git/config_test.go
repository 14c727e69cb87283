package git_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestConfigIsNeverStale(t *testing.T) {
	r, home := scratch.New(t), t.TempDir()
	t.Setenv("HOME", home)
	write := func(name, content string) {
		expect.OK(t, os.WriteFile(filepath.Join(home, name), []byte(content), 0o600))
	}
	const section = "[Uap \"Mixed\"]\n\tKEY = "
	for _, step := range []struct {
		want   string
		change func()
	}{
		{"", func() {}},
		{"a", func() {
			write(".gitconfig", section+"a\n[include]\n\tpath = more\n[includeIf \"onbranch:topic\"]\n\tpath = ~/topic\n")
		}},
		{"b", func() { write("more", section+"b") }},
		{"c", func() { write("more", section+"c") }},
		{"c", func() { write("topic", section+"d") }},
		{"d", func() { r.Git("checkout", "--quiet", "-b", "topic") }},
		{"two\nlines", func() { r.Git("config", "uap.Mixed.key", "two\nlines") }},
		{home + "/e", func() { t.Setenv("GIT_CONFIG_PARAMETERS", "'uap.Mixed.key'='~/e'") }},
	} {
		step.change()
		if got, err := r.ConfigPath("UAP.Mixed.Key"); got != step.want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, step.want)
		}
	}
	r.Git("remote", "add", "my.fork", "../fork")
	r.Git("config", "remote.pushDefault", "my.fork")
	if names, err := r.Remotes(); fmt.Sprint(names) != "[my.fork]" || err != nil {
		t.Errorf("the remotes are %q, %v", names, err)
	}
	t.Setenv("PATH", "")
	if other, err := r.Config("uap.mixed.key"); other != "" || err != nil {
		t.Errorf("with no change and no git, another subsection gave %q, %v", other, err)
	}
	r.Write(".git/config", "[broken")
	if _, err := r.Config("uap.key"); err == nil {
		t.Error("a config that cannot be read gave an answer")
	}
}
