package setup

import (
	"context"
	"fmt"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
)

func (d *Doctor) checkLedger(ctx context.Context, project projects.Project) {
	l := project.Ledger
	report, err := l.Verify()
	if d.failed("ledger", err) {
		return
	}
	state, err := l.Glance()
	if d.failed("ledger", err) {
		return
	}
	if len(report.Void) > 0 {
		const void = "%d of its entries are void: someone who can write here broke its rules"
		d.warn("ledger", fmt.Sprintf(void, len(report.Void)), "see `git uap verify`")
	} else {
		d.ok("ledger", "%s verified", text.Count(report.Entries, "entry"))
	}
	d.checkRemote(ctx, l)
	d.checkOwners(state.Authority)
	d.checkPersonKey(ctx, d.Repo, state.Authority)
	d.checkTick(state, project.Host)
}

func (d *Doctor) checkRemote(ctx context.Context, l *ledger.Ledger) {
	remote, err := l.Remote()
	if d.failed("remote", err) {
		return
	}
	if remote == "" {
		d.warn("remote", "the ledger is unpublished: it is only in this clone",
			"run `git uap sync`")
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	switch behind, err := l.Behind(ctx); {
	case d.failed("remote", err):
	case behind > 0:
		const stale = "this clone's ledger is stale: %s has %s more"
		lag := fmt.Sprintf(stale, remote, text.Count(behind, "entry"))
		d.warn("remote", lag, "run `git uap sync`")
	default:
		d.ok("remote", "the ledger is the same here and in %s", remote)
	}
}

func (d *Doctor) checkOwners(authority ledger.Authority) {
	isOwner := func(p ledger.Principal) bool { return p.Role == ledger.Owner }
	if owners := len(list.Filter(authority.Principals, isOwner)); owners > 1 {
		d.ok("owners", "%d owner keys", owners)
		return
	}
	d.warn("owners", "there is only one owner key, and losing it means starting a new ledger",
		"run `git uap principal add spare --role owner --key FILE.pub`")
}

func (d *Doctor) checkPersonKey(ctx context.Context, repo *git.Repo, authority ledger.Authority) {
	person, err := keyring.FindPerson(repo, "")
	if d.failed("your key", err) {
		return
	}
	if _, enrolled := authority.ByKey(person.PublicKey()); !enrolled {
		d.warn("your key", "it is not enrolled, so it decides only this clone's unshared requests",
			"`git uap init` prints the command that an owner runs")
	}
	switch person.Exposure(ctx) {
	case keyring.Bare:
		d.warn("your key", "it has no passphrase, so an agent that runs as you could sign with it",
			"run `ssh-keygen -p -f "+text.Quote(person.File())+"`, or use a security key")
	case keyring.InAgent:
		d.warn("your key", "ssh-agent holds it, so an agent that runs as you could sign with it "+
			"unless each use is confirmed",
			"load it with `ssh-add -c`, or use a security key")
	case keyring.Elsewhere:
		d.warn("your key",
			"its private half is elsewhere, so there is no telling "+
				"whether an agent could sign with it",
			"have the program that holds it confirm each use")
	case keyring.Locked:
		d.ok("your key", "each signature needs its passphrase")
	case keyring.Hardware:
		d.ok("your key", "it is on a security key")
	}
}

// overdueTick is how long open work may go without a tick before doctor says so.
const overdueTick = time.Hour

func (d *Doctor) checkTick(state ledger.State, host status.Host) {
	last := orchestrator.LastTick(d.Repo, state.Work)
	when := "no tick has run"
	if !last.IsZero() {
		when = "the last tick was " + text.Span(d.Now.Sub(last)) + " ago"
	}
	openMission := slices.ContainsFunc(state.Work.MissionList(),
		func(m *mission.Mission) bool { return !m.Closed() })
	switch {
	case !openMission && len(state.Work.Queue.Changes) == 0:
		d.ok("tick", "%s, and no work is open", when)
	case d.Now.Sub(last) > overdueTick:
		fix := "run `git uap tick --until-idle`, or schedule it with `git uap github setup`"
		if host != "" {
			fix = "run `git uap sync`; if `git uap status` then shows work that waits for a " +
				"tick, look at the last runs on " + string(host)
		}
		d.warn("tick", when+", and work is open", fix)
	default:
		d.ok("tick", "%s", when)
	}
}
