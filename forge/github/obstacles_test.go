package github

import (
	"testing"

	gh "github.com/google/go-github/v62/github"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/policies"
)

func TestObstacles(t *testing.T) {
	onlyMerges := &gh.Repository{AllowSquashMerge: new(false), AllowRebaseMerge: new(false)}
	for _, c := range []struct {
		rule    string
		land    policies.Land
		classic gh.Protection
		want    string
	}{
		{"pull_request", policies.LandAuto, gh.Protection{}, `^\[\]$`},
		{"required_linear_history", policies.LandAuto, gh.Protection{}, "No merge method is allowed"},
		{"pull_request", policies.LandSquash, gh.Protection{}, "github.land is squash, which GitHub does not allow"},
		{"pull_request", policies.LandPush, gh.Protection{}, "github.land is push, and main is protected"},
		{"merge_queue", policies.LandAuto, gh.Protection{}, "GitHub's own merge queue"},
		{"workflows", policies.LandAuto, gh.Protection{}, "requires workflows"},
		{"code_scanning", policies.LandAuto, gh.Protection{}, "requires code scanning"},
		{"commit_message_pattern", policies.LandAuto, gh.Protection{}, "pattern for commit messages"},
		{"", policies.LandAuto, gh.Protection{RequiredConversationResolution: &gh.RequiredConversationResolution{Enabled: true}}, "every conversation"},
		{"update", policies.LandAuto, gh.Protection{}, "Only some may update main"},
		{"required_deployments", policies.LandAuto, gh.Protection{}, "requires a deployment"},
		{"required_signatures", policies.LandAuto, gh.Protection{}, "requires signed commits"},
		{"", policies.LandAuto, gh.Protection{RequiredStatusChecks: &gh.RequiredStatusChecks{Strict: true}}, "only branches that are up to date"},
		{"", policies.LandAuto, gh.Protection{
			RequiredStatusChecks:       &gh.RequiredStatusChecks{Strict: true},
			RequiredPullRequestReviews: &gh.PullRequestReviewsEnforcement{DismissStaleReviews: true},
		}, "can void its approvals"},
		{"", policies.LandAuto, gh.Protection{RequireLinearHistory: &gh.RequireLinearHistory{Enabled: true}}, "set github.land to squash or rebase"},
		{"", policies.LandAuto, gh.Protection{RequiredPullRequestReviews: &gh.PullRequestReviewsEnforcement{RequiredApprovingReviewCount: 2}}, "set github.reviews to 2"},
	} {
		r := &rules{protected: true}
		r.add(branchRule{Type: c.rule})
		r.adopt(policies.GitHub{Land: c.land, Checks: policies.List{gateCheck}})
		expect.Matches(t, r.obstacles("main", onlyMerges, &c.classic), c.want)
	}
}

// A new ruleset blocks force pushes unless its author unticks that.
func TestRulesOverAllBranchesAreNamedWhereTheyMatter(t *testing.T) {
	for kind, want := range map[string]string{
		"non_fast_forward": "exclude uap", "required_linear_history": "exclude uap", "deletion": "^<nil>$",
	} {
		hub := fakehub.New(t)
		hub.AddRule("**", map[string]any{"type": kind})
		c := clientFor(hub, hub.Token(owner))
		expect.Matches(t, expect.Must(ClosedToTicks(t.Context(), c, anyMissionBranch)), want)
		expect.Matches(t, expect.Must(ClosedToTicks(t.Context(), c, "uap/ledger")), "^<nil>$")
	}
}
