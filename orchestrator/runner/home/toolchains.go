package home

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// toolchains are where installers put languages and their programs.
var toolchains = []string{
	"go/bin", "sdk", ".goenv", ".gvm",
	".nvm", ".config/nvm", ".nvmrc", ".node-version", ".nodenv", ".volta", ".fnm",
	".local/share/fnm", "Library/Application Support/fnm", ".bun/bin", ".bun/install/global",
	".deno/bin", ".pyenv", ".python-version", ".local/bin", ".local/lib", "Library/Python",
	".local/pipx/venvs", ".local/pipx/shared", ".local/share/pipx/venvs",
	".local/share/pipx/shared", ".local/share/uv/python", ".local/share/uv/tools",
	".rustup", ".cargo/bin", ".cargo/env",
	".asdf", ".asdfrc", ".tool-versions", ".local/share/mise",
	".rbenv", ".rvm", ".sdkman/candidates", ".nix-profile",
}

// Locators are the variables whose values are paths that a tool reads.
var Locators = []string{
	"SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE",
	"GIT_SSL_CAINFO", "PIP_CERT", "CARGO_HTTP_CAINFO", "GIT_EXEC_PATH",
	"LD_LIBRARY_PATH", "PKG_CONFIG_PATH", "SDKROOT", "DEVELOPER_DIR",
	"GOROOT", "NVM_DIR", "VOLTA_HOME", "FNM_DIR", "PYENV_ROOT", "VIRTUAL_ENV", "CONDA_PREFIX",
	"RUSTUP_HOME", "JAVA_HOME", "ANDROID_HOME", "GEM_HOME", "GEM_PATH", "RBENV_ROOT", "DOTNET_ROOT",
	"ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR",
}

func (v *View) addToolchains() {
	for _, name := range toolchains {
		v.showAs(name)
	}
	for _, variable := range Locators {
		for _, path := range filepath.SplitList(os.Getenv(variable)) {
			if variable == "VIRTUAL_ENV" { // it may be a project's own folder
				v.addInstallation(filepath.Join(path, "bin"))
			} else {
				v.show(path)
			}
		}
	}
	searched := map[string]bool{} // /bin is often /usr/bin, with its hundreds of links
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		target := resolved(dir)
		if filepath.IsAbs(dir) && (!searched[target] || v.nameOf(dir) != "") {
			v.addSearched(filepath.Clean(dir))
		}
		searched[target] = true
	}
}

// showAs shows what usually has this name, and gives it that name in the job's folder.
func (v *View) showAs(name string) {
	if path := v.locate(name); exists(path) {
		v.show(path)
		v.links[name] = resolved(path)
	}
}

// addSearched shows a folder of PATH, and what its programs lead to.
func (v *View) addSearched(dir string) {
	v.addInstallation(dir)
	personal, folders := v.nameOf(dir) != "", realFolders{}
	entries, _ := os.ReadDir(dir) // PATH often names what is not there
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case entry.Type()&fs.ModeSymlink != 0:
			if cmp.Or(v.nameOf(path), v.nameOf(folders.follow(path))) != "" && isCode(path) {
				v.addProgram(path)
			}
		case personal && isCode(path):
			v.addInterpreter(path)
		}
	}
}

// realFolders holds where each folder leads. The hundreds of links in /usr/bin pass through only a
// few, and resolving those anew for each link would be most of what it costs to start a job.
type realFolders map[string]string

// follow returns where an absolute path leads, whether or not a file is there.
func (f realFolders) follow(path string) string {
	const mostLinks = 40 // as many as Linux follows
	for range mostLinks {
		dir, name := filepath.Split(path)
		if _, known := f[dir]; !known {
			f[dir] = resolved(dir)
		}
		if f[dir] == "" {
			break
		}
		path = filepath.Join(f[dir], name)
		target, err := os.Readlink(path)
		switch {
		case err != nil:
			return path
		case filepath.IsAbs(target):
			path = target
		default:
			path = f[dir] + "/" + target // to clean it would misread a .. that follows a link
		}
	}
	return ""
}

// addInstallation shows a folder of programs, and the libraries that were installed with them.
func (v *View) addInstallation(bin string) {
	v.showCode(bin)
	if bin = resolved(bin); v.nameOf(bin) == "" {
		return
	}
	prefix := filepath.Dir(bin)
	has := func(name string) bool { return exists(filepath.Join(prefix, name)) }
	parts := []string{"lib", "lib64", "libexec", "include", "pyvenv.cfg"}
	switch name := v.nameOf(prefix); {
	case filepath.Base(prefix) == "node_modules":
		v.show(prefix)
		return
	case !slices.Contains([]string{"bin", "sbin", "condabin", "shims"}, filepath.Base(bin)):
		return
	case name == "" || name == ".local": // its share has every program's data
	case has("conda-meta"), has("pkg/tool"), has("lib/modules"): // conda, Go, Java
		v.show(prefix)
	default:
		parts = append(parts, "share")
	}
	for _, part := range parts {
		v.showCode(filepath.Join(prefix, part))
	}
	if has("pyvenv.cfg") {
		v.addProgram(filepath.Join(bin, "python"))
	}
}
