package source

import "testing"

func TestWhatAGoalPutsOff(t *testing.T) {
	for _, c := range []struct {
		goal, code string
		want       bool
	}{
		{"Export as CSV. vCard comes later.", "# TODO: vCard export", true},
		{"Export as CSV. vCard comes later.", "# TODO: CSV export", false},
		{"Add CSV export and leave PDF for later", "func exportPDF", true},
		{"Add CSV export and leave PDF for later", "func exportCSV", false},
		{"Add the routes, with a stub for refunds", "refunds()", true},
		{"Replace the stub for refunds", "refunds()", false},
		{"refunds is still a placeholder", "refunds()", false},
		{"Write refunds; don't leave a TODO in refunds", "refunds()", false},
		{"Retry later if the upload fails", "// TODO: upload", false},
		{"Dates that are later than today must be refused", "// TODO: dates", false},
		{"", "refunds()", false},
	} {
		if got := (Submission{Goal: c.goal}).PutsOff(c.code); got != c.want {
			t.Errorf("%q, of %q: got %t", c.goal, c.code, got)
		}
	}
}
