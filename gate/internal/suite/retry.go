package suite

import (
	"slices"

	"git-uap/gate/internal/source"
)

var (
	// reruns matches what has a runner try a failed test again.
	reruns = source.NewPattern(`(?m)^@(?:\w+\.)*(?:flaky|Retry\w*)\b`,
		`\b(?:retryTimes|this\.retries)\([1-9]`,
		`(?m)^(?:it|test|describe)\b.*\bretr(?:y|ies): [1-9]`)
	opensLoop     = source.NewPattern(`^(?:for|while|loop)\b|\.times\b`)
	asksForReruns = source.NewPattern(`\b(?:retr[yi]|rerun|poll|wait)`)
)

// addsRetries finds a test that now passes if one of several tries does, which hides a fault that
// shows only at times.
func (j *judge) addsRetries(p pair, d assertionDiff) bool {
	if len(d.gained) > len(d.lost) || j.Asks(asksForReruns) || !p.new.retries() || p.old.retries() {
		return false
	}
	j.report(p.new, source.Remark{
		Offset: p.new.node.Start, Warns: true, Message: "is now tried again until it passes",
		Content: p.new.content(),
	})
	return true
}

func (u *unit) retries() bool {
	f := u.file
	endsOnSuccess := func(n source.Node) bool {
		return opensLoop.Match(f.Head(n)) && source.CountWord(f.Masked(n.Span), "break", 1) > 0
	}
	loopsUntilItPasses := func() bool {
		return u.kind == test && slices.ContainsFunc(u.node.Body(), endsOnSuccess)
	}
	return reruns.Match(f.Masked(u.node.Whole())) || loopsUntilItPasses()
}
