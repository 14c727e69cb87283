package checkout

import (
	"slices"
	"strings"

	"git-uap/internal/list"
)

// Setting is one value in git's configuration.
type Setting struct {
	Key, Value string
	// File is where it is written, if it is in a file.
	File string
}

// Config is git's configuration, in the order in which git reads it.
type Config []Setting

func (c *Checkout) readConfig() (Config, error) {
	output, err := c.run("config", "--list", "--show-origin", "-z")
	var config Config
	for fields := strings.Split(output, "\x00"); len(fields) > 1; fields = fields[2:] {
		key, value, hasValue := strings.Cut(fields[1], "\n")
		if !hasValue {
			value = "true"
		}
		_, file, _ := strings.Cut(fields[0], "file:")
		config = append(config, Setting{key, value, file})
	}
	return config, err
}

// sameKey ignores case, except in a subsection such as a branch's name.
func sameKey(a, b string) bool {
	first, last := strings.IndexByte(a, '.'), strings.LastIndexByte(a, '.')
	alike := len(a) == len(b) && strings.EqualFold(a, b)
	return first >= 0 && alike && a[first:last] == b[first:last]
}

// Last returns the setting of a key that counts. It is empty if there is none.
func (c Config) Last(key string) Setting {
	for _, setting := range slices.Backward(c) {
		if sameKey(setting.Key, key) {
			return setting
		}
	}
	return Setting{}
}

// Get returns the value of a key that counts, or "".
func (c Config) Get(key string) string { return c.Last(key).Value }

// all returns every value of a key.
func (c Config) all(key string) []string {
	var values []string
	for _, setting := range c {
		if sameKey(setting.Key, key) {
			values = append(values, setting.Value)
		}
	}
	return values
}

// IsOn reports whether a key is set to anything but git's words for false.
func (c Config) IsOn(key string) bool {
	return !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(c.Get(key)))
}

// Remotes lists the names of the remotes that have an address.
func (c Config) Remotes() []string {
	var names []string
	for _, setting := range c {
		rest, isRemote := strings.CutPrefix(setting.Key, "remote.")
		name, isURL := strings.CutSuffix(rest, ".url")
		if isRemote && isURL {
			names = list.AppendNew(names, name)
		}
	}
	return names
}

// Project is a repository on a forge, in lower case. Its host may be left out.
type Project struct{ Host, Path string }

// ProjectAt reads a clone's address, a page's address, or [HOST/]OWNER/NAME.
func ProjectAt(address string) Project {
	address = strings.ToLower(address)
	_, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		rest = strings.Replace(address, ":", "/", 1)
	}
	host, below, _ := strings.Cut(rest, "/")
	if !isURL && rest == address && !strings.Contains(host, ".") {
		host, below = "", rest
	}
	host, _, _ = strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	return Project{
		strings.TrimPrefix(host, "www."), strings.TrimSuffix(strings.Trim(below, "/"), ".git"),
	}
}

// Is reports whether two projects are the same. A host with no dot may be ssh's alias for any.
func (p Project) Is(other Project) bool {
	bothNamed := strings.Contains(p.Host, ".") && strings.Contains(other.Host, ".")
	sameHost := strings.TrimPrefix(p.Host, "ssh.") == strings.TrimPrefix(other.Host, "ssh.")
	samePath := p.Path != "" && p.Path == other.Path
	return samePath && (sameHost || !bothNamed)
}

// IsRemote reports whether one of the remotes is the project.
func (c Config) IsRemote(project Project) bool {
	return slices.ContainsFunc(c.Remotes(), func(name string) bool {
		return ProjectAt(c.Get("remote." + name + ".url")).Is(project)
	})
}
