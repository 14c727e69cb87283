package policies

import (
	"strings"

	"gopkg.in/yaml.v3"

	"git-uap/internal/text"
)

// Hosts is a list of hosts. An empty list, which allows none, is not the same as no list.
type Hosts []string

// hostPattern matches a name, a name's subdomains or an address, each with or without a port.
var hostPattern = text.Pattern(
	`^(localhost|(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)+|\[[0-9a-f:]+\])(:[1-9][0-9]{0,4})?$`)

// UnmarshalYAML reads a sequence or a single host.
func (h *Hosts) UnmarshalYAML(node *yaml.Node) error {
	var written List
	if err := node.Decode(&written); err != nil {
		return err
	}
	*h = Hosts{}
	for _, entry := range written {
		host := strings.ToLower(strings.TrimSpace(entry))
		if !hostPattern().MatchString(host) {
			return faultAt(node.Line, "%q is not a host: write example.com, example.com:443 or "+
				`"*.example.com", with no scheme or path`, entry)
		}
		*h = append(*h, host)
	}
	return nil
}
