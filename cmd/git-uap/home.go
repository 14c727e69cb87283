package main

import (
	"errors"
	"os"
	"path/filepath"

	"git-uap/hooks/install"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
	"git-uap/policies"
	"git-uap/ui"
)

const usualBacklogName = "BACKLOG.md"

// runHome is git uap with no command. It uses no network.
func runHome(e *env) error {
	if err := printStanding(e); err != nil {
		return err
	}
	e.printf("%s\n", e.stdout.Paint(ui.Faint, "`git uap -h` lists the commands."))
	return nil
}

func printStanding(e *env) error {
	const about = "git uap lets you leave coding agents unattended in a repository.\n\n"
	if e.isGlobal() {
		report, found, err := gatherGlobalStatus(e)
		if err == nil || found > 0 {
			printGuarded(e, report)
		}
		return err
	}
	if site, ok := e.machineSite(); ok {
		report, err := gatherMachineStatus(e, site)
		if err == nil {
			printGuarded(e, report)
		}
		return err
	}
	start := ui.Next{Command: "git uap init", Why: "it sets this clone up, and pushes nothing"}
	repo, err := e.repo()
	outside := err != nil
	if outside {
		if _, notFound := git.Locate("."); !errors.Is(notFound, git.ErrNoRepository) {
			return err // there is one, which cannot be read
		}
		start = ui.Next{Command: "git uap init --global", Why: "it guards agents in every folder"}
	}
	home, err := e.standing()
	if outside || errors.Is(err, ledger.ErrNoLedger) {
		if !offerToJoin(e) {
			e.printf(about)
			start.Print(e.stdout)
		}
		return nil // having nothing set up is an answer
	}
	if err != nil {
		return err
	}
	home.Unguarded, err = install.Gaps(repo)
	home.Print(e.stdout)
	return err
}

// printGuarded is for a folder that has no missions of its own.
func printGuarded(e *env, report ui.Status) {
	report.Print(e.stdout)
	if waits := report.Next(ui.Next{}).Command != ""; !waits && !e.isGlobal() && offerToJoin(e) {
		return
	}
	idle := ui.Next{Command: "git uap inbox --watch --global", Why: "it shows each stop"}
	if repo, err := e.checkout(); err == nil {
		if _, err := os.Stat(filepath.Join(repo.Dir(), usualBacklogName)); err == nil {
			idle = ui.Next{Command: "git uap init", Why: "then you can hand over the backlog"}
		}
	}
	report.Next(idle).Print(e.stdout)
}

// offerToJoin is for a clone with no ledger, and reports whether its project has one.
func offerToJoin(e *env) bool {
	if project, err := e.project(); err != nil || project.Policy.Ledger == "" {
		return false
	}
	e.printf("This project has a ledger, which this clone has not fetched.\n")
	const why = "it fetches that, and prints how an owner enrols you"
	ui.Next{Command: "git uap init", Why: why}.Print(e.stdout)
	return true
}

// printNext ends a command with what to do after it.
func (e *env) printNext() error {
	home, err := e.standing()
	if err == nil {
		home.Next().Print(e.stdout)
	}
	return err
}

func (e *env) standing() (ui.Home, error) {
	project, err := e.project()
	if err != nil {
		return ui.Home{}, err
	}
	state, err := project.Ledger.Read()
	if err != nil {
		return ui.Home{}, err
	}
	home := ui.Home{
		Project: nameOf(project), Host: project.Host, States: map[mission.State]int{},
		Queued: len(state.Work.Queue.Changes),
	}
	for _, m := range state.Work.Missions {
		if !m.Closed() {
			home.States[m.State()]++
		}
	}
	if person, err := keyring.FindPerson(project.Repo, e.key); err == nil { // else signing says why
		_, enrolled := state.ByKey(person.PublicKey())
		home.Unenrolled = !enrolled
	}
	if home.Remote, err = project.Ledger.Remote(); err != nil {
		return ui.Home{}, err
	}
	home.Backlog, home.Tasks = e.usualBacklog(project, state.Work)
	home.Agenda, err = e.agenda(project, state)
	return home, err
}

// usualBacklog returns the path of BACKLOG.md, if there is one, and how many new tasks it has.
// That only words a suggestion, so a fault in the file is left for git uap run to name.
func (e *env) usualBacklog(project projects.Project, work ledger.Work) (string, int) {
	path := filepath.Join(project.Repo.Dir(), usualBacklogName)
	tasks, err := e.readBacklog(path)
	if err != nil {
		return "", 0
	}
	if here, err := currentFolder(); err == nil {
		path, _ = filepath.Rel(here, path) // both are absolute
	}
	intake, _ := tasks.Intake(work, policies.Commands{})
	return path, len(intake.New)
}

func nameOf(project projects.Project) string { return filepath.Base(project.Repo.Dir()) }

// agenda returns all that needs a person, from what this clone has.
func (e *env) agenda(project projects.Project, state ledger.State) ([]ui.Item, error) {
	state, err := orchestrator.WithoutMended(project, state)
	if err != nil {
		return nil, err
	}
	outlook, err := project.Outlook(state)
	if err != nil {
		return nil, err
	}
	book, err := e.book()
	if err != nil {
		return nil, err
	}
	pending, err := book.Pending()
	items := ui.Agenda(outlook.Needs(), pending)
	for i, item := range items {
		if item.Request != nil {
			items[i].Asker = state.Work.Missions[item.Request.Mission]
		}
		if item.Mission != nil {
			items[i].Mission = projects.WithOutput(project.Repo, item.Mission)
			items[i].Awaited = state.Work.Awaited(item.Mission)
			items[i].Above = status.OpenAbove(&state.Work, item.Mission)
		}
	}
	return items, err
}
