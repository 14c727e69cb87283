package text

import (
	"testing"
	"time"
)

func TestSpanRoundsAsAPersonWould(t *testing.T) {
	for d, want := range map[time.Duration]string{
		-time.Second: "0s", 59 * time.Second: "59s", 59700 * time.Millisecond: "1m",
		time.Hour - time.Second: "1h", 25*time.Hour + 5*time.Minute: "25h05m",
	} {
		if got := Span(d); got != want {
			t.Errorf("Span(%s) = %s, want %s", d, got, want)
		}
	}
}

func TestCountAgreesInNumber(t *testing.T) {
	for want, got := range map[string]string{"0 files": Count(0, "file"), "1 entry": Count(1, "entry"), "2 entries": Count(2, "entry")} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
