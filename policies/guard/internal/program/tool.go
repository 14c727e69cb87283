package program

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/policies/guard/internal/intent"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// toolCall is a call of a tool that is not one of the client's own file and shell tools.
type toolCall struct {
	*call
	intent.Tool
	// fields holds the strings of its input, by keys in lower case and without separators.
	fields map[string][]string
}

// Tool judges a tool by its name and its input, a JSON object.
func (j *Judge) Tool(name string, input json.RawMessage, dir string) {
	given := map[string][]string{}
	gatherStrings(given, "", input, 0)
	t := toolCall{Tool: intent.OfTool(name), fields: map[string][]string{}}
	for _, key := range list.Keys(given) {
		plain := strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(key))
		t.fields[plain] = append(t.fields[plain], given[key]...)
	}
	output, err := j.shell(dir).Host(name, func(command shell.Command) string {
		t.call = &call{part: j.part(name, dir), command: command, name: name}
		t.judge()
		return t.output
	})
	j.part(name, dir).ends(output, err)
}

func (t toolCall) values(keys ...string) []string {
	var values []string
	for _, key := range keys {
		values = append(values, t.fields[key]...)
	}
	return slices.DeleteFunc(values, func(value string) bool {
		return value == "" || value == "null"
	})
}

func (t toolCall) value(keys ...string) string { return cmp.Or(t.values(keys...)...) }

func (t toolCall) judge() {
	// The client's own tools have one word for a name, and verbs such as delete are about its own
	// state.
	if !strings.ContainsAny(t.name, "_-:/.") {
		t.clientsOwn()
		return
	}
	// A tool such as label_write has its verb among its arguments.
	if t.Act == intent.Unclear || t.Has("write manage") {
		named := intent.OfTool("MCP:" + t.value("method", "action", "operation"))
		if named.Act == intent.Destroys || t.Act == intent.Unclear {
			t.Act, t.Verb = named.Act, named.Verb
		}
	}
	switch {
	case t.Service == intent.Forge:
		t.onForge()
	case t.Service == intent.Git:
		t.onGit()
	case t.Service == intent.Browser:
		t.inBrowser()
	case t.runsSQL(), t.runsCommand(), t.callsURL(), t.onFiles():
	default:
		t.byName()
	}
}

// clientsOwn judges Claude Code's ExitWorktree, which can remove the worktree that the agent is in.
func (t toolCall) clientsOwn() {
	t.is(rule.Unknown)
	if t.name == "ExitWorktree" && t.value("action") == "remove" {
		t.removesWorktree(t.Places.CheckoutOf(t.locate(".").Abs),
			t.value("discardchanges") == "true")
	}
}

// serviceRules gives the rule for a change to each service, and for a delete if that is graver.
var serviceRules = map[intent.Service][2]rule.Name{
	intent.Notes:      {rule.Edits},
	intent.Forge:      {rule.ForgeTool, rule.ForgeAdmin},
	intent.Tracker:    {rule.ForgeTool, rule.ForgeAdmin},
	intent.Documents:  {rule.Upload, rule.DataChange},
	intent.Chat:       {rule.SendsMessage, rule.DataChange},
	intent.Payments:   {rule.Payment},
	intent.Database:   {rule.DatabaseChange},
	intent.Containers: {rule.LocalService, rule.DeletesData},
	intent.Cluster:    {rule.ClusterChange},
	intent.Cloud:      {rule.CloudChange},
	intent.Hosting:    {rule.Deploy},
	intent.Shell:      {rule.OtherHost},
}

// byName judges a tool whose arguments say no more than its name.
func (t toolCall) byName() {
	rules, known := serviceRules[t.Service]
	writesResult := t.Service == intent.Database &&
		len(t.values("$out", "$merge", "into", "coll")) > 0
	switch {
	case t.Act == intent.Reads && (t.RevealsSecret() || t.value("kind") == "Secret"):
		t.is(rule.Secrets)
	case t.Act == intent.Reads && !writesResult, t.value("dryrun") == "true":
		t.is(rule.Reads)
	case t.Act == intent.Unclear, t.Has("draft") && t.Act == intent.Changes:
		t.is(rule.Unknown)
	case t.Act == intent.Deploys && t.Service != intent.Notes:
		t.is(rule.Deploy)
	case known && t.Act == intent.Destroys:
		t.is(cmp.Or(rules[1], rules[0]))
	case known:
		t.is(rules[0])
	case t.value("pid") != "":
		t.is(rule.LocalService)
	case t.Act == intent.Pays:
		t.is(rule.Payment)
	case t.Act == intent.Sends && t.Has("message notification tweet invite post"):
		t.is(rule.SendsMessage)
	case t.Act == intent.Destroys && !t.Has("cache breakpoint session tab process context filter"):
		t.because(rule.SoundsDangerous,
			"no rule knows this tool, but %q says that it destroys something", t.Verb)
	case t.Act != intent.Runs && t.isLive():
		t.because(rule.SoundsDangerous,
			"no rule knows this tool, but %q says that it changes a live system", t.Verb)
	default:
		t.is(rule.Unknown)
	}
}

// isLive reports whether the call names a system that people depend on.
func (t toolCall) isLive() bool {
	stage := intent.OfTool("MCP:" + t.value("environment", "env", "stage", "target"))
	return t.Has("prod production") || stage.Has("prod production staging live")
}

// runsSQL judges the statements among the arguments, and reports whether there are any.
func (t toolCall) runsSQL() bool {
	statements := t.values("sql", "sqlstatements", "sqlquery", "statement", "statements")
	searches := t.Has("search docs doc documentation find")
	if !searches && (t.Service == intent.Database || t.Has("query execute run migration")) {
		isOther := func(query string) bool { return !looksLikeSQL(query) }
		statements = append(statements,
			slices.DeleteFunc(t.values("query", "queries", "command"), isOther)...)
	}
	if len(statements) == 0 || t.Verb == "explain" && t.value("analyze") == "false" {
		return false
	}
	switch effect := t.statements(strings.Join(statements, "\n;\n")); {
	case t.Has("sqlite") && effect == sqlDestroys:
		t.because(rule.DeletesData, "it drops or overwrites whole tables")
	case t.Has("sqlite") && effect.changesInPart():
		t.is(rule.Edits)
	default:
		t.is(effect.rule())
	}
	return true
}

// runsCommand judges a shell line or a program among the arguments, and reports whether there is
// one.
func (t toolCall) runsCommand() bool {
	line := t.value("command", "cmd", "commandline", "clicommand", "shellcommand", "input")
	code := t.value("code", "script")
	elsewhere := t.Service == intent.Cluster || t.Service == intent.Shell ||
		t.Service == intent.Database
	runs := t.Act == intent.Runs || t.Has("shell terminal command process tmux")
	here := !elsewhere || strings.HasPrefix(line, "kubectl ")
	if !runs || !here || line+code == "" {
		return false
	}
	t.chdir(t.homePath(t.value("cwd", "workdir", "workingdirectory", "directory")))
	language := strings.ToLower(t.value("language", "lang"))
	isShell := t.Has("shell bash") || rule.Glob("{*sh,shell}", language)
	if line == "" && isShell {
		line = code
	}
	if line == "" {
		t.name = "python"
		if t.Has("js javascript node") || strings.HasSuffix(language, "script") {
			t.name = "node"
		}
		t.runsCode(code)
		return true
	}
	words := t.values("command")
	if len(words) > 1 { // a program and its arguments
		line = text.Quote(words[0])
	}
	for _, arg := range append(words[min(1, len(words)):], t.values("args", "arguments")...) {
		line += " " + text.Quote(arg)
	}
	t.is(rule.Reads)
	t.with(setting{inContainer: t.Service == intent.Containers}, func() { t.script(line) })
	return true
}

// callsURL judges a tool that makes an HTTP request, and reports whether this is one.
func (t toolCall) callsURL() bool {
	urls := t.values("url", "urls", "uri")
	method := strings.ToUpper(t.value("method"))
	if slices.Contains([]string{"post", "put", "patch", "delete"}, t.Verb) &&
		t.Has("http request api rest") {
		method = strings.ToUpper(t.Verb)
	}
	isRequest := method != "" || t.Act == intent.Reads || t.Act == intent.Unclear
	if len(urls) == 0 || !isRequest || t.Service != intent.Unnamed {
		return false
	}
	t.request(request{urls: urls, method: method})
	if t.output = ""; t.Act == intent.Unclear && method == "" {
		t.is(rule.Unknown)
	}
	return true
}

var pathKeys = []string{
	"path", "paths", "filepath", "filepaths", "relativepath", "file", "files", "filename",
	"directory", "dirpath", "outputpath", "localpath", "pathinproject",
}

// onFiles judges the paths among the arguments, and reports whether they say all that the tool
// does.
func (t toolCall) onFiles() bool {
	paths, sources := t.values(pathKeys...), t.values("source", "sourcepath", "oldpath")
	destinations := t.values("destination", "destinationpath", "newpath")
	switch ofWholeFile := !t.Has("line symbol block content text") && t.value("namepath") == ""; {
	case t.Service != intent.Unnamed:
		if t.Has("upload attach attachment") && t.Act != intent.Reads {
			t.Files(Read, paths, t.dir)
		}
		return false
	case len(sources) == 1 && len(destinations) == 1 && t.Has("file directory folder"):
		t.Files(Write, destinations, t.dir)
		program := "mv"
		if t.Verb == "copy" {
			program = "cp"
		}
		t.run([]string{program, "--", t.homePath(sources[0]), t.homePath(destinations[0])})
	case len(paths) == 0:
		return false
	case t.Verb == "download", t.Verb == "export":
		t.Files(Write, paths, t.dir)
	case t.Act == intent.Destroys && ofWholeFile:
		t.Files(Delete, paths, t.dir)
	case t.Act == intent.Destroys, t.Act == intent.Changes && t.Verb != "upload":
		t.Files(Write, paths, t.dir)
	default:
		t.Files(Read, paths, t.dir)
		return t.Act == intent.Reads
	}
	return true
}

// inBrowser judges where a browser is sent and which files it is given. What a click does, no name
// tells.
func (t toolCall) inBrowser() {
	if t.Act == intent.Reads || t.Has("snapshot screenshot navigate wait console") {
		t.is(rule.Reads)
	} else {
		t.is(rule.Unknown)
	}
	t.request(request{urls: t.values("url")})
	t.output = ""
	if paths := t.values(pathKeys...); t.Has("upload drop") {
		t.Files(Read, paths, t.dir)
	} else {
		t.Files(Write, paths, t.dir)
	}
}

// gatherStrings adds the strings and switches of a JSON value to fields, each under the key nearest
// to it.
func gatherStrings(fields map[string][]string, key string, value json.RawMessage, depth int) {
	const maxDepth = 6
	var text string
	var items []json.RawMessage
	var object map[string]json.RawMessage
	switch {
	case json.Unmarshal(value, &text) == nil:
		fields[key] = append(fields[key], text)
	case depth < maxDepth && json.Unmarshal(value, &items) == nil:
		for _, item := range items {
			gatherStrings(fields, key, item, depth+1)
		}
	case depth < maxDepth && json.Unmarshal(value, &object) == nil:
		for _, name := range list.Keys(object) {
			gatherStrings(fields, name, object[name], depth+1)
		}
	default:
		fields[key] = append(fields[key], string(value))
	}
}
