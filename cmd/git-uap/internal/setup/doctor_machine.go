package setup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"git-uap/hooks/agent"
	"git-uap/hooks/ask"
	"git-uap/hooks/client"
	"git-uap/hooks/install"
	"git-uap/hooks/install/githooks"
	"git-uap/internal/confine"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/policies"
	"git-uap/policies/inforce"
	"git-uap/ui"
)

func (d *Doctor) checkPolicy(policy policies.Policy) {
	if policy.Ledger == "" {
		d.warn("policy", policies.Path+" pins no ledger", "run `git uap init`")
		return
	}
	file, err := inforce.Read(d.Repo)
	if d.failed("policy", err) {
		return
	}
	head := git.Hash("HEAD")
	if d.Repo.Worktree != d.Repo.MainWorktree() {
		head = "main-worktree/HEAD"
	}
	committed, err := d.Repo.ReadFile(head, policies.Path)
	switch {
	case d.failed("policy", err):
	case file.From != "":
		d.ok("policy",
			"profile %s; unknown commands %s; as on %s, "+
				"since the checkout has none or an older one",
			policy.Profile, policy.Unknown, file.From)
	case !policies.SameFile(file.Data, committed):
		d.warn("policy",
			policies.Path+" is not committed as it stands, and the gate reads it from the base",
			"run `git add "+policies.Path+" && git commit`")
	default:
		d.ok("policy", "profile %s; unknown commands %s", policy.Profile, policy.Unknown)
	}
}

// checkMisnamedPolicy finds settings that were saved under a name that nothing reads.
func (d *Doctor) checkMisnamedPolicy(file string) {
	for _, other := range []string{strings.TrimSuffix(file, ".yaml") + ".yml", file + ".txt"} {
		if _, err := os.Stat(other); err == nil {
			d.warn("policy", filepath.Base(other)+" is not read",
				"move its settings into "+ui.ShortPath(d.orFolder(), file)+", and delete it")
		}
	}
}

func (d *Doctor) checkAllowances() {
	allowed, err := agent.SiteAt(d.Dir).Allowed(d.Now)
	passing := allowed.Rules()
	if !d.failed("policy", err) && len(passing) > 0 {
		d.warn("policy", "these rules pass without asking for now: "+text.Join(passing, ", "),
			fmt.Sprintf("end that with `git uap allow %s --for 0`", passing[0]))
	}
}

func (d *Doctor) checkClients(ctx context.Context) {
	checks, err := install.Check(ctx, d.Repo, d.Dir)
	if d.failed("agents", err) {
		return
	}
	if len(checks) == 0 {
		d.warn("agents", "no agent client has a hook here",
			"run `git uap init --agents claude`, or name another client")
	}
	if err := install.CheckProgram(ctx, d.orFolder(), d.Version); err != nil {
		d.warn("agents", err.Error(), problem.HintOf(err)) // a hook that it breaks fails below
	}
	for _, check := range checks {
		name := string(check.Client)
		switch {
		case check.LeftOut:
			d.warn(name, check.Client.Title()+" seems to be in use, and has no hook here",
				problem.HintOf(check.Problem))
		case d.failed(name, check.Problem):
		case check.Caveat != "":
			d.ok(name, "its hook denied a test call; %s", check.Caveat)
		default:
			d.ok(name, "its hook denied a test call")
		}
		if check.Pending != "" {
			d.warn(name, check.Client.Title()+" skips the hook until it is trusted", check.Pending)
		}
		if check.Form == client.Released {
			d.warn(name, "its hook works, and would be faster through git-uap-hook",
				"run `git uap init`")
		}
		if len(check.Unguarded) > 0 {
			d.warn(name, "these worktrees lack its hook: "+strings.Join(check.Unguarded, ", "),
				install.EveryWorktree)
		}
	}
}

func (d *Doctor) checkGitHooks(checks []githooks.State, err error) {
	if d.failed("git hooks", err) {
		return
	}
	for _, check := range checks {
		switch name := string(check.Hook); {
		case check.Outranked:
			d.warn(name,
				"this repository sets core.hooksPath, "+
					"so only what an agent types is searched for secrets",
				"run `git uap init` here, or use git 2.54 or later")
		case !d.failed(name, check.Problem):
			path := ui.ShortPath(cmp.Or(d.Repo, &git.Repo{}), check.Path)
			d.ok(name, "a test call came through %s", path)
		}
	}
}

func (d *Doctor) checkConfinement(ctx context.Context, policy policies.Policy) {
	hosts := policy.Missions.Network
	needs := confine.Needs{Disposable: policy.Profile == policies.Disposable, Hosts: hosts}
	network := "the network stays open"
	if hosts != nil {
		network = "srt lets it reach " + text.Count(len(hosts), "host")
	}
	switch means, err := confine.Choose(ctx, d.Repo, needs); {
	case problem.IsRefusal(err) && hosts == nil && len(policy.Missions.Workers) == 0:
		d.warn("landlock", err.Error(), problem.HintOf(err)) // it may never run a job
	case d.failed("landlock", err):
	case means == confine.TurnedOff:
		d.warn("landlock", "uap.landlock is false, so a job can reach all that you can",
			"remove that setting from git's config")
	case means == confine.Lacking:
		d.warn("landlock",
			"this machine has neither Landlock nor srt, so a job can reach all of it",
			"run `git uap tick` on Linux 5.19 or later, or install srt")
	case means == confine.BySrt:
		d.ok("landlock", "this machine has none, so srt confines a job; %s", network)
	default:
		d.ok("landlock", "it confines a job's files and local sockets; %s", network)
	}
}

func (d *Doctor) checkClassifier(ctx context.Context) {
	model, err := ask.CheckClassifier(ctx, d.Repo)
	if !d.failed("classifier", err) && model != "" {
		d.ok("classifier", "%s gave a verdict on a test call", model)
	}
}
