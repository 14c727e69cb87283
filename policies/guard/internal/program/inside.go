package program

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/leak"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// borrowed lists the folders that hold other people's programs, which are judged by name alone.
var borrowed = []string{
	"node_modules", ".venv", "venv", "site-packages", "vendor", ".git", ".yarn", ".tox",
}

// launchers lists generated scripts that only find a build tool and start it.
var launchers = []string{"gradlew", "mvnw", "configure", "activate"}

// load reads a file that the call runs, as it is at this point of the line.
func (c *call) load(word string) (shell.File, bool) {
	target := c.locate(word)
	file := shell.File{Origin: shell.Origin{File: c.describe(target), Line: 1}}
	var found bool
	if c.isBorrowed(target) {
		file.Text, found = c.written(word)
	} else {
		file.Text, found = c.contentOf(word)
	}
	return file, found
}

// isBorrowed reports whether a file is someone else's program, or is otherwise not to be read.
func (c *call) isBorrowed(file place.Path) bool {
	steps := strings.Split(c.describe(file), "/")
	inPackage := hasAny(steps, borrowed...)
	installed := file.Zone == place.System || file.Zone == place.Home && c.Places.IsDotfile(file)
	outOfReach := c.inContainer || file.Zone == place.Unresolved || c.Places.IsPrivate(file)
	return inPackage || installed || outOfReach || slices.Contains(launchers, steps[len(steps)-1])
}

// written returns what the line has put in a file.
func (c *call) written(word string) (string, bool) {
	if text := c.command.Content(shell.Join(c.dir, word)); text != shell.Hole {
		return text, true
	}
	return "", false
}

// contentOf returns what a file holds once the line's own writes are done.
func (c *call) contentOf(word string) (string, bool) {
	written, isWritten := c.written(word)
	if !c.command.OnDisk(shell.Join(c.dir, word)) {
		return written, true
	}
	before, isRead := c.Places.Text(c.locate(word).Abs)
	return before + written, isRead || isWritten
}

// remember adds text that the action runs to what a grant for it is bound to.
func (j *Judge) remember(name, text string) {
	if j.Scripts == nil {
		j.Scripts = map[string][]string{}
	}
	j.Scripts[name] = list.AppendNew(j.Scripts[name], text)
}

// once runs judge unless it is already running under that name, as for a script that starts itself.
func (j *Judge) once(name string, judge func()) {
	if slices.Contains(j.running, name) {
		return
	}
	j.running = append(j.running, name)
	judge()
	j.running = j.running[:len(j.running)-1]
}

// inFile reports whether the part that is being judged comes from a script or a recipe.
func (j *Judge) inFile() bool { return j.depth > 0 }

// within runs judge on what a file holds.
func (c *call) within(file shell.File, args []string, judge func()) {
	c.remember(file.File, file.Text)
	c.once(file.File+"\n"+file.Text+"\n"+strings.Join(args, " "), func() {
		outer := c.position
		given := strings.Join(slices.Concat(c.command.Args, c.command.Env, []string{c.dir}), "")
		c.givenUnknown = c.givenUnknown || !c.inFile() && !shell.Evident(given)
		c.depth++
		judge()
		c.position = outer
	})
}

// isVouchedFor reports whether the part is in a committed file, which works out its values by
// itself. People have run such a script, so a value that the guard cannot follow there is no cause
// to ask.
func (j *Judge) isVouchedFor() bool {
	if !j.inFile() || j.givenUnknown || j.origin.File == "" {
		return false
	}
	file := j.Places.Locate(j.Places.RealRoot(), j.part("", "").homePath(j.origin.File), true)[0]
	written := func(t touch.Target) bool { return t.Path == file.Abs && t.Touch == touch.Written }
	return file.Zone == place.Workspace && !slices.ContainsFunc(j.Targets, written) &&
		j.isCommitted(file.Abs)
}

// execute judges shell text from a file, and takes its output.
func (c *call) execute(file shell.File, params ...string) {
	inner := c.command
	inner.Dir = path.Clean(c.dir)
	c.output = inner.Execute(file, params...)
}

// runsShellFile judges a script that a shell is given, with its name and arguments in params.
func (c *call) runsShellFile(params []string) {
	if content := c.command.Content(params[0]); content != shell.Hole {
		c.script(content, params...)
	}
	if !c.command.OnDisk(params[0]) {
		return
	}
	if file, ok := c.load(params[0]); ok && !c.isDescribed(params) {
		c.within(file, params, func() { c.execute(file, params...) })
		c.output += shell.Hole
	}
}

// runsCodeFile judges a program in another language that is on disk.
func (c *call) runsCodeFile(words []string) {
	file, ok := c.load(words[0])
	if !ok || c.isDescribed(words) || showsUsage(file.Text, words[1:]) {
		return
	}
	c.within(file, nil, func() { c.codeIn(file, c.locate(words[0]).Abs) })
}

// showsUsage reports whether a program is asked for help, and has the means to give it.
func showsUsage(code string, args []string) bool {
	parsers := []string{
		"--help", "argparse", "click", "typer", "commander", "yargs", "OptionParser",
	}
	uses := func(parser string) bool { return strings.Contains(code, parser) }
	return hasAny(args, "--help", "-h") && slices.ContainsFunc(parsers, uses)
}

// interpreters maps the endings of files to the programs that run them.
var interpreters = map[string]string{
	".py": "python", ".js": "node", ".mjs": "node", ".cjs": "node", ".ts": "node", ".mts": "node",
	".rb": "ruby", ".pl": "perl", ".php": "php",
}

// runsProgramFile judges a file on disk that is run as a program, by its #! line or its ending.
func (c *call) runsProgramFile(words []string) {
	file, ok := c.load(words[0])
	if !ok {
		return
	}
	ending := path.Ext(words[0])
	interpreter := interpreters[ending]
	if first, _, _ := strings.Cut(file.Text, "\n"); strings.HasPrefix(first, "#!") {
		interpreter = interpreterIn(first, interpreter)
	} else if interpreter == "" && ending != "" && !strings.HasSuffix(ending, "sh") {
		return
	}
	if interpreter == "" {
		c.runsShellFile(words)
		return
	}
	script := *c
	script.name = interpreter
	script.runsCodeFile(words)
}

// interpreterIn returns the language that a #! line names, or "" for a shell's.
func interpreterIn(shebang, otherwise string) string {
	for word := range strings.FieldsSeq(shebang) {
		name := strings.TrimRight(path.Base(word), "0123456789.")
		switch {
		case slices.Contains(slices.Collect(maps.Values(interpreters)), name):
			return name
		case name == "bun", name == "deno", name == "tsx", name == "ts-node", name == "zx":
			return "node"
		case name == "uv":
			return "python"
		case strings.HasSuffix(name, "sh"):
			return ""
		}
	}
	return cmp.Or(otherwise, "unknown")
}

// fed returns what the call reads from standard input. Where the line only pipes or redirects a
// file in, that is the file's text.
func (c *call) fed() (shell.File, bool) {
	unseen := c.command.Stdin != "" && strings.Trim(c.command.Stdin, shell.Hole) == ""
	if len(c.feed) != 1 || !unseen {
		return shell.File{}, false
	}
	var file shell.File
	var ok bool
	c.onMachine(func() { file, ok = c.load(c.feed[0]) })
	return file, ok
}

// source reads a file into the shell, which has already walked whatever the line wrote to it.
func (c *call) source() {
	c.output = ""
	if len(c.args) == 0 || !c.command.OnDisk(c.args[0]) {
		c.is(rule.Reads)
		return
	}
	c.is(rule.Unknown)
	switch file, ok := c.load(c.args[0]); {
	case ok && c.Places.IsCredential(c.locate(c.args[0])):
		c.loadsVariables(leak.Parse(file.Text))
		if c.command.Traced() && leak.Shows(file.Text, nil) {
			c.because(rule.Secrets, "set -x prints the credentials in %s", c.args[0])
		}
		c.command.Source(shell.File{Origin: file.Origin, Text: assignments(file.Text)}, c.args[0])
	case ok && !c.isDescribed(c.args):
		c.within(file, c.args, func() { c.output = c.command.Source(file, c.args...) })
	}
	c.namesScript(c.args)
}
