package github

import (
	"fmt"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
)

func TestWhichReviewsStand(t *testing.T) {
	h := fakehub.New(t)
	h.Permissions["reviewer"], h.Permissions["helper[bot]"] = "write", "write"
	c := clientFor(h, h.Token(owner))
	const head = "1111111111111111111111111111111111111111"
	for reviews, want := range map[string]string{
		"APPROVED":                          "1 for, 0 against",
		"APPROVED COMMENTED PENDING":        "1 for, 0 against",
		"APPROVED DISMISSED":                "0 for, 0 against",
		"APPROVED CHANGES_REQUESTED":        "0 for, 1 against",
		"CHANGES_REQUESTED APPROVED":        "1 for, 0 against",
		"CHANGES_REQUESTED DISMISSED":       "0 for, 0 against",
		"CHANGES_REQUESTED/lost COMMENTED":  "0 for, 1 against",
		"APPROVED/lost":                     "0 for, 0 against",
		"APPROVED/reader APPROVED/bot":      "0 for, 0 against",
		"APPROVED CHANGES_REQUESTED/reader": "1 for, 0 against",
	} {
		pull := h.OpenPull("contributor", reviews, "change", false)
		for word := range strings.FieldsSeq(reviews) {
			state, oddity, _ := strings.Cut(word, "/")
			review := &fakehub.Review{ID: int64(len(pull.Reviews)), Author: "reviewer", State: state, Commit: head, Submitted: h.Now()}
			switch oddity {
			case "lost": // its commit, to a force push
				review.Commit = ""
			case "reader":
				review.Author = "passer-by"
			case "bot":
				review.Author = "helper[bot]"
			}
			pull.Reviews = append(pull.Reviews, review)
		}
		found := expect.Must(opinionsOn(t.Context(), c, pull.Number, head))
		if got := fmt.Sprintf("%d for, %d against", len(found.approvers), len(found.objections)); got != want {
			t.Errorf("%s: got %s, want %s", reviews, got, want)
		}
	}
}
