package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/internal/keyring"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/orchestrator"
	"git-uap/policies"
)

type createOptions struct {
	sketch          orchestrator.MissionSpec
	file            string
	propose, asJSON bool
}

func newMissionCreateCommand(e *env) *cobra.Command {
	var opts createOptions
	cmd := &cobra.Command{
		Use:   "create GOAL [--accept TEXT] [--check CMD]... [--scope GLOB]... [--after ID]... | --file FILE",
		Short: "Make a mission, or several from a file",
		Long: `Make a mission. Your signature freezes its terms; from an agent's shell it is only proposed,
until a person confirms it.

A file is a YAML list of missions with the keys goal, accept, check, no_check, scope, after,
priority and name. In after, a name stands for another mission of the same file.`,
		Example: `  git uap mission create "Parse dates in ISO 8601" --check "go test ./date" --scope "date/**"
  git uap mission create --file plan.yaml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			termsGiven := slices.ContainsFunc(termsFlags, cmd.Flags().Changed)
			if opts.file == "" && len(args) != 1 || opts.file != "" && (len(args) > 0 || termsGiven) {
				return usageError(cmd, problem.Newf("give one goal in quotes with its flags, or else --file alone"))
			}
			opts.sketch.Goal = strings.Join(args, "")
			return runMissionCreate(cmd.Context(), e, opts)
		},
	}
	addTermsFlags(cmd, &opts.sketch)
	cmd.Flags().StringVar(&opts.file, "file", "", "read the missions from a YAML `FILE`, or - for standard input")
	cmd.Flags().BoolVar(&opts.propose, "propose", false, "only propose, as this clone's agent")
	addSteeringFlags(cmd, e, &opts.asJSON)
	return cmd
}

var termsFlags = []string{"accept", "check", "no-check", "scope", "after", "priority"}

func addTermsFlags(cmd *cobra.Command, s *orchestrator.MissionSpec) {
	flags := cmd.Flags()
	flags.StringArrayVar((*[]string)(&s.Accept), "accept", nil, "what done means, as `TEXT` for the worker and for reviewers; may be repeated")
	flags.StringArrayVar((*[]string)(&s.Check), "check", nil, "a shell `CMD` that must pass on the work; may be repeated")
	flags.BoolVar(&s.NoCheck, "no-check", false, "have no command, so that only the gate judges the work")
	flags.StringArrayVar((*[]string)(&s.Scope), "scope", nil, "a `GLOB` of the files that may change; may be repeated")
	flags.StringArrayVar((*[]string)(&s.After), "after", nil, "the `ID` of a mission that must be delivered first; may be repeated")
	flags.IntVar(&s.Priority, "priority", 0, "a higher `N` goes first")
}

// addSteeringFlags adds what every command has that signs for missions or the queue.
func addSteeringFlags(cmd *cobra.Command, e *env, asJSON *bool) {
	addKeyFlag(cmd, e)
	addJSONFlag(cmd, asJSON)
}

func runMissionCreate(ctx context.Context, e *env, opts createOptions) error {
	sketches := []orchestrator.MissionSpec{opts.sketch}
	state, err := e.fetchState(ctx)
	if err == nil && opts.file != "" {
		sketches, err = readSketches(opts.file)
	}
	if err != nil {
		return err
	}
	drafts, err := orchestrator.Drafts(state.Work, sketches)
	if err != nil {
		return err
	}
	propose := opts.propose || actsAsAgent()
	// A goal on the command line was just typed, but a file may be long, or someone else's.
	if opts.file != "" && !propose && !e.yes && !opts.asJSON && isTerminal(e.stdin) {
		for _, draft := range drafts {
			e.printTerms(draft.ID, draft.Terms)
		}
		if err := e.confirm("Sign " + text.Count(len(drafts), "mission") + "?"); err != nil {
			return err
		}
	}
	if state, err = e.steerOrPropose(ctx, propose, ledger.CreateMissions{Missions: drafts, Propose: propose}); err != nil {
		return err
	}
	var ids []ledger.MissionID
	for _, draft := range drafts {
		ids = append(ids, draft.ID)
	}
	return e.printMissions(state, ids, opts.asJSON, opts.file != "")
}

func actsAsAgent() bool {
	return keyring.AgentMarker() != "" || os.Getenv(keyring.PrincipalVariable) != ""
}

// steerOrPropose signs as the person, or else as the agent, whom the ledger lets touch only its own proposals.
func (e *env) steerOrPropose(ctx context.Context, asAgent bool, entries ...ledger.Entry) (ledger.State, error) {
	if !asAgent {
		return e.steer(ctx, func(ledger.State) ([]ledger.Entry, error) { return entries, nil })
	}
	l, err := e.ledger()
	if err != nil {
		return ledger.State{}, err
	}
	agent, err := e.agent()
	if err != nil {
		return ledger.State{}, err
	}
	return l.As(agent).Append(ctx, entries...)
}

func readSketches(file string) ([]orchestrator.MissionSpec, error) {
	if file == "-" {
		file = "/dev/stdin"
	}
	data, err := policies.ReadFile(file)
	if err != nil {
		return nil, problem.Newf("%w", err).Hint("give --file a YAML list of missions; see `git uap mission create -h`")
	}
	var sketches []orchestrator.MissionSpec
	if err = policies.Decode(data, &sketches); err == nil && len(sketches) == 0 {
		err = problem.Newf("it lists no missions")
	}
	if err != nil {
		return nil, problem.Newf("%s: %w", file, err).
			Hint("write a list such as `- {goal: Add a parser, check: make test}`; the other keys are accept, no_check, scope, after, priority and name")
	}
	return sketches, nil
}
