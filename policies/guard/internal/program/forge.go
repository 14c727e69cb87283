package program

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/internal/secret"
	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// talk is something written on a pull request or an issue, by whichever program or tool.
type talk struct {
	// project is the repository as the call names it, or "" for the one that it runs in.
	project string
	texts   []string
	// approves is set for a review that approves, or may.
	approves bool
}

// talks judges writing on a forge. It is routine only in this repository, and only as plain words.
func (c *call) talks(t talk) {
	if c.Confinement != nil {
		c.is(rule.ForgeTool)
		return
	}
	text := c.revealed(strings.Join(t.texts, "\n"))
	switch order := orderIn(text); {
	case holdsCredential(text), strings.Contains(text, environment):
		c.because(rule.Secrets, "it posts a credential on a forge")
		c.is(rule.ForgeTool)
	case strings.HasPrefix(order, "/uap"):
		c.because(rule.ForgeAdmin, "it posts a /uap command, which is for a person to give")
	case order != "":
		c.because(rule.ForgeTool, "it posts %q, which may have a bot merge, approve or deploy",
			order)
	case t.approves:
		c.because(rule.ForgeTool, "it approves a pull request")
	case !c.isThisProject(t.project):
		c.because(rule.ForgeTool,
			"it writes on a forge, and not to one of this repository's remotes")
	default:
		c.is(rule.ForgeTalk)
	}
}

// revealed adds to text that is not evident the files that the line has printed, since it may come
// from them.
func (c *call) revealed(text string) string {
	if shell.Evident(text) {
		return text
	}
	for _, file := range c.printed {
		content, _ := c.Places.Text(file)
		text += "\n" + content
	}
	return text
}

// textOf returns the content of a file that is sent, where "-" is standard input.
func (c *call) textOf(file string) string {
	if file != "-" {
		c.read(file)
	}
	text := c.command.Content(file)
	isPartial := c.command.OnDisk(file) || !shell.Evident(text)
	if onDisk, ok := c.Places.Text(c.locate(file).Abs); ok && isPartial {
		return onDisk + strings.TrimPrefix(text, shell.Hole)
	}
	return text
}

func holdsCredential(text string) bool {
	isSure := func(m secret.Match) bool { return m.Confidence != secret.Possible }
	return strings.Contains(text, shell.Secret) || slices.ContainsFunc(secret.Find(text), isSure)
}

// botOrders matches the start of a line on which a well-known bot, or GitLab itself, would act.
const botOrders = "{/uap *,/{merge,approve,lgtm,deploy,release,publish,ship,land} *," +
	".deploy *,bors {r+,merge}*,@* {merge,squash,r+,queue,deploy} *,atlantis apply *}"

// orderIn returns the first words of a line that gives an order, or "".
func orderIn(text string) string {
	for line := range strings.Lines(text) {
		words := strings.Fields(strings.ToLower(line[:min(len(line), 256)]))
		start := strings.Join(words[:min(2, len(words))], " ")
		if start != "" && rule.Glob(botOrders, start+" ") {
			return start
		}
	}
	return ""
}

// isThisProject reports whether a repository, as a forge's program would take it, is one of this
// one's remotes.
func (c *call) isThisProject(project string) bool {
	here := c.ownCourse()
	isNamed := project != "" && project != impliedProject
	if isNamed { // then it does not matter where the call runs
		here = c.courseAt(c.Places.RealRoot())
	}
	if here == nil || c.Places.GitDir == "" {
		return false
	}
	config, err := c.shared(here).Config()
	redirects := func(s checkout.Setting) bool { return isRemoteSetting(s.Key) }
	switch {
	case err != nil, slices.ContainsFunc(c.configured, redirects):
		return false
	case isNamed:
		return config.IsRemote(checkout.ProjectAt(project))
	}
	// gh repo set-default may have chosen one that is no remote.
	choseOther := func(s checkout.Setting) bool {
		isChoice := strings.HasSuffix(s.Key, ".gh-resolved") && s.Value != "base"
		return isChoice && !config.IsRemote(checkout.ProjectAt(s.Value))
	}
	return len(config.Remotes()) > 0 &&
		!slices.ContainsFunc(slices.Concat(config, c.configured), choseOther)
}

// impliedProject is how gh api names the repository that it runs in.
const impliedProject = "{owner}/{repo}"

var forgeSyntax = rule.Syntax{Values: rule.Words{
	"-R|--repo", "-t|--title", "-b|--body", "-F|--body-file", "-T|--template", "-m|--message",
	"--description", "-l|--label", "--add-label", "--remove-label", "-B|--base", "-H|--head",
	"--assignee", "--add-assignee", "--reviewer", "--add-reviewer", "--milestone", "-p|--project",
	"--reason", "-j|--job", "--json", "-q|--jq",
}}

// talkVerbs matches the commands of gh and glab that only write on pull requests and issues.
const talkVerbs = "{{pr,mr,issue} {create,new,edit,update,comment,note,close,reopen}," +
	"pr {ready,review,update-branch},label {create,edit},run rerun,ci retry}"

// forgeProgram judges the commands of gh and glab that may be routine or that merge, and reports
// whether this is one.
func (c *call) forgeProgram() bool {
	if c.name != "gh" && c.name != "glab" || len(c.args) == 0 {
		return false
	}
	if c.args[0] == "api" {
		return c.forgeAPI()
	}
	a := forgeSyntax.Parse(c.args)
	verb := a.Operand(0) + " " + a.Operand(1)
	c.followsForge(verb, a)
	isMerge := rule.Glob("{pr,mr} merge", verb) && !a.Has("--disable-auto", "--dry-run")
	closesUnnamed := a.Operand(1) == "close" && !shell.Evident(a.Operand(2))
	switch {
	case a.AsksForHelp():
	case isMerge && a.Has("--admin"):
		c.because(rule.ForgeAdmin, "it merges a pull request past the branch's protection")
		return true
	case isMerge:
		c.because(rule.ForgeTool, "it merges a pull request")
		return true
	case closesUnnamed:
		c.because(rule.ForgeTool, "it closes what only running it would show, which may be many")
	}
	deletes := a.Has("--delete-branch", "--delete-last") || verb == "pr close" && a.Has("-d")
	doesMore := deletes || a.Has("--auto-merge", "--rebase")
	doesNothing := a.Has("--dry-run") || a.AsksForHelp()
	if !rule.Glob(talkVerbs, verb) || doesMore || doesNothing {
		return false
	}
	t := talk{
		project:  cmp.Or(a.Value("-R"), c.forgeVariable()),
		approves: verb == "pr review" && a.Has("-a", "--approve"),
	}
	if page := a.Operand(2); strings.Contains(page, "://") && !strings.Contains(page, " ") {
		t.project = projectOfPage(page)
	}
	for _, arg := range c.args {
		if _, value, attached := strings.Cut(arg, "="); attached && strings.HasPrefix(arg, "-") {
			arg = value
		}
		t.texts = append(t.texts, arg)
	}
	t.texts = append(t.texts, a.Values("-b", "-m")...)
	for _, file := range a.Values("-F") {
		t.texts = append(t.texts, c.textOf(file))
	}
	c.talks(t)
	return true
}

// followsForge keeps up with the commands of gh and glab that later ones of the line depend on.
func (c *call) followsForge(verb string, a rule.Args) {
	switch {
	case rule.Glob("{{pr,mr} {checkout,merge},co *,issue develop}", verb):
		c.switchesTo("", false)
	case verb == "repo set-default":
		c.configures("remote.origin.gh-resolved", a.Operand(2))
	case verb == "repo view" && len(a.Operands) == 2 && !a.Has("-R"):
		parts := map[string]string{
			".nameWithOwner": impliedProject, ".owner.login": "{owner}", ".name": "{repo}",
		}
		c.output = cmp.Or(parts[a.Value("-q")], c.output)
	}
}

// forgeVariable returns the repository that the environment chooses in place of the remotes, or "".
func (c *call) forgeVariable() string {
	if c.name == "glab" {
		return c.variable("GITLAB_REPO")
	}
	return c.variable("GH_REPO")
}

// projectOfPage returns the address of the repository that a pull request's or an issue's page is
// in.
func projectOfPage(page string) string {
	for _, kind := range []string{"/-/", "/pull/", "/issues/", "/merge_requests/"} {
		page, _, _ = strings.Cut(page, kind)
	}
	return page
}
