package stream

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"git-uap/internal/text"
)

var (
	// "reset after 3h0m0s", "try again in 2 days 3 hours", "retry in 26.5s"
	resetSpan = text.Pattern(
		`(?i)(?:resets?|again|retry) (?:after|in) ~?((?:[\d.]+ ?[a-z]+,? ?(?:and )?)+)`)
	spanPart = text.Pattern(`(?i)([\d.]+) ?(ms|milli|[dhms])`)
	// "resets 12:12am (UTC)", "resets Jan 2, 3pm", "try again at Dec 30th, 2026 12:12 AM"
	resetClock = text.Pattern(`(?i)(?:resets?|again)(?: at| on)? ` +
		`(?:([a-z]{3})[a-z]* (\d\d?)(?:st|nd|rd|th)?,? (?:(\d{4}),? )?(?:at )?)?` +
		`(\d\d?)(?::(\d\d))? ?([ap]m)(?: \(([\w/+-]+)\))?`)

	units = map[string]time.Duration{
		"ms": time.Millisecond, "milli": time.Millisecond,
		"s": time.Second, "m": time.Minute, "h": time.Hour, "d": day,
	}
)

const day = 24 * time.Hour

// resetIn returns when a message says that its limit ends, or zero.
func resetIn(message string, now time.Time) time.Time {
	if found := resetSpan().FindStringSubmatch(message); found != nil {
		return afterSpan(found[1], now)
	}
	if found := resetClock().FindStringSubmatch(message); found != nil {
		return atClock(found[1:], now)
	}
	return time.Time{}
}

func afterSpan(span string, now time.Time) time.Time {
	parts := spanPart().FindAllStringSubmatch(span, -1)
	if parts == nil {
		return time.Time{}
	}
	for _, part := range parts {
		count, _ := strconv.ParseFloat(part[1], 64)
		now = now.Add(time.Duration(count * float64(units[strings.ToLower(part[2])])))
	}
	return now
}

// atClock reads the groups of resetClock. With no zone, the time is this machine's, as the
// client's was. With no date or year, it is the next such time.
func atClock(groups []string, now time.Time) time.Time {
	month, date, year, hour, minute, half, zone :=
		groups[0], groups[1], groups[2], groups[3], groups[4], groups[5], groups[6]
	if zone != "" {
		place, err := time.LoadLocation(zone)
		if err != nil {
			return time.Time{}
		}
		now = now.In(place)
	}
	written := strings.Join([]string{
		cmp.Or(month, now.Format("Jan")), cmp.Or(date, now.Format("2")),
		cmp.Or(year, now.Format("2006")), hour, cmp.Or(minute, "00"), strings.ToLower(half),
	}, " ")
	at, err := time.ParseInLocation("Jan 2 2006 3 04 pm", written, now.Location())
	if err != nil {
		return time.Time{}
	}
	// The clients round down, so the limit may last to the end of that minute.
	at = at.Add(time.Minute)
	switch justPassed := now.Sub(at) < time.Hour; {
	case justPassed || year != "":
		return at
	case month == "":
		return at.AddDate(0, 0, 1)
	}
	return at.AddDate(1, 0, 0)
}
