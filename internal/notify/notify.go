// Package notify tells the person at this machine that they are needed: by their own command, or
// else by the desktop's usual notification. It starts that and does not wait for it, so a slow
// command holds up nothing, and outlives the hook or the tick that had the news.
package notify

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"git-uap/internal/agentenv"
	"git-uap/internal/git"
	"git-uap/internal/process"
	"git-uap/internal/secret"
	"git-uap/internal/text"
)

// Key is the git config key of the person's command. No file of a repository can set it.
const Key = "uap.notify"

const (
	timeout = 30 * time.Second
	// maxWords bounds the message and the hint, which go in the environment.
	maxWords = 2000
)

// Notice is what happened, and what to do about it.
type Notice struct{ Message, Hint string }

// supervise runs the command $1 with the words on its input, and after $2 seconds ends all that
// this started. The words are data throughout, and never part of a command.
const supervise = `
(trap 'kill $!; exit' TERM; sleep "$2" & wait; kill -KILL 0) &
printf '%s\n%s\n' "$UAP_MESSAGE" "$UAP_HINT" | sh -c "$1"
status=$?
kill $!
exit $status`

// The desktops' own commands. A title is plain text, but notify-send reads markup in a body.
const (
	macOS = `osascript -e 'on run argv' \
  -e 'display notification (item 2 of argv) with title (item 1 of argv)' \
  -e 'end run' -- "$UAP_MESSAGE" "$UAP_HINT"`
	freedesktop = `notify-send --app-name='git uap' -- "$UAP_MESSAGE" "$UAP_BODY"`
)

var asMarkup = strings.NewReplacer(`&`, `&amp;`, `<`, `&lt;`, `>`, `&gt;`, `\`, `\\`)

// Send starts to tell the person. The channel, which nobody need read, says how their command
// ended. A machine with no desktop is no fault.
func Send(repo *git.Repo, n Notice) <-chan error {
	ended := make(chan error, 1)
	own, err := repo.Config(Key)
	command := own
	if own == "" {
		command = desktop()
	}
	if err != nil || command == "" {
		ended <- err
		return ended
	}
	hint := words(n.Hint)
	cmd := exec.Command("sh", "-c", supervise, "git-uap", command, fmt.Sprint(timeout.Seconds()))
	cmd.Dir = repo.Dir()
	cmd.Env = append(cmd.Environ(), agentenv.RunnerKey+"=",
		"UAP_MESSAGE="+words(n.Message), "UAP_HINT="+hint, "UAP_BODY="+asMarkup.Replace(hint))
	cmd.SysProcAttr = process.OwnSession() // a client may end its hook's whole group
	if err := cmd.Start(); err != nil {
		ended <- err
		return ended
	}
	go func() {
		if err := cmd.Wait(); own != "" {
			ended <- err
		}
		close(ended)
	}()
	return ended
}

func words(s string) string { return text.Clip(text.Line(secret.Redact(s)), maxWords) }

func desktop() string {
	command := freedesktop
	if runtime.GOOS == "darwin" {
		command = macOS
	}
	program, _, _ := strings.Cut(command, " ")
	if _, err := exec.LookPath(program); err != nil {
		return ""
	}
	return command
}
