package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/orchestrator/projects"
	"git-uap/policies"
)

// Enrolment is what [Init] found and did about keys and the ledger.
type Enrolment struct {
	Name          string   `json:"name"`
	Key           string   `json:"key"`
	KeyMade       bool     `json:"key_made"`
	Ledger        git.Hash `json:"ledger"`
	Started       bool     `json:"started"`
	JoinedFrom    string   `json:"joined_from,omitempty"`
	PolicyWritten bool     `json:"policy_written"`
	// Unpublished says that the pinned ledger is still only in the clone that started it.
	Unpublished bool `json:"unpublished,omitempty"`
	// ToEnrol holds the command that an owner must run for this clone's keys to count, if any.
	ToEnrol []string `json:"to_enrol"`
}

// enrol finds or makes the keys, starts or fetches the ledger, and pins it in the policy.
func enrol(ctx context.Context, project projects.Project, opts Options) (Enrolment, error) {
	repo := project.Repo
	name, err := personName(repo, opts.Name)
	if err != nil {
		return Enrolment{}, err
	}
	var state ledger.State
	var joinedFrom string
	if !opts.Replace {
		state, joinedFrom, err = findLedger(ctx, project)
		// The hooks need none, and guard the clone meanwhile.
		if errors.Is(err, ledger.ErrNoLedger) {
			pin := git.Hash(project.Policy.Ledger)
			return Enrolment{Name: name, Ledger: pin, Unpublished: true, ToEnrol: []string{}}, nil
		}
		if err != nil {
			return Enrolment{}, err
		}
	}
	if err := checkPinnable(repo, state.ID); err != nil {
		return Enrolment{}, err
	}
	person, err := keyring.ChoosePerson(repo, opts.Key)
	if err != nil {
		return Enrolment{}, err
	}
	name = enrolledName(state, person.PublicKey(), name)
	agent, runner, err := makeHelpers(repo, name)
	if err != nil {
		return Enrolment{}, err
	}
	done := Enrolment{
		Name: name, Key: person.Source, KeyMade: person.Made,
		JoinedFrom: joinedFrom, Started: state.ID == "",
	}
	if done.Started {
		if state, err = project.Ledger.As(person).Start(name, agent, runner); err != nil {
			return Enrolment{}, err
		}
	}
	agentName := enrolledName(state, agent.Key, agent.Name)
	if err := keyring.NameAgent(repo, agentName, agent.Key); err != nil {
		return Enrolment{}, err
	}
	member := ledger.AddPrincipal{Name: name, Role: ledger.Member, Key: person.PublicKey()}
	done.Ledger = state.ID
	done.ToEnrol = enrolCommand(state.Authority, member, agent, runner)
	if done.PolicyWritten, err = pinLedger(repo, state.ID); err != nil {
		return Enrolment{}, err
	}
	return done, person.Remember(repo)
}

// enrolledName returns the name that a key has in the ledger, or else the one given.
func enrolledName(state ledger.State, key sign.PublicKey, otherwise string) string {
	known, _ := state.ByKey(key)
	return cmp.Or(known.Name, otherwise)
}

// findLedger returns the ledger that this clone has, or fetches the pinned one. An empty state
// means that one is to be started.
func findLedger(
	ctx context.Context, project projects.Project,
) (state ledger.State, joinedFrom string, err error) {
	pin := git.Hash(project.Policy.Ledger)
	state, err = project.Ledger.Glance()
	missing := errors.Is(err, ledger.ErrNoLedger)
	if missing && pin == "" {
		return state, "", nil
	}
	if !missing && !errors.Is(err, ledger.ErrNotPinned) {
		return state, "", err
	}
	remote, err := project.Ledger.ChooseRemote("")
	if err == nil {
		state, err = project.Ledger.Join(ctx, remote)
	}
	if err != nil {
		return state, "", problem.Newf("%s pins the ledger %s, which could not be fetched: %w",
			policies.Path, pin.Short(), err).
			Hint("its owner publishes it with `git uap sync`; " +
				"if it is lost for good, `git uap init --replace` starts another")
	}
	return state, remote, nil
}

const agentSuffix, runnerSuffix = "-agent", "-runner"

// checkName refuses a person's name that leaves no room for those of their agent and runner.
func checkName(name string) error {
	return cmp.Or(ledger.CheckName(name), ledger.CheckName(name+runnerSuffix))
}

// personName returns the given name, or makes one from git's idea of the user.
func personName(repo *git.Repo, given string) (string, error) {
	if given != "" {
		return given, checkName(given)
	}
	email, err := repo.Config("user.email")
	if err != nil {
		return "", err
	}
	mailbox, _, _ := strings.Cut(email, "@")
	// GitHub's private addresses start with a number.
	mailbox = regexp.MustCompile(`^\d+\+`).ReplaceAllString(mailbox, "")
	for _, name := range []string{mailbox, os.Getenv("USER")} {
		if checkName(name) == nil {
			return name, nil
		}
	}
	return "owner", nil
}

// makeHelpers makes the clone's agent key and the machine's runner key, and names them after the
// person.
func makeHelpers(repo *git.Repo, person string) (agent, runner ledger.AddPrincipal, err error) {
	agentKey, err := keyring.MakeAgent(repo, "")
	if err != nil {
		return agent, runner, err
	}
	runnerKey, err := keyring.Runner()
	if err != nil {
		return agent, runner, err
	}
	agent.Name, agent.Role, agent.Key = person+agentSuffix, ledger.Agent, agentKey.PublicKey()
	runner.Name, runner.Role, runner.Key = person+runnerSuffix, ledger.Runner, runnerKey.PublicKey()
	return agent, runner, nil
}

// enrolCommand returns the one command that enrols those of a clone's keys that are not, or none.
func enrolCommand(authority ledger.Authority, person, agent, runner ledger.AddPrincipal) []string {
	missing := func(p ledger.AddPrincipal) bool {
		_, enrolled := authority.ByKey(p.Key)
		return !enrolled
	}
	name, flags := person.Name, ""
	if missing(person) {
		name = authority.FreeName(name)
		flags = fmt.Sprintf(" --role %s --key %s", person.Role, text.Quote(string(person.Key)))
	}
	for _, helper := range []ledger.AddPrincipal{agent, runner} {
		if missing(helper) {
			flags += fmt.Sprintf(" --%s %s", helper.Role, text.Quote(string(helper.Key)))
		}
	}
	if flags == "" {
		return []string{}
	}
	return []string{"git uap principal add " + name + flags}
}
