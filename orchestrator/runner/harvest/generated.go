package harvest

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"git-uap/internal/git"
)

// toolFolders are names that only a package manager or a build tool gives a folder.
var toolFolders = []string{
	"node_modules", "bower_components", "jspm_packages", ".pnpm-store", ".npm", ".next", ".nuxt",
	".svelte-kit", ".angular", ".turbo", ".parcel-cache", ".nyc_output",
	"__pycache__", "__pypackages__", "site-packages", ".venv", ".tox", ".nox", ".eggs",
	".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis",
	".gradle", ".terraform", ".dart_tool", ".stack-work", "dist-newstyle", ".zig-cache",
	"elm-stuff",
}

// markers are files that a tool leaves in a folder of its own, whatever that is called.
var markers = []string{
	"pyvenv.cfg", "conda-meta/history", "CACHEDIR.TAG", ".rustc_info.json", "CMakeCache.txt",
	"project.assets.json", "composer/installed.json",
}

// manifests holds common names that are a tool's only beside one of that tool's files.
var manifests = map[string][]string{
	"target": {"Cargo.toml", "pom.xml", "build.sbt", "project.clj"},
	"build":  {"build.gradle", "build.gradle.kts", "pubspec.yaml"},
	"_build": {"mix.exs", "dune-project", "rebar.config"},
	"deps":   {"mix.exs"},
	"Pods":   {"Podfile"},
	".build": {"Package.swift"},
	"bundle": {"../Gemfile"},
}

// bulkFolders are common names that are a tool's if they come with more files than anyone writes.
var bulkFolders = []string{"target", "venv", "env", "build", "dist", "out", "coverage", ".cache"}

const bulk = 300

// fixtureFolders hold what tests need, which may imitate any of the above.
var fixtureFolders = []string{"testdata", "fixtures", "__fixtures__"}

// folders tells which hold installed dependencies or build output.
type folders struct {
	checkout fs.FS
	tracked  map[string]bool // the folders that the project has
	added    map[string]bool // the files that the worker wrote
	sizes    map[string]int  // how many of those each folder holds
	known    map[string]bool
}

func newFolders(checkout fs.FS, versions []version, trees ...map[string]git.Entry) folders {
	f := folders{
		checkout: checkout, tracked: map[string]bool{}, added: map[string]bool{},
		sizes: map[string]int{}, known: map[string]bool{},
	}
	for _, tree := range trees {
		for file := range tree {
			for _, folder := range above(file) {
				f.tracked[folder] = true
			}
		}
	}
	for _, v := range versions {
		if !f.added[v.path] {
			f.added[v.path] = true
			for _, folder := range above(v.path) {
				f.sizes[folder]++
			}
		}
	}
	return f
}

// above lists the folders that lead to a file, outermost first.
func above(file string) []string {
	var folders []string
	for i := range len(file) {
		if file[i] == '/' {
			folders = append(folders, file[:i])
		}
	}
	return folders
}

// holding returns the generated folder that a file is in, or "". A project
// that tracks such a folder means to, so all that is in it is work.
func (f folders) holding(file string) string {
	for _, folder := range above(file) {
		generated, known := f.known[folder]
		if !known {
			generated = f.isGenerated(folder)
			f.known[folder] = generated
		}
		switch {
		case generated && f.tracked[folder]:
			return ""
		case generated && !f.isFixture(folder):
			return folder
		}
	}
	return ""
}

func (f folders) isFixture(folder string) bool {
	holdsFixtures := func(name string) bool { return slices.Contains(fixtureFolders, name) }
	isByteCode := path.Base(folder) == "__pycache__"
	return f.sizes[folder] < bulk && !isByteCode &&
		slices.ContainsFunc(strings.Split(folder, "/"), holdsFixtures)
}

func (f folders) isGenerated(folder string) bool {
	name := path.Base(folder)
	switch {
	case slices.Contains(toolFolders, name), strings.HasSuffix(name, ".egg-info"):
		return true
	case slices.Contains(bulkFolders, name) && f.sizes[folder] >= bulk && !f.tracked[folder]:
		return true
	}
	return f.hasAny(folder, markers) || f.hasAny(path.Dir(folder), manifests[name])
}

// hasAny also looks in the checkout, which has what is ignored or was made by the setup.
func (f folders) hasAny(folder string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		file := path.Join(folder, name)
		_, err := fs.Lstat(f.checkout, file)
		return err == nil || f.added[file]
	})
}
