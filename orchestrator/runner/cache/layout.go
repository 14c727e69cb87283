package cache

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/fspath"
)

// folders are where tools cache things, by their names in a home folder and in a [Cache].
var folders = []string{
	".cache", "Library/Caches", "go/pkg", ".npm", ".local/share/pnpm/store", "Library/pnpm/store",
	".yarn/berry", ".bun/install/cache", ".cargo/registry", ".cargo/git",
	".m2/repository", ".m2/wrapper", ".gradle/caches", ".gradle/wrapper", ".nuget/packages",
}

// lockFiles keep two workers from unpacking one crate at once.
var lockFiles = []string{".cargo/.package-cache", ".cargo/.package-cache-mutate"}

// variables lead tools to a cache whatever the home folder is, and whatever their settings say.
var variables = []struct{ name, folder string }{
	{"GOCACHE", ".cache/go-build"},
	{"GOMODCACHE", "go/pkg/mod"},
	{"npm_config_cache", ".npm"},
	{"PIP_CACHE_DIR", ".cache/pip"},
	{"UV_CACHE_DIR", ".cache/uv"},
}

// sturdy are the folders of tools that write an entry whole or not at all, or check it on reading.
var sturdy = []string{
	".cache/go-build", "go/pkg/mod", ".npm/_cacache", ".local/share/pnpm/store", ".cache/pip",
	".cache/uv",
}

// keepOnlySturdy removes all else below a folder of a cache.
func keepOnlySturdy(cache, folder string) error {
	entries, err := os.ReadDir(filepath.Join(cache, folder))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		isBelow := func(kept string) bool { return strings.HasPrefix(kept, name+"/") }
		switch {
		case slices.Contains(sturdy, name):
		case entry.IsDir() && slices.ContainsFunc(sturdy, isBelow):
			err = keepOnlySturdy(cache, name)
		default:
			err = fspath.RemoveAll(filepath.Join(cache, name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Cache) layOut() error {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(c.Dir) // an earlier job may have left links in it
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range folders {
		_ = root.MkdirAll(name, 0o700) // if a job spoiled the way, the tool that needs it says so
	}
	return nil
}

// Links maps names in a job's home folder to their places in the cache.
func (c *Cache) Links() map[string]string {
	links := map[string]string{}
	for _, name := range slices.Concat(folders, lockFiles) {
		links[name] = filepath.Join(c.Dir, name)
	}
	return links
}

// Environment returns the variables that lead to the cache.
func (c *Cache) Environment() []string {
	var env []string
	for _, v := range variables {
		env = append(env, v.name+"="+filepath.Join(c.Dir, v.folder))
	}
	return env
}

// Personal returns the caches that the person's own variables name, which no job may write to.
func Personal() []string {
	paths := filepath.SplitList(os.Getenv("GOPATH"))
	for _, name := range []string{"XDG_CACHE_HOME", "CARGO_HOME", "NPM_CONFIG_CACHE"} {
		paths = append(paths, os.Getenv(name))
	}
	for _, variable := range variables {
		paths = append(paths, os.Getenv(variable.name))
	}
	return paths
}
