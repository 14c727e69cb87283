package status

import (
	"fmt"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/policies"
)

// Wait is why something is not moving, and the command that moves it. The zero Wait holds nothing
// up.
type Wait struct {
	Reason string `json:"reason"`
	Hint   string `json:"hint,omitempty"`
	// Until is when it ends by itself, if it does.
	Until time.Time `json:"until,omitzero"`
	// Brief, if set, is the reason for a narrow row. It starts with what says the most, and has
	// missions' titles in place of their ids.
	Brief string `json:"-"`
	// For is what code goes by. Reason and Hint are for people.
	For Awaited `json:"-"`
}

// Awaited is what ends a [Wait].
type Awaited int

// Only the waits that some code must tell apart have a value of their own.
const (
	ForOther        Awaited = iota
	ForTick                 // the next tick
	ForBackoff              // time to pass, or a person to retry the mission
	ForLimit                // a worker's limit to end
	ForRoom                 // a running worker to end
	ForAnswer               // a person to answer a worker's question
	ForReplan               // a person to free the mission of one that was dropped
	ForWorker               // the policy to name a worker
	ForConfirmation         // a person to confirm the mission
	ForApproval             // a person to decide a request
	ForResume               // a person to resume the mission
	ForRetry                // a person to retry the mission
	ForQueueing             // a person to queue it
	ForJudgement            // a person to look at its doubts, and queue it or not
	ForThaw                 // a person to thaw the queue
)

// Holds reports whether anything is waited for.
func (w Wait) Holds() bool { return w != Wait{} }

// TickCommand is the hint for whatever only needs a tick. It is the one that a night begins with.
const TickCommand = "git uap run"

// The ordinary waits.
var (
	BeingTested = Wait{Reason: "it is being tested"}
	AwaitsTurn  = Wait{
		For: ForTick, Reason: "it waits for its turn in the queue", Hint: TickCommand,
	}
	noWorker = Wait{
		For:    ForWorker,
		Reason: "the policy names no worker",
		Hint: "set missions.worker in " + policies.Path +
			" to a client, such as claude, or a command",
	}
)

// WaitOn is for a refusal that a tick gets past once a person has followed its hint.
func WaitOn(err error) Wait {
	return Wait{Reason: err.Error(), Hint: problem.HintOf(err) + ", then `" + TickCommand + "`"}
}

// AwaitsTick is for what the next tick sees to.
func AwaitsTick(reason string) Wait { return Wait{For: ForTick, Reason: reason, Hint: TickCommand} }

func troubled(trouble ledger.Trouble) Wait {
	return Wait{Reason: trouble.Reason, Hint: trouble.Hint}
}

func paused(m *mission.Mission) Wait {
	return Wait{
		For: ForResume, Reason: holdReason("paused", m.Pause), Hint: missionCommand("resume", m.ID),
	}
}

// Frozen is the wait of each change in a frozen queue.
func Frozen(hold *mission.Hold) Wait {
	return Wait{
		For: ForThaw, Reason: "the queue is " + holdReason("frozen", hold),
		Hint: "git uap queue thaw",
	}
}

func parked(change *queue.Change) Wait {
	return Wait{
		Reason: fmt.Sprintf("parked, because %d jobs in a row were lost while testing it",
			change.Lost),
		Hint: "find what kills the runner, then `" + QueueCommand("add", change.Name()) + "`",
	}
}

func holdReason(verb string, hold *mission.Hold) string {
	if hold.ByTick {
		return verb + ", because " + hold.Reason
	}
	return text.Because(verb+" by "+hold.By, hold.Reason)
}

func missionCommand(verb string, id mission.ID) string {
	return "git uap mission " + verb + " " + string(id)
}

// QueueCommand words a hint about a change.
func QueueCommand(verb, name string) string {
	return "git uap queue " + verb + " " + text.Quote(name)
}

// TroubleKey names, in the ledger, a problem that is escalated once however many plans meet it.
type TroubleKey string

// The troubles.
const (
	RedBase       TroubleKey = "red"
	HeldLanding   TroubleKey = "landing"
	MissingWorker TroubleKey = "worker"
	TakenBranch   TroubleKey = "branch"
	RefusedPull   TroubleKey = "pull"
	MissingChecks TroubleKey = "checks"
	NoConfinement TroubleKey = "confinement"
)

// holdsUp names what waits until the trouble is mended.
func (k TroubleKey) holdsUp() string {
	switch k {
	case RedBase, HeldLanding, MissingChecks:
		return "the queue"
	case MissingWorker, TakenBranch:
		return "missions"
	case RefusedPull:
		return "pull requests"
	case NoConfinement:
		return "all jobs"
	}
	return "the work" // a newer version's
}
