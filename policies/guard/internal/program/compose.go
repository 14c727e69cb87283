package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/builtin"
	"git-uap/policies/guard/internal/leak"
	"git-uap/policies/guard/rule"
)

var composeFiles = []string{
	"compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml",
}

// composeVariables returns what the project's Compose files hand to its containers out of its .env
// files: the whole of an env_file, and each variable that they name.
func (c *call) composeVariables(a rule.Args) []leak.Pair {
	var texts []string
	for _, file := range slices.Concat(a.Values("-f"), composeFiles) {
		text, _ := c.Places.Text(c.locate(file).Abs)
		texts = append(texts, text)
	}
	services := strings.Join(texts, "\n")
	var given []leak.Pair
	for _, file := range envFiles {
		whole := strings.Contains(services, "env_file") && strings.Contains(services, file)
		for _, pair := range c.dotenv(file) {
			named := strings.Contains(services, "${"+pair.Name) ||
				strings.Contains(services, "$"+pair.Name)
			if whole || named && file == ".env" {
				given = append(given, pair)
			}
		}
	}
	return given
}

// engineCall returns the command of a container engine, spelt as in "compose exec" or "container
// exec", with all its arguments. For any other program the command is "".
func (c *call) engineCall() (verb string, a rule.Args) {
	if !rule.Glob("{{docker,podman}{,-compose},podman-remote,nerdctl,finch}", c.name) {
		return "", a
	}
	a = builtin.Lookup(c.name).Parse(c.args)
	switch first := a.Operand(0); {
	case strings.HasSuffix(c.name, "-compose"):
		return "compose " + first, a
	case first == "compose", first == "container":
		return first + " " + a.Operand(1), a
	default:
		return "container " + first, a
	}
}

// containerVariables returns those of the project that a command in a container may find.
func (c *call) containerVariables() []leak.Pair {
	if verb, a := c.engineCall(); rule.Glob("{compose run,* exec}", verb) {
		return c.composeVariables(a)
	}
	return nil
}

// showsContainers judges a container engine that prints its containers' variables.
func (c *call) showsContainers() {
	verb, a := c.engineCall()
	resolves := verb == "compose config" && !a.Has("-q", "--quiet", "-o", "--no-interpolate",
		"--{services,volumes,networks,images,profiles,hash}")
	inspects := verb == "container inspect" && strings.Contains(a.Value("-f", "--format"), ".Env")
	if !resolves && !inspects {
		return
	}
	// Filters lose the output's mark. With none, the mark alone tells a print from a redirect.
	if c.listsCredential(c.composeVariables(a)) && len(c.command.Later()) > 0 {
		c.because(rule.Secrets, "it prints the credentials in .env")
	}
}
