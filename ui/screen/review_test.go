package screen

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

// fakeDesk writes down what it is asked to sign.
type fakeDesk struct {
	mu      sync.Mutex // a timer reads the items
	items   []ui.Item
	signed  []string
	refusal error
}

func (d *fakeDesk) Agenda() ([]ui.Item, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.items, nil
}

func (d *fakeDesk) Dossier(item ui.Item) ui.Dossier { return ui.Dossier{Item: item} }
func (d *fakeDesk) MayPrompt() bool                 { return false }

func (d *fakeDesk) Decide(item ui.Item, act ui.Act, words string) (string, error) {
	if d.refusal == nil {
		verb := map[ui.Act]string{ui.Land: "land", ui.Retry: "retry", ui.Drop: "drop"}[act]
		d.signed = append(d.signed, strings.TrimSpace(fmt.Sprint(verb, " ", item.Title, " ", words)))
	}
	return "Done.", d.refusal
}

func ready(titles ...string) []ui.Item {
	var needs []status.Need
	for _, title := range titles {
		m := &mission.Mission{ID: mission.ID(title), Terms: mission.Terms{Goal: title}, Stage: mission.Ready}
		needs = append(needs, status.Need{Subject: title, Mission: m})
	}
	return ui.Agenda(needs, nil)
}

// driver runs a model as Bubble Tea does, on a clock that only moves when all are waiting.
type driver struct {
	model    tea.Model
	messages chan tea.Msg
	quit     bool
}

func (d *driver) start(cmd tea.Cmd) {
	if cmd != nil {
		go func() { d.messages <- cmd() }()
	}
}

func (d *driver) send(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.start(cmd)
		}
	case tea.QuitMsg:
		d.quit = true
	default:
		_, cmd := d.model.Update(msg)
		d.start(cmd)
	}
}

func (d *driver) wait(span time.Duration) {
	for over := time.After(span); ; {
		select {
		case msg := <-d.messages:
			d.send(msg)
		case <-over:
			return
		}
	}
}

// typeKeys takes ⏎ for Enter, ⎋ for Escape and ⇥ for Tab.
func (d *driver) typeKeys(keys string, gap time.Duration) {
	for _, key := range keys {
		press := tea.KeyPressMsg{Code: key, Text: string(key)}
		if code, named := map[rune]rune{'⏎': tea.KeyEnter, '⎋': tea.KeyEscape, '⇥': tea.KeyTab}[key]; named {
			press = tea.KeyPressMsg{Code: code}
		}
		d.send(press)
		d.wait(gap)
	}
	d.wait(time.Second)
}

func (d *driver) shows(words string) bool { return strings.Contains(d.model.View().Content, words) }

func review(t *testing.T, test func(*driver, *fakeDesk)) {
	synctest.Test(t, func(*testing.T) {
		desk := &fakeDesk{items: ready("A", "B", "C")}
		m := newReviewing(desk, desk.items, frame{ui.NewPrinter(os.Stdout, time.Now), 80, 24})
		m.leave = tea.Quit
		d := &driver{model: m, messages: make(chan tea.Msg, 1000)}
		d.start(m.Init())
		test(d, desk)
		time.Sleep(time.Minute) // for the timers that are left
	})
}

func TestOnlyKeysThatAPersonMeantSign(t *testing.T) {
	const slowly, held, pasted = time.Second, 35 * time.Millisecond, time.Millisecond
	for _, c := range []struct {
		keys string
		gap  time.Duration
		want string
		quit bool
	}{
		{"y", slowly, "land A", false},
		{"yyy", slowly, "land A, land B, land C", true},
		{"⇥y", slowly, "land B", false},
		{"y⇥⇥y", slowly, "land A", false},
		{"sfix y⏎", slowly, "retry A fix y", false},
		{"s⏎⎋x⎋q", slowly, "", true},
		{"/a⏎y", slowly, "land A", false},
		{"x⏎", slowly, "drop A", false},
		{strings.Repeat("y", 60), held, "land A", false},
		{"any", pasted, "", false},
		{"y", pasted, "land A", false},
	} {
		review(t, func(d *driver, desk *fakeDesk) {
			d.typeKeys(c.keys, c.gap)
			if got := strings.Join(desk.signed, ", "); got != c.want || d.quit != c.quit {
				t.Errorf("%q signed %q, and quit is %v", c.keys, got, d.quit)
			}
		})
	}
}

func TestWhatWasDecidedElsewhereStaysInPlaceAndCannotBeSigned(t *testing.T) {
	review(t, func(d *driver, desk *fakeDesk) {
		desk.mu.Lock()
		desk.items = ready("D", "B", "C")
		desk.mu.Unlock()
		d.wait(2 * agendaEvery)
		d.typeKeys("y", time.Second)
		if len(desk.signed) > 0 || !d.shows("no longer waits") || !d.shows("1 of 4") {
			t.Errorf("signed %q, and shows:\n%s", desk.signed, d.model.View().Content)
		}
	})
}

func TestACardFollowsTheWorkThatItWaitsFor(t *testing.T) {
	review(t, func(d *driver, desk *fakeDesk) {
		desk.mu.Lock()
		desk.items = ready("A", "B", "C")
		desk.items[0].Awaited = []*mission.Mission{{Terms: mission.Terms{Goal: "Below"}, Stage: mission.Pending}}
		desk.mu.Unlock()
		d.wait(2 * agendaEvery)
		if !d.shows("“Below”, which " + mission.Pending.Phrase()) {
			t.Errorf("it shows:\n%s", d.model.View().Content)
		}
	})
}

func TestARefusalIsShownAndTheNoteIsKept(t *testing.T) {
	review(t, func(d *driver, desk *fakeDesk) {
		desk.refusal = errors.New("the remote is down")
		d.typeKeys("sfix⏎", time.Second)
		if !d.shows("the remote is down") || !d.shows("1 of 3") {
			t.Errorf("it shows:\n%s", d.model.View().Content)
		}
		desk.refusal = nil
		if d.typeKeys("s⏎", time.Second); fmt.Sprint(desk.signed) != "[retry A fix]" {
			t.Errorf("signed %q", desk.signed)
		}
	})
}
