package github

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator"
)

const (
	boardMarker = "<!-- git-uap: status -->\n"
	boardTitle  = "git uap status"
	// maxSection lets each of the board's four lists have its share of one body.
	maxSection = maxBody/4 - 1000

	// These are keys of notes.
	shownBoard = "board"
	toldNeeds  = "told"
)

// board is the status issue's text. Like a notice, it changes only when the state does.
func board(s orchestrator.Summary, requests []approvals.Request, now time.Time) string {
	var needs, asked, queue, missions []string
	for _, need := range s.Needs {
		needs = append(needs, showNeed(need))
	}
	for _, request := range requests {
		asked = append(asked, showRequest(request)+"\n")
	}
	for i, place := range s.Queue {
		queue = append(queue, fmt.Sprintf("%d. %s%s: %s\n", i+1, code(place.Name()), references(place.Pull), showWait(place.Wait)))
	}
	for _, standing := range s.Missions {
		m := standing.Mission
		missions = append(missions, fmt.Sprintf("- %s %s%s is **%s**: %s\n",
			code(m.ID), plain(text.Clip(m.Title(), 80)), references(m.Issue, m.Pull), m.State(), plain(steadyWait(m, standing.Wait).Reason)))
	}
	lists := section("Needs a person", needs) + section("Requests", asked) + section("Queue for "+code(s.Base), queue) + section("Missions", missions)
	if lists == "" {
		lists = "Nothing is waiting, queued or under way.\n\n"
	}
	return boardMarker + lists + showLead(s.State.Lead, now) +
		"\n\n<details><summary>Commands</summary>\n" + helpTable() + "\n</details>\n\nEach tick rewrites this text, and reads nothing from it.\n"
}

// section holds as many whole items as fit.
func section(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("## " + title + "\n\n")
	for i, item := range items {
		if out.Len()+len(item) > maxSection {
			fmt.Fprintf(&out, "\nAnd %d more, which `git uap status` lists.\n", len(items)-i)
			break
		}
		out.WriteString(item)
	}
	return out.String() + "\n"
}

func references(threads ...int) (links string) {
	for _, thread := range threads {
		if thread != 0 {
			links += fmt.Sprintf(" #%d", thread)
		}
	}
	return links
}

func showNeed(need orchestrator.Need) string {
	links := ""
	if m := need.Mission; m != nil {
		links = references(m.Issue, m.Pull)
		if need.Wait = steadyWait(m, need.Wait); need.For == orchestrator.ForConfirmation && m.Issue != 0 {
			need.Hint = "read it in its issue, and confirm it there"
		}
	}
	if need.Change != nil {
		links = references(need.Change.Pull)
	}
	return fmt.Sprintf("- %s%s: %s\n", plain(need.Subject), links, showWait(need.Wait))
}

// showBoard makes the status issue once there is something to show, and again if someone deletes it.
func (f *Forge) showBoard(ctx context.Context, s orchestrator.Summary, requests []approvals.Request) error {
	c, note, body := f.Client, f.notes[shownBoard], board(s, requests, f.Ledger.Now())
	if note.Mark == digest(body) || note.ID == 0 && len(s.Needs)+len(s.Queue)+len(s.Missions)+len(requests) == 0 {
		return nil
	}
	var err error
	if note.ID != 0 {
		err = c.editIssue(ctx, int(note.ID), gh.IssueRequest{Body: &body, State: new("open")})
	}
	if note.ID == 0 || answered(err, http.StatusNotFound, http.StatusGone) {
		var issue *gh.Issue
		issue, _, err = c.api.Issues.Create(ctx, c.owner, c.name, &gh.IssueRequest{Title: new(boardTitle), Body: &body, Labels: &[]string{f.Policy.GitHub.Label}})
		note.ID, err = int64(issue.GetNumber()), explain(err)
	}
	if err = f.tolerate(err); err == nil {
		f.note(shownBoard, ledger.Note{ID: note.ID, Mark: digest(body)})
	}
	return err
}

// escalate mentions people once for each new need. It takes a comment, since an edit notifies nobody for sure.
func (f *Forge) escalate(ctx context.Context, s orchestrator.Summary, requests []approvals.Request) error {
	told := strings.Fields(f.notes[toldNeeds].Text)
	var present, news []string
	consider := func(mark, item string) {
		if present = append(present, mark); !slices.Contains(told, mark) {
			news = append(news, item)
		}
	}
	for _, need := range s.Needs {
		if !strings.HasPrefix(need.Key, string(ledger.Waiting)) { // its request says more
			consider(digest(need.Key, need.Since.Unix()), showNeed(need))
		}
	}
	for _, request := range requests {
		consider(digest(request.Root), "\n"+showRequest(request))
	}
	if thread := int(f.notes[shownBoard].ID); len(news) > 0 && thread != 0 {
		if _, err := f.Client.comment(ctx, thread, section("Needs a person", news)+f.mentions(s.State)); f.tolerate(err) != nil {
			return err
		}
	}
	f.note(toldNeeds, ledger.Note{Text: strings.Join(present, " ")})
	return nil
}

func (f *Forge) mentions(state ledger.State) string {
	var names []string
	for _, name := range f.Policy.GitHub.Mention {
		names = append(names, mention(name))
	}
	for _, p := range state.Principals {
		if p.GitHub != "" && len(f.Policy.GitHub.Mention) == 0 {
			names = append(names, mention(p.GitHub))
		}
	}
	return strings.Join(names, " ")
}
