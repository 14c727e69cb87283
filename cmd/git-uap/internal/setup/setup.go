// Package setup readies a clone for git uap, and proves that it still is ready.
//
// [Init] checks its input before it changes anything, pushes nothing, and changes nothing the
// second time. [Doctor.Examine] goes by what hooks and keys do rather than by their files, and
// signs nothing.
package setup

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"git-uap/hooks/client"
	"git-uap/hooks/install"
	"git-uap/hooks/install/githooks"
	"git-uap/hooks/machinewide"
	"git-uap/hooks/verdicts"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/ledger"
	"git-uap/orchestrator/projects"
)

// Options is what a person may choose. Each has a default.
type Options struct {
	Name    string   // in the ledger
	Key     string   // a file, as [keyring.Person] takes it
	Agents  []string // the names of agent clients, or "none"
	Replace bool     // start a new ledger, whatever the clone has
}

// Summary is what [Init] found and did.
type Summary struct {
	Enrolment
	HookChanges
	// Withdrawn counts the open requests of this clone that the machine had kept until now.
	Withdrawn int `json:"withdrawn,omitempty"`

	repo *git.Repo // is nil for the machine
}

// HookChanges lists the files of agent clients and of git that hold a hook.
type HookChanges struct {
	Agents []install.File  `json:"agents"`
	Git    []githooks.File `json:"git_hooks"`
}

// Changed reports whether there was anything to do.
func (r Summary) Changed() bool {
	enrolled := r.Started || r.JoinedFrom != "" || r.PolicyWritten
	return enrolled ||
		slices.ContainsFunc(r.Agents, func(c install.File) bool { return c.Changed }) ||
		slices.ContainsFunc(r.Git, func(c githooks.File) bool { return c.Changed })
}

// Init gives a checkout its keys, ledger, policy and hooks. It refuses an agent's shell.
func Init(
	ctx context.Context, project projects.Project, opts Options,
) (summary Summary, err error) {
	if err := keyring.RefuseAgent(); err != nil {
		return summary, err
	}
	clients, err := chooseClients(project.Repo, opts.Agents, install.DefaultClients)
	if err != nil {
		return summary, err
	}
	plan, err := install.Prepare(project.Repo, clients)
	if err != nil {
		return summary, err
	}
	isNew := !machinewide.KeepsOwn(project.Repo)
	if summary.Enrolment, err = enrol(ctx, project, opts); err != nil {
		return summary, err
	}
	if err := plan.Apply(); err != nil {
		return summary, err
	}
	_ = machinewide.Note(project.Repo) // if not, the first request here does
	if home := machinewide.SetUp(); home != nil && isNew {
		_ = verdicts.Move(home, project.Repo) // if not, they stay in the machine's log
		summary.Withdrawn = withdrawRequests(ctx, home, project.Repo)
	}
	summary.Agents, summary.repo = plan.Files, project.Repo
	summary.Git, err = githooks.Install(project.Repo)
	return summary, err
}

// withdrawRequests closes what the machine keeps for a clone that now keeps its own, since no hook
// would look for those grants. One that it cannot close expires.
func withdrawRequests(ctx context.Context, home, clone *git.Repo) (closed int) {
	book := projects.Project{Repo: home, Ledger: ledger.In(home, "")}.Book()
	requests, err := book.Recent()
	agent, keyErr := keyring.Agent(home)
	if cmp.Or(err, keyErr) != nil {
		return 0
	}
	for _, r := range requests {
		if r.Status.Open() && book.OriginOf(r).Repository == clone.MainWorktree() {
			const why = "the clone now keeps its own requests, so try the action again"
			if _, err := book.Withdraw(ctx, agent, r, why); err == nil {
				closed++
			}
		}
	}
	return closed
}

// Uninstall takes out the hooks, and leaves the rest. It refuses an agent's shell.
func Uninstall(repo *git.Repo) (removed HookChanges, err error) {
	if err := keyring.RefuseAgent(); err != nil {
		return removed, err
	}
	if removed.Git, err = githooks.Uninstall(repo); err != nil {
		return removed, err
	}
	removed.Agents, err = install.Remove(repo)
	return removed, err
}

// chooseClients parses clients' names. With none it takes the usual ones.
func chooseClients(
	repo *git.Repo, names []string, usual func(*git.Repo) ([]client.Name, error),
) ([]client.Name, error) {
	if len(names) == 0 {
		return usual(repo)
	}
	var clients []client.Name
	for _, name := range names {
		if word := strings.TrimSpace(name); word == "" || strings.EqualFold(word, "none") {
			continue
		}
		chosen, err := client.ParseName(name)
		if err != nil {
			return nil, err
		}
		clients = append(clients, chosen)
	}
	return clients, nil
}
