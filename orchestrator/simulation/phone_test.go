//go:build linux

package simulation

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"git-uap/forge/phone"
	"git-uap/orchestrator/projects"
)

// phoneServer stands in for ntfy, and for the phone that listens to it.
type phoneServer struct {
	sync.Mutex
	heard   strings.Builder
	buttons []string // what each would post
	tapped  []string
}

func (s *phoneServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	const event = "{\"event\": \"message\", \"message\": %q}\n"
	if r.Method == http.MethodGet {
		for _, body := range s.tapped {
			fmt.Fprintf(w, event, body)
		}
		return
	}
	var message struct{ Actions []struct{ Body string } }
	if err := json.NewDecoder(io.TeeReader(r.Body, &s.heard)).Decode(&message); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	for _, button := range message.Actions {
		s.buttons = append(s.buttons, button.Body)
	}
	fmt.Fprintf(w, event, "")
}

func (h *history) pairPhone() *phoneServer {
	s := &phoneServer{}
	server := httptest.NewServer(s)
	h.t.Cleanup(server.Close)
	_, err := phone.Pair(h.t.Context(), phone.Server{URL: server.URL}, h.owner, h.machines[0].now())
	h.must(err)
	return s
}

// tap sends the phone what waits, and presses some of its buttons, old ones too. Half the time
// the machine hears of that only later, when things have moved on.
func (h *history) tap() {
	h.attendPhone()
	h.phone.Lock()
	for _, button := range h.phone.buttons[max(0, len(h.phone.buttons)-6):] {
		if h.chance(60) {
			h.phone.tapped = append(h.phone.tapped, button)
			h.seen["a tap"]++
		}
	}
	h.phone.Unlock()
	if h.chance(50) {
		h.attendPhone()
	}
}

func (h *history) attendPhone() {
	h.do(h.machines[0], "attend to the phone", func(p projects.Project) error {
		warn := func(err error) { h.tell("  %v", err) }
		phone.Desk{Requests: bookOf(p), Needs: p.Needs, Warn: warn}.Attend(h.t.Context())()
		return nil
	})
}
