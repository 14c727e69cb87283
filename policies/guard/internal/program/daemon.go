package program

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// daemons returns the container engines that a call may reach, by address or else by name.
func (c *call) daemons(a rule.Args) []string {
	picked := []string{
		c.variable("CONTAINER_HOST"), unlessLocal(c.variable("CONTAINER_CONNECTION")),
	}
	if rule.Glob("{podman*,nerdctl,finch}", c.name) { // they do not read docker's settings
		return append(picked, c.variable("DOCKER_HOST"))
	}
	return append(picked, c.dockerDaemon(a))
}

// dockerDaemon chooses in docker's own order: --context, --host, DOCKER_HOST, DOCKER_CONTEXT, and
// the context that `docker context use` has stored.
func (c *call) dockerDaemon(a rule.Args) string {
	name := a.Value("--context")
	if host := cmp.Or(a.Value("--host"), c.variable("DOCKER_HOST")); host != "" && name == "" {
		return host
	}
	var stored struct {
		CurrentContext string
		Endpoints      struct{ Docker struct{ Host string } }
	}
	folder := cmp.Or(a.Value("--config"), c.variable("DOCKER_CONFIG"), c.homePath("~/.docker"))
	// Docker too goes on without a config that it cannot read.
	load := func(file string) {
		text, _ := c.Places.Text(c.locate(shell.Join(folder, file)).Abs)
		_ = json.Unmarshal([]byte(text), &stored)
	}
	load("config.json")
	name = cmp.Or(name, c.variable("DOCKER_CONTEXT"), stored.CurrentContext)
	load(fmt.Sprintf("contexts/meta/%x/meta.json", sha256.Sum256([]byte(name))))
	return cmp.Or(stored.Endpoints.Docker.Host, unlessLocal(name))
}

// unlessLocal returns "" for the names that engines on this machine go by.
func unlessLocal(name string) string {
	if rule.Glob("{default,rootless,desktop-*,*-desktop,colima*,orbstack}", name) {
		return ""
	}
	return name
}
