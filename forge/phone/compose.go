package phone

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
)

const (
	// maxShown is the most bytes of a request's folder and commands that a phone's notification
	// shows whole. maxRemark bounds the characters of each other part, so that all fit ntfy's
	// limit.
	maxShown  = 600
	maxRemark = 200
)

// occasion is a need that may not have its letter yet. Writing one can be costly.
type occasion struct {
	key   string
	since time.Time
	write func() *letter
}

func (s session) ofRequest(r approvals.Request) occasion {
	write := func() *letter { return s.aboutRequest(r) }
	return occasion{"request " + string(r.Root), r.Asked, write}
}

func (s session) ofNeed(n status.Need) occasion {
	key := fmt.Sprint(n.Key, " ", n.Since.Unix())
	if n.Mission != nil {
		key += " " + string(n.Mission.Head)
	}
	return occasion{key, n.Since, func() *letter { return s.aboutNeed(n) }}
}

// remark makes someone's words fit for a server that others run. It redacts before it clips.
func remark(words string) string { return text.Clip(text.Line(secret.Redact(words)), maxRemark) }

// place names the repository. The machine's own keeps the requests of many, and goes by the folder.
func (s session) place(folder string) string {
	repo := s.Repo
	ofAnother := repo.Worktree == "" && filepath.IsAbs(folder)
	if there, err := git.Locate(folder); err == nil && ofAnother {
		repo = there
	}
	return remark(filepath.Base(cmp.Or(repo.MainWorktree(), folder, repo.CommonDir)))
}

func (s session) aboutRequest(r approvals.Request) *letter {
	action := r.Gravest()
	var lines []string
	for i, command := range r.Commands() {
		lines = append(lines, command)
		if last := i+1 == len(r.Actions); last || r.Actions[i+1].Folder != r.Actions[i].Folder {
			lines = append(lines, "in "+r.Actions[i].Folder)
		}
	}
	plain := func(line string) string { return text.Line(secret.Redact(line)) }
	shown := strings.Join(list.Map(lines, plain), "\n")
	var err error
	if len(shown) > maxShown {
		shown = text.Clip(shown, maxRemark)
		err = problem.Refusef("it is too long to show here whole")
	} else {
		err = s.Requests.CanDecide(s.attester, r)
	}
	l := &letter{
		Title:   fmt.Sprintf("%s: request %s waits", s.place(action.Folder), r.ID),
		Text:    shown + "\n\n" + remark(string(action.Rule)+": "+action.Reason),
		Expires: r.Expires,
	}
	if err != nil {
		l.Text += cannotTap(err, "git uap approve "+string(r.ID))
		return l
	}
	l.Request, l.Buttons = &exactRequest{r.ID, r.Root}, buttons(approve, deny)
	return l
}

func (s session) aboutNeed(n status.Need) *letter {
	l := &letter{Title: s.place("") + ": " + remark(n.Subject), Text: remark(n.Reason)}
	m := n.Mission
	if m == nil || m.State() != mission.Ready || n.For == status.ForReplan {
		l.Text += "\n\nNext: " + remark(n.Hint)
		return l
	}
	work := exactWork{m.ID, m.Revision, m.Head}
	l.Text = fmt.Sprintf("%s\nIt is ready at %s.", remark(m.Title()), m.Head.Short())
	if proof := m.Proof(); proof.Summary != "" {
		l.Text += "\n" + remark(proof.Summary)
	}
	if err := s.canLand(work); err != nil {
		l.Text += cannotTap(err, "git uap mission show "+string(m.ID))
		return l
	}
	l.Work, l.Buttons = &work, buttons(land, hold)
	return l
}

func (s session) canLand(work exactWork) error {
	state, err := s.Ledger.Glance()
	if err != nil {
		return err
	}
	if _, err := work.entry(state, land); err != nil {
		return err
	}
	_, err = state.ActorFor(s.attester.PublicKey(), s.attester.Attestation)
	return cmp.Or(s.attester.CheckFormat(state.Format), err)
}

// entry returns what an answer records, if the work is still as it was shown.
func (w exactWork) entry(state ledger.State, a answer) (ledger.Entry, error) {
	m := state.Work.Missions[w.Mission]
	switch {
	case m == nil || m.State() != mission.Ready:
		return nil, problem.Refusef("mission %s is no longer ready", w.Mission)
	case m.Head != w.Head || m.Revision != w.Revision:
		return nil, problem.Refusef("mission %s has changed since it was shown", w.Mission)
	case len(m.Doubts()) > 0:
		return nil, problem.Refusef("it has %s", text.Count(len(m.Doubts()), "doubt"))
	case a == hold:
		return mission.Pause{Mission: m.ID, Reason: "held from a phone"}, nil
	}
	return queue.ChangeOf(m), state.Work.CheckFooting(m.ID)
}

func cannotTap(why error, command string) string {
	words := "\n\nNo buttons: " + remark(why.Error()) + ".\nAt your machine: " + command
	if hint := problem.HintOf(why); hint != "" && !strings.Contains(hint, command) {
		words += "\nFor buttons next time, " + remark(hint)
	}
	return words
}

func buttons(answers ...answer) []button {
	return list.Map(answers, func(a answer) button { return button{a, rand.Text()} })
}
