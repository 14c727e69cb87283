package confine

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"git-uap/internal/text"
)

//go:embed srt_open.mjs
var openNetwork []byte

// sandbox is srt, with the settings for some rules.
type sandbox struct {
	program string
	rules   Rules
	// dir has the settings, and is where srt runs. In a script's own folder srt would put
	// placeholders for files such as .bashrc, and a version manager would obey what it found.
	dir string
	// temp has srt's sockets, whose paths must be short.
	temp string
}

const settingsFile = "settings.json"

func newSandbox(rules Rules) (*sandbox, error) {
	program, err := exec.LookPath("srt")
	if err != nil {
		return nil, errors.New("srt is not installed")
	}
	settings, err := json.Marshal(rules.srtSettings())
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(rules.Scratch, 0o700); err != nil {
		return nil, err
	}
	box := &sandbox{program: program, rules: rules}
	if box.dir, err = os.MkdirTemp(rules.Scratch, "srt"); err == nil {
		box.temp, err = os.MkdirTemp("/tmp", "uap-srt")
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(box.dir, settingsFile), settings, 0o600)
	}
	if err != nil {
		box.remove()
		return nil, err
	}
	return box, nil
}

func (b *sandbox) remove() {
	_, _ = os.RemoveAll(b.dir), os.RemoveAll(b.temp) // what stays is only litter
}

// provenPaths holds each PATH with which srt has worked. A failure is not remembered, so that
// a tick that is running notices an installation.
var provenPaths sync.Map

// trySandbox says why srt cannot run a script here, if it cannot.
func trySandbox(ctx context.Context, scratch string) error {
	if _, proven := provenPaths.Load(os.Getenv("PATH")); proven {
		return nil
	}
	box, err := newSandbox(Rules{Scratch: scratch})
	if err != nil {
		return err
	}
	defer box.remove()
	var output bytes.Buffer
	trial := Script{
		Text: ":", Dir: "/", Ruleset: &Ruleset{srt: box}, Stdout: &output, Stderr: &output,
	}
	status, err := trial.Run(ctx)
	if status != 0 || err != nil {
		ending := cmp.Or(err, fmt.Errorf("status %d", status))
		cause := cmp.Or(text.Line(output.String()), ending.Error())
		return fmt.Errorf("srt does not work (%s)", text.Clip(cause, 200))
	}
	provenPaths.Store(os.Getenv("PATH"), true)
	return nil
}

// environment is srt's own. It runs unconfined, so it gets nothing that leads to a script's
// files, and its children can read this, so it gets no secret.
func (b *sandbox) environment() []string {
	env := []string{"TMPDIR=" + b.temp}
	for _, name := range []string{
		"PATH", "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
		"VOLTA_HOME", "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR",
		"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
		VersionVariable,
	} {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	if b.rules.Hosts == nil {
		module := "data:text/javascript;base64," + base64.StdEncoding.EncodeToString(openNetwork)
		env = append(env, "NODE_OPTIONS=--import="+module)
	}
	return env
}
