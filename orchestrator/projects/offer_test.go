package projects

import (
	"testing"

	"git-uap/gate"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
	"git-uap/ledger/mission"
)

func TestASignatureClearsOnlyTheProtectedFilesThatWereShown(t *testing.T) {
	offer := Offer{Protected: []gate.Finding{{ID: "seen", Path: "CODEOWNERS"}, {ID: "new", Path: "AGENTS.md"}}}
	entries := offer.ShownWith([]mission.Doubt{{Path: "CODEOWNERS"}}).Entries()
	waived := entries[0].(ledger.Waive).Findings
	if len(waived) != 1 || waived[0].ID != "seen" {
		t.Errorf("it waives %+v", waived)
	}
	expect.Equal(t, "entries with no doubt shown", len(offer.ShownWith(nil).Entries()), 1)
}
