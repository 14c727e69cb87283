package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/policies"
)

// enrolment is what the keys-and-ledger half of init found and did.
type enrolment struct {
	Name        string      `json:"name"`
	Key         string      `json:"key"`
	KeyMade     bool        `json:"key_made"`
	Ledger      ledger.Hash `json:"ledger"`
	Started     bool        `json:"started"`
	JoinedFrom  string      `json:"joined_from,omitempty"`
	PolicyWrote bool        `json:"policy_written"`
	// ToEnrol holds the commands that an owner must run for this clone's keys to count in the ledger.
	ToEnrol []string `json:"to_enrol"`
}

// enrol finds or makes the keys, and starts or fetches the ledger. It checks its
// input before it changes anything, pushes nothing, and changes nothing the second time.
func (e *env) enrol(ctx context.Context, name string, replace bool) (enrolment, error) {
	repo, err := e.checkout()
	if err != nil {
		return enrolment{}, err
	}
	l, err := e.ledger()
	if err != nil {
		return enrolment{}, err
	}
	if name, err = personName(repo, name); err != nil {
		return enrolment{}, err
	}
	if err := keyring.RefuseAgent(); err != nil {
		return enrolment{}, err
	}
	state, joinedFrom, err := e.findLedger(ctx, repo, l, replace)
	if err != nil {
		return enrolment{}, err
	}
	if _, err := pinnedPolicy(repo, cmp.Or(state.ID, ledger.Hash(strings.Repeat("a", 40)))); err != nil {
		return enrolment{}, err
	}
	person, err := keyring.ChoosePerson(repo, e.key)
	if err != nil {
		return enrolment{}, err
	}
	if known, ok := state.ByKey(person.PublicKey()); ok {
		name = known.Name
	}
	done := enrolment{Name: name, Key: person.Source, KeyMade: person.Made, JoinedFrom: joinedFrom, Started: state.ID == ""}
	helpers, err := helperKeys(repo, name)
	if err != nil {
		return enrolment{}, err
	}
	if done.Started {
		if state, err = l.As(person).Start(name, helpers[0], helpers[1]); err != nil {
			return enrolment{}, err
		}
	}
	if agent, enrolled := state.ByKey(helpers[0].Key); enrolled {
		helpers[0].Name = agent.Name
	}
	if err := keyring.NameAgent(repo, helpers[0].Name, helpers[0].Key); err != nil {
		return enrolment{}, err
	}
	done.Ledger = state.ID
	done.ToEnrol = enrolCommands(state.Authority, append([]ledger.AddPrincipal{{Name: name, Role: ledger.Member, Key: person.PublicKey()}}, helpers...))
	if done.PolicyWrote, err = pinLedger(repo, state.ID); err != nil {
		return enrolment{}, err
	}
	return done, person.Remember(repo)
}

// findLedger returns the ledger that this clone has, or fetches the pinned one. An empty state means that one is to be started.
func (e *env) findLedger(ctx context.Context, repo *git.Repo, l *ledger.Ledger, replace bool) (state ledger.State, joinedFrom string, err error) {
	policy, err := e.policy()
	if err != nil || replace {
		return state, "", err
	}
	state, err = l.Glance()
	missing := errors.Is(err, ledger.ErrNoLedger)
	if missing && policy.Ledger == "" {
		return state, "", nil
	}
	if !missing && !errors.Is(err, ledger.ErrNotPinned) {
		return state, "", err
	}
	remote, err := l.ChooseRemote("")
	if err == nil {
		state, err = l.Join(ctx, remote)
	}
	if err != nil {
		return state, "", problem.Newf("%s pins the ledger %s, which could not be fetched: %w", policies.Path, ledger.Hash(policy.Ledger).Short(), err).
			Hint("its owner publishes it with `git uap sync`; if it is lost for good, `git uap init --replace` starts another")
	}
	return state, remote, nil
}

// personName returns the given name, or makes one from git's idea of the user.
func personName(repo *git.Repo, given string) (string, error) {
	if given != "" {
		return given, ledger.CheckName(given)
	}
	email, err := repo.Config("user.email")
	if err != nil {
		return "", err
	}
	mailbox, _, _ := strings.Cut(email, "@")
	mailbox = regexp.MustCompile(`^\d+\+`).ReplaceAllString(mailbox, "") // GitHub's private addresses
	for _, name := range []string{mailbox, os.Getenv("USER")} {
		if ledger.CheckName(name+"-runner") == nil && name != "" {
			return name, nil
		}
	}
	return "owner", nil
}

// helperKeys makes the clone's agent key and the machine's runner key, and names them after the person.
func helperKeys(repo *git.Repo, person string) ([]ledger.AddPrincipal, error) {
	agent, err := keyring.MakeAgent(repo, "")
	if err != nil {
		return nil, err
	}
	runner, err := keyring.Runner()
	if err != nil {
		return nil, err
	}
	helpers := []ledger.AddPrincipal{{Role: ledger.Agent, Key: agent.PublicKey()}, {Role: ledger.Runner, Key: runner.PublicKey()}}
	for i, helper := range helpers {
		helpers[i].Name = person + "-" + string(helper.Role)
	}
	return helpers, nil
}

func enrolCommands(authority ledger.Authority, wanted []ledger.AddPrincipal) []string {
	commands := []string{}
	for _, p := range wanted {
		if _, enrolled := authority.ByKey(p.Key); enrolled {
			continue
		}
		name := p.Name
		for n := 2; ; n++ {
			if _, taken := authority.ByName(name); !taken {
				break
			}
			name = fmt.Sprint(p.Name, "-", n)
		}
		commands = append(commands, fmt.Sprintf("git uap principal add %s --role %s --key %s", name, p.Role, text.Quote(string(p.Key))))
	}
	return commands
}

// pinnedPolicy returns the policy file with the pin set, or nil if it has that pin.
func pinnedPolicy(repo *git.Repo, id ledger.Hash) ([]byte, error) {
	file, err := policies.ReadFile(policyFile(repo))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if policy, err := policies.Parse(file); err != nil || ledger.Hash(policy.Ledger) == id {
		return nil, err
	}
	return policies.WithPin(file, policies.Pin(id))
}

func pinLedger(repo *git.Repo, id ledger.Hash) (wrote bool, err error) {
	file, err := pinnedPolicy(repo, id)
	if err != nil || file == nil {
		return false, err
	}
	return true, atomicfile.Write(policyFile(repo), file, 0o644)
}

func policyFile(repo *git.Repo) string { return filepath.Join(repo.MainWorktree(), policies.Path) }
