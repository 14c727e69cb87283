package github

import (
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

func TestAPullRequestShowsTheDoubtsThatAReviewerCleared(t *testing.T) {
	m := &mission.Mission{Evidence: []mission.Evidence{{
		Opinion: &mission.Opinion{Reviewer: "codex", Stance: mission.Accepts, Clears: true},
		Cleared: []mission.Doubt{{Kind: "expectations", Message: "it now expects two"}},
	}}}
	expect.Matches(t, showScrutiny(m), `the reviewer cleared:\*\* \n- it now expects two`)
}

func TestWorkWithADoubtIsToBeReadBeforeItIsQueued(t *testing.T) {
	wait := status.Wait{For: status.ForJudgement, Reason: "a doubt", Hint: "git uap review"}
	expect.Matches(t, showWait(wait), "Next: read .*git uap review.*`/uap queue`")
}
