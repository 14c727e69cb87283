package ui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"git-uap/hooks/install"
	"git-uap/hooks/verdicts"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
	"git-uap/policies/guard/rule"
)

// Status is what needs a person, and what is going on. It prints on one screen.
type Status struct {
	// Requests and Needs are what waits for a person.
	Requests Inbox         `json:"requests"`
	Needs    []status.Need `json:"needs"`
	// Unguarded says where an agent would run without its hook.
	Unguarded []install.Gap `json:"unguarded"`
	// Global is set in a folder that only the machine's hooks guard. It has no missions or queue.
	Global bool `json:"global,omitempty"`
	// Here, if set, is that folder. Its Requests and Verdicts include those of all others like it.
	Here string `json:"-"`
	// Repositories lists the clones that a status of the whole machine takes in. It is nil in any
	// other.
	Repositories []string `json:"repositories,omitzero"`

	Missions []OpenMission    `json:"missions"` // the open ones
	Queue    []QueueRow       `json:"queue"`
	Freeze   *mission.Hold    `json:"freeze,omitempty"`
	Verdicts verdicts.Summary `json:"verdicts"`
	Allowed  []rule.Name      `json:"allowed"`
	Lead     Lead             `json:"lead"`
	Ledger   LedgerStatus     `json:"ledger"`
	LastTick time.Time        `json:"last_tick,omitzero"`
}

// JoinStatuses returns the status of the whole machine.
func JoinStatuses(all []Status) Status {
	joined := Status{
		Requests: Inbox{}, Needs: []status.Need{}, Unguarded: []install.Gap{}, Global: true,
		Repositories: []string{}, Missions: []OpenMission{}, Queue: []QueueRow{},
		Allowed: []rule.Name{}, Verdicts: verdicts.Summary{Counts: map[verdicts.Fate]int{}},
	}
	listed := map[git.Hash]bool{} // several clones can have one shared request
	for _, one := range all {
		for _, card := range one.Requests {
			if !listed[card.Root] {
				listed[card.Root], joined.Requests = true, append(joined.Requests, card)
			}
		}
		joined.Needs = append(joined.Needs, one.Needs...)
		joined.Repositories = append(joined.Repositories, one.Repositories...)
		joined.Missions = append(joined.Missions, one.Missions...)
		joined.Queue = append(joined.Queue, one.Queue...)
		joined.Allowed = list.AppendNew(joined.Allowed, one.Allowed...)
		for _, gap := range one.Unguarded {
			if len(one.Repositories) > 0 && !slices.Contains(joined.Unguarded, gap) {
				gap.Detail = one.Repositories[0] + ": " + gap.Detail
			}
			joined.Unguarded = list.AppendNew(joined.Unguarded, gap)
		}
		for fate, n := range one.Verdicts.Counts {
			joined.Verdicts.Counts[fate] += n
		}
	}
	slices.SortStableFunc(joined.Requests, func(a, b Card) int { return a.Asked.Compare(b.Asked) })
	return joined
}

// OpenMission is a line of a [Status].
type OpenMission struct {
	status.OpenMission
	Title string `json:"title"`
}

// LedgerStatus says where a ledger stands.
type LedgerStatus struct {
	ID      git.Hash `json:"id"`
	Tip     git.Hash `json:"tip"`
	Entries int      `json:"entries"`
	Remote  string   `json:"remote,omitempty"`
}

// How many rows each part gets, so that all of them fit in 24 lines.
const (
	shownRequests = 2
	shownGaps     = 2
	shownMissions = 3
	shownChanges  = 2
	// linesForNeeds includes those of the gaps and the requests.
	linesForNeeds = 9
)

// overview prints lines that are escaped, and cut to the terminal's width.
type overview struct {
	*Printer
	width int
}

func (s overview) line(format string, args ...any) {
	s.Printf("%s\n", Clipped(fmt.Sprintf(format, args...), s.width))
}

func (s overview) heading(title, rest string) {
	s.Printf("%s %s\n", s.Paint(Bold, title+":"), Clipped(rest, s.width-len(title)-2))
}

func (s overview) ago(then time.Time) string { return s.since(then) + " ago" }

// Print cuts each line to the width of the terminal.
func (r Status) Print(p *Printer) {
	s := overview{p, max(40, cmp.Or(p.Width(), widest))}
	s.needs(r)
	s.Printf("\n")
	if r.Repositories != nil {
		if len(r.Repositories) > 0 {
			s.missions(r)
			s.queue(r)
		}
		s.guard(r)
		s.heading("Repositories", text.Count(len(r.Repositories), "clone")+" where init has run")
		return
	}
	if r.Global {
		s.guard(r)
		s.heading("Here", "the machine's hooks guard this folder; `git uap init` adds missions "+
			"and the queue")
		return
	}
	s.missions(r)
	s.queue(r)
	s.guard(r)
	s.heading("Lead", strings.TrimPrefix(r.Lead.String(), "No lead: "))
	s.heading("Ledger", s.describeLedger(r))
}

// Next is the one thing to do in a folder that has no missions of its own, or else idle.
func (r Status) Next(idle Next) Next {
	switch here, elsewhere := r.requestsHere(); {
	case len(here) > 0:
		return Next{"git uap approve", "an agent waits for your decision"}
	case elsewhere > 0:
		return Next{"git uap approve --global", "an agent waits for you elsewhere"}
	case len(r.Needs) > 0:
		return Next{"git uap review", "it goes through each repository that needs you"}
	case len(r.Unguarded) > 0:
		return Next{"git uap doctor", "it says how to close each gap"}
	}
	return idle
}

// requestsHere returns the requests that the status is about, and counts the others.
func (r Status) requestsHere() (here Inbox, elsewhere int) {
	here = list.Filter(r.Requests, func(c Card) bool { return r.Here == "" || c.Repository == r.Here })
	return here, len(r.Requests) - len(here)
}

func (s overview) needs(r Status) {
	var counts []string
	requests, elsewhere := r.requestsHere()
	if n := len(requests); n > 0 {
		counts = append(counts, text.Count(n, "request")+" (git uap inbox)")
	}
	if n := len(r.Needs); n > 0 {
		counts = append(counts, text.Count(n, "item")+" in missions and the queue")
	}
	if n := len(r.Unguarded); n > 0 {
		counts = append(counts, text.Count(n, "gap")+" in the guard (git uap doctor)")
	}
	summary := cmp.Or(strings.Join(counts, ", "), "nothing")
	if elsewhere > 0 {
		summary += " here, and " + text.Count(elsewhere, "request") + " elsewhere"
	}
	s.heading("Needs you", summary)
	for _, gap := range list.First(r.Unguarded, shownGaps) {
		s.line("  unguarded: %s", gap.Detail)
	}
	for _, request := range list.First(requests, shownRequests) {
		s.line("  %s, %s: %s", request.Rule, s.ago(request.Asked),
			strings.Join(request.Commands, "; "))
		switch {
		case r.Repositories != nil:
			s.line("    git uap approve %s --global   # %s", request.ID, request.Repository)
		case r.Global: // folders with no ledger share their requests
			s.line("    git uap approve %s   # %s", request.ID, request.Repository)
		default:
			s.line("    git uap approve %s", request.ID)
		}
	}
	used := min(len(r.Unguarded), shownGaps) + 2*min(len(requests), shownRequests)
	s.listNeeds(r.Needs, linesForNeeds-used)
}

// listNeeds shows the riskiest, and as many more as there is room for.
func (s overview) listNeeds(needs []status.Need, room int) {
	needs = slices.Clone(needs)
	slices.SortStableFunc(needs, func(a, b status.Need) int {
		return riskiestFirst(sketchOf(a), sketchOf(b))
	})
	for i, need := range needs {
		lines := s.describeNeed(need)
		if room -= len(lines); room < 0 && i > 0 {
			s.line("  and %d more (git uap review)", len(needs)-i)
			return
		}
		s.Printf("%s\n", strings.Join(lines, "\n"))
	}
}

// describeNeed gives a reason that does not fit beside its subject some lines of its own.
func (s overview) describeNeed(need status.Need) []string {
	const indent, most = "    ", 4
	lines := []string{text.Line("  " + need.Subject + ": " + need.Reason)}
	if ansi.StringWidth(lines[0]) > s.width {
		lines[0] = Clipped("  "+need.Subject+":", s.width)
		for _, line := range wrapped(text.Line(need.Reason), s.width-len(indent), most) {
			lines = append(lines, indent+line)
		}
	}
	if m := need.Mission; m != nil && m.Stage == mission.Ready && len(m.EarlierBlocks()) > 0 {
		earlier := indent + "earlier: " + strings.Join(m.EarlierBlocks(), "; ")
		lines = append(lines, Clipped(earlier, s.width))
	}
	return append(lines, Clipped(indent+need.Hint, s.width))
}

func (s overview) missions(r Status) {
	missions, states := r.Missions, map[mission.State]int{}
	for _, m := range missions {
		states[m.State]++
	}
	summary := cmp.Or(describeCounts(states), "none open")
	if len(missions) > shownMissions {
		summary += " (git uap mission list)"
	}
	if r.Ledger.Remote != "" && len(missions) > 0 {
		summary += ", " + asOfLastSync
	}
	s.heading("Missions", summary)
	runs := func(m OpenMission) bool { return m.State == mission.Running }
	runningFirst := slices.Concat(list.Filter(missions, runs), list.Without(missions, runs))
	for _, m := range list.First(runningFirst, shownMissions) {
		s.line("  %s  %-8s  %s", m.ID, m.State, m.Title)
	}
}

func (s overview) queue(r Status) {
	summary := "empty"
	if len(r.Queue) > 0 {
		summary = text.Count(len(r.Queue), "change")
	}
	if r.Freeze != nil {
		summary += ", frozen by " + r.Freeze.By
	}
	if len(r.Queue) > shownChanges {
		summary += " (git uap queue list)"
	}
	s.heading("Queue", summary)
	for _, change := range list.First(r.Queue, shownChanges) {
		s.line("  %s: %s", change.Name(), change.WaitsFor.Reason)
	}
}

func (s overview) guard(r Status) {
	calls := describeCalls(r.Verdicts)
	if r.Here != "" && len(r.Verdicts.Counts) > 0 {
		calls += ", in all folders with no ledger"
	}
	s.heading("Guard", calls)
	if v := r.Verdicts.LatestRefusal; v != nil {
		s.line("  latest refusal (%s, %s): %s", v.Rule, s.ago(v.Time), describeCall(*v))
	}
	v, refusal := r.Verdicts.LatestStop, r.Verdicts.LatestRefusal
	if v != nil && (refusal == nil || v.Time.After(refusal.Time)) {
		s.line("  latest stop (%s, %s): %s", cmp.Or(string(v.Rule), string(v.Fate)), s.ago(v.Time),
			describeCall(*v))
	}
	if len(r.Allowed) > 0 {
		s.line("  allowed for now: %s", text.Join(r.Allowed, ", "))
	}
}

func (s overview) describeLedger(r Status) string {
	words := []string{text.Count(r.Ledger.Entries, "entry"), "only in this clone", "no tick yet"}
	if r.Ledger.Remote != "" {
		words[1] = "published to " + r.Ledger.Remote
	}
	if !r.LastTick.IsZero() {
		words[2] = "last tick " + s.ago(r.LastTick)
	}
	return strings.Join(words, ", ")
}

// describeCalls counts a call that was left waiting as stopped, since its request may be long
// decided.
func describeCalls(logged verdicts.Summary) string {
	counts, total := map[string]int{}, 0
	for outcome, n := range logged.Counts {
		if outcome == verdicts.Waiting {
			outcome = "stopped"
		}
		counts[string(outcome)] = n
		total += n
	}
	if total == 0 {
		return "no calls judged yet"
	}
	return text.Count(total, "call") + " (" + describeCounts(counts) + ")"
}

// mostFirst returns the keys of counts, the most frequent first.
func mostFirst[K ~string](counts map[K]int) []K {
	return slices.SortedFunc(maps.Keys(counts), func(a, b K) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
}

func describeCounts[K ~string](counts map[K]int) string {
	var words []string
	for _, key := range mostFirst(counts) {
		if counts[key] > 0 {
			words = append(words, fmt.Sprint(counts[key], " ", key))
		}
	}
	return strings.Join(words, ", ")
}
