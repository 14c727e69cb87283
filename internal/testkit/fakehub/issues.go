package fakehub

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"git-uap/internal/git"
	"git-uap/internal/list"
)

const maxBody = 65536

// Thread is an issue, or a pull request if it has a Base.
type Thread struct {
	Number              int
	Author, Title, Body string
	Labels              []string
	Closed, Locked      bool
	Updated             time.Time

	Base, Branch string
	Fork, Draft  bool
	Head, Merged git.Hash
	Reviews      []*Review

	pushed time.Time
	events []queueEvent
}

// Comment is one in a thread.
type Comment struct {
	ID               int64
	Thread           int
	Author, Body     string
	App              string // the one that posted it for Author, if one did
	Created, Updated time.Time
}

// Open adds an issue.
func (h *Hub) Open(author, title, body string, labels ...string) *Thread {
	t := &Thread{Author: author, Title: title, Body: body, Labels: labels}
	t.Number, t.Updated = int(h.nextID()), h.later()
	h.Threads[t.Number] = t
	return t
}

// Say adds a comment.
func (h *Hub) Say(t *Thread, author, body string) *Comment {
	t.Updated = h.later()
	c := &Comment{ID: h.nextID(), Thread: t.Number, Author: author, Body: body}
	c.Created, c.Updated = t.Updated, t.Updated
	h.Comments = append(h.Comments, c)
	return c
}

// Edit changes a comment. Like GitHub, it does not say who did.
func (h *Hub) Edit(c *Comment, body string) { c.Body, c.Updated = body, h.later() }

// Said returns what the workflows' token has written in a thread, oldest first.
func (h *Hub) Said(t *Thread) (bodies []string) {
	for _, c := range h.Comments {
		if c.Thread == t.Number && c.Author == Bot {
			bodies = append(bodies, c.Body)
		}
	}
	return bodies
}

// Find returns the newest thread whose title starts with prefix, or nil.
func (h *Hub) Find(prefix string) *Thread {
	for _, t := range slices.Backward(h.threads()) {
		if strings.HasPrefix(t.Title, prefix) {
			return t
		}
	}
	return nil
}

func (h *Hub) threads() []*Thread {
	byNumber := func(a, b *Thread) int { return cmp.Compare(a.Number, b.Number) }
	return slices.SortedFunc(maps.Values(h.Threads), byNumber)
}

func user(login string) object {
	if strings.HasSuffix(login, "[bot]") {
		return object{"login": login, "type": "Bot"}
	}
	return object{"login": login, "type": "User"}
}

func (t *Thread) issue() object {
	state := "open"
	if t.Closed {
		state = "closed"
	}
	return object{
		"number": t.Number, "title": t.Title, "body": t.Body, "user": user(t.Author),
		"labels": list.Map(t.Labels, named), "state": state, "updated_at": t.Updated,
	}
}

func (h *Hub) comment(c *Comment) object {
	rendered := object{
		"id": c.ID, "body": c.Body, "user": user(c.Author), "performed_via_github_app": nil,
		"created_at": c.Created, "updated_at": c.Updated,
		"issue_url": fmt.Sprintf("%s/repos/%s/issues/%d", h.API, Repository, c.Thread),
	}
	if c.App != "" {
		rendered["performed_via_github_app"] = object{"name": c.App}
	}
	return rendered
}

func (h *Hub) listIssues(c call) reply {
	label := c.URL.Query().Get("labels")
	listed := func(t *Thread) bool { return !t.Closed && slices.Contains(t.Labels, label) }
	return ok(page(h, c, list.Filter(h.threads(), listed), func(t *Thread) object {
		issue := t.issue()
		if t.Base != "" {
			issue["pull_request"] = object{}
		}
		return issue
	}))
}

type threadFields struct {
	Title, Body, State, Head, Base string
	Labels                         []string
}

func tooLong() reply {
	return failure(http.StatusUnprocessableEntity, "Body is too long (maximum is 65536 characters)")
}

func (h *Hub) createIssue(c call) reply {
	given := decode[threadFields](c)
	switch {
	case h.Settings["has_issues"] == false:
		return failure(http.StatusGone, "Issues are disabled for this repo")
	case utf8.RuneCountInString(given.Body) > maxBody:
		return tooLong()
	}
	return created(h.Open(c.login, given.Title, given.Body, given.Labels...).issue())
}

func (h *Hub) editIssue(c call) reply {
	t, given := h.Threads[c.number("issue_number")], decode[threadFields](c)
	switch {
	case t == nil:
		return failure(http.StatusGone, "This issue was deleted")
	case utf8.RuneCountInString(given.Body) > maxBody:
		return tooLong()
	case given.State != "":
		t.Closed = given.State == "closed"
	}
	t.Body, t.Updated = cmp.Or(given.Body, t.Body), h.later()
	return ok(t.issue())
}

func (h *Hub) listComments(c call) reply {
	since, _ := time.Parse(time.RFC3339, c.URL.Query().Get("since"))
	comments := list.Filter(h.Comments, func(c *Comment) bool { return !c.Updated.Before(since) })
	if c.URL.Query().Get("sort") == "updated" {
		slices.SortStableFunc(comments, func(a, b *Comment) int { return a.Updated.Compare(b.Updated) })
	}
	return ok(page(h, c, comments, h.comment))
}

func (h *Hub) createComment(c call) reply {
	t, body := h.Threads[c.number("issue_number")], decode[threadFields](c).Body
	switch {
	case t == nil:
		return notFound()
	case t.Locked:
		return failure(http.StatusForbidden, "Unable to create comment because issue is locked.")
	case utf8.RuneCountInString(body) > maxBody:
		return tooLong()
	}
	return created(h.comment(h.Say(t, c.login, body)))
}

func (h *Hub) editComment(c call) reply {
	body := decode[threadFields](c).Body
	id := int64(c.number("comment_id"))
	comment, found := list.Find(h.Comments, func(comment *Comment) bool { return comment.ID == id })
	switch {
	case !found:
		return notFound()
	case utf8.RuneCountInString(body) > maxBody:
		return tooLong()
	}
	h.Edit(comment, body)
	return ok(h.comment(comment))
}

func (h *Hub) createLabel(c call) reply {
	name := decode[struct{ Name string }](c).Name
	if slices.Contains(h.labels, name) {
		return failure(http.StatusUnprocessableEntity, "Validation Failed")
	}
	h.labels = append(h.labels, name)
	return created(object{"name": name})
}
