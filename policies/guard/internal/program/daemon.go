package program

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// daemons returns the container engines that a call may reach, by address or else by name.
func (c *call) daemons(a rule.Args) []string {
	if rule.Glob("{podman*,nerdctl,finch}", c.name) { // they do not read docker's settings
		return []string{c.podmanService(a), c.variable("DOCKER_HOST")}
	}
	// This docker may be podman by another name.
	return []string{c.dockerDaemon(a), c.podmanService(rule.Args{})}
}

// reachesRemoteDaemon reports whether the call is a container engine's, on another machine.
func (c *call) reachesRemoteDaemon() bool {
	verb, a := c.engineCall()
	usesDaemon := verb != "" && a.Operand(0) != "machine"
	return usesDaemon && slices.ContainsFunc(c.daemons(a), rule.IsRemote)
}

// dockerDaemon chooses in docker's own order: --context, --host, DOCKER_HOST, DOCKER_CONTEXT, and
// the context that `docker context use` has stored.
func (c *call) dockerDaemon(a rule.Args) string {
	name, host := a.Value("--context"), cmp.Or(a.Value("--host"), c.variable("DOCKER_HOST"))
	if host != "" && (name == "" || name == "default") { // that context is the variable's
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
