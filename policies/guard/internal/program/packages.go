package program

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"git-uap/internal/recipe"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// packageSyntax is how the package managers read their flags. Each names its folder and its
// packages its own way.
var packageSyntax = rule.Syntax{Values: rule.Words{
	"-C|--dir|--prefix|--cwd|--working-dir", "-F|--filter|--workspace|--scope", "--loglevel",
	"--reporter", "--env-file", "--concurrency", "--workspace-concurrency", "--from", "--include",
	"--exclude",
}}

// packageVerbs lists the commands of pnpm, Yarn and Bun that a script of the same name does not
// replace.
var packageVerbs = []string{
	"add", "audit", "config", "create", "dlx", "exec", "info", "init", "link", "list", "ls",
	"outdated", "pack", "publish", "remove", "unlink", "update", "upgrade", "version", "why", "x",
}

// scriptRun is a call of a script, in one package or several.
type scriptRun struct {
	names, extra []string
	// packages picks among those of the workspace. Without any, it is the nearest package.
	packages []string
}

// runsPackageScripts judges the scripts that a package manager runs, and reports whether there are
// any.
func (c *call) runsPackageScripts() bool {
	manifest, run := "package.json", scriptRun{}
	switch c.name {
	case "npm":
		run = c.npmRun()
	case "pnpm", "yarn", "yarnpkg", "bun":
		run = c.yarnRun()
	case "turbo", "lerna":
		a := packageSyntax.Parse(c.args)
		run = scriptRun{names: a.Operands, packages: a.Values("-F")}
		if run.packages == nil {
			run.packages = []string{"*"}
		}
		if a.Has("--dry-run", "--dry", "--help") {
			return false
		}
	case "npm-run-all", "npm-run-all2", "run-s", "run-p":
		run.names = c.scriptsLike(rule.Syntax{}.Parse(c.args).Operands)
	case "composer", "deno":
		manifest, run = c.name+".json", c.yarnRun()
	default:
		return false
	}
	if len(run.names) == 0 {
		return false
	}
	found := false
	for _, file := range c.manifests(manifest, run.packages) {
		inner := *c
		inner.dir = path.Dir(file)
		for _, name := range run.names {
			call := recipe.Call{File: file, Args: []string{name}, Extra: run.extra}
			found = inner.runsSteps(recipe.Package, call) || found
			c.output += inner.output
		}
	}
	return found
}

// installScripts are the project's own, which an install with no package runs.
var installScripts = []string{"preinstall", "install", "postinstall", "prepare"}

// npmRun reads npm's arguments, of which flags are npm's own up to "--".
func (c *call) npmRun() scriptRun {
	a := rule.Syntax{Values: append(rule.Words{"-w"}, packageSyntax.Values...)}.Parse(c.args)
	run := scriptRun{packages: a.Values("-w", "-F")}
	if a.Has("--workspaces") || slices.Contains(c.args, "-ws") {
		run.packages = []string{"*"}
	}
	c.chdir(a.Value("-C"))
	switch verb := a.Operand(0); {
	case a.Has("--help", "-h"):
	case (verb == "run" || verb == "run-script") && len(a.Operands) > 1:
		run.names, run.extra = a.Operands[1:2], a.Operands[2:]
	case verb == "t":
		run.names, run.extra = []string{"test"}, a.Rest()
	case slices.Contains([]string{"test", "start", "stop", "restart"}, verb):
		run.names, run.extra = a.Operands[:1], a.Rest()
	case slices.Contains([]string{"install", "i", "ci"}, verb) && len(a.Operands) == 1:
		run.names = installing(a)
	}
	return run
}

func installing(a rule.Args) []string {
	if a.Has("--ignore-scripts", "--dry-run", "--help") {
		return nil
	}
	return installScripts
}

// yarnRun reads the arguments of a manager that needs no "run", and hands all that follows the name
// to the script.
func (c *call) yarnRun() scriptRun {
	var run scriptRun
	words, explicit := c.args, false
	for {
		a := packageSyntax.ParseLeading(words)
		c.chdir(a.Value("-C"))
		run.packages = append(run.packages, a.Values("-F")...)
		if a.Has("-r", "--recursive") && run.packages == nil {
			run.packages = []string{"*"}
		}
		switch verb := a.Operand(0); {
		case a.Has("--help", "-h", "--version", "-v"):
			return scriptRun{}
		case explicit && verb != "":
		case slices.Contains([]string{"run", "run-script", "task"}, verb):
			words, explicit = a.Rest(), true
			continue
		case verb == "workspace" && len(a.Operands) > 1:
			words, run.packages = a.Operands[2:], a.Operands[1:2]
			continue
		case verb == "workspaces", verb == "foreach":
			words, run.packages = a.Rest(), []string{"*"}
			continue
		case verb == "install", verb == "i", verb == "" && c.name == "yarn" && !explicit:
			run.names = installing(packageSyntax.Parse(words))
			return run
		case verb == "", c.isOwnVerb(verb):
			return scriptRun{}
		}
		run.names, run.extra = a.Operands[:1], a.Rest()
		if len(run.extra) > 0 && run.extra[0] == "--" {
			run.extra = run.extra[1:]
		}
		return run
	}
}

func (c *call) isOwnVerb(verb string) bool {
	isBuns := c.name == "bun" && (verb == "test" || verb == "build")
	return isBuns || c.name == "deno" || slices.Contains(packageVerbs, verb)
}

// manifest is what is read of a package.json, besides the text of its scripts.
type manifest struct {
	Name       string
	Scripts    map[string]json.RawMessage
	Workspaces json.RawMessage
}

func (c *call) readManifest(file string) manifest {
	var m manifest
	loaded, _ := c.load(file)
	_ = json.Unmarshal([]byte(loaded.Text), &m) // a manager runs nothing of a broken one
	return m
}

// scriptsLike lists the scripts that fit patterns such as build:*.
func (c *call) scriptsLike(patterns []string) []string {
	var names []string
	for name := range c.readManifest(c.findFile([]string{"package.json"}, true)).Scripts {
		if rule.AnyGlob(patterns, name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// manifests returns the nearest manifest, or those of the workspace's packages that filters pick.
func (c *call) manifests(name string, filters []string) []string {
	nearest := c.findFile([]string{name}, true)
	if len(filters) == 0 || nearest == shell.Hole {
		return []string{nearest}
	}
	var files []string
	for _, file := range c.workspacePackages(path.Dir(nearest)) {
		dir, named := path.Dir(file), c.readManifest(file).Name
		picks := func(filter string) bool {
			filter = strings.TrimSuffix(strings.TrimPrefix(filter, "..."), "...")
			return rule.Glob(filter, named) || filter == path.Base(named) ||
				rule.Glob("*/"+path.Clean(filter), dir)
		}
		if slices.ContainsFunc(filters, picks) {
			files = append(files, file)
		}
	}
	return files
}

// workspacePackages lists the manifests of the workspace that a folder is in.
func (c *call) workspacePackages(dir string) []string {
	for top := c.Places.CheckoutOf(dir); len(dir) >= len(top) && len(dir) > 1; dir = path.Dir(dir) {
		var listed struct{ Packages []string }
		pnpm, _ := c.load(dir + "/pnpm-workspace.yaml")
		_ = yaml.Unmarshal([]byte(pnpm.Text), &listed) // as for a manifest
		if inManifest := c.readManifest(dir + "/package.json").Workspaces; listed.Packages == nil {
			if json.Unmarshal(inManifest, &listed.Packages) != nil {
				_ = json.Unmarshal(inManifest, &listed)
			}
		}
		var files []string
		for _, glob := range listed.Packages {
			glob = strings.ReplaceAll(glob, "**", "*") + "/package.json"
			for _, found := range c.Places.Locate(dir, glob, true) {
				if c.Places.Exists(found.Abs) {
					files = append(files, found.Abs)
				}
			}
		}
		if listed.Packages != nil {
			return files
		}
	}
	return nil
}
