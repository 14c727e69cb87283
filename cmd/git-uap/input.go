package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ui"
)

func addJSONFlag(cmd *cobra.Command, e *env) {
	cmd.Flags().BoolVar(&e.json, "json", false, "print JSON")
}

// addSigningFlags adds the flags of a command that signs something and reports the outcome. --key
// names another key than the one that init remembered.
func addSigningFlags(cmd *cobra.Command, e *env) {
	cmd.Flags().StringVar(&e.key, "key", "", "sign with the SSH key in `FILE`")
	addJSONFlag(cmd, e)
}

// addMessageFlag adds -m. What it takes goes into a ledger that never forgets, so it is redacted.
func addMessageFlag(cmd *cobra.Command, message *string, usage string) {
	cmd.Flags().FuncP("message", "m", usage, func(typed string) error {
		*message = secret.Redact(strings.TrimSpace(typed))
		return nil
	})
}

// preview shows what is about to be signed. With --json it goes to standard error, and only if a
// question follows.
func (e *env) preview(view ui.View) {
	switch {
	case !e.json:
		view.Print(e.stdout)
	case !e.yes:
		view.Print(e.stderr)
	}
}

// interactive reports whether a screen can take over the terminal.
func (e *env) interactive() bool {
	atTerminal := ui.IsTerminal(e.stdin) && e.stdout.IsTerminal()
	return !e.json && atTerminal && os.Getenv("TERM") != "dumb"
}

// willAsk reports whether [env.confirm] would put its question to a person.
func (e *env) willAsk() bool { return !e.yes && ui.IsTerminal(e.stdin) }

// confirm asks before an act that a signature makes final.
func (e *env) confirm(question string) error { return e.agree(question, "nothing was signed") }

// agree asks a question, and says what follows from a no. With no terminal, only --yes agrees.
func (e *env) agree(question, otherwise string) error {
	if e.yes {
		return nil
	}
	if !ui.IsTerminal(e.stdin) {
		return problem.Newf("there is no terminal to confirm on, so %s", otherwise).
			Hint("run it again with --yes")
	}
	answer, err := e.readAnswer(question + " [y/N] ")
	if err == nil && !isYes(answer) {
		return problem.Refusef("not confirmed, so %s", otherwise)
	}
	return err
}

// readAnswer returns the line that a person types, in lower case.
func (e *env) readAnswer(prompt string) (string, error) {
	fmt.Fprint(e.stderr, prompt)
	answer, err := bufio.NewReader(e.stdin).ReadString('\n')
	if err != nil && err != io.EOF {
		return "", err
	}
	return strings.ToLower(strings.TrimSpace(answer)), nil
}

func isYes(answer string) bool { return answer == "y" || answer == "yes" }

// ask returns a line that the person types. Enter or yes takes the usual one, and no gives "".
func (e *env) ask(question, usual string) (string, error) {
	if usual != "" {
		question += " [" + text.Line(usual) + "]"
	}
	e.stderr.Printf("%s ", question)
	line, err := bufio.NewReader(e.stdin).ReadString('\n')
	if err == io.EOF {
		return "", nil
	}
	switch line = strings.TrimSpace(line); strings.ToLower(line) {
	case "", "y", "yes":
		return usual, err
	case "n", "no":
		return "", err
	}
	return line, err
}
