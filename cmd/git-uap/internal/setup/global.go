package setup

import (
	"cmp"
	"errors"

	"git-uap/hooks/install"
	"git-uap/hooks/install/githooks"
	"git-uap/hooks/machinewide"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/policies/inforce"
)

// InitGlobal guards every folder of this user's. It gives the machine a ledger that is never
// published, and installs hooks in the user's own settings. It refuses an agent's shell.
func InitGlobal(opts Options) (summary Summary, err error) {
	if err := keyring.RefuseAgent(); err != nil {
		return summary, err
	}
	if _, _, err := inforce.Personal(); err != nil { // every hook would deny every call
		return summary, err
	}
	home, err := machinewide.Repo()
	if err != nil {
		return summary, err
	}
	clients, err := chooseClients(home, opts.Agents, install.DefaultGlobalClients)
	if err != nil {
		return summary, err
	}
	plan, err := install.PrepareGlobal(home, clients)
	if err != nil {
		return summary, err
	}
	if summary.Enrolment, err = enrolMachine(home, opts); err != nil {
		return summary, err
	}
	bin, err := install.BinFolder()
	if err != nil {
		return summary, err
	}
	if summary.Git, err = githooks.InstallGlobal(home, bin); err != nil {
		return summary, err
	}
	summary.Agents = plan.Files
	return summary, plan.Apply()
}

// OpenMachine returns the machine's repository. If there is none it makes one, with no hooks, that
// the person's key owns.
func OpenMachine(key string) (*git.Repo, error) {
	if home := machinewide.SetUp(); home != nil {
		return home, nil
	}
	home, err := machinewide.Repo()
	if err = cmp.Or(keyring.RefuseAgent(), err); err == nil {
		_, err = enrolMachine(home, Options{Key: key})
	}
	return home, err
}

// enrolMachine makes the person the owner of the machine's ledger. With another key than before,
// it starts another ledger: nobody else goes by this one.
func enrolMachine(home *git.Repo, opts Options) (Enrolment, error) {
	if err := machinewide.Create(home); err != nil {
		return Enrolment{}, problem.Newf("cannot make %s: %w", home.GitDir, err)
	}
	name, err := personName(home, opts.Name)
	if err != nil {
		return Enrolment{}, err
	}
	person, err := keyring.ChoosePerson(home, opts.Key)
	if err != nil {
		return Enrolment{}, err
	}
	agent, runner, err := makeHelpers(home, name)
	if err != nil {
		return Enrolment{}, err
	}
	l := ledger.In(home, "")
	state, err := l.Glance()
	if err != nil && !errors.Is(err, ledger.ErrNoLedger) && !opts.Replace {
		return Enrolment{}, problem.Newf("%w", err).
			Hint("`git uap init --global --replace` starts anew")
	}
	owner, enrolled := state.ByKey(person.PublicKey())
	done := Enrolment{
		Name: owner.Name, Key: person.Source, KeyMade: person.Made, ToEnrol: []string{},
	}
	if done.Started = opts.Replace || !enrolled; done.Started {
		if state, err = l.As(person).Start(name, agent, runner); err != nil {
			return Enrolment{}, err
		}
		done.Name = name
	}
	done.Ledger = state.ID
	return done, person.Remember(home)
}

// UninstallGlobal takes out what [InitGlobal] put in the user's settings. It refuses an agent's
// shell.
func UninstallGlobal() (removed HookChanges, err error) {
	removed = HookChanges{Agents: []install.File{}, Git: []githooks.File{}}
	if err := keyring.RefuseAgent(); err != nil {
		return removed, err
	}
	home := machinewide.Guarded()
	if home == nil {
		return removed, nil
	}
	if removed.Agents, err = install.Remove(home); err != nil {
		return removed, err
	}
	removed.Git, err = githooks.UninstallGlobal(home)
	return removed, err
}
