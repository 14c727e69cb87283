package client

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-uap/hooks/internal/contract"
	"git-uap/hooks/internal/settings"
	"git-uap/internal/git"
	"git-uap/internal/text"
)

// Config is where and how a client is told to run the hook.
type Config struct {
	// Path is the file, relative to a checkout.
	Path string
	// Shared is set if linked worktrees use the main checkout's file.
	Shared bool

	user    userFile
	command func(Form) string
	edit    func(command string) settings.Edit
	// stop gives the entries of the stop hook. It is nil for a client that has none.
	stop func() []settings.Element
}

// userFile is the settings file that a client reads wherever it is started.
type userFile struct {
	variable string // moves the folder
	folder   string // below the home
	name     string // in the folder
}

// Form is a kind of entry.
type Form string

// The forms.
const (
	// Project is what init installs in a clone.
	Project Form = "project"
	// Released is what the first release installed there, until init renews it. It runs git-uap.
	Released Form = "released"
	// Global is what init --global installs for the user.
	Global Form = "global"
)

// In returns the file that the client reads when it is started in a worktree.
func (c Config) In(repo *git.Repo) string {
	if c.Shared {
		return filepath.Join(repo.MainWorktree(), c.Path)
	}
	return filepath.Join(repo.Worktree, c.Path)
}

// UserFile returns the file that the client reads wherever it is started.
func (c Config) UserFile() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Abs(place{home: home}.inHome(c.user.variable, c.user.folder, c.user.name))
}

// Command is the shell line that the client runs.
func (c Config) Command(form Form) string { return c.command(form) }

// Edit is what puts the hooks in a file.
func (c Config) Edit(form Form) settings.Edit {
	edits := settings.Edits{c.edit(c.command(form))}
	if c.stop != nil {
		for _, entry := range c.stop() {
			edits = append(edits, entry)
		}
	}
	return edits
}

// Runs returns the form of the entry that the client finds in a worktree, or "" if there is no
// entry as init wrote it.
func (c Config) Runs(repo *git.Repo) Form {
	for _, form := range []Form{Project, Released} {
		if c.holds(c.In(repo), form) {
			return form
		}
	}
	return ""
}

// RunsGlobally reports whether the user's own file has the entry as init --global wrote it.
func (c Config) RunsGlobally() bool {
	file, err := c.UserFile()
	return err == nil && c.holds(file, Global)
}

func (c Config) holds(file string, form Form) bool {
	current, _ := os.ReadFile(file) // what we cannot read, the client cannot either
	wanted, err := c.edit(c.command(form)).Add(current)
	return err == nil && bytes.Equal(wanted, current)
}

// launcher is the shell line that runs the hook. It is the same on every machine, so it may be
// committed: a project's does nothing in a clone that never ran init. Otherwise every failure is
// exit status 2, the only one that blocks in all clients. git runs only if the program is not on
// PATH.
func (f Form) launcher(name Name, projectVar string) string {
	if f == Global {
		const find = `command -v %s >/dev/null || PATH="$PATH:$(git config %s || echo /)"`
		return fmt.Sprintf(find+`; %[1]s %[3]s %s || exit 2`,
			contract.HookProgram, contract.BinKey, name, contract.Global)
	}
	file, _, _ := strings.Cut(f.program(), " ")
	find := fmt.Sprintf(`command -v %s >/dev/null || PATH="$PATH:$(%s config %s)" || `+
		`exit $(($? == 1 ? 0 : 2))`, file, gitIn(projectVar), contract.BinKey)
	return fmt.Sprintf(`%s; %s %s %s || exit 2`, find, f.program(), name, contract.IfInstalled)
}

// gitIn starts a git command in the session's folder, if a variable holds that.
func gitIn(projectVar string) string {
	if projectVar == "" {
		return "git"
	}
	return fmt.Sprintf(`git -C "${%s:-.}"`, projectVar)
}

// program is what an entry runs, before the client's name.
func (f Form) program() string {
	if f == Released {
		return contract.MainProgram + " hook"
	}
	return contract.HookProgram
}

// portable wraps a launcher for a client that hands it to the person's own shell, which may not be
// POSIX.
func portable(launcher string) string { return "sh -c " + text.Quote(launcher) }

// handler is one hook in a client's settings.
type handler struct {
	Name       string `json:"name,omitempty"`
	Type       string `json:"type,omitempty"`
	Command    string `json:"command,omitempty"`
	Bash       string `json:"bash,omitempty"`
	Timeout    int64  `json:"timeout,omitempty"`
	TimeoutSec int64  `json:"timeoutSec,omitempty"`
	OnFailure  string `json:"onFailure,omitempty"`
	FailClosed bool   `json:"failClosed,omitempty"`
}

// group is a list of handlers. With no matcher, it sees every tool.
type group struct {
	Hooks []handler `json:"hooks"`
}

const timeoutSeconds = int64(Timeout / time.Second)

// entry places value in the list of an event's hooks.
func entry[T handler | group](name Name, event string, value T) settings.Element {
	return settings.Element{
		List: []string{"hooks", event}, Value: settings.Encode(value), Mark: mark(name),
		Blank: "{}\n",
	}
}

// mark is the text by which our hook is known among a person's own.
func mark(name Name) settings.Mark {
	argument := " " + string(name)
	return settings.Mark{Project.program() + argument, Released.program() + argument}
}

// versioned is for a file that has to state its version.
func versioned(entry settings.Element) settings.Element {
	entry.Blank = "{\n  \"version\": 1\n}\n"
	return entry
}
