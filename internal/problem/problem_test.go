package problem

import (
	"errors"
	"fmt"
	"testing"
)

func TestWrappingKeepsTheRefusalAndTheNearestHint(t *testing.T) {
	no := Refusef("no").Hint("inner")
	for _, c := range []struct {
		err     error
		shown   string
		refusal bool
	}{
		{errors.New("plain"), "plain", false},
		{Newf("unsure").Hint("retry"), "unsure\nhint: retry", false},
		{fmt.Errorf("outer: %w", no), "outer: no\nhint: inner", true},
		{Newf("outer: %w", no), "outer: no\nhint: inner", true},
		{Newf("outer: %w", no).Hint("better"), "outer: no\nhint: better", true},
	} {
		if Explain(c.err) != c.shown || IsRefusal(c.err) != c.refusal {
			t.Errorf("got %q, refusal %t; want %q, %t", Explain(c.err), IsRefusal(c.err), c.shown, c.refusal)
		}
	}
}
