package github

import (
	"testing"
	"time"

	"git-uap/forge/github/api"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
)

func TestTheStatusIssueKeepsToItsLimit(t *testing.T) {
	var s status.Summary
	for range 3000 {
		s.Queue = append(s.Queue, status.QueuedChange{Change: &queue.Change{}, Wait: status.Wait{Reason: "it waits for its turn"}})
	}
	s.Missions = []status.OpenMission{{Mission: &mission.Mission{ID: "last"}}}
	body := statusIssueBody(s, nil, time.Time{})
	expect.Matches(t, body, "And \\d+ more.*`last`")
	if len(body) > api.MaxBody {
		t.Errorf("the status issue has %d bytes", len(body))
	}
}

func TestWhoIsMentioned(t *testing.T) {
	var state ledger.State
	state.Principals = []ledger.Principal{{GitHub: "owner"}, {}, {GitHub: "reviewer"}}
	expect.Matches(t, mentions(nil, state), "^@owner @reviewer$")
	expect.Matches(t, mentions([]string{"@team/on-call", "[a](b)"}, state), `^@team/on-call \\\[a`)
}
