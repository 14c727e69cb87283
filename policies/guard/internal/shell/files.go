package shell

import (
	"fmt"
	"path"
	"strings"
)

// The files here are those that the line itself writes. None is read from disk.

// lineFile is what the line has put in a file.
type lineFile struct {
	strings.Builder
	extends bool // it follows what the file held before
}

// Wrote records what the command puts in a file, for a later command of the line that runs it.
func (c Command) Wrote(file, content string) { c.walker.store(Join(c.Dir, file), content) }

// Appended is like [Command.Wrote], for content that goes to the end of a file.
func (c Command) Appended(file, content string) {
	c.walker.extend(c.scope, Join(c.Dir, file), content)
}

// OnDisk reports whether to look on disk for a file: the line shows none of it, or only its end.
func (c Command) OnDisk(file string) bool {
	written := c.walker.files[path.Clean(Join(c.Dir, file))]
	return c.Content(file) == Hole || written != nil && written.extends
}

// Content returns what the line has put in a file, or else a [Hole].
func (c Command) Content(file string) string {
	if file == "-" || file == "/dev/stdin" {
		return c.Stdin
	}
	return c.walker.content(Join(c.Dir, file))
}

// Join returns the path that name stands for in dir. It is not cleaned, since .. may follow a
// symlink.
func Join(dir, name string) string {
	if path.IsAbs(name) || StartsUnknown(name) {
		return name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

func (w *walker) store(file, content string) { w.write(file, &lineFile{}, content) }

func (w *walker) extend(s *scope, file, content string) {
	written := w.files[path.Clean(file)]
	if written == nil {
		exists, _ := s.machine.Stat(file)
		written = &lineFile{extends: exists}
	}
	w.write(file, written, content)
}

func (w *walker) write(file string, written *lineFile, content string) {
	if file = path.Clean(file); file != "/dev/null" && w.spend(len(file)+len(content)) {
		w.files[file] = written
		written.WriteString(content)
	}
}

func (w *walker) content(file string) string {
	if content, ok := w.files[path.Clean(file)]; ok {
		return content.String()
	}
	if file == "/dev/null" {
		return ""
	}
	return Hole
}

// pipeFile names a file that holds content, as a process substitution does.
func (w *walker) pipeFile(content string) string {
	file := fmt.Sprintf("/dev/fd/%d", 63+len(w.files))
	w.store(file, content)
	return file
}
