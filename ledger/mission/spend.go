package mission

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"git-uap/internal/metering"
	"git-uap/internal/text"
)

// maxCost keeps every sum of costs finite, which JSON needs.
const maxCost = 1e6

// checkCost is the ledger's own rule, which never changes, whatever a runner comes to refuse.
func checkCost(u metering.Usage) error {
	if u.Cost != nil && (*u.Cost < 0 || *u.Cost > maxCost) {
		return errors.New("its cost is out of range")
	}
	return nil
}

// Spend is what some attempts cost together.
type Spend struct {
	// USD is the sum of the costs that are known, and Priced counts those attempts.
	USD     float64 `json:"usd"`
	Priced  int     `json:"priced"`
	Unknown int     `json:"unknown"`

	PricedTime  time.Duration `json:"priced_ns"`
	UnknownTime time.Duration `json:"unknown_ns"`
}

// Add counts one more attempt.
func (s *Spend) Add(attempt Account) {
	turnedAway := attempt.Ending == Limited || attempt.Ending == SignedOut
	switch cost := attempt.Usage.Cost; {
	case cost != nil:
		s.USD += *cost
		s.Priced++
		s.PricedTime += attempt.Elapsed
	case !turnedAway || attempt.Head != "":
		s.Unknown++
		s.UnknownTime += attempt.Elapsed
	}
}

// Estimate is what a budget goes by. It counts time of unknown cost at the rate of the rest, since
// a client that is stopped reports nothing, and the longest attempts are the ones that are stopped.
func (s Spend) Estimate() float64 {
	return s.USD * (1 + float64(s.UnknownTime)/float64(max(s.PricedTime, time.Minute)))
}

// String is empty if there was no attempt.
func (s Spend) String() string {
	switch {
	case s.Priced > 0 && s.Unknown > 0:
		return Dollars(s.USD) + " and " + text.Count(s.Unknown, "attempt") + " of unknown cost"
	case s.Priced > 0:
		return Dollars(s.USD)
	case s.Unknown > 0:
		return "unknown"
	}
	return ""
}

// Dollars writes an amount to the cent, and never rounds a cost away.
func Dollars(usd float64) string {
	if 0 < usd && usd < 0.005 {
		return "<$0.01"
	}
	return fmt.Sprintf("$%.2f", usd)
}

// Spend returns what all the mission's attempts and reviews cost.
func (m *Mission) Spend() (total Spend) {
	for _, attempt := range slices.Concat(m.Attempts, m.Reviews) {
		total.Add(attempt.Account)
	}
	return total
}

// SpentOn returns what the attempts that ended on the UTC day of a moment cost.
func (b Board) SpentOn(moment time.Time) Spend {
	if b.Day != day(moment) {
		return Spend{}
	}
	return b.Spend
}
