package program

import (
	"cmp"
	"encoding/json"
	"runtime"
	"strings"

	"git-uap/policies/guard/rule"
)

// podmanService chooses in podman's own order: --connection, --url, CONTAINER_CONNECTION,
// CONTAINER_HOST, and the default connection. That of a `podman machine` has a loopback address.
func (c *call) podmanService(a rule.Args) string {
	name, address := a.Value("--connection"), a.Value("--url")
	if name == "default" && !strings.Contains(strings.Join(a.Raw, " "), "--connection") {
		name = "" // docker's --context default, which podman takes and ignores
	}
	if name+address == "" {
		name, address = c.variable("CONTAINER_CONNECTION"), c.variable("CONTAINER_HOST")
	}
	if name == "" && (address != "" || !strings.HasPrefix(c.name, "podman")) {
		return address
	}

	folder := cmp.Or(c.variable("XDG_CONFIG_HOME"), c.homePath("~/.config")) + "/containers"
	conf := c.containersConf(folder)
	var stored struct {
		Connection struct {
			Default     string
			Connections map[string]struct{ URI string }
		}
	}
	file := cmp.Or(c.variable("PODMAN_CONNECTIONS_CONF"), folder+"/podman-connections.json")
	text, _ := c.Places.Text(c.locate(file).Abs)
	_ = json.Unmarshal([]byte(text), &stored) // podman runs nothing with a broken one

	// On Linux it runs containers by itself, unless it is told to be a client.
	isClient := runtime.GOOS != "linux" || c.name == "podman-remote" || a.Has("-r", "--remote") ||
		conf["engine.remote"] == "true"
	if isClient {
		name = cmp.Or(name, stored.Connection.Default, conf["engine.active_service"])
	}
	return cmp.Or(stored.Connection.Connections[name].URI,
		conf["engine.service_destinations."+name+".uri"], unlessLocal(name))
}

// containersConf returns podman's settings by their dotted keys, given the user's folder of them.
func (c *call) containersConf(folder string) map[string]string {
	files := []string{
		"/usr/share/containers/containers.conf",
		"/etc/containers/containers.conf", "/etc/containers/containers.conf.d/*.conf",
		folder + "/containers.conf", folder + "/containers.conf.d/*.conf",
	}
	if only := c.variable("CONTAINERS_CONF"); only != "" {
		files = []string{only}
	}
	settings := map[string]string{}
	for _, file := range append(files, c.variable("CONTAINERS_CONF_OVERRIDE")) {
		for _, found := range c.Places.Locate(c.dir, file, true) {
			text, _ := c.Places.Text(found.Abs)
			readSettings(text, settings)
		}
	}
	return settings
}

// readSettings takes the TOML of one key a line, which spares the hook's program a library.
// A connection that is written any other way has no address, and so counts as another machine.
func readSettings(text string, into map[string]string) {
	bare := strings.NewReplacer(`"`, "", "'", "", " ", "", "\t", "", "\r", "", "\n", "")
	table := ""
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(bare.Replace(line), "#")
		if key, value, assigns := strings.Cut(line, "="); assigns {
			into[table+key] = value
		} else if strings.HasPrefix(line, "[") {
			table = strings.Trim(line, "[]") + "."
		}
	}
}
