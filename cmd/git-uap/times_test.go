package main

import (
	"testing"
	"time"
)

func TestParseUntil(t *testing.T) {
	now := time.Date(2030, 1, 1, 22, 0, 0, 0, time.FixedZone("", 2*60*60))
	for typed, want := range map[string]string{
		"8h": "2030-01-02 04:00", "1H 30m": "2030-01-01 21:30", "2d": "2030-01-03 20:00",
		"23:00": "2030-01-01 21:00", "7:30": "2030-01-02 05:30", "22:00": "2030-01-02 20:00",
		"2030-02-01": "2030-01-31 22:00", "2030-02-01 09:00": "2030-02-01 07:00", "2030-02-01T09:00:00Z": "2030-02-01 09:00",
		"": "", "0": "", "8": "", "-1h": "", "25:00": "", "tomorrow": "", "99999999d": "",
	} {
		got := ""
		if until, err := parseUntil(typed, now); err == nil {
			got = until.UTC().Format("2006-01-02 15:04")
		}
		if got != want {
			t.Errorf("parseUntil(%q) = %q in UTC, want %q", typed, got, want)
		}
	}
}

func FuzzParseSpan(f *testing.F) {
	for _, seed := range []string{"8h", "65535d", "1.5 h", "-1d", "d", "9999999999h"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if span, err := parseSpan(typed); err == nil && span < 0 {
			t.Errorf("parseSpan(%q) = %s", typed, span)
		}
	})
}
