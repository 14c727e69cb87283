package status

import (
	"time"

	"git-uap/internal/metering"
	"git-uap/ledger/mission"
)

// Event is one thing that a tick did or noticed. Its text may hold anything: escape it.
type Event struct {
	Type EventType `json:"type"`
	Kind EventKind `json:"kind"`
	Time time.Time `json:"time"`
	// Mission and Job are set if the event is about just one.
	Mission mission.ID      `json:"mission,omitempty"`
	Job     mission.ClaimID `json:"job,omitempty"`

	Text   string `json:"text"`
	Detail string `json:"detail,omitempty"`

	// Ending and Usage are of an attempt that has ended, and Until of a wait.
	Ending mission.Ending `json:"ending,omitempty"`
	Usage  metering.Usage `json:"usage,omitzero"`
	Until  time.Time      `json:"until,omitzero"`
}

// Remarking returns an event of no particular type.
func Remarking(kind EventKind, words string) Event { return event(Remark, kind, words) }

// EventType says what happened, for programs to go by.
type EventType string

// The types of event.
const (
	JobStarted EventType = "job-started"
	JobRunning EventType = "job-running" // it is still at work
	JobEnded   EventType = "job-ended"
	JobDropped EventType = "job-dropped"

	MissionCreated   EventType = "mission-created" // from a backlog or an issue
	MissionReady     EventType = "mission-ready"
	MissionSentBack  EventType = "mission-sent-back"
	MissionMoved     EventType = "mission-moved"
	MissionRestacked EventType = "mission-restacked"
	MissionBlocked   EventType = "mission-blocked" // on its worker's question
	MissionLinked    EventType = "mission-linked"  // to a pull request
	MissionPaused    EventType = "mission-paused"
	MissionFailed    EventType = "mission-failed"
	MissionDelivered EventType = "mission-delivered" // by hand, without the queue

	ChangeQueued   EventType = "change-queued"
	ChangeLeft     EventType = "change-left" // without landing
	Landed         EventType = "landed"
	LandingAborted EventType = "landing-aborted"
	LandingRefused EventType = "landing-refused" // by the remote or the forge
	HandedOver     EventType = "handed-over"     // to a forge's own queue

	Waiting      EventType = "waiting" // nothing runs, and something will
	Stalled      EventType = "stalled" // a step failed, and is tried again
	Recovered    EventType = "recovered"
	PersonNeeded EventType = "person-needed"
	Remark       EventType = "remark" // anything else, for people only
)

// EventKind sorts events for display.
type EventKind string

// The kinds of event.
const (
	Progress EventKind = "progress"
	Success  EventKind = "success"
	Setback  EventKind = "setback"
	Note     EventKind = "note"
)
