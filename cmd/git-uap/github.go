package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/forge/github/actions"
	"git-uap/forge/github/api"
	"git-uap/internal/git"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ui"
)

func newGitHubCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "github",
		Short:   "Run the gate and the tick on GitHub Actions",
		Long:    "People run setup. The other commands are steps of the workflows that it writes.",
		Example: "  git uap github setup",
	}
	cmd.AddCommand(newGitHubSetupCommand(e), newGitHubGateCommand(e), newGitHubJoinCommand(e),
		newGitHubTickCommand(e), newGitHubUnpackCommand(), newGitHubSealCommand())
	return cmd
}

type setupOptions struct {
	build         actions.Build
	force, rotate bool
}

func newGitHubSetupCommand(e *env) *cobra.Command {
	var opts setupOptions
	cmd := &cobra.Command{
		Use:   "setup [--source URL --pin HASH]",
		Short: "Write the workflows, and connect the repository",
		Long: `Write an Action and the workflows under .github. They install git uap from where
this program was installed, unless you give a source. With an administrator's token (GH_TOKEN,
GITHUB_TOKEN, or gh's) also publish the ledger, link your login, enrol a runner and store its key,
protect the ledger's branch, and report the settings that would refuse a landing or a pull request.

It ends with what is left to do. Running it again changes only what is missing.`,
		Example: `  git uap github setup
  git uap github setup --source "$GIT_URL" --pin "$COMMIT"
  git uap github setup --source tools/git-uap.tar.gz --pin "$SHA256"
  git uap github setup --rotate`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runGitHubSetup(cmd.Context(), e, opts)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.build.Source, "source", "",
		"where the workflows get git uap: a git `URL`, or a release archive's URL or path")
	flags.StringVar(&opts.build.Pin, "pin", "",
		"the source's full commit, or the archive's SHA-256 `HASH`")
	flags.BoolVar(&opts.force, "force", false, "replace files that you have edited")
	flags.BoolVar(&opts.rotate, "rotate", false, "give the runner a new key")
	addSigningFlags(cmd, e)
	return cmd
}

func runGitHubSetup(ctx context.Context, e *env, opts setupOptions) error {
	repo, err := e.checkout()
	if err != nil {
		return err
	}
	project, err := e.project()
	if err != nil {
		return err
	}
	list := actions.Checklist{Done: []string{}, Todo: []string{}}
	workflows := actions.Workflows{
		Repo: repo, Policy: project.Policy, Build: opts.build, Installed: actions.InstalledBuild(),
		Force: opts.force,
	}
	if err := workflows.Write(&list); err != nil {
		return err
	}
	connection := actions.Connection{
		Ledger: project.Ledger, Policy: project.Policy, Rotate: opts.rotate,
	}
	err = e.connect(ctx, repo, connection, &list)
	outOfReach := errors.Is(err, api.ErrNoAddress) || errors.Is(err, api.ErrNoToken)
	if outOfReach || errors.Is(err, ledger.ErrNoLedger) {
		list.LeaveConnecting(err)
		err = nil
	}
	if e.json {
		return errors.Join(e.printJSON(list), err)
	}
	e.printChecklist(list, err == nil)
	return err
}

func (e *env) connect(
	ctx context.Context, repo *git.Repo, c actions.Connection, list *actions.Checklist,
) (err error) {
	if _, err := c.Ledger.Glance(); err != nil {
		return err
	}
	if c.Remote, err = c.Ledger.ChooseRemote(""); err != nil {
		return fmt.Errorf("%w, since %w", api.ErrNoAddress, err)
	}
	if c.Client, err = api.NewClient(ctx, repo, c.Remote); err != nil {
		return err
	}
	if c.Owner, err = e.person(); err != nil {
		return err
	}
	return c.Make(ctx, list)
}

func (e *env) printChecklist(list actions.Checklist, finished bool) {
	for _, line := range list.Done {
		e.printf("%s\n", text.Line(line))
	}
	if len(list.Done) == 0 && finished {
		e.printf("Nothing had to change.\n")
	}
	if len(list.Todo) > 0 {
		e.printf("\n%s\n", e.stdout.Paint(ui.Bold, "Left to do:"))
	}
	for i, item := range list.Todo {
		e.printf("%2d. %s\n", i+1, strings.ReplaceAll(text.Block(item), "\n", "\n    "))
	}
}
