package status

import (
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
)

// Scrutiny is what speaks for and against a mission's head, beyond its checks.
type Scrutiny struct {
	Proof  mission.Proof   `json:"proof,omitzero"`
	Doubts []mission.Doubt `json:"doubts"`
	// EarlierBlocks says what its earlier heads were sent back for.
	EarlierBlocks []string `json:"earlier_blocks"`
	// Cleared are the doubts that no longer stand, on the word of the reviewer ClearedBy.
	Cleared   []mission.Doubt `json:"cleared,omitempty"`
	ClearedBy string          `json:"cleared_by,omitempty"`
}

// ScrutinyOf returns that of the mission as it stands.
func ScrutinyOf(m *mission.Mission) Scrutiny {
	s := Scrutiny{
		Proof: m.Proof(), Doubts: list.OrEmpty(m.Doubts()),
		EarlierBlocks: list.OrEmpty(m.EarlierBlocks()),
	}
	if e := m.CurrentEvidence(); e != nil && len(e.Cleared) > 0 {
		s.Cleared, s.ClearedBy = e.Cleared, e.Opinion.Reviewer
	}
	return s
}

// scrutinyAt returns that of a head which landed, though the mission may have been reopened since.
func scrutinyAt(m mission.Mission, head git.Hash) *Scrutiny {
	for i, e := range slices.Backward(m.Evidence) {
		if e.Head == head {
			m.Head, m.Revision, m.Evidence, m.Revert = head, e.Revision, m.Evidence[:i+1], ""
			break
		}
	}
	if m.Head != head {
		return nil
	}
	return new(ScrutinyOf(&m))
}

// awaitsQueueing is the wait of ready work that only a person can queue.
func awaitsQueueing(m *mission.Mission) Wait {
	doubts := m.Doubts()
	if len(doubts) == 0 {
		const reason = "its work passed, and waits for a person to queue it"
		return Wait{For: ForQueueing, Reason: reason, Hint: TowardsLanding(m)}
	}
	reason := "its work passed with " + text.Count(len(doubts), "doubt")
	if len(doubts) > 1 {
		reason += ", the first"
	}
	reason += ": " + doubts[0].String()
	return Wait{For: ForJudgement, Reason: reason, Hint: TowardsLanding(m)}
}

// TowardsLanding is a person's next command for ready work. Work with a doubt may be a cheat, so
// the next step is to look at it.
func TowardsLanding(m *mission.Mission) string {
	if len(m.Doubts()) > 0 {
		return "git uap review"
	}
	return QueueCommand("add", string(m.ID))
}
