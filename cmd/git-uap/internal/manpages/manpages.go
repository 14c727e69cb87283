// Package manpages makes the man pages from the commands' own help.
//
// Its libraries would add a tenth to each start of git-uap, so only a build with the tag "manpages"
// links it. scripts/build.sh makes one.
package manpages

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"
)

// Write puts a page for each command into dir. It spoils the commands' help for any other use.
func Write(root *cobra.Command, dir string) error {
	root.DisableAutoGenTag = true
	asMarkdown(root)
	root.Long += overview(root)
	header := &doc.GenManHeader{Source: "git uap " + root.Version, Manual: "Git Manual"}
	return doc.GenManTree(root, header, dir)
}

// asMarkdown rewrites the help for cobra's generator: an indented line becomes code, and a flag a
// name with its value, over an inset text.
func asMarkdown(cmd *cobra.Command) {
	cmd.Long = strings.ReplaceAll(cmd.Long, "\n  ", "\n    ")
	cmd.InitDefaultHelpFlag()
	cmd.NonInheritedFlags().VisitAll(func(flag *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(flag)
		flag.Usage, flag.DefValue = "\n> "+usage, cmp.Or(value, flag.DefValue)
	})
	for _, sub := range cmd.Commands() {
		asMarkdown(sub)
	}
}

// overview lists the commands in Markdown, since cobra's main page only names their pages.
func overview(root *cobra.Command) string {
	var list strings.Builder
	list.WriteString("\n\n# COMMANDS\n")
	for _, group := range root.Groups() {
		fmt.Fprintf(&list, "\n## %s\n", group.ID)
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID {
				fmt.Fprintf(&list, "\n**git-uap-%s**(1)\n: %s\n", cmd.Name(), cmd.Short)
			}
		}
	}
	return list.String()
}
