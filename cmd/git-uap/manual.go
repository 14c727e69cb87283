package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func newManualCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:     "manual",
		Hidden:  true,
		Short:   "Print the man page",
		Long:    "Print the man page, which git shows for `git uap --help`. install.sh puts it under PREFIX/share/man.",
		Example: `  git uap manual >git-uap.1`,
		Args:    cobra.NoArgs,
		Run:     func(cmd *cobra.Command, _ []string) { e.printf("%s", manPage(cmd.Root())) },
	}
}

// manPage is one page for all commands, made from their help. Cobra's own generator writes
// a page for each, and would link a Markdown parser into the start of every hook call.
func manPage(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, `.TH GIT\-UAP 1 "" "git uap %s" "Git Manual"
.nh
.ad l
.SH NAME
git\-uap \- %s
.SH SYNOPSIS
.B git uap
.I COMMAND
[\fIFLAGS\fR]
`, roff(root.Version), roff(root.Short))
	fmt.Fprintf(&page, ".SH DESCRIPTION\n%s.SH OPTIONS\nEvery command takes these.\n", roffParagraphs(root.Long))
	describeFlags(&page, root)
	page.WriteString(".SH OVERVIEW\n")
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			fmt.Fprintf(&page, ".TP 12\n.B %s\n%s\n.PD 0\n", roff(cmd.Name()), roff(cmd.Short))
		}
	}
	page.WriteString(".PD\n.SH COMMANDS\n")
	describeCommands(&page, root)
	page.WriteString(`.SH EXIT STATUS
0 for yes; 1 for no: a finding, a refusal or a failed verification; 2 if it could not tell.
A hook that an agent client calls follows that client's protocol.
.SH SEE ALSO
.BR git (1),
.BR githooks (5)
`)
	return page.String()
}

func describeCommands(page *strings.Builder, parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if !cmd.IsAvailableCommand() {
			continue
		}
		fmt.Fprintf(page, ".SS %s\n%s", roff(parent.CommandPath()+" "+cmd.Use), roffParagraphs(cmd.Long))
		describeFlags(page, cmd)
		fmt.Fprintf(page, ".PP\n.nf\n%s\n.fi\n", roff(cmd.Example))
		describeCommands(page, cmd)
	}
}

func describeFlags(page *strings.Builder, cmd *cobra.Command) {
	cmd.NonInheritedFlags().VisitAll(func(flag *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(flag)
		name := "--" + flag.Name
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		fmt.Fprintf(page, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(name), roff(value), roff(usage))
	})
}

// roffParagraphs fills prose, and keeps the lines of a paragraph that has indented ones.
func roffParagraphs(help string) string {
	var out strings.Builder
	for paragraph := range strings.SplitSeq(help, "\n\n") {
		layout := ".PP\n%s\n"
		if strings.Contains("\n"+paragraph, "\n ") {
			layout = ".PP\n.nf\n%s\n.fi\n"
		}
		fmt.Fprintf(&out, layout, roff(paragraph))
	}
	return out.String()
}

// roff keeps s from being read as requests, and its punctuation fit to be pasted into a shell.
func roff(s string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "~", `\(ti`, "^", `\(ha`, ".", `\&.`).Replace(s)
}
