package home

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/secret"
	"git-uap/internal/text"
)

// settingsFile tells a tool of mirrors, certificates and versions, a line for each.
type settingsFile struct {
	name     string
	variable string // moves it
	// inherited says that tools also find it in any folder above a project, and fail if they
	// cannot read it there.
	inherited bool
}

var settingsFiles = []settingsFile{
	{name: ".config/go/env", variable: "GOENV"},
	{name: "Library/Application Support/go/env", variable: "GOENV"},
	{name: ".npmrc", variable: "NPM_CONFIG_USERCONFIG", inherited: true},
	{name: ".yarnrc", inherited: true},
	{name: ".yarnrc.yml", inherited: true},
	{name: ".config/pnpm/rc"},
	{name: ".config/pip/pip.conf", variable: "PIP_CONFIG_FILE"},
	{name: ".pip/pip.conf"},
	{name: "Library/Application Support/pip/pip.conf"},
	{name: ".config/uv/uv.toml", variable: "UV_CONFIG_FILE"},
	{name: ".cargo/config.toml", inherited: true},
	{name: ".cargo/config", inherited: true},
	{name: ".config/mise/config.toml", variable: "MISE_GLOBAL_CONFIG_FILE"},
}

var (
	credentialKey = text.Pattern(
		`(?i)auth|token|passw|secret|credential|username|cookie|header|key(file)?\W*$`)
	// placeKey names a folder to write to, which would be the person's own.
	placeKey = text.Pattern(
		`(?i)^\W*(GOBIN|GOTMPDIR|prefix|cache|(cache|store|target|build|global)-?(dir|folder))\W*$`)
	certificateKey = text.Pattern(`(?i)cafile|cainfo|^\W*cert\W*$`)
	setting        = text.Pattern(`^\s*(.*?)(?:\s*=|:\s|"\s|$)\s*(.*)`)
	userInURL      = text.Pattern(`://[^/\s"']*@`)
)

// AddSettings copies the tools' settings without their credentials. The repository decides
// git's conditional includes, and the job's clone will lie in workspace.
func (v *View) AddSettings(repo *git.Repo, workspace string) error {
	for _, file := range settingsFiles {
		path := v.locate(file.name)
		if moved := os.Getenv(file.variable); filepath.IsAbs(moved) {
			path = moved
		}
		data, err := os.ReadFile(path)
		if fspath.Absent(err) {
			continue
		}
		if err != nil {
			return err
		}
		kept := v.withoutCredentials(string(data))
		aboveClone := v.nameOf(workspace) != "" && v.nameOf(path) == file.name
		if file.inherited && aboveClone && kept == string(data) {
			v.Shown = append(v.Shown, path)
			if strings.HasPrefix(file.name, ".cargo/") { // cargo would join the lists of both
				continue
			}
		}
		v.copies[file.name] = kept
	}
	return v.addGitSettings(repo)
}

// withoutCredentials also shows the certificates that the settings name.
func (v *View) withoutCredentials(settings string) string {
	var kept strings.Builder
	inVariables := false // a section of environment variables, which may hold anything
	for line := range strings.Lines(settings) {
		line = userInURL().ReplaceAllString(line, "://")
		trimmed := strings.TrimSpace(line)
		parts := setting().FindStringSubmatch(trimmed)
		key, value := parts[1], strings.Trim(parts[2], `"'`)
		if strings.HasPrefix(trimmed, "[") {
			inVariables, key = strings.HasPrefix(strings.TrimLeft(trimmed, "["), "env"), ""
		}
		credential := credentialKey().MatchString(key) || secret.Redact(line) != line
		if credential || inVariables || placeKey().MatchString(key) {
			continue
		}
		if certificateKey().MatchString(key) {
			v.show(v.expand(value))
		}
		kept.WriteString(line)
	}
	return kept.String()
}

var (
	// privateGitKey holds a credential, or leads to a file or a program that a job does not have.
	privateGitKey = text.Pattern(`^(include|includeif|sendemail|gpg)\.|@|` +
		`^core\.(hookspath|fsmonitor|sshcommand|askpass)$|^init\.templatedir$`)
	gitFileKeys = []string{
		"core.excludesfile", "core.attributesfile", "commit.template", "http.sslcainfo",
	}
)

// addGitSettings makes one file of git's global config and all that it includes.
func (v *View) addGitSettings(repo *git.Repo) error {
	v.showAs(".config/git/ignore")
	v.showAs(".config/git/attributes")
	settings, err := repo.Settings()
	if err != nil {
		return err
	}
	var config strings.Builder
	for _, setting := range settings {
		if setting.Scope != "global" {
			continue
		}
		key, value := setting.Key, userInURL().ReplaceAllString(setting.Value, "://")
		line := key + " = " + value
		credential := credentialKey().MatchString(key) || secret.Redact(line) != line
		if credential || privateGitKey().MatchString(key) {
			continue
		}
		if slices.Contains(gitFileKeys, key) {
			v.show(v.expand(value))
		}
		dot := strings.LastIndexByte(key, '.')
		section, subsection, nested := strings.Cut(key[:dot], ".")
		if nested {
			section += " " + git.QuoteValue(subsection)
		}
		fmt.Fprintf(&config, "[%s]\n\t%s", section, key[dot+1:])
		if !setting.Bare {
			config.WriteString(" = " + git.QuoteValue(value))
		}
		config.WriteString("\n")
	}
	v.copies[".gitconfig"] = config.String()
	return nil
}
