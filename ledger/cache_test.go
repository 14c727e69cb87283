package ledger

import (
	"reflect"
	"testing"

	"git-uap/ledger/queue"
)

// anew returns the clone as another process has it.
func (c clone) anew() clone { return cloneOf(c.tb, c.Repo, c.keys) }

func TestChangingAStateChangesNoLaterRead(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	c.deliverMissions(9)
	written, err := c.As(c.keys["owner"]).Append(t.Context(), queue.Freeze{})
	c.check(err)
	for _, state := range []State{written, c.state()} {
		state.Principals[0].Role, state.Work.Queue.Freeze.By = Agent, "nobody"
		state.Work.Queue.Left[0].Reason = "changed"
		m := state.Work.MissionList()[0]
		m.Checks[0], m.Attempts[0].Reason, m.Evidence[0].Passed = "true", "changed", false
		clear(state.Work.Missions)
	}
	wantError(t, c.try("owner", queue.Thaw{}, queue.Dequeue{}), "is in the queue") // half applied
	want, err := c.anew().readFrom(newFold())
	if c.check(err); !reflect.DeepEqual(c.state(), want.State) {
		t.Errorf("got %+v\nwant %+v", c.state(), want.State)
	}
}

func TestALongLedgersFileMayLagAndNoReaderDoes(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	c.deliverMissions(longLedger)
	lag := func() int { return c.state().Position - c.cached(wholeCache).Len() }
	c.sign("owner", queue.Freeze{})
	if got := lag(); got != 1 {
		t.Errorf("after one write the file lacks %d entries", got)
	}
	other := c.anew()
	if other.state().Work.Queue.Freeze == nil || lag() != 0 {
		t.Error("another process did not catch up, or did not save that")
	}
	other.sign("owner", queue.Thaw{})
	if c.state().Work.Queue.Freeze != nil {
		t.Error("it missed the other's write")
	}
	c.deliverMissions(maxLag)
	if got := lag(); got != 0 {
		t.Errorf("past the limit the file lacks %d entries", got)
	}
}
