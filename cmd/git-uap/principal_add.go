package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/internal/agentenv"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger"
)

// keyFlags are the keys to enrol, each a file, the key itself, or absent.
type keyFlags struct{ own, agent, runner string }

func newPrincipalAddCommand(e *env) *cobra.Command {
	var role, login string
	var keys keyFlags
	cmd := &cobra.Command{
		Use:   "add NAME --role ROLE --key FILE.pub",
		Short: "Enrol a key",
		Long: `Enrol a key, as an owner. An agent needs no --key: one is made in this clone, and the
agent chooses it with UAP_PRINCIPAL=NAME. For a principal that is enrolled, --github alone links a
login. A teammate's init prints this command with --agent and --runner, which enrol their other
keys with it.

Here --key names the key to enrol. To sign with another key than your usual one, run
git -c uap.key=FILE uap principal add.`,
		Example: `  git uap principal add reviewer --role member --key reviewer.pub --github reviewer
  git uap principal add night-shift --role agent`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			entry := ledger.AddPrincipal{
				Name: args[0], Role: ledger.Role(strings.ToLower(role)),
				GitHub: strings.TrimPrefix(login, "@"),
			}
			return runPrincipalAdd(cmd.Context(), e, entry, keys)
		},
	}
	cmd.Flags().StringVar(&role, "role", "", "the `ROLE`: owner, member, agent or runner")
	cmd.Flags().StringVar(&keys.own, "key", "", "the public key: a .pub `FILE`, or its text")
	cmd.Flags().StringVar(&keys.agent, "agent", "",
		"also enrol this `KEY` as the person's agent, NAME-agent")
	cmd.Flags().StringVar(&keys.runner, "runner", "",
		"also enrol this `KEY` as the person's runner, NAME-runner")
	cmd.Flags().StringVar(&login, "github", "",
		"the GitHub `LOGIN` whose comments count as this person's")
	completeFlag(cmd, "role", ledger.Owner, ledger.Member, ledger.Agent, ledger.Runner)
	addJSONFlag(cmd, e)
	return cmd
}

func runPrincipalAdd(ctx context.Context, e *env, entry ledger.AddPrincipal, keys keyFlags) error {
	writer, err := e.asPerson()
	if err != nil {
		return err
	}
	repo, err := e.repo()
	if err != nil {
		return err
	}
	if err := ledger.CheckName(entry.Name); err != nil {
		return err
	}
	helpers, err := readHelpers(keys)
	if err != nil {
		return err
	}
	var state ledger.State
	if keys == (keyFlags{}) && entry.Role == ledger.Agent {
		state, err = enrolNewAgent(ctx, repo, writer, entry)
	} else {
		state, err = enrol(ctx, writer, entry, keys.own, helpers)
	}
	if err != nil {
		return err
	}
	added, _ := state.ByName(entry.Name)
	actsHere := added.Role == ledger.Agent
	if actsHere && keys.own != "" {
		actsHere, err = keyring.AdoptAgent(
			repo, added.Name, strings.TrimSuffix(keys.own, ".pub"), added.Key)
		if err != nil {
			e.warn(fmt.Errorf("it cannot act in this clone: %w", err))
			actsHere = false
		}
	}
	return e.answer(added, func() {
		enrolled := func(p ledger.Principal) {
			e.printf("Enrolled %s as %s, with the key %s.\n", p.Name, p.Role, p.Key.Fingerprint())
		}
		onlyHelpers := keys.own == "" && entry.GitHub == "" && len(helpers) > 0
		if !onlyHelpers {
			enrolled(added)
		}
		for _, helper := range helpers {
			p, _ := state.ByKey(helper.Key)
			enrolled(p)
		}
		if actsHere {
			e.printf("In this clone it acts with %s=%s.\n", agentenv.Principal, added.Name)
		}
	})
}

// readHelpers returns the agent and the runner that the flags give, with no names yet.
func readHelpers(keys keyFlags) ([]ledger.AddPrincipal, error) {
	agent, agentErr := readKeyFlag(keys.agent)
	runner, runnerErr := readKeyFlag(keys.runner)
	helpers := []ledger.AddPrincipal{
		{Role: ledger.Agent, Key: agent}, {Role: ledger.Runner, Key: runner},
	}
	absent := func(p ledger.AddPrincipal) bool { return p.Key == "" }
	return slices.DeleteFunc(helpers, absent), cmp.Or(agentErr, runnerErr)
}

// enrol records a principal and its helpers together. A helper that is enrolled as such is left be.
func enrol(
	ctx context.Context, writer ledger.Writer, entry ledger.AddPrincipal, key string,
	helpers []ledger.AddPrincipal,
) (_ ledger.State, err error) {
	if entry.Key, err = readKeyFlag(key); err != nil {
		return ledger.State{}, err
	}
	return writer.Update(ctx, func(state ledger.State) ([]ledger.Entry, error) {
		var entries []ledger.Entry
		known, isKnown := state.ByName(entry.Name)
		switch named := isKnown && entry.Key == ""; {
		case named && entry.GitHub != "":
			entries = append(entries, ledger.AddPrincipal{
				Name: known.Name, Role: known.Role, Key: known.Key, GitHub: entry.GitHub,
			})
		case named && len(helpers) > 0:
		case entry.Key == "" || entry.Role == "":
			return nil, problem.Newf("a new principal needs a role and a key").
				Hint("add --role ROLE --key FILE.pub")
		default:
			entries = append(entries, entry)
		}
		for _, helper := range helpers {
			if p, _ := state.ByKey(helper.Key); p.Role != helper.Role {
				helper.Name = state.FreeName(entry.Name + "-" + string(helper.Role))
				entries = append(entries, helper)
			}
		}
		return entries, nil
	})
}

// enrolNewAgent makes the key first, so that no agent is enrolled without one, and keeps it unless
// the entry surely failed.
func enrolNewAgent(
	ctx context.Context, repo *git.Repo, writer ledger.Writer, entry ledger.AddPrincipal,
) (ledger.State, error) {
	agent, discard, err := keyring.DraftAgent(repo, entry.Name)
	if err != nil {
		return ledger.State{}, err
	}
	entry.Key = agent.PublicKey()
	offered := false
	state, err := writer.Update(ctx, func(ledger.State) ([]ledger.Entry, error) {
		offered = true
		return []ledger.Entry{entry}, nil
	})
	if mayHaveArrived := offered && git.Offline(err); err != nil && !mayHaveArrived {
		err = errors.Join(err, discard())
	}
	return state, err
}

// readKeyFlag reads one of [keyFlags].
func readKeyFlag(key string) (sign.PublicKey, error) {
	if key == "" {
		return "", nil
	}
	if _, err := os.Stat(key); err != nil {
		if public, err := sign.ParsePublicKey(key); err == nil {
			return public, nil
		}
	}
	return sign.ReadPublicKey(key)
}
