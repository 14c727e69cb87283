package rule

import (
	"net/netip"
	"slices"
	"strings"
)

// IsRemote reports whether an address names a machine other than this one. The address is a
// URL, a host with or without a user and a port, or the path of a socket.
func IsRemote(address string) bool {
	address = strings.TrimPrefix(address, "jdbc:")
	scheme, _, _ := strings.Cut(address, ":")
	if slices.Contains([]string{"file", "unix", "npipe", "sqlite", "sqlite3"}, scheme) {
		return false
	}
	host := Host(address)
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsLoopback() && !ip.IsUnspecified()
	}
	return host != "" && host != "localhost" && !strings.HasSuffix(host, ".localhost")
}

// Host returns the host of an address, in lower case, or "" if it has none.
func Host(address string) string {
	if scheme, rest, ok := strings.Cut(address, "://"); ok && !strings.ContainsAny(scheme, "/?#@") {
		address = rest
	}
	if end := strings.IndexAny(address, `/?#\`); end >= 0 {
		address = address[:end]
	}
	address = strings.ToLower(address[strings.LastIndexByte(address, '@')+1:])
	if inner, ok := strings.CutPrefix(address, "["); ok {
		address, _, _ = strings.Cut(inner, "]")
	} else if _, err := netip.ParseAddr(address); err != nil {
		address, _, _ = strings.Cut(address, ":")
	}
	return address
}
