package confine

import (
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/fspath"
	"git-uap/internal/list"
)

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
