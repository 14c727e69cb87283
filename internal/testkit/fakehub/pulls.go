package fakehub

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
)

// Review is one of a pull request.
type Review struct {
	ID                  int64
	Author, State, Body string
	Commit              git.Hash
	Submitted           time.Time
	// Remarks are its comments on line 1 of a file, by path.
	Remarks map[string]string
}

func (t *Thread) ref() string { return fmt.Sprintf("refs/pull/%d/head", t.Number) }

// source is the ref that a pull request follows. A fork's branch is kept where no clone looks.
func (t *Thread) source() string {
	if t.Fork {
		return "refs/forks/" + t.Branch
	}
	return "refs/heads/" + t.Branch
}

// OpenPull adds a pull request into main from refs/heads/BRANCH, or a fork's refs/forks/BRANCH.
func (h *Hub) OpenPull(author, title, branch string, fork bool) *Thread {
	t := h.Open(author, title, "")
	t.Base, t.Branch, t.Fork, t.pushed = "main", branch, fork, t.Updated
	return t
}

// Notice brings pull requests up to date with pushes, as each request about them does.
func (h *Hub) Notice() {
	refs, err := h.Bare.Refs("refs/heads", "refs/forks")
	var moves []git.Move
	for _, t := range h.threads() {
		open, tip := t.Base != "" && !t.Closed, refs[t.source()]
		if open && tip != "" && tip != t.Head {
			moves = append(moves, git.Move{Ref: t.ref(), Old: t.Head, New: tip})
			if t.Head != "" {
				t.Updated = h.later()
				t.pushed = t.Updated
			}
			t.Head = tip
		}
	}
	if err == nil && len(moves) > 0 {
		err = h.Bare.UpdateRefs(moves...)
	}
	if err != nil {
		h.tb.Error(err)
	}
	if refs["refs/heads/main"] == h.noticed {
		return
	}
	h.noticed = refs["refs/heads/main"]
	merged := h.Bare.Git("for-each-ref", "--merged=main", "--format=%(refname)", "refs/pull")
	reached := strings.Fields(merged)
	for _, t := range h.threads() {
		if !t.Closed && !h.MissesMerges && slices.Contains(reached, t.ref()) {
			t.Closed, t.Merged = true, t.Head
		}
	}
}

// Review adds a review of a pull request's present head.
func (h *Hub) Review(t *Thread, author, state, body string) *Review {
	h.Notice()
	t.Updated = h.later()
	review := &Review{
		ID: h.nextID(), Author: author, State: state, Body: body, Commit: t.Head, Submitted: t.Updated,
	}
	t.Reviews = append(t.Reviews, review)
	return review
}

func (t *Thread) pull() object {
	pull, source := t.issue(), object{"id": 1, "full_name": Repository}
	if t.Fork {
		source["id"] = 2
	}
	pull["head"] = object{"ref": t.Branch, "sha": t.Head, "repo": source}
	pull["base"] = object{"ref": t.Base, "repo": object{"id": 1}}
	pull["draft"] = t.Draft
	// An open pull request has a merge commit too: the one that GitHub tests.
	pull["merge_commit_sha"] = cmp.Or(t.Merged, git.Hash(strings.Repeat("e", 40)))
	pull["merged_at"] = nil
	if t.Merged != "" {
		pull["merged_at"] = t.Updated
	}
	return pull
}

func (h *Hub) listPulls(c call) reply {
	h.Notice()
	query := c.URL.Query()
	pulls := list.Filter(h.threads(), func(t *Thread) bool {
		fitsBase := t.Base != "" && cmp.Or(query.Get("base"), t.Base) == t.Base
		fitsHead := !query.Has("head") || !t.Fork && query.Get("head") == "team:"+t.Branch
		return !t.Closed && fitsBase && fitsHead
	})
	slices.Reverse(pulls)
	if query.Get("sort") == "updated" {
		slices.SortStableFunc(pulls, func(a, b *Thread) int { return b.Updated.Compare(a.Updated) })
	}
	return ok(page(h, c, pulls, (*Thread).pull))
}

func (h *Hub) pullIn(c call) *Thread {
	if t := h.Threads[c.number("pull_number")]; t != nil && t.Base != "" {
		return t
	}
	return nil
}

func (h *Hub) getPull(c call) reply {
	h.Notice()
	t := h.pullIn(c)
	if t == nil {
		return notFound()
	}
	pull := t.pull()
	if h.behind(t) {
		pull["mergeable_state"] = "behind"
	}
	return ok(pull)
}

func (h *Hub) createPull(c call) reply {
	given := decode[threadFields](c)
	hasBranch := func(t *Thread) bool { return !t.Closed && !t.Fork && t.Branch == given.Head }
	switch {
	case h.NoPullsByActions && c.login == Bot:
		const why = "GitHub Actions is not permitted to create or approve pull requests."
		return failure(http.StatusForbidden, why)
	case slices.ContainsFunc(h.threads(), hasBranch):
		return failure(http.StatusUnprocessableEntity, "A pull request already exists")
	}
	t := h.OpenPull(c.login, given.Title, given.Head, false)
	t.Base, t.Body = given.Base, given.Body
	h.Notice()
	return created(t.pull())
}

func (h *Hub) listReviews(c call) reply {
	return ok(page(h, c, h.pullIn(c).Reviews, func(r *Review) object {
		review := object{
			"id": r.ID, "user": user(r.Author), "state": r.State, "body": r.Body,
			"submitted_at": r.Submitted, "commit_id": nil,
		}
		if r.Commit != "" {
			review["commit_id"] = r.Commit
		}
		return review
	}))
}

func (h *Hub) listRemarks(c call) reply {
	var remarks []object
	asked := func(r *Review) bool { return r.ID == int64(c.number("review_id")) }
	for _, review := range list.Filter(h.pullIn(c).Reviews, asked) {
		for path, body := range review.Remarks {
			remarks = append(remarks, object{"path": path, "line": 1, "body": body})
		}
	}
	return ok(page(h, c, remarks, func(remark object) object { return remark }))
}

func (h *Hub) mergePull(c call) reply {
	if h.BeforeMerge != nil {
		h.BeforeMerge()
	}
	h.Notice()
	t, given := h.pullIn(c), decode[map[string]string](c)
	method := cmp.Or(given["merge_method"], "merge")
	if given["sha"] != "" && git.Hash(given["sha"]) != t.Head {
		return failure(http.StatusConflict, "Head branch was modified. Review and try the merge again.")
	}
	if why := h.unmet(t, method); why != "" {
		return failure(http.StatusMethodNotAllowed, why)
	}
	if h.protections[t.Base].MergeQueue {
		return failure(http.StatusMethodNotAllowed, "Changes must be made through the merge queue")
	}
	own := t.Base + "..." + string(t.Head)
	if c.login == Bot && h.Bare.Git("diff", "--name-only", own, "--", ".github/workflows") != "" {
		return failure(http.StatusForbidden,
			"refusing to allow a GitHub App to create or update workflow without `workflows` permission")
	}
	return h.merge(t, method, given["commit_title"]+"\n\n"+given["commit_message"])
}

func (h *Hub) merge(t *Thread, method, message string) reply {
	tree, err := h.Bare.Run("merge-tree", "--write-tree", t.Base, string(t.Head))
	if err != nil {
		return failure(http.StatusMethodNotAllowed, "Pull Request is not mergeable")
	}
	var tip string
	switch method {
	case "merge":
		tip = h.commit(tree, "-p", t.Base, "-p", string(t.Head), "-m", message)
	case "squash":
		tip = h.commit(tree, "-p", t.Base, "-m", message)
	default:
		tip = h.rebase(t)
	}
	t.Closed, t.Merged, t.Updated = true, git.Hash(tip), h.later()
	h.Bare.Git("update-ref", "refs/heads/"+t.Base, string(t.Merged))
	return ok(object{"sha": t.Merged, "merged": true, "message": "Pull Request successfully merged"})
}

func (h *Hub) commit(args ...string) string {
	as := []string{"-c", "user.name=GitHub", "-c", "user.email=noreply@example.com", "commit-tree"}
	return h.Bare.Git(append(as, args...)...)
}

// rebase copies each of a pull request's commits onto its base, with its author and its message.
func (h *Hub) rebase(t *Thread) string {
	base := h.Bare.Git("rev-parse", t.Base)
	tip := base
	own := h.Bare.Git("rev-list", "--reverse", "--no-merges", base+".."+string(t.Head))
	for commit := range strings.FieldsSeq(own) {
		tree := h.Bare.Git("merge-tree", "--write-tree", base, commit)
		rest := h.Bare.Git("log", "-1", "--date=raw",
			"--format=author %an <%ae> %ad%ncommitter GitHub <noreply@example.com> %cd%n%n%B", commit)
		var err error
		tip, err = h.Bare.RunInput("tree "+tree+"\nparent "+tip+"\n"+rest+"\n",
			"hash-object", "-t", "commit", "-w", "--stdin")
		h.check(err)
	}
	return tip
}

func (h *Hub) updateBranch(c call) reply {
	h.Notice()
	t := h.pullIn(c)
	tree, err := h.Bare.Run("merge-tree", "--write-tree", string(t.Head), t.Base)
	switch {
	case t.Fork:
		return failure(http.StatusForbidden, "user doesn't have permission to update head repository")
	case err != nil || decode[map[string]git.Hash](c)["expected_head_sha"] != t.Head:
		return failure(http.StatusUnprocessableEntity, "expected head sha didn't match current head ref.")
	}
	merge := h.commit(tree, "-p", string(t.Head), "-p", t.Base, "-m", "Merge branch '"+t.Base+"'")
	h.Bare.Git("update-ref", t.source(), merge)
	h.Notice()
	return reply{http.StatusAccepted, object{"message": "Updating pull request branch."}}
}

// listPushes gives only the newest push to a pull request's branch.
func (h *Hub) listPushes(c call) reply {
	h.Notice()
	ref := c.URL.Query().Get("ref")
	pushed := list.Filter(h.threads(), func(t *Thread) bool { return git.Heads+t.Branch == ref })
	return ok(page(h, c, pushed, func(t *Thread) object {
		return object{"after": t.Head, "timestamp": t.pushed, "activity_type": "push"}
	}))
}
