package github

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"git-uap/forge"
	"git-uap/forge/command"
	"git-uap/ledger"
	"git-uap/ledger/queue"
)

// slot is where one note is kept. The ledger stores all notes in one shape, which is part of its
// format. T says what the fields mean in this one.
type slot[T kind[T]] struct {
	book *notebook
	key  string
}

// kind converts to and from the stored shape. Its zero value is no note.
type kind[T any] interface {
	stored() ledger.ForgeNote
	read(ledger.ForgeNote) T
}

func (s slot[T]) get() (note T) { return note.read(s.book.get(s.key)) }
func (s slot[T]) set(note T)    { s.book.set(s.key, note.stored()) }
func (s slot[T]) forget()       { s.book.set(s.key, ledger.ForgeNote{}) }

// topic starts the keys of notes that there is one of for each thread, or for each comment.
type topic string

const (
	noticeTopic   topic = "comment"
	statusTopic   topic = "status"
	closedTopic   topic = "closed"
	flawTopic     topic = "flaw"
	reviewsTopic  topic = "reviews"
	checksTopic   topic = "checks"
	answerTopic   topic = "answer"
	questionTopic topic = "question"
	mergeTopic    topic = "merge"
)

func (t topic) of(number int) string { return string(t) + " " + strconv.Itoa(number) }

// mark stands for what GitHub was told. While it stays the same, there is no need to tell again.
type mark string

func markOf(parts ...string) mark { return mark(forge.Digest(parts...)) }

func (m mark) stored() ledger.ForgeNote   { return ledger.ForgeNote{Mark: string(m)} }
func (mark) read(n ledger.ForgeNote) mark { return mark(n.Mark) }

// gateFacts marks what the ledger held when the gate's runs were last refreshed.
func (n *notebook) gateFacts() slot[mark] { return slot[mark]{n, "gate"} }

// dispatched marks the last landing for which a workflow was started.
func (n *notebook) dispatched(workflow string) slot[mark] {
	return slot[mark]{n, "landing: " + workflow}
}

// status marks the queue's commit status on a pull request.
func (n *notebook) status(pull int) slot[mark] { return slot[mark]{n, statusTopic.of(pull)} }

// closed marks a thread that was closed once, so that a person can reopen it.
func (n *notebook) closed(thread int) slot[mark] { return slot[mark]{n, closedTopic.of(thread)} }

// question marks the worker's question that was last put in a thread.
func (n *notebook) question(thread int) slot[mark] {
	return slot[mark]{n, questionTopic.of(thread)}
}

// flaw marks why an issue makes no mission.
func (n *notebook) flaw(issue int) slot[mark] { return slot[mark]{n, flawTopic.of(issue)} }

// posted is a text that is kept up to date.
type posted struct {
	id   int64 // a comment's, or an issue's number
	body mark
	// doubts are those of a mission that the text lists.
	doubts command.ShownDoubts
}

func (p posted) stored() ledger.ForgeNote {
	return ledger.ForgeNote{
		ID: p.id, Mark: string(p.body), Text: p.doubts.Digest, Time: p.doubts.Since,
	}
}

func (posted) read(n ledger.ForgeNote) posted {
	return posted{n.ID, mark(n.Mark), command.ShownDoubts{Digest: n.Text, Since: n.Time}}
}

func (n *notebook) statusIssue() slot[posted] { return slot[posted]{n, "board"} }

func (n *notebook) notice(thread int) slot[posted] {
	return slot[posted]{n, noticeTopic.of(thread)}
}

// toldNeeds holds a digest of each need that people were mentioned for.
type toldNeeds []string

func (t toldNeeds) stored() ledger.ForgeNote {
	return ledger.ForgeNote{Text: strings.Join(t, " ")}
}
func (toldNeeds) read(n ledger.ForgeNote) toldNeeds { return strings.Fields(n.Text) }

func (n *notebook) toldNeeds() slot[toldNeeds] { return slot[toldNeeds]{n, "told"} }

// reviewsSeen is what a pull request's reviews came to, while it stood as marked.
type reviewsSeen struct {
	pull           mark
	hold, approver string
}

func (r reviewsSeen) stored() ledger.ForgeNote {
	return ledger.ForgeNote{Mark: string(r.pull), Text: r.hold, By: r.approver}
}

func (reviewsSeen) read(n ledger.ForgeNote) reviewsSeen {
	return reviewsSeen{mark(n.Mark), n.Text, n.By}
}

func (n *notebook) reviews(pull int) slot[reviewsSeen] {
	return slot[reviewsSeen]{n, reviewsTopic.of(pull)}
}

// checksSeen is either that the marked head passed its checks, or since when a change awaits them.
type checksSeen struct {
	passed  mark
	skipped bool // none of the project's own ran
	waiting queue.ChangeID
	since   time.Time
}

const allSkipped = "skipped"

func (c checksSeen) stored() ledger.ForgeNote {
	note := ledger.ForgeNote{Mark: cmp.Or(string(c.passed), string(c.waiting)), Time: c.since}
	if c.skipped {
		note.Text = allSkipped
	}
	return note
}

func (checksSeen) read(n ledger.ForgeNote) checksSeen {
	if n.Time.IsZero() {
		return checksSeen{passed: mark(n.Mark), skipped: n.Text == allSkipped}
	}
	return checksSeen{waiting: queue.ChangeID(n.Mark), since: n.Time}
}

func (n *notebook) checks(pull int) slot[checksSeen] {
	return slot[checksSeen]{n, checksTopic.of(pull)}
}

// mergeAsked is since when GitHub has been asked to merge the marked change.
type mergeAsked struct {
	change mark
	since  time.Time
	// handover is the id of the request that gave it to GitHub's own queue, if one did.
	handover string
}

func (m mergeAsked) stored() ledger.ForgeNote {
	return ledger.ForgeNote{Mark: string(m.change), Time: m.since, Text: m.handover}
}

func (mergeAsked) read(n ledger.ForgeNote) mergeAsked {
	return mergeAsked{mark(n.Mark), n.Time, n.Text}
}

func (n *notebook) merge(pull int) slot[mergeAsked] {
	return slot[mergeAsked]{n, mergeTopic.of(pull)}
}

// answer is what a command's author is told. It stays in the notes until it is posted.
type answer struct {
	thread int
	login  string
	due    time.Time
	text   string // is empty while the command runs, and for one that a notice answers
}

func (a answer) stored() ledger.ForgeNote {
	return ledger.ForgeNote{ID: int64(a.thread), By: a.login, Time: a.due, Text: a.text}
}

func (answer) read(n ledger.ForgeNote) answer { return answer{int(n.ID), n.By, n.Time, n.Text} }

func (n *notebook) answer(comment int64) slot[answer] {
	return slot[answer]{n, answerTopic.of(int(comment))}
}
