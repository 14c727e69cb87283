package undo

import (
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/fspath"
)

// toolFolders are filled by a tool wherever they are.
var toolFolders = []string{
	"node_modules", "bower_components", ".pnpm-store", ".next", ".nuxt", ".svelte-kit", ".angular",
	".turbo", ".parcel-cache", ".vite", ".docusaurus", ".nyc_output", "__pycache__", ".venv",
	".tox", ".nox", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".gradle", ".dart_tool",
	".zig-cache", ".stack-work", "dist-newstyle", "DerivedData", "CMakeFiles",
}

// outputFolders are a build's only if git ignores them, since people use these names too.
var outputFolders = []string{
	"dist", "build", "_build", ".build", "target", "coverage", "htmlcov", "vendor", "deps", "Pods",
	"bin", "obj", "venv", ".cache", ".output", "_site", "storybook-static", "playwright-report",
	"test-results", "zig-out", "cmake-build-debug", "cmake-build-release",
}

// outputSigns are files by which a tool marks an ignored folder of any name as its own.
var outputSigns = []string{"CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"}

// inToolFolder needs no word from git.
func inToolFolder(path, root string) bool {
	for name := range strings.SplitSeq(strings.TrimPrefix(path, root), separator) {
		if slices.Contains(toolFolders, name) {
			return true
		}
	}
	return false
}

// isRebuilt reports whether path is, or lies in, a folder that a build makes again.
func (c *checkout) isRebuilt(path string) bool {
	if inToolFolder(path, c.root) {
		return true
	}
	ignored := c.ignoredAt(path)
	if ignored == "" {
		return false
	}
	// A pattern such as build/* ignores what is in the folder, and not the folder.
	parent := filepath.Dir(ignored)
	inOutput := parent != c.root && isOutput(parent) && !isPrecious(ignored)
	return isOutput(ignored) || inOutput
}

func isOutput(folder string) bool {
	has := func(name string) bool { return fspath.Exists(filepath.Join(folder, name)) }
	switch name := filepath.Base(folder); name {
	case "out": // elsewhere it can hold a week of results
		return has("../package.json")
	case ".terraform":
		return !has("terraform.tfstate")
	default:
		return slices.Contains(outputFolders, name) || slices.ContainsFunc(outputSigns, has)
	}
}

// isPrecious tells the ignored files that tools replace without naming them, and that nothing can
// make again: local settings, state and databases.
func isPrecious(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	holdsSettings := strings.HasPrefix(name, ".env") || name == ".dev.vars"
	return holdsSettings || isDatabase(name) ||
		slices.Contains([]string{".env", ".tfstate", ".tfvars"}, filepath.Ext(name))
}

func isDatabase(path string) bool {
	return slices.Contains([]string{".db", ".sqlite", ".sqlite3", ".db3"}, filepath.Ext(path))
}

// companions returns the files that SQLite reads as part of the database at path, if it is one.
func companions(path string) []string {
	if !isDatabase(path) {
		return nil
	}
	return []string{path + "-wal", path + "-shm", path + "-journal"}
}

// isByproduct tells the files that nobody would want to be asked about, however large.
func isByproduct(path string) bool {
	leftovers := []string{".log", ".tmp", ".o", ".a", ".pyc", ".class", ".test"}
	isLeftover := slices.Contains(leftovers, filepath.Ext(path)) && !isPrecious(path) // .env.test
	return isLeftover || filepath.Base(path) == "nohup.out"
}
