package github

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator"
)

// deed is a command that counts, and has been recorded as heard. The ledger's own rules judge what it signs.
type deed struct {
	forge *Forge
	order
	state ledger.State
}

// do returns the answer, in Markdown.
func (d deed) do(ctx context.Context) (string, error) {
	switch d.verb {
	case "help":
		return "These are the commands.\n" + helpTable(), nil
	case "queue":
		return d.queue(ctx)
	case "dequeue":
		return d.dequeue(ctx)
	case "confirm":
		return d.confirm(ctx)
	case "retry", "pause", "resume", "cancel":
		return d.steer(ctx)
	case "approve", "deny":
		return d.decide(ctx)
	case "lead":
		return d.lead(ctx)
	case "freeze":
		return d.attest(ctx, ledger.FreezeQueue{Reason: remark(d.args)})
	case "thaw":
		return d.attest(ctx, ledger.ThawQueue{}, d.takes(0, "thaw"))
	}
	return "", problem.Newf("there is no such command").Hint("`/uap help` lists them")
}

// attest signs an entry for the comment's author, unless there is an objection.
func (d deed) attest(ctx context.Context, entry ledger.Entry, objections ...error) (string, error) {
	for _, err := range objections {
		if err != nil {
			return "", err
		}
	}
	_, err := d.forge.append(ctx, ledger.Attest(d.login(), entry))
	return "Recorded: " + plain(ledger.Subject(entry)) + ".", err
}

// takes refuses more words than a command has a use for: they may be a condition that it would not honour.
func (d deed) takes(most int, usage string) error {
	if len(d.args) > most {
		return misspelt(usage)
	}
	return nil
}

func misspelt(usage string) error {
	return problem.Newf("its words do not fit").Hint("write `%s %s`", commandPrefix, usage)
}

// remark makes words fit for a ledger that never forgets.
func remark(words []string) string { return text.Clip(secret.Redact(strings.Join(words, " ")), 2000) }

// shortest is the fewest characters that name a commit.
const shortest = 7

// queue pins the head that the author named, or else one that cannot have changed since they wrote.
func (d deed) queue(ctx context.Context) (string, error) {
	change, since, err := d.offered()
	if err != nil {
		return "", err
	}
	again := fmt.Sprintf("look at it, then write `%s queue %s`", commandPrefix, change.Head.Short())
	switch {
	case len(d.args) == 0 && since.After(d.written().Add(settled)):
		return "", problem.Refusef("it has changed since you wrote, perhaps by a push").Hint("%s", again)
	case len(d.args) > 0 && (len(d.args[0]) < shortest || !strings.HasPrefix(string(change.Head), strings.ToLower(d.args[0]))):
		return "", problem.Refusef("its head is %s, which is not what you named", change.Head.Short()).Hint("%s", again)
	}
	said, err := d.attest(ctx, change, d.takes(1, "queue [HEAD]"))
	if err == nil && change.Pull == d.thread() && d.forge.notes[shownComment.of(change.Pull)].ID == 0 {
		return "", nil // the comment that says where it stands is about to appear, and is the answer
	}
	return said, err
}

// offered returns the thread's change, and the last moment at which its head can have moved.
func (d deed) offered() (change ledger.Enqueue, since time.Time, err error) {
	m, pull := missionIn(d.state.Work, d.thread()), d.forge.pulls[d.thread()]
	change.ID = ledger.NewID[ledger.ChangeID]()
	switch {
	case pull != nil && pull.GetState() != "open":
		return change, since, problem.Refusef("this pull request is closed")
	case pull != nil:
		change.Pull, change.Head, change.Branch = d.thread(), headOf(pull), outline(pull, "").Branch
		since = pull.GetUpdatedAt().Time
	case m == nil:
		return change, since, problem.Newf("this is neither a pull request nor a mission's issue")
	case m.Head == "":
		return change, since, problem.Refusef("mission %s is %s, and has no work yet", m.ID, m.State())
	default:
		change.Head, change.Branch = m.Head, m.Branch()
	}
	if m != nil && m.Head == change.Head {
		since = m.Since
	}
	return orchestrator.AsMission(d.state.Work, change), since, nil
}

func (d deed) dequeue(ctx context.Context) (string, error) {
	m, changes := missionIn(d.state.Work, d.thread()), d.state.Work.Queue.Changes
	i := slices.IndexFunc(changes, func(c *ledger.Change) bool { return c.Pull == d.thread() || m != nil && c.Mission == m.ID })
	if i < 0 {
		return "", problem.Refusef("it is not in the queue")
	}
	return d.attest(ctx, ledger.Dequeue{Change: changes[i].ID, Name: changes[i].Name()})
}

// termsCode names one revision of a mission's terms, and their exact text.
func termsCode(m *ledger.Mission) string { return digest(m.ID, m.Revision, m.Terms) }

// confirm needs no code only for terms that were shown before the comment and have never changed.
func (d deed) confirm(ctx context.Context) (string, error) {
	m := missionIn(d.state.Work, d.thread())
	if m == nil {
		return "", problem.Newf("no mission comes from this thread").Hint("give an issue the label `%s`", d.forge.Policy.GitHub.Label)
	}
	shown := d.forge.notes[shownComment.of(d.thread())]
	first := m.Revision == 1 && !slices.ContainsFunc(d.state.Work.MissionList(), func(other *ledger.Mission) bool { return other.Issue == m.Issue && other != m })
	exact := len(d.args) == 0 && first && shown.ID != 0 && shown.ID < d.GetID() || len(d.args) > 0 && strings.EqualFold(d.args[0], termsCode(m))
	if m.Stage == ledger.Proposed && !exact {
		return "", problem.Refusef("the terms may not be the ones that you saw").
			Hint("read the proposal in this thread, then write `%s confirm %s`", commandPrefix, termsCode(m))
	}
	return d.attest(ctx, ledger.ConfirmMissions{Seen: []ledger.Revision{{Mission: m.ID, Number: m.Revision}}}, d.takes(1, "confirm [CODE]"))
}

// steer acts on the mission that its first word names, or else on the thread's.
func (d deed) steer(ctx context.Context) (string, error) {
	m, words := missionIn(d.state.Work, d.thread()), d.args
	if len(words) > 0 {
		switch named, err := d.state.Work.FindMission(words[0]); {
		case err == nil && (m == nil || len(words[0]) > len("add")): // a short word may start an id by chance
			m, words = named, words[1:]
		case m == nil:
			return "", err
		}
	}
	switch {
	case m == nil:
		return "", problem.Newf("this thread is no mission's").Hint("write `%s %s ID`", commandPrefix, d.verb)
	case d.verb == "retry":
		return d.attest(ctx, ledger.RetryMission{Mission: m.ID, Note: remark(words)})
	case d.verb == "pause":
		return d.attest(ctx, ledger.PauseMission{Mission: m.ID, Reason: remark(words)})
	case d.verb == "cancel":
		return d.attest(ctx, ledger.CancelMission{Mission: m.ID, Reason: remark(words)})
	case len(words) > 0:
		return "", misspelt("resume [ID]")
	}
	return d.attest(ctx, ledger.ResumeMission{Mission: m.ID})
}

func (d deed) decide(ctx context.Context) (string, error) {
	if len(d.args) == 0 || d.verb == "approve" && len(d.args) > 1 {
		return "", misspelt(d.verb + " ID")
	}
	runner, err := d.forge.Signer()
	if err != nil {
		return "", err
	}
	book, by := d.forge.book(), approvals.Actor{Signer: runner, Login: d.login()}
	request, err := book.Find(ctx, d.args[0])
	switch {
	case err != nil:
	case !request.Shared:
		err = approvals.ErrUnknown
	case request.Asked.After(d.written().Add(time.Minute)): // an id can be foreseen, and a consent cannot
		err = problem.Refusef("request %s was made after you wrote", request.ID).Hint("read it, then write again")
	case d.verb == "approve" && needsKey(request) != "":
		err = problem.Refusef("it needs your own key, since %s", needsKey(request)).Hint("run `git uap approve %s` in a clone", request.ID)
	case d.verb == "approve":
		request, err = book.Approve(ctx, by, request)
	default:
		request, err = book.Deny(ctx, by, request, remark(d.args[1:]))
	}
	return fmt.Sprintf("Request %s is %s.\n\n%s", code(request.ID), request.Status, showCommands(request)), err
}

func (d deed) lead(ctx context.Context) (string, error) {
	const usage = "lead set NAME [8h]"
	switch {
	case len(d.args) == 0:
		return showLead(d.state.Lead, d.forge.Ledger.Now()), nil
	case d.args[0] == "clear":
		return d.attest(ctx, ledger.ClearLead{}, d.takes(1, "lead clear"))
	case d.args[0] != "set" || len(d.args) < 2:
		return "", misspelt(usage)
	}
	entry := ledger.SetLead{Name: d.args[1]}
	if len(d.args) > 2 {
		span, err := time.ParseDuration(d.args[2])
		if err != nil {
			return "", misspelt(usage)
		}
		entry.Until = d.written().Add(span)
	}
	return d.attest(ctx, entry, d.takes(3, usage))
}
