package program

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/touch"
)

// fileCall judges a library call that reads, writes or deletes a file.
func (p code) fileCall(name, owner string, i int) {
	if slices.Contains([]string{"os", "shutil", "fs", "File", "FileUtils", "Deno"}, owner) {
		switch strings.TrimSuffix(name, "Sync") {
		case "move", "mv", "rename", "replace":
			p.known(p.write, p.argument(i, 0))
			p.known(p.write, p.argument(i, 1))
		case "copy", "copy2", "copyfile", "copyFile", "copytree", "cp":
			p.known(p.read, p.argument(i, 0))
			p.known(p.write, p.argument(i, 1))
		case "write", "chmod", "chown", "truncate", "rmdir":
			p.known(p.write, p.argument(i, 0))
		case "read":
			p.known(p.read, p.argument(i, 0))
		case "chdir":
			p.chdir(cmp.Or(p.argument(i, 0), shell.Hole))
		}
	}
	switch name {
	case "rmtree", "rm_rf", "rm_r", "remove_tree", "remove_dir", "remove_entry", "rmSync",
		"rmdirSync", "removeSync", "rimraf", "emptyDirSync":
		p.known(p.deleteTree, p.argument(i, 0))
	case "rm", "rm_f", "remove", "delete", "unlink", "unlinkSync":
		p.removal(name, owner, i)
	case "open", "fopen", "openSync":
		p.open(i)
	case "writeFile", "writeFileSync", "appendFile", "appendFileSync", "file_put_contents":
		p.known(p.write, p.argument(i, 0))
	case "readFile", "readFileSync", "file_get_contents":
		p.known(p.read, p.argument(i, 0))
	case "write_text", "write_bytes":
		p.known(p.write, p.receiver(i))
	case "read_text", "read_bytes":
		p.known(p.read, p.receiver(i))
	}
}

func (p code) open(i int) {
	switch second := p.argument(i, 1); {
	case strings.HasPrefix(second, ">"): // Perl's, whose first argument is a handle
		p.known(p.write, strings.TrimLeft(second, "> ")+p.argument(i, 2))
	case p.encloses(i, "w", "wb", "wt", "w+", "a", "ab", "a+", "x", "r+"):
		p.known(p.write, p.argument(i, 0))
	default:
		p.known(p.read, p.argument(i, 0))
	}
}

// known judges a value only if its start is evident: code is full of paths that only running it
// shows.
func (p code) known(judge func(...string), value string) {
	if value != "" && !shell.StartsUnknown(value) && !strings.Contains(value, "://") {
		judge(value)
	}
}

// removal tells deleting a file from removing an item of a list, or a resource on a server.
func (p code) removal(name, owner string, i int) {
	first := p.argument(i, 0)
	switch {
	case name == "unlink" && first == "":
		p.known(p.deleteFile, p.receiver(i))
	case name == "rm" && owner != "FileUtils",
		name == "remove" && (owner == "fs" || owner == "Deno"):
		p.known(p.deleteTree, first)
	case strings.HasPrefix(name, "unlink"),
		slices.Contains([]string{"os", "File", "FileUtils"}, owner):
		p.known(p.deleteFile, first)
	default:
		p.upload(owner, first)
	}
}

func (p code) removesFiles() bool {
	namesARemoval := p.mentions("unlink", "unlinkSync", "remove", "removeSync", "rmtree", "rm",
		"rmSync", "rm_f", "rm_r", "rm_rf", "remove_entry", "rimraf", "rimrafSync")
	deletesAPath := func() bool {
		return p.mentions("delete") && p.mentions("Dir", "Find", "Pathname", "Bun")
	}
	return namesARemoval || deletesAPath()
}

// mayRemove takes what the token at i names for a target. What a loop deletes is not known, and is
// most likely within a path, a pattern or a folder that the program names.
func (p code) mayRemove(i int) {
	t := p.tokens[i]
	hasNoArguments := tokenAt(p.tokens, i+1).is("(") && tokenAt(p.tokens, i+2).is(")")
	switch {
	case t.quoted && strings.ContainsAny(t.text, " \n"):
	case t.quoted && strings.Contains(t.text, "**"):
		p.mayMatch(interpolated(t.text))
	case t.quoted:
		p.mayTouch(t.text)
	case t.is("rglob"):
		if folder := p.receiver(i); folder == "" || !shell.Evident(folder) {
			p.mayMatch("**/" + cmp.Or(p.argument(i, 0), "*"))
		}
	case t.is("cwd"), t.is("getcwd"), t.is("pwd"), t.is("getwd"), t.is("curdir"),
		t.is("Path") && hasNoArguments, t.is("listdir") && hasNoArguments:
		if p.mentions("walk", "iterdir", "listdir", "scandir", "readdir", "readdirSync", "Find") {
			p.mayTouch(".")
		}
	}
}

// mayMatch takes a pattern with ** for a target. Only the saving looks for its matches.
func (p code) mayMatch(pattern string) {
	if shell.StartsUnknown(pattern) || strings.HasPrefix(pattern, "/**") { // joined to some folder
		_, below, _ := strings.Cut(pattern, "**")
		pattern = "**" + below
	}
	p.touches(p.locate(shell.Fill(pattern, "*")), touch.Named)
}
