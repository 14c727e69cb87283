package checkout

import (
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
)

// authorship is what a commit says of who made it. Its date and author outlast a rebase.
type authorship struct{ side, date, author, committer string }

// Displaced returns the author of a commit that old has and replacement lacks, if the person here
// neither wrote nor committed it, and else "". A commit that was rebased or amended is not lacking.
func (c *Checkout) Displaced(old, replacement string) (author string, err error) {
	output, err := c.run("log", "--no-merges", "--no-show-signature", "--left-right",
		"--format=%m %at <%ae> <%ce>", old+"..."+replacement, "--")
	var lacking []authorship
	kept := map[string]bool{}
	for line := range strings.Lines(strings.ToLower(output)) {
		var a authorship
		_, _ = fmt.Sscan(line, &a.side, &a.date, &a.author, &a.committer) // git prints all four
		if a.side == "<" {
			lacking = append(lacking, a)
		} else {
			kept[a.date+a.author] = true
		}
	}
	lacking = slices.DeleteFunc(lacking, func(a authorship) bool { return kept[a.date+a.author] })
	if len(lacking) == 0 || err != nil {
		return "", err
	}
	person, err := c.run("var", "GIT_COMMITTER_IDENT")
	isOwn := func(address string) bool { return strings.Contains(strings.ToLower(person), address) }
	others, _ := list.Find(lacking, func(a authorship) bool {
		return !isOwn(a.author) && !isOwn(a.committer)
	})
	return strings.Trim(others.author, "<>"), err
}
