package github

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge/github/api"
	"git-uap/ledger/mission"
	"git-uap/policies"
)

const anyMissionBranch = mission.BranchPrefix + "0123456789"

// Diagnosis is what was found of one part of the setup, and what a person can do about it.
type Diagnosis struct {
	Detail string
	// Fix is empty if nothing is wrong.
	Fix string
	// Broken says that no workflow can run like this.
	Broken bool
}

func (d Diagnosis) String() string { return d.Detail + ": " + d.Fix + "." }

// Diagnoses are several, in the order of their finding.
type Diagnoses []Diagnosis

// Add notes something that is in the way.
func (found *Diagnoses) Add(detail, fix string) {
	*found = append(*found, Diagnosis{Detail: detail, Fix: fix})
}

// Obstacles lists the settings that would refuse a landing, a new pull request, or a push to a
// mission's branch. It changes none: each is the repository's own choice.
func Obstacles(ctx context.Context, c *api.Client, policy policies.Policy) (Diagnoses, error) {
	var found Diagnoses
	settings, err := c.Repository(ctx)
	if err != nil {
		return nil, err
	}
	if err := found.inSettings(ctx, c, settings); err != nil {
		return found, err
	}
	if err := found.inActions(ctx, c); err != nil {
		return found, err
	}
	closed, err := ClosedToTicks(ctx, c, anyMissionBranch)
	if err != nil {
		return found, err
	}
	if closed != nil {
		found = append(found, *closed)
	}
	err = found.onBase(ctx, c, settings, policy)
	return found, err
}

func (found *Diagnoses) inSettings(
	ctx context.Context, c *api.Client, settings *gh.Repository,
) error {
	permissions, err := api.Get[gh.DefaultWorkflowPermissionRepository](ctx, c,
		c.Path("/actions/permissions/workflow"))
	switch {
	case api.Refused(err):
		found.Add("This token cannot see whether missions may open pull requests", allowPulls)
	case err != nil:
		return err
	case !permissions.GetCanApprovePullRequestReviews():
		found.Add("Missions cannot open pull requests", allowPulls)
	}
	if !settings.GetHasIssues() {
		found.Add("Issues are off, so there is no status issue and nobody is mentioned",
			"turn them on in Settings > General")
	}
	return nil
}

// inActions adds why the workflows could not use GitHub's own actions.
func (found *Diagnoses) inActions(ctx context.Context, c *api.Client) error {
	const allow = `in Settings > Actions > General, turn on "Allow actions created by GitHub"`
	path := c.Path("/actions/permissions")
	allowed, err := api.Get[gh.ActionsPermissionsRepository](ctx, c, path)
	switch {
	case api.Refused(err): // only an administrator may look
	case err != nil:
		return err
	case !allowed.GetEnabled():
		found.Add("Actions is off", "turn it on in Settings > Actions > General")
	case allowed.GetAllowedActions() == "local_only":
		found.Add("Only the repository's own actions may run", allow)
	case allowed.GetAllowedActions() == "selected":
		selected, err := api.Get[gh.ActionsAllowed](ctx, c, path+"/selected-actions")
		admitsGitHubs := selected.GetGithubOwnedAllowed() ||
			slices.Contains(selected.PatternsAllowed, "actions/*")
		if err != nil || admitsGitHubs {
			return err
		}
		found.Add("Only selected actions may run, and the workflows need checkout, setup-go, "+
			"upload-artifact and download-artifact", allow)
	}
	return nil
}

func (found *Diagnoses) onBase(
	ctx context.Context, c *api.Client, settings *gh.Repository, policy policies.Policy,
) error {
	base := cmp.Or(policy.Queue.Base, settings.GetDefaultBranch())
	r, err := readRules(ctx, c, base)
	if api.Refused(err) {
		found.Add("GitHub shows no branch "+base, "push it, and run this again to check its rules")
		return nil
	}
	if err != nil {
		return err
	}
	r.adopt(policy.GitHub)
	classic, err := api.Get[gh.Protection](ctx, c, c.Path("/branches/%s/protection", base))
	if err != nil && !api.Refused(err) {
		return err
	}
	*found = append(*found, r.obstacles(base, settings, classic)...)
	free, err := OnFreePlan(ctx, c, base)
	if !free && !r.requires(gateCheck) {
		found.Add("A merge by hand is not held to the gate",
			fmt.Sprintf("require the check %q on %s", gateCheck, base))
	}
	return err
}

// ClosedToTicks returns the rule that would refuse a tick's push to a branch under uap/, or nil.
func ClosedToTicks(ctx context.Context, c *api.Client, branch string) (*Diagnosis, error) {
	listed, err := rulesOn(ctx, c, branch)
	// Ticks merge the base into a mission's branch, and start one afresh. The ledger's only grows.
	rewritten := []string{"required_linear_history", "non_fast_forward"}
	for _, rule := range listed {
		stopsRewrites := branch == anyMissionBranch && slices.Contains(rewritten, rule.Type)
		if stopsRewrites || rule.stopsPushesTo(branch) {
			detail := fmt.Sprintf("A %s rule covers %s, where ticks push", rule.Type, branch)
			return &Diagnosis{Detail: detail, Fix: "exclude uap/** from its ruleset"}, nil
		}
	}
	return nil, err
}

func (rule branchRule) stopsPushesTo(branch string) bool {
	switch rule.Type {
	case "creation", "update", "pull_request", "merge_queue", "workflows", "code_scanning",
		"required_status_checks", "required_signatures", "required_deployments",
		"commit_message_pattern", "commit_author_email_pattern", "committer_email_pattern":
		return true
	case "branch_name_pattern":
		return !rule.admits(branch)
	}
	return false
}

// admits applies a rule's pattern. GitHub's regular expressions are Go's.
func (rule branchRule) admits(name string) bool {
	given := rule.Parameters
	literal := regexp.QuoteMeta(given.Pattern)
	expression := map[string]string{
		"starts_with": "^" + literal, "ends_with": literal + "$",
		"contains": literal, "regex": given.Pattern,
	}[given.Operator]
	matched, err := regexp.MatchString(expression, name)
	return err == nil && matched != given.Negate
}

// obstacles says what would refuse a landing on base.
func (r *rules) obstacles(
	base string, settings *gh.Repository, classic *gh.Protection,
) (found Diagnoses) {
	methods, land := r.methods(settings), r.policy.Land
	if len(methods) == 0 {
		found.Add("No merge method is allowed on "+base+" by both the settings and the rules",
			"allow one that the rules take, in Settings > General")
	}
	if slices.Contains(mergeMethods(), land) && !slices.Contains(methods, land) {
		found.Add(fmt.Sprintf("github.land is %s, which GitHub does not allow on %s", land, base),
			"allow that method, or set auto")
	}
	if land == policies.LandPush && r.protected {
		found.Add("github.land is push, and "+base+" is protected",
			"let an App bypass its rules, or set auto")
	}
	if r.has("merge_queue") {
		found.Add(base+" lands only through GitHub's own merge queue, to which ticks hand over",
			"use an App's token, since the default one starts no check there, and do not require "+
				strconv.Quote(queueStatus))
	}
	const unstarted = ", which the default token's pull requests do not start unasked"
	if r.has("workflows") {
		found.Add(base+" requires workflows"+unstarted,
			"use an App's token, and name their jobs in github.checks")
	}
	if r.has("code_scanning") {
		found.Add(base+" requires code scanning"+unstarted,
			"use an App's token, and name the scan's check in github.checks")
	}
	threads := classic.RequiredConversationResolution
	if r.resolvesThreads || threads != nil && threads.Enabled {
		found.Add(base+" needs every conversation resolved, and workers resolve none",
			"do that before `/uap queue`")
	}
	if r.has("commit_message_pattern") {
		found.Add(base+" has a pattern for commit messages, which a tick's merge commit may not meet",
			"set github.land to rebase, and gate.commit_subject to that pattern")
	}
	if r.has("commit_author_email_pattern") || r.has("committer_email_pattern") {
		found.Add(base+" has a pattern for commits' addresses, which missions' commits may not meet",
			"let an App bypass that rule")
	}
	if r.has("update") || classic.Restrictions != nil || classic.GetLockBranch().GetEnabled() {
		found.Add("Only some may update "+base+", and the default token cannot be one of them",
			"use an App that may")
	}
	if r.has("required_deployments") {
		found.Add(base+" requires a deployment, which the queue does not start",
			"deploy each pull request before you queue it, or let an App bypass that rule")
	}
	return append(found, r.reviewObstacles(base, methods, classic)...)
}

// reviewObstacles says what the rules on reviews, checks and history ask of a pull request.
func (r *rules) reviewObstacles(
	base string, methods []policies.Land, classic *gh.Protection,
) (found Diagnoses) {
	strict := r.strict || classic.RequiredStatusChecks != nil && classic.RequiredStatusChecks.Strict
	reviews := cmp.Or(classic.RequiredPullRequestReviews, &gh.PullRequestReviewsEnforcement{})
	classicVoids := reviews.DismissStaleReviews || reviews.RequireLastPushApproval
	upToDate := base + " takes only branches that are up to date"
	if strict && (r.pushVoidsReviews || classicVoids) {
		found.Add("An update of a branch can void its approvals, and "+upToDate,
			"approve again when a queued pull request asks for it")
	}
	if strict {
		found.Add(upToDate+", so ticks update each one and wait for its CI again",
			"use an App's token, or that CI waits for a person's approval")
	}
	if r.has("required_signatures") || classic.GetRequiredSignatures().GetEnabled() {
		found.Add(base+" requires signed commits, and missions' commits are unsigned",
			"let an App bypass that rule, or merge their pull requests by hand")
	}
	const byClassicRule = " by a classic rule, which ticks cannot read"
	prefersMerges := r.policy.Land == policies.LandAuto || r.policy.Land == policies.LandMerge
	makesMerges := prefersMerges && slices.Contains(methods, policies.LandMerge)
	if linear := classic.RequireLinearHistory; linear != nil && linear.Enabled && makesMerges {
		found.Add(base+" needs a linear history"+byClassicRule, "set github.land to squash or rebase")
	}
	if needed := reviews.RequiredApprovingReviewCount; needed > r.reviews {
		found.Add(base+" needs approving reviews"+byClassicRule,
			fmt.Sprint("set github.reviews to ", needed))
	}
	if slices.ContainsFunc(r.checks, requiredCheck.isProjects) {
		found.Add("Checks are required on "+base+", and on a pull request that the default token "+
			"opens they wait for a person's approval", "use an App's token for missions")
	}
	return found
}
