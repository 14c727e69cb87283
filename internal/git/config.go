package git

import (
	"slices"
	"strings"
)

// Setting is one value in git's config.
type Setting struct {
	Scope string // system, global, local, worktree or command
	// Key is in lower case, but for its subsection.
	Key, Value string
	// Bare says that the key stands without an equals sign, which git reads as true.
	Bare bool
}

// Settings returns all of git's config, weakest first. The caller must not change the list.
func (r *Repo) Settings() ([]Setting, error) {
	return r.memory.settings(r, func() ([]Setting, error) {
		listing, err := r.Run("config", "--list", "--show-scope", "--null")
		if err != nil {
			return nil, err
		}
		var settings []Setting
		for entry := range slices.Chunk(Fields(listing), 2) {
			key, value, assigned := strings.Cut(entry[len(entry)-1], "\n")
			settings = append(settings, Setting{entry[0], key, value, !assigned})
		}
		return settings, nil
	})
}

// Setting returns the value that counts for a key. Its Scope is empty if the key is unset.
func (r *Repo) Setting(key string) (Setting, error) {
	settings, err := r.Settings()
	wanted := canonical(key)
	for _, setting := range slices.Backward(settings) {
		if setting.Key == wanted {
			return setting, nil
		}
	}
	return Setting{}, err
}

// Config returns a git config value, or "" if the key is unset. Options such as --type=bool go to
// `git config`.
func (r *Repo) Config(key string, options ...string) (string, error) {
	setting, err := r.Setting(key)
	if setting.Scope == "" || len(options) == 0 {
		return setting.Value, err
	}
	value, err := r.Run(slices.Concat([]string{"config"}, options, []string{"--get", key})...)
	if ExitCode(err) == 1 {
		return "", nil
	}
	return value, err
}

// ConfigPath is [Repo.Config] for a path, in which git expands a leading ~ or %(prefix).
func (r *Repo) ConfigPath(key string) (string, error) {
	path, err := r.Config(key)
	if strings.IndexAny(path, "~%:") == 0 { // a colon starts :(optional)
		return r.Config(key, "--type=path")
	}
	return path, err
}

// canonical spells a key as git lists it.
func canonical(key string) string {
	first, last := strings.IndexByte(key, '.')+1, strings.LastIndexByte(key, '.')+1
	return strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
}

// ConfigSection returns the keys of a section such as "uap.classifier", in lower case and without
// that prefix.
func (r *Repo) ConfigSection(section string) (map[string]string, error) {
	settings, err := r.Settings()
	if err != nil {
		return nil, err
	}
	values := map[string]string{}
	for _, setting := range settings {
		if key, ok := strings.CutPrefix(setting.Key, section+"."); ok {
			values[key] = setting.Value
		}
	}
	return values, nil
}

// SetConfig sets a key in this clone's git config, or unsets it for "". It writes only to make a
// change.
func (r *Repo) SetConfig(key, value string) error {
	return r.SetConfigs(Setting{Key: key, Value: value})
}

// SetConfigs is [Repo.SetConfig] for several keys, and reads the config once for all of them.
func (r *Repo) SetConfigs(settings ...Setting) error {
	var changes [][]string
	for _, wanted := range settings {
		switch old, err := r.Config(wanted.Key, "--local"); {
		case err != nil:
			return err
		case old == wanted.Value:
		case wanted.Value == "":
			changes = append(changes, []string{"--unset-all", wanted.Key})
		default:
			changes = append(changes, []string{"--replace-all", wanted.Key, wanted.Value})
		}
	}
	for _, change := range changes {
		_, err := r.locking().Run(append([]string{"config", "--local"}, change...)...)
		if err != nil {
			return err
		}
	}
	return nil
}
