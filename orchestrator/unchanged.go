package orchestrator

import (
	"git-uap/gate/doubt"
	"git-uap/ledger/mission"
)

// These reasons are also read back from the ledger, which has no other mark for them.
const (
	changedNothing = "the worker changed nothing"
	answeredNote   = "the worker read the note, and left its work as it was"
)

// answersNote reports whether a worker has left work that had passed as it was, just after a person
// wrote to it. It is then theirs to judge again. Format 1 cannot keep the doubt for that.
func (a attemptEnd) answersNote(reason string) bool {
	m := a.mission
	if reason != changedNothing || a.snap.State.Format < 2 || len(m.Notes) == 0 {
		return false
	}
	return m.HadPassed() && !m.Fresh && m.Notes[len(m.Notes)-1].Attempt == len(m.Attempts)
}

// unheededNote returns the doubt that keeps such work from landing by itself, if there is one.
func unheededNote(m *mission.Mission) []doubt.Doubt {
	if last := m.LastAttempt(); last == nil || last.Reason != answeredNote || len(m.Notes) == 0 {
		return nil
	}
	note := m.Notes[len(m.Notes)-1]
	message := note.By + " sent this back, and the worker changed nothing"
	if m.Setback != nil && m.Setback.Detail != note.Text {
		message += ", after " + m.Setback.Reason
	}
	return []doubt.Doubt{{Kind: doubt.Unchanged, Message: message}}
}

// insists reports whether a worker that was told that it changed nothing has done so again, and has
// said why. A further attempt would only pay for the same answer.
func (a attemptEnd) insists(reason string) bool {
	m := a.mission
	wasTold := m.Stalls > 0 && m.LastAttempt().Reason == changedNothing
	wouldRunAgain := m.Failures+1 < int(a.snap.Policy.Missions.Attempts)
	explains := reason == changedNothing && a.account.Summary != ""
	return explains && wasTold && wouldRunAgain
}

// whatNow leads up to what such a worker says. Only a mission with no work may be done already.
func whatNow(m *mission.Mission) string {
	const twice = "It changed nothing twice, and says: "
	if m.Head != "" && !m.Fresh && m.Setback != nil {
		return "Its work cannot land: " + m.Setback.Reason +
			". Tell its worker what to mend, or to leave it as it is. " + twice
	}
	return "Is there anything to do? If not, close it with `git uap mission close " +
		string(m.ID) + "`. " + twice
}
