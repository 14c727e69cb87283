package program

import (
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/builtin"
	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/intent"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// call is one command being judged.
type call struct {
	part
	command shell.Command
	name    string
	args    []string
	// output is what it would print. It starts as unknown text made from its input.
	output string
	// gitDir is where git looks for its repository, which need not be the folder that it works in.
	gitDir string
	// overrides holds the settings that git is given with -c.
	overrides checkout.Config
	// hasRecipe says that a task runner's file has the task that is called, and defaultTask names
	// that if the file chose it.
	hasRecipe   bool
	defaultTask string
	// follows is set if the command just before this one applied a stash.
	follows appliedStash
}

func newCall(j *Judge, command shell.Command) *call {
	file := strings.ReplaceAll(command.Args[0], shell.Some, "")
	if place.IsGlob(file) && strings.Contains(file, "/") {
		if matches := j.Places.Locate(command.Dir, file, false); len(matches) > 1 {
			file = matches[1].Abs
		}
	}
	c := &call{
		part: j.part(command.Text, command.Dir), command: command, name: programName(file),
		args: command.Args[1:],
	}
	c.follows, j.applied = j.applied, appliedStash{}
	c.words, c.stray = command.Args, command.Stray
	c.loads = j.inFile() && command.Captured
	c.pipeline = func() [][]string { return append([][]string{command.Args}, command.Later()...) }
	c.output = shell.Derived(command.Stdin)
	return c
}

// gnuPrefixed lists the GNU tools that macOS and the BSDs install beside their own.
var gnuPrefixed = []string{
	"grm", "gmv", "gcp", "gln", "gchmod", "gchown", "gdd", "gxargs", "gshred", "gfind", "gsed",
	"gtar",
}

// programName returns the name that rules know a program by.
func programName(file string) string {
	name := strings.ToLower(file)
	// As in npx vercel@latest.
	version := strings.LastIndexByte(name, '@')
	if version > 0 && version > strings.LastIndexByte(name, '/') {
		name = name[:version]
	}
	// As in npx @railway/cli.
	if scope, ok := strings.CutSuffix(name, "/cli"); ok && strings.HasPrefix(scope, "@") {
		return scope[1:]
	}
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	for _, suffix := range []string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, suffix)
	}
	if slices.Contains(gnuPrefixed, name) {
		return name[1:]
	}
	return name
}

// judge records the call's matches, and returns what it would print.
func (c *call) judge() string {
	before := len(c.Matches)
	defer c.addFootprint(before)
	if c.byOwnEntry() {
		c.addRefusals(before)
		return c.output
	}
	understood := c.followRecipes()
	own := len(c.Matches)
	c.runsFile(c.command.Args[0])
	if !c.byBuiltInRules() {
		c.unknownProgram()
	}
	if understood {
		c.forgetGuesses(own)
	}
	return c.output
}

func (c *call) byOwnEntry() bool {
	entry := c.ownEntry()
	return entry != nil && c.follow(entry)
}

// ownEntry returns the first of the repository's entries that has an opinion on the call, or nil.
func (c *call) ownEntry() *rule.Program {
	isName := func(name string) bool { return strings.EqualFold(path.Base(name), c.name) }
	for i := range c.Own {
		if entry := &c.Own[i]; slices.ContainsFunc(entry.Program, isName) {
			if match, _ := c.match(entry); match.Decided() || match.Call.AsksForHelp() {
				return entry
			}
		}
	}
	return nil
}

// asScript returns the call as if the script that it is given were run by itself.
func (c *call) asScript(words []string) *call {
	script := *c
	script.name, script.args = strings.ToLower(path.Base(words[0])), words[1:]
	return &script
}

// isDescribed reports whether the repository has an entry for a script, which then counts in place
// of its text.
func (c *call) isDescribed(words []string) bool { return c.asScript(words).ownEntry() != nil }

// addRefusals keeps self-protection in force beside the matches from start on, which are
// by the repository's own entry. Those replace all else that the built-in rules find.
func (c *call) addRefusals(start int) {
	own, output := slices.Clone(c.Matches[start:]), c.output
	c.Matches = c.Matches[:start]
	c.byBuiltInRules()
	refusals := slices.DeleteFunc(c.Matches[start:], func(f Match) bool {
		return f.Rule != rule.SelfProtection
	})
	c.Matches = append(c.Matches[:start+len(refusals)], own...)
	c.output = output
}

// byBuiltInRules tries the program's name, then its family (mkfs.* for mkfs.ext4), then its name
// less any version.
func (c *call) byBuiltInRules() bool {
	names := []string{c.name}
	if family, _, ok := strings.Cut(c.name, "."); ok {
		names = append(names, family+".*")
	}
	if bare := strings.TrimRight(c.name, "0123456789.-"); bare != c.name {
		names = append(names, bare)
	}
	for _, name := range names {
		if analyse := analyser(name); analyse != nil {
			c.name = name
			analyse(c)
			return true
		}
		if c.forgeProgram() {
			return true
		}
		if entry := builtin.Lookup(name); entry != nil {
			c.runsJavaScript()
			if !c.follow(entry) {
				c.is(rule.Unknown)
				c.byWording(intent.Familiar)
			}
			return true
		}
	}
	return false
}

// namesScript judges a script that an interpreter is given, with its arguments, as if it were run
// by itself. One such as manage.py has an entry, and a repository may give its own one.
func (c *call) namesScript(words []string) {
	script := c.asScript(words)
	if script.byOwnEntry() {
		return
	}
	if entry := builtin.Lookup(script.name); entry == nil || !script.follow(entry) {
		script.name = path.Base(words[0])
		script.byWording(intent.Familiar)
	}
}

// runsFile looks at a program that is named by its path. One of the workspace's own is a
// script, whatever it is called, and the line may have written it a moment ago.
func (c *call) runsFile(file string) {
	if !strings.Contains(file, "/") {
		if interpreters[path.Ext(file)] != "" { // as in uv run tool.py
			c.runsProgramFile(c.command.Args)
		}
		return
	}
	if path.Dir(file) == "/etc/init.d" {
		c.run(append([]string{"service", path.Base(file)}, c.args...))
	}
	if content := c.command.Content(file); content != shell.Hole {
		c.runsWritten(content)
	}
	if c.command.OnDisk(file) {
		c.runsProgramFile(c.command.Args)
	}
	if !isInstalled(file) && c.name != "gradlew" && c.name != "mvnw" {
		c.is(rule.Unknown)
	}
}

// isInstalled reports whether a program is found through PATH, or in such a folder as a package
// manager fills.
func isInstalled(file string) bool {
	dir := path.Dir(file)
	folder := path.Base(dir)
	isBin := (folder == "bin" || folder == "sbin") && dir != folder // ./bin is the project's
	onPath, ofTool := !strings.Contains(file, "/"), folder == ".bin" || folder == "git-core"
	return onPath || isBin || ofTool
}

// runsWritten judges a file that the line wrote and now runs, by its #! line.
func (c *call) runsWritten(content string) {
	first, _, _ := strings.Cut(content, "\n")
	forShell := shell.Evident(first) // or else perhaps a downloaded program
	if strings.HasPrefix(first, "#!") {
		forShell = strings.Contains(first, "sh")
	}
	if forShell {
		c.script(content, c.command.Args...)
	} else {
		c.runsCode(content)
	}
}

// here returns the command in the folder that the call has moved to, for what it starts.
func (c *call) here() shell.Command {
	moved := c.command
	moved.Dir = c.dir
	return moved
}

// run judges a command that this one starts, and takes its output.
func (c *call) run(args []string) { c.output = c.here().Run(args) }

// script judges text that this command hands to a shell, and takes its output.
func (c *call) script(text string, params ...string) {
	c.output = c.here().Snippet(text, params...)
}

// with runs judge under a changed setting.
func (j *Judge) with(changed setting, judge func()) {
	defer func(outer setting) { j.setting = outer }(j.setting)
	j.setting = changed
	judge()
}

// asAnotherUser runs judge as sudo and su would.
func (c *call) asAnotherUser(judge func()) {
	changed := c.setting
	changed.asRoot = true
	c.with(changed, judge)
}

// chdir moves the call to each folder that is given, in turn.
func (c *call) chdir(dirs ...string) {
	for _, dir := range dirs {
		if dir != "." && dir != "" {
			c.dir, c.stray = shell.Join(c.dir, place.Slashed(dir)), ""
		}
	}
}

// asksForHelp records a call that only prints its usage or version.
func (c *call) asksForHelp(a rule.Args) bool {
	asks := a.AsksForHelp()
	if asks {
		c.is(rule.Reads)
	}
	return asks
}

// hasAny reports whether one of the wanted words is among words.
func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(wanted, w) })
}
