package github

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge"
	"git-uap/forge/github/api"
	"git-uap/internal/git"
	"git-uap/internal/text"
)

// opinions are the reviews of writers that still stand.
type opinions struct {
	// approvers approved the present head. No time of a push can be trusted, so an older approval
	// never counts.
	approvers []string
	// objections ask for changes, to any head, oldest first.
	objections []*gh.PullRequestReview
}

// standingReviews returns each person's last word, oldest first. A mere comment cancels nothing.
func standingReviews(reviews []*gh.PullRequestReview) []*gh.PullRequestReview {
	// A review gets its id when it is begun, which can be long before it is submitted.
	byTime := func(a, b *gh.PullRequestReview) int {
		order := a.GetSubmittedAt().Compare(b.GetSubmittedAt().Time)
		return cmp.Or(order, cmp.Compare(a.GetID(), b.GetID()))
	}
	last := map[string]*gh.PullRequestReview{}
	for _, review := range slices.SortedFunc(slices.Values(reviews), byTime) {
		decides := review.GetState() != "COMMENTED" && review.GetState() != "PENDING"
		if decides && review.GetUser().GetType() == "User" {
			last[review.GetUser().GetLogin()] = review
		}
	}
	return slices.SortedFunc(maps.Values(last), byTime)
}

func opinionsOn(
	ctx context.Context, c *api.Client, number int, heads ...git.Hash,
) (opinions, error) {
	reviews, err := api.List[*gh.PullRequestReview](ctx, c, c.Path("/pulls/%d/reviews", number), nil)
	if err != nil {
		return opinions{}, err
	}
	var found opinions
	for _, review := range standingReviews(reviews) {
		current := slices.Contains(heads, git.Hash(review.GetCommitID()))
		approves := current && review.GetState() == "APPROVED"
		if !approves && review.GetState() != "CHANGES_REQUESTED" {
			continue
		}
		switch writer, err := c.CanWrite(ctx, review.GetUser().GetLogin()); {
		case err != nil:
			return opinions{}, err
		case writer && approves:
			found.approvers = append(found.approvers, review.GetUser().GetLogin())
		case writer:
			found.objections = append(found.objections, review)
		}
	}
	return found, nil
}

func (o opinions) approver() string { return cmp.Or(o.approvers...) }

// hold says what a pull request that changes these paths still needs from reviewers, or "".
func (o opinions) hold(needed int, owners codeOwners, paths []string) string {
	if len(o.objections) > 0 {
		return o.objections[0].GetUser().GetLogin() + " asked for changes"
	}
	if missing := needed - len(o.approvers); missing > 0 {
		return "it needs " + text.Count(missing, "more approving review") + " of its present head"
	}
	if path, who := owners.unapproved(paths, o.approvers); path != "" {
		return "it needs an approving review from an owner of " + path + ": " + strings.Join(who, ", ")
	}
	return ""
}

// rework returns the newest objection to head that is later than the one last heard, or nil.
func rework(
	ctx context.Context, c *api.Client, number int, head git.Hash, o opinions, heard int64,
) (*forge.Review, error) {
	for _, review := range slices.Backward(o.objections) {
		if git.Hash(review.GetCommitID()) != head || review.GetID() <= heard {
			continue
		}
		path := c.Path("/pulls/%d/reviews/%d/comments", number, review.GetID())
		remarks, err := api.List[*gh.PullRequestComment](ctx, c, path, nil)
		if err != nil {
			return nil, err
		}
		parts := []string{review.GetBody()}
		for _, remark := range remarks {
			line := cmp.Or(remark.GetLine(), remark.GetOriginalLine())
			place := text.Place(remark.GetPath(), line)
			parts = append(parts, place+": "+remark.GetBody())
		}
		said := strings.TrimSpace(strings.Join(parts, "\n\n"))
		return &forge.Review{ID: review.GetID(), By: review.GetUser().GetLogin(), Text: said}, nil
	}
	return nil, nil
}

// Approver returns a writer whose approving review of a pull request is of one of the heads, or "".
func Approver(ctx context.Context, c *api.Client, pull int, heads ...git.Hash) (string, error) {
	found, err := opinionsOn(ctx, c, pull, heads...)
	return found.approver(), err
}
