package github

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge/command"
	"git-uap/forge/github/api"
	"git-uap/internal/list"
)

const (
	// maxUpdates is how many threads one step updates. A later tick does the rest.
	maxUpdates = 30
	// mergeGrace is how long GitHub is given to see that a push merged a pull request.
	mergeGrace = 2 * time.Minute
)

// updateThreads makes issues and pull requests show their notices.
func (f *Forge) updateThreads(ctx context.Context, all map[int]notice) error {
	maps.DeleteFunc(all, f.finishedWith)
	updates := 0
	for _, thread := range list.Keys(all) {
		if f.notes.notice(thread).get().body != markOf(all[thread].body) {
			if updates == maxUpdates {
				f.tickLater = true
				continue
			}
			updates++
		}
		if err := f.updateThread(ctx, thread, all[thread]); err != nil {
			return err
		}
	}
	shown := func(thread int) bool { return all[thread].body != "" }
	open := func(thread int) bool { return shown(thread) && all[thread].ended.IsZero() }
	f.notes.keepOnly(noticeTopic, shown)
	f.notes.keepOnly(statusTopic, shown)
	f.notes.keepOnly(closedTopic, shown)
	f.notes.keepOnly(reviewsTopic, open)
	f.notes.keepOnly(checksTopic, open)
	f.notes.keepOnly(mergeTopic, open)
	f.notes.keepOnly(questionTopic, func(thread int) bool { return all[thread].question != "" })
	return nil
}

// finishedWith reports whether a notice is old news, and its thread either shows the end or was
// never told anything.
func (f *Forge) finishedWith(thread int, n notice) bool {
	if n.ended.IsZero() || f.Ledger.Now().Sub(n.ended) <= oldNews {
		return false
	}
	shown := f.notes.notice(thread).get()
	return shown.id == 0 || n.delivered && shown.body == markOf(n.body)
}

func (f *Forge) updateThread(ctx context.Context, thread int, n notice) error {
	if err := f.updateComment(ctx, thread, n); err != nil {
		return err
	}
	if n.question != "" {
		err := f.once(f.notes.question(thread), markOf(n.question), func() error {
			_, err := f.Client.Comment(ctx, thread, n.question)
			return err
		})
		if err != nil {
			return err
		}
	}
	if s := n.status; s.Head != "" {
		now := markOf(string(s.Head), string(s.State), s.Description)
		s.Link = f.LogURL
		post := func() error { return f.Client.SetStatus(ctx, s) }
		if err := f.once(f.notes.status(thread), now, post); err != nil {
			return err
		}
	}
	if !n.delivered {
		return nil
	}
	return f.closeThread(ctx, thread, n)
}

// updateComment writes the one comment that is kept up to date, and a new one if it was deleted.
func (f *Forge) updateComment(ctx context.Context, thread int, n notice) (err error) {
	note, body := f.notes.notice(thread).get(), n.body
	if note.body == markOf(body) && note.doubts.Digest == n.doubts {
		return nil
	}
	note.id = cmp.Or(note.id, f.ownComments[thread])
	note.body = markOf(body)
	if note.id != 0 {
		err = f.Client.EditComment(ctx, note.id, noticeMarker+body)
	}
	if note.id == 0 || api.Answered(err, http.StatusNotFound) {
		note.id, err = f.Client.Comment(ctx, thread, noticeMarker+body)
	}
	if err := f.tolerate(err); err != nil {
		return err
	}
	switch {
	case n.doubts == "":
		note.doubts = command.ShownDoubts{}
	case err == nil && note.doubts.Digest != n.doubts:
		note.doubts = command.ShownDoubts{Digest: n.doubts, Since: f.Client.Now().UTC()}
	}
	f.notes.notice(thread).set(note)
	return nil
}

const closedMark mark = "closed"

// closeThread closes a delivered mission's issue, or a landed pull request that GitHub left open.
func (f *Forge) closeThread(ctx context.Context, thread int, n notice) error {
	if n.status.Head == "" {
		return f.once(f.notes.closed(thread), closedMark, func() error {
			done := gh.IssueRequest{State: new("closed"), StateReason: new("completed")}
			return f.Client.EditIssue(ctx, thread, done)
		})
	}
	if f.Ledger.Now().Sub(n.ended) < mergeGrace {
		return nil
	}
	return f.once(f.notes.closed(thread), closedMark, func() error {
		pull, err := f.Client.Pull(ctx, thread)
		if err != nil || pull.GetState() != "open" || headOf(pull) != n.status.Head {
			return err
		}
		return f.Client.EditIssue(ctx, thread, gh.IssueRequest{State: new("closed")})
	})
}
