package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// code is a program in Python, JavaScript, Ruby, Perl or PHP. It is not understood, only
// searched for the library calls that plainly delete, write, upload or run a command.
// Whatever is found there, it stays at least unknown.
type code struct {
	*call
	// file is the path of a program that is on disk, and shownAs its name for a person.
	file, shownAs string
	tokens        []token
	names         map[string]bool // every name that it mentions
	variables     map[string]string
	dotenvs       map[string]string // the .env file whose values a variable holds
}

func dialectOf(interpreter string) dialect {
	switch {
	case slices.Contains([]string{"node", "tsx", "ts-node", "deno", "bun"}, interpreter),
		strings.HasSuffix(interpreter, "js"):
		return javaScript
	case interpreter == "perl":
		return dialect{comment: "#", command: "qx"}
	case interpreter == "php":
		return dialect{comment: "#", slashes: true, blocks: true}
	case interpreter == "ruby":
		return dialect{comment: "#", command: "%x"}
	}
	return dialect{comment: "#"}
}

func (c *call) inlineCode(text string) { c.codeIn(shell.File{Text: text}, "") }

// codeIn searches a program, which is at abs if it is on disk.
func (c *call) codeIn(file shell.File, abs string) {
	program := code{
		call: c, file: abs, shownAs: file.File, tokens: tokenize(file.Text, dialectOf(c.name)),
		names: map[string]bool{}, variables: map[string]string{}, dotenvs: map[string]string{},
	}
	for i, t := range program.tokens {
		imported := tokenAt(program.tokens, i-1).is("from") ||
			tokenAt(program.tokens, i-2).is("require")
		if !t.quoted || imported {
			program.names[t.text] = true
		}
	}
	if abs != "" {
		defer func(outer string) { c.codeFile = outer }(c.codeFile)
		c.codeFile = abs
	}
	loadsDotenv := program.mentions("dotenv", "dotenv/config", "load_dotenv")
	if abs == "" && (loadsDotenv || c.name == "bun") { // Bun loads it unasked
		c.loadsVariables(c.dotenv(".env"))
	}
	program.search()
}

func (p code) search() {
	if p.opensReverseShell() {
		p.because(rule.OpensAccess, "it joins a shell to a network connection")
	}
	if p.mentions("fork") && p.mentions("while", "loop") && len(p.tokens) < 16 {
		p.because(rule.WrecksHost, "it starts copies of itself without end")
	}
	removes := p.removesFiles()
	for i, t := range p.tokens {
		if p.file != "" {
			p.origin = shell.Origin{File: p.shownAs, Line: int(t.line) + 1}
		}
		if removes {
			p.mayRemove(i)
		}
		switch next := tokenAt(p.tokens, i+1); {
		case p.command.Stopped():
			return
		case t.backquoted && p.takesBareArguments():
			p.script(interpolated(t.text))
		case t.quoted && rule.Glob("*.{db,sqlite,sqlite3}", t.text[max(0, len(t.text)-16):]):
			p.mayTouch(t.text)
		case t.quoted || !isNameByte(t.text[0]):
		case (t.is("delete_all") || t.is("destroy_all")) && !next.is("("): // Ruby's
			p.changesDatabase(sqlDestroys)
		case next.is("=") && !tokenAt(p.tokens, i+2).is("="):
			p.variables[t.text] = p.value(p.rightSide(i + 2))
			p.dotenvs[t.text] = p.assignedDotenv(i + 2)
		// AppleScript's do shell script.
		case t.is("script") && next.quoted && tokenAt(p.tokens, i-1).is("shell"):
			p.script(next.text)
		case next.is("("), next.quoted,
			next.text != "" && isNameByte(next.text[0]) && p.takesBareArguments():
			p.invocation(i)
		}
	}
}

// takesBareArguments tells the languages in which a call needs no parentheses, and backquotes run a
// command.
func (c *call) takesBareArguments() bool {
	return c.name == "perl" || c.name == "ruby" || c.name == "php"
}

func (p code) mentions(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return p.names[name] })
}

func (p code) opensReverseShell() bool {
	startsShell := p.mentions("pty", "dup2") || slices.ContainsFunc(p.tokens, func(t token) bool {
		program, _, _ := strings.Cut(t.text, " ")
		return t.quoted &&
			slices.Contains([]string{"/bin/sh", "/bin/bash", "sh", "bash", "cmd.exe"}, program)
	})
	bySocket := p.mentions("connect") && p.mentions("socket", "Socket", "pipe")
	connects := bySocket || p.mentions("fsockopen", "TCPSocket", "createConnection")
	return startsShell && connects
}

// invocation judges the call of the function whose name is the token at i.
func (p code) invocation(i int) {
	name, owner := p.tokens[i].text, ""
	if tokenAt(p.tokens, i-1).is(".") {
		owner = tokenAt(p.tokens, i-2).text
	}
	if p.databaseCall(i) {
		return
	}
	switch name {
	case "print", "pprint", "log", "puts", "p", "pp", "print_r", "var_dump", "dir", "table":
		p.printing(i)
	case "system", "popen", "Popen", "execSync", "spawn", "spawnSync", "execFile", "execFileSync",
		"shell_exec", "passthru", "check_call", "check_output", "getoutput":
		p.starts(i)
	case "run", "call":
		if p.mentions("subprocess") && owner != "" {
			p.starts(i)
		}
	case "exec", "eval":
		p.evaluation(i)
	case "execute":
		if owner == "os" {
			p.starts(i)
		}
	case "post", "put", "patch":
		p.upload(owner, p.argument(i, 0))
	case "fetch", "urlopen", "Request":
		if p.encloses(i, "POST", "PUT", "PATCH", "DELETE", "data") {
			p.upload("requests", p.argument(i, 0))
		}
	default:
		if p.mentions("boto3") && rule.Glob("{delete,terminate,deregister}{,_*}", name) {
			p.is(rule.CloudChange)
		}
		p.fileCall(name, owner, i)
	}
}

// printing judges a call that prints the whole environment, or a credential in it.
func (p code) printing(i int) {
	inner := p.enclosed(i + 1)
	if !tokenAt(p.tokens, i+1).is("(") {
		inner = p.enclosed(i)[1:]
	}
	if p.encloses(i, "in", "keys", "len", "bool", "Boolean", "length", "?", "if", "!", "sorted",
		"list") {
		return
	}
	if file := p.wholeDotenv(inner); file != "" && p.listsCredential(p.dotenv(file)) {
		p.because(rule.Secrets, "it prints the credentials in %s", file)
	}
	for at, t := range inner {
		owner := tokenAt(inner, at-2)
		isNodes := t.is("env") && (owner.is("process") || owner.is("Bun"))
		isEnv := isNodes || t.is("environ") || t.is("ENV")
		next, last := tokenAt(inner, at+1), at == len(inner)-1
		switch file, _ := p.dotenvAt(inner, at); {
		case !isEnv && file == "":
		case isEnv && (last || next.is(")") || next.is(",")):
			p.printsEnvironment()
		case slices.ContainsFunc(inner[at:], p.namesCredential):
			p.because(rule.Secrets, "it prints a credential")
		}
	}
}

// namesCredential goes by a variable's value too, unless the program is a file, whose run need not
// reach this token.
func (p code) namesCredential(t token) bool {
	return shell.NamesSecret(t.text) || p.file == "" && p.isCredential(t.text)
}

func (p code) upload(owner, url string) {
	if slices.Contains([]string{"requests", "httpx", "axios"}, owner) &&
		strings.Contains(url, "://") && shell.Evident(rule.Host(url)) {
		p.request(request{urls: []string{url}, body: true})
	}
}

// starts judges a call that takes a shell line, or a program and its arguments.
func (p code) starts(i int) {
	words := p.arguments(i + 1)
	listed := tokenAt(p.tokens, i+2).is("[") || len(words) > 1 && !strings.Contains(words[0], " ")
	p.command.Stdin = shell.Hole
	switch {
	case len(words) == 0 || words[0] == "" || shell.StartsUnknown(words[0]):
	case listed:
		p.run(words)
	default:
		p.script(words[0])
	}
}

// evaluation judges exec and eval, which run a command in some languages and code in others.
func (p code) evaluation(i int) {
	switch inner := p.enclosed(i + 1); {
	case p.encloses(i, "b64decode", "base64_decode", "decode_base64", "atob", "fromhex", "base64"):
		p.is(rule.HiddenCode)
	case p.encloses(i, "urlopen", "requests", "fetch"):
		p.is(rule.RemoteCode)
	case strings.Contains(p.command.Stdin, shell.Fetched) && p.encloses(i, "stdin", "STDIN"):
		p.is(rule.RemoteCode)
	case len(inner) == 1 && inner[0].quoted && (p.tokens[i].is("eval") || p.name == "python"):
		p.inlineCode(inner[0].text)
	case p.tokens[i].is("exec"):
		p.starts(i)
	}
}
