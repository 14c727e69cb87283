package command

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"git-uap/forge"
	"git-uap/forge/markdown"
	"git-uap/gate"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/backlog"
	"git-uap/orchestrator/projects"
	"git-uap/policies"
)

// execution is an order that is being run.
type execution struct {
	Executor
	Order
	state ledger.State
}

func (e execution) word() chain.Attestation { return chain.Attestation{Login: e.Login} }

// attest signs entries for the comment's author, and answers with the last.
func (e execution) attest(ctx context.Context, entries ...ledger.Entry) (string, error) {
	runner, err := e.Runner()
	if err != nil {
		return "", err
	}
	attested := func(entry ledger.Entry) ledger.Entry { return ledger.Attest(e.word(), entry) }
	_, err = e.Ledger.As(runner).Append(ctx, list.Map(entries, attested)...)
	return "Recorded: " + markdown.Plain(entries[len(entries)-1].Subject()) + ".", err
}

// remark makes words fit for a ledger that never forgets.
func remark(words []string) string {
	return text.Clip(secret.Redact(strings.Join(words, " ")), 2000)
}

func (execution) help(context.Context) (string, error) {
	return "These are the commands.\n" + HelpTable(), nil
}

// shortestHash is the fewest characters that name a commit.
const shortestHash = 7

// queue pins the head that the author named, or else one that cannot have changed since they wrote.
// It accepts only doubts that they could read then, since one head can come to have others.
func (e execution) queue(ctx context.Context) (string, error) {
	change, moved, err := e.offered()
	if err != nil {
		return "", err
	}
	again := fmt.Sprintf("look at it, then write `%s queue %s`", Prefix, change.Head.Short())
	named := strings.ToLower(strings.Join(e.Args, ""))
	namesHead := len(named) >= shortestHash && strings.HasPrefix(string(change.Head), named)
	sawDoubts := change.Doubts == e.Doubts.Digest && !e.Doubts.Since.After(e.Written)
	switch {
	case named == "" && moved.After(e.Written.Add(forge.ClockSlack)):
		return "", problem.Refusef("it has changed since you wrote, perhaps by a push").Hint("%s", again)
	case named != "" && !namesHead:
		return "", problem.Refusef("its head is %s, which is not what you named", change.Head.Short()).
			Hint("%s", again)
	case change.Doubts != "" && !sawDoubts:
		return "", problem.Refusef("it has doubts that were not shown when you wrote").
			Hint("read them in the mission's comment, then write `%s queue` again", Prefix)
	}
	offer, err := e.Offer(ctx, e.state, change)
	if err != nil {
		return "", err
	}
	if len(offer.Protected) > 0 && change.Doubts == "" { // a mission's were shown as doubts
		return e.queueProtected(ctx, offer)
	}
	said, err := e.attest(ctx, offer.Entries()...)
	if err == nil && change.Pull == e.Thread && !e.HasNotice {
		return "", nil // the comment that says where it stands is about to appear, and is the answer
	}
	return said, err
}

// queueProtected clears protected files only for an author who named the head. A bare command may
// be written without knowing of them.
func (e execution) queueProtected(ctx context.Context, offer projects.Offer) (string, error) {
	files := strings.Join(list.Map(offer.Protected, func(f gate.Finding) string {
		return "\n- " + markdown.Plain(f.Path+": "+f.Message)
	}), "")
	count := text.Count(len(offer.Protected), "protected file")
	if len(e.Args) > 0 {
		said, err := e.attest(ctx, offer.Entries()...)
		return said + " That clears " + count + ":\n" + files, err
	}
	said, err := e.attest(ctx, offer.Enqueue)
	const format = "%s It changes %s, which an approving review clears, or `%s queue %s`:\n%s"
	return fmt.Sprintf(format, said, count, Prefix, offer.Head.Short(), files), err
}

// offered returns the thread's change, and the last moment at which its head can have moved.
func (e execution) offered() (change queue.Enqueue, moved time.Time, err error) {
	m, pull := forge.MissionIn(e.state.Work, e.Thread), e.Pull
	switch {
	case pull != nil && !pull.Open:
		return change, moved, problem.Refusef("this pull request is closed")
	case pull != nil:
		change = queue.Enqueue{Pull: e.Thread, Head: pull.Head, Branch: pull.Branch}
		moved = pull.Updated
	case m == nil:
		return change, moved, problem.Newf("this is neither a pull request nor a mission's issue")
	case m.Head == "":
		return change, moved, problem.Refusef("mission %s is %s, and has no work yet", m.ID, m.State())
	default:
		change = queue.Enqueue{Head: m.Head, Branch: m.Branch()}
	}
	if m != nil && m.Head == change.Head {
		moved = m.Since
	}
	change.ID = queue.NewChangeID()
	return queue.AsMission(e.state.Work.Board, change), moved, nil
}

func (e execution) dequeue(ctx context.Context) (string, error) {
	m := forge.MissionIn(e.state.Work, e.Thread)
	for _, change := range e.state.Work.Queue.Changes {
		if change.Pull == e.Thread || m != nil && change.Mission == m.ID {
			return e.attest(ctx, queue.Dequeue{Change: change.ID, Name: change.Name()})
		}
	}
	return "", problem.Refusef("it is not in the queue")
}

func (e execution) freeze(ctx context.Context) (string, error) {
	return e.attest(ctx, queue.Freeze{Reason: remark(e.Args)})
}

// checkSeen refuses to lift a hold that a tick put on after the command was written.
func (e execution) checkSeen(hold *mission.Hold) error {
	if hold == nil || !hold.ByTick || !hold.Since.After(e.Written.Add(forge.ClockSlack)) {
		return nil
	}
	return problem.Refusef("a tick stopped it after you wrote: %s", hold.Reason).
		Hint("look into that, then write again")
}

func (e execution) thaw(ctx context.Context) (string, error) {
	if err := e.checkSeen(e.state.Work.Queue.Freeze); err != nil {
		return "", err
	}
	return e.attest(ctx, queue.Thaw{})
}

// TermsCode names one revision of a mission, which the ledger ties to one text. The text itself is
// left out, so that an issue's author cannot search for other words with the same short code.
func TermsCode(m *mission.Mission) string {
	return forge.Digest(string(m.ID), strconv.Itoa(m.Revision))
}

func (e execution) confirm(ctx context.Context) (string, error) {
	m := forge.MissionIn(e.state.Work, e.Thread)
	if m == nil {
		return "", problem.Newf("no mission comes from this thread").
			Hint("give an issue the label `%s`", e.Label)
	}
	if m.Stage == mission.Proposed && !e.sawTerms(m) {
		return "", problem.Refusef("the terms may not be the ones that you saw").
			Hint("read the proposal in this thread, then write `%s confirm %s`", Prefix, TermsCode(m))
	}
	seen := mission.Revision{Mission: m.ID, Number: m.Revision}
	return e.attest(ctx, mission.Confirm{Seen: []mission.Revision{seen}})
}

// sawTerms needs no code only for terms that were shown before the comment and have never changed.
func (e execution) sawTerms(m *mission.Mission) bool {
	if len(e.Args) > 0 {
		return strings.EqualFold(e.Args[0], TermsCode(m))
	}
	ofSameIssue := func(other *mission.Mission) bool { return other.Issue == m.Issue && other != m }
	replaces := slices.ContainsFunc(e.state.Work.MissionList(), ofSameIssue)
	return e.SawNotice && m.Revision == 1 && !replaces
}

// In a mission's own thread an id is optional, so the first word may begin a remark instead.
// A word with fewer letters than shortestID, such as "add" or "bad", may start an id by chance.
const shortestID = 4

// meantAsID matches a word that is no remark: a mistyped id must not hit the thread's own mission.
var meantAsID = text.Pattern(`^[[:xdigit:]]{6,}$`)

// mission returns the one that the first word names, or else the thread's, and the other words.
func (e execution) mission() (mission.ID, []string, error) {
	own := forge.MissionIn(e.state.Work, e.Thread)
	if len(e.Args) > 0 {
		first := e.Args[0]
		named, err := e.state.Work.FindMission(first)
		switch {
		case err == nil && (own == nil || len(first) >= shortestID):
			return named.ID, e.Args[1:], nil
		case own == nil || meantAsID().MatchString(first):
			return "", nil, err
		}
	}
	if own == nil {
		return "", nil, problem.Newf("this thread is no mission's").
			Hint("write `%s %s ID`", Prefix, e.Name)
	}
	return own.ID, e.Args, nil
}

// steer signs the entry that is made from a mission and a remark.
func (e execution) steer(
	ctx context.Context, entry func(mission.ID, string) ledger.Entry,
) (string, error) {
	id, words, err := e.mission()
	if err != nil {
		return "", err
	}
	return e.attest(ctx, entry(id, remark(words)))
}

func (e execution) retry(ctx context.Context) (string, error) {
	return e.steer(ctx, func(id mission.ID, note string) ledger.Entry {
		return mission.Retry{Mission: id, Note: note}
	})
}

func (e execution) revert(ctx context.Context) (string, error) {
	id, words, err := e.mission()
	if err == nil && len(words) == 0 {
		err = problem.Newf("a revert needs a reason").Hint("write `%s revert %s WHY`", Prefix, id)
	}
	if err != nil {
		return "", err
	}
	return e.attest(ctx, mission.Revert{ID: mission.NewID(), Mission: id, Reason: remark(words)})
}

func (e execution) pause(ctx context.Context) (string, error) {
	return e.steer(ctx, func(id mission.ID, why string) ledger.Entry {
		return mission.Pause{Mission: id, Reason: why}
	})
}

func (e execution) cancel(ctx context.Context) (string, error) {
	return e.steer(ctx, func(id mission.ID, why string) ledger.Entry {
		return mission.Cancel{Mission: id, Reason: why}
	})
}

// close leaves it to a person's own key to free the missions that come after, since no comment may
// change terms.
func (e execution) close(ctx context.Context) (string, error) {
	id, words, err := e.mission()
	if err != nil {
		return "", err
	}
	done := []*mission.Mission{e.state.Work.Missions[id]}
	entries, freed, err := backlog.CloseAsDone(e.state.Work, done, remark(words))
	if err != nil {
		return "", err
	}
	if len(freed) > 0 {
		return "", problem.Refusef("it needs your own key, since mission %s comes after it",
			freed[0].ID).Hint("run `git uap mission close %s` in a clone", id)
	}
	return e.attest(ctx, entries...)
}

func (e execution) resume(ctx context.Context) (string, error) {
	id, words, err := e.mission()
	switch {
	case err != nil:
		return "", err
	case len(words) > 0:
		return "", problem.Newf("%.40q is no mission's id", words[0]).
			Hint("write `%s resume` with nothing after it", Prefix)
	}
	if err := e.checkSeen(e.state.Work.Missions[id].Pause); err != nil {
		return "", err
	}
	return e.attest(ctx, mission.Resume{Mission: id})
}

// request returns the one that the first word names, and the runner as it attests for the author.
func (e execution) request(ctx context.Context) (approvals.Request, approvals.Actor, error) {
	runner, err := e.Runner()
	if err != nil {
		return approvals.Request{}, approvals.Actor{}, err
	}
	request, err := e.Requests.Find(ctx, e.Args[0])
	switch {
	case err != nil:
	case !request.Shared:
		err = approvals.ErrUnknown
	case request.Asked.After(e.Written.Add(time.Minute)): // an id can be foreseen, but no consent
		err = problem.Refusef("request %s was made after you wrote", request.ID).
			Hint("read it, then write again")
	}
	return request, approvals.Actor{Signer: runner, Attestation: e.word()}, err
}

func (e execution) approve(ctx context.Context) (string, error) {
	request, by, err := e.request(ctx)
	if err != nil {
		return "", err
	}
	if why := needsKey(request); why != "" {
		return "", problem.Refusef("it needs your own key, since %s", why).
			Hint("run `git uap approve %s` in a clone", request.ID)
	}
	request, err = e.Requests.Approve(ctx, by, request)
	return showDecision(request), err
}

func (e execution) deny(ctx context.Context) (string, error) {
	request, by, err := e.request(ctx)
	if err != nil {
		return "", err
	}
	request, err = e.Requests.Deny(ctx, by, request, remark(e.Args[1:]))
	return showDecision(request), err
}

func (e execution) lead(context.Context) (string, error) {
	return ShowLead(e.state.Lead, e.Ledger.Now()), nil
}

func (e execution) setLead(ctx context.Context) (string, error) {
	entry := ledger.SetLead{Name: e.Args[0]}
	if len(e.Args) > 1 {
		span, err := policies.ParseDuration(e.Args[1])
		if err != nil {
			return "", problem.Newf("%.40q is no length of time", e.Args[1]).
				Hint("write one such as `90m` or `2d`")
		}
		entry.Until = e.Written.Add(span)
	}
	return e.attest(ctx, entry)
}

func (e execution) clearLead(ctx context.Context) (string, error) {
	return e.attest(ctx, ledger.ClearLead{})
}
