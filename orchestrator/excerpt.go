package orchestrator

import (
	"strings"

	"git-uap/internal/secret"
)

// How many bytes the ledger keeps of a job's output, and of a review.
const (
	maxTail   = 2 << 10
	maxReview = 8 << 10
)

// excerpt makes someone's output fit for a ledger that never forgets: no credentials, and only its last lines.
func excerpt(s string, limit int) string {
	s = strings.TrimRight(secret.Redact(s), "\n ")
	if len(s) > limit {
		s = s[len(s)-limit:]
		if _, rest, ok := strings.Cut(s, "\n"); ok {
			s = rest
		}
	}
	return strings.ToValidUTF8(s, "")
}
