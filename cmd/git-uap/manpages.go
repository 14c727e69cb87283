//go:build manpages

package main

import (
	"github.com/spf13/cobra"

	"git-uap/cmd/git-uap/internal/manpages"
)

func init() {
	buildSteps = append(buildSteps, &cobra.Command{
		Use:    "manpages DIR",
		Short:  "Write a man page for each command into DIR",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return manpages.Write(cmd.Root(), args[0])
		},
	})
}
