package confine

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/atomicfile"
	"git-uap/internal/testkit/expect"
)

// layOut makes a home with keys in it inside a writable folder, and a job inside the keys.
func layOut(t *testing.T) (top string, rules Rules) {
	top = t.TempDir()
	at := func(paths ...string) (full []string) {
		for _, path := range paths {
			full = append(full, filepath.Join(top, path))
		}
		return full
	}
	for _, path := range at("other", "vault/key", "tmp/open/file", "tmp/a/key", "tmp/a/home/file", "tmp/a/home/keys/key",
		"tmp/a/home/keys/shown", "tmp/a/home/keys/job/file") {
		expect.OK(t, atomicfile.Write(path, []byte("text"), 0o600))
	}
	expect.OK(t, os.Symlink("a/home", top+"/tmp/link"))
	return top, Rules{
		Hidden:   at("vault", "tmp/a/key", "tmp/link/keys", "tmp/a/home/missing"),
		ReadOnly: at("tmp/link", "tmp/a/home/keys/shown"),
		Writable: at("tmp", "tmp/a/home", "tmp/a/home/keys/job"),
	}
}

// TestRules holds both ways of keeping a path in a writable folder safe to the same rules.
func TestRules(t *testing.T) {
	if !Probe().Files {
		t.Skip("this kernel has no Landlock")
	}
	for _, way := range []string{"covered", "carved"} {
		t.Run(way, func(t *testing.T) {
			top, rules := layOut(t)
			ruleset, err := rules.resolved().grants().compile()
			if way == "covered" {
				ruleset.Close()
				ruleset, err = rules.Compile(t.Context())
			}
			expect.OK(t, err)
			defer ruleset.Close()
			if way == "covered" && len(ruleset.covers) == 0 {
				if exec.Command("unshare", "--map-root-user", "--mount", "true").Run() == nil {
					t.Fatal("namespaces work here, and were not used")
				}
				t.Skip("this machine allows no namespaces")
			}
			for command, want := range map[string]bool{
				"cat other tmp/a/home/file tmp/a/home/keys/shown": true,
				"touch tmp/open/new tmp/a/home/keys/job/new":      true,
				"touch tmp/new tmp/a/new && rm tmp/new":           way == "covered",

				"echo >>other":                 false,
				"cat vault/key":                false,
				"cat tmp/a/key":                false,
				"rm tmp/a/key":                 false,
				"cat tmp/link/keys/key":        false,
				"touch tmp/a/home/keys/new":    false,
				"echo >>tmp/a/home/keys/shown": false,
				"echo >>tmp/a/home/file":       false,
				"mkdir tmp/a/home/missing":     false,
				"mv tmp/a tmp/b":               false,
			} {
				var output strings.Builder
				status, err := Script{Text: command, Dir: top, Stdout: &output, Stderr: &output, Ruleset: ruleset}.Run(t.Context())
				if err != nil || status == exitCannotRun || (status == 0) != want {
					t.Errorf("%s: status %d, %v: %s", command, status, err, &output)
				}
			}
		})
	}
}

func TestStatusAndEnvironment(t *testing.T) {
	t.Setenv("INHERITED", "9")
	for command, want := range map[string]int{`exit "$1$INHERITED"`: 4, "kill -KILL $$": 137, "kill -TERM 0": 143} {
		if status, err := (Script{Text: command, Args: []string{"4"}}).Run(t.Context()); status != want || err != nil {
			t.Errorf("%s: status %d, %v; want %d", command, status, err, want)
		}
	}
}
