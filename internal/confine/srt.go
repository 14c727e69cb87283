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
	"slices"
	"strings"
	"sync"

	"git-uap/internal/fspath"
	"git-uap/internal/list"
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

// srtSettings is srt's settings file, in which no list may be null.
type srtSettings struct {
	Network struct {
		AllowedDomains      []string `json:"allowedDomains"`
		DeniedDomains       []string `json:"deniedDomains"`
		AllowUnixSockets    []string `json:"allowUnixSockets,omitempty"`
		AllowAllUnixSockets bool     `json:"allowAllUnixSockets"`
		AllowLocalBinding   bool     `json:"allowLocalBinding"`
	} `json:"network"`
	Filesystem struct {
		Disabled   bool     `json:"disabled"`
		DenyRead   []string `json:"denyRead"`
		AllowRead  []string `json:"allowRead"`
		AllowWrite []string `json:"allowWrite"`
		DenyWrite  []string `json:"denyWrite"`
	} `json:"filesystem"`
	AllowPty bool `json:"allowPty"`
	// AllowTrustd lets programs on macOS check certificates as Go's do. The service can be made
	// to fetch any address.
	AllowTrustd bool `json:"enableWeakerNetworkIsolation"`
}

func (r Rules) srtSettings() srtSettings {
	s := srtSettings{AllowPty: true, AllowTrustd: r.Hosts == nil}
	network, files, none := &s.Network, &s.Filesystem, []string{}
	network.AllowedDomains, network.DeniedDomains = append([]string{}, r.Hosts...), none
	network.AllowLocalBinding = true
	files.DenyRead, files.AllowRead, files.AllowWrite, files.DenyWrite = none, none, none, none
	if Probe().Files { // Landlock sees to files and sockets, inside
		files.Disabled, network.AllowAllUnixSockets = true, true
		return s
	}

	r = r.resolved()
	holes := existing(slices.Concat(r.Hidden, r.ReadOnly))
	for _, path := range existing(r.Writable) {
		// To srt a ban on writing beats any permission, even a deeper one. So a folder stays
		// read-only if it holds a hole that holds another writable folder.
		splits := func(hole string) bool { return below(hole, path) && holdsAny(hole, r.Writable) }
		if r.accessTo(path) == writeAccess && !slices.ContainsFunc(holes, splits) {
			files.AllowWrite = append(files.AllowWrite, path)
		}
	}
	for _, path := range slices.Concat(holes, files.AllowWrite) {
		own, outer := r.accessTo(path), r.accessTo(filepath.Dir(path))
		switch {
		case own == noAccess && outer != noAccess:
			files.DenyRead = append(files.DenyRead, path)
		case own != noAccess && outer == noAccess:
			files.AllowRead = append(files.AllowRead, path)
		}
		if own != writeAccess && outer == writeAccess && belowAny(path, files.AllowWrite) {
			files.DenyWrite = append(files.DenyWrite, path)
		}
	}
	// A writable folder in a hidden one is the script's own, and so are the sockets in it.
	network.AllowUnixSockets = slices.Clone(r.Sockets)
	for _, path := range files.AllowWrite {
		if slices.Contains(files.AllowRead, path) {
			network.AllowUnixSockets = append(network.AllowUnixSockets, path)
		}
	}
	return s
}

func holdsAny(dir string, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return below(path, dir) })
}

// existing leaves out what is missing, for which srt would make a placeholder, and the devices,
// which srt provides.
func existing(paths []string) []string {
	return list.Without(paths, func(path string) bool {
		return !fspath.Exists(path) || strings.HasPrefix(path, "/dev/")
	})
}
