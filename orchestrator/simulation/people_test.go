//go:build linux

package simulation

import (
	"fmt"
	"slices"

	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/projects"
	"git-uap/policies/guard"
)

// maxOpen missions keep a step cheap, and are enough for a stack or a batch.
const maxOpen = 3

// decide has the person add a mission, see to one that waits, or follow a whim.
func (h *history) decide() {
	work := h.state().Work
	open := openMissions(work)
	if len(open) < maxOpen {
		h.create(open)
	}
	if work.Queue.Freeze != nil && h.chance(60) {
		h.sign(queue.Thaw{})
	}
	for _, m := range open {
		if h.chance(50) {
			h.seeTo(work, m)
		}
	}
	if h.chance(20) {
		h.followWhim()
	}
}

func openMissions(work ledger.Work) []*mission.Mission {
	return slices.DeleteFunc(work.MissionList(), (*mission.Mission).Closed)
}

func (h *history) create(open []*mission.Mission) {
	draft := mission.Draft{ID: mission.NewID()}
	draft.Goal, draft.Checks = "Do it", []string{"sh " + judgeFile + " " + fileOf(draft.ID)}
	if len(open) > 0 && h.chance(40) {
		draft.After = []mission.ID{pick(h, open...).ID}
		h.seen["a stacked mission"]++
	}
	h.sign(mission.Create{Missions: []mission.Draft{draft}})
}

// seeTo does what a mission waits for from a person.
func (h *history) seeTo(work ledger.Work, m *mission.Mission) {
	switch state := m.State(); {
	case slices.ContainsFunc(work.Awaited(m), (*mission.Mission).Dropped):
		h.sign(mission.Cancel{Mission: m.ID})
	case state == mission.Ready:
		h.accepted[m.ID] = true // also if it then seems to fail: it may arrive late
		h.sign(queue.ChangeOf(m))
	case state == mission.Waiting:
		h.approveAll()
	case state == mission.Paused:
		h.sign(mission.Resume{Mission: m.ID})
	case state == mission.Blocked:
		h.sign(mission.Retry{Mission: m.ID, Note: "Yes"})
	case state == mission.Failed && m.Reverts != nil:
		h.sign(mission.Cancel{Mission: m.ID})
	case state == mission.Failed:
		h.sign(mission.Retry{Mission: m.ID, Fresh: true})
	}
}

// followWhim does what nothing called for, and reports whether it took effect. The rules may well
// refuse it.
func (h *history) followWhim() bool {
	missions := h.state().Work.MissionList()
	if len(missions) == 0 || h.published && h.chance(20) {
		return h.pushToBase()
	}
	m := pick(h, missions[max(0, len(missions)-maxOpen-1):]...)
	if m.State() == mission.Delivered && m.Reverts == nil {
		return h.sign(mission.Revert{
			ID: mission.NewID(), Mission: m.ID, Reason: "It was wrong", Reopen: h.chance(50),
		})
	}
	return h.sign(pick[ledger.Entry](h,
		mission.Pause{Mission: m.ID}, mission.Retry{Mission: m.ID, Note: "Again"},
		mission.Retry{Mission: m.ID, Fresh: true}, mission.Cancel{Mission: m.ID}, queue.Freeze{}))
}

// interfere acts while another act stands still, and reports whether anything came of it.
func (h *history) interfere(a *act) bool {
	if !a.isTick {
		return h.ask(h.otherThan(a.machine))
	}
	return h.followWhim()
}

// pushToBase is a teammate who goes past the queue.
func (h *history) pushToBase() bool {
	if !h.published {
		return false
	}
	const script = "commit refs/heads/main\ncommitter Mate <mate@example.com> now\n" +
		"data <<END\n%s\nEND\nfrom refs/heads/main^0\nM 644 inline %s\ndata 0\n"
	h.tell("> a teammate pushes to main")
	_, err := h.truth.RunInput(fmt.Sprintf(script, byHand, h.newName("pushed")),
		"fast-import", "--quiet", "--date-format=now")
	h.must(err)
	return true
}

// byHand is the subject of a teammate's commit.
const byHand = "Push by hand"

func (h *history) sign(entry ledger.Entry) bool {
	return h.record(entry.Subject(), func(w ledger.Writer) (ledger.State, error) {
		return w.Append(h.t.Context(), entry)
	})
}

func (h *history) record(what string, write func(ledger.Writer) (ledger.State, error)) bool {
	var state ledger.State
	done := h.do(h.machines[0], what, func(p projects.Project) (err error) {
		state, err = write(p.Ledger.As(h.owner))
		return err
	})
	if done {
		h.acknowledge(h.truth.Repo, state.Tip)
	}
	return done
}

// upgrade tries until it has worked. With no remote, the owner's first entry did it.
func (h *history) upgrade() {
	for range 10 {
		if h.state().Format == chain.Newest {
			return
		}
		h.record("upgrade", func(w ledger.Writer) (ledger.State, error) {
			return w.Upgrade(h.t.Context())
		})
	}
}

func (h *history) approveAll() {
	var approved []approvals.Request
	h.do(h.machines[0], "approve what waits", func(p projects.Project) error {
		book := bookOf(p)
		if err := book.Fetch(h.t.Context()); err != nil {
			return err
		}
		pending, err := book.Pending()
		for _, request := range pending {
			request, err := book.Approve(h.t.Context(), approvals.Actor{Signer: h.owner}, request)
			if err != nil {
				return err
			}
			approved = append(approved, request)
		}
		return err
	})
	for _, request := range approved {
		h.acknowledgeRequest(h.machines[0], request)
	}
}

// askAsAgent has an agent by day ask for a command, and then try it more often than it may.
func (h *history) askAsAgent() {
	h.ask(pick(h, h.machines...))
	h.approveAll()
	for range 3 {
		h.ask(pick(h, h.machines...))
	}
}

func (h *history) ask(m machine) bool {
	var answer approvals.Answer
	done := h.do(m, "an agent asks to publish", func(p projects.Project) (err error) {
		action := actionOf("publish --token "+h.secrets.found, "/project")
		answer, err = bookOf(p).Ask(h.t.Context(), approvals.Question{Agent: h.agent, Action: action})
		return err
	})
	if done && answer.Granted {
		h.spend(answer.Request.ID)
		h.acknowledgeRequest(m, answer.Request)
	}
	return done
}

func actionOf(command, folder string) approvals.Action {
	verdict := guard.Verdict{Rule: "publish", Reason: "it reaches other people"}
	return approvals.NewAction("", command, folder, verdict)
}
