package ui

import (
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
)

func TestATableKeepsItsColumnsPastEmptyAndWideCells(t *testing.T) {
	var out strings.Builder
	(&Printer{out: &out}).Table([]Row{
		{"a", "short", "waits"},
		{"b", "the longest", ""},
		{"c", "日本語", "failed"},
	})
	expect.Equal(t, "the table", out.String(), ""+
		"a  short        waits\n"+
		"b  the longest\n"+
		"c  日本語       failed\n")
}
