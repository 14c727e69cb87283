// Package stats counts what interrupted people, and finds the allowances that would have spared
// them.
//
// Requests say how a stop was decided. The verdict log adds what never became a request: refusals,
// clients' own prompts, and calls that an allowance let pass. Nothing here reads a file or a clock.
package stats

import (
	"cmp"
	"slices"

	"git-uap/hooks/verdicts"
	"git-uap/internal/list"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/policies/guard/rule"
)

// RuleCount is what became of the calls that one rule stopped.
type RuleCount struct {
	Rule rule.Name `json:"rule"`
	// Stops is the sum of the next six.
	Stops    int `json:"stops"`
	Approved int `json:"approved"`
	Denied   int `json:"denied"`
	Waiting  int `json:"waiting"`
	Expired  int `json:"expired"`
	Prompted int `json:"prompted"`
	Refused  int `json:"refused"`
	// Allowed counts the calls that an allowance kept from being stops.
	Allowed int `json:"allowed"`
}

// Suggestion is an allowance that would have saved interruptions.
type Suggestion struct {
	approvals.Coverage
	Repository string `json:"repository"`
	// Saves counts the approvals that it would have made needless.
	Saves int `json:"saves"`
	// Request is the newest of those.
	Request mission.RequestID `json:"request"`
}

// Stats is the count for some repositories.
type Stats struct {
	// Passed counts the calls that the logs still hold, and that nothing stopped.
	Passed      int          `json:"passed"`
	Rules       []RuleCount  `json:"rules"`
	Suggestions []Suggestion `json:"suggestions"`
}

// History is one book's history.
type History struct {
	Requests []approvals.Request // oldest first, each with its origin
	Calls    []verdicts.Row
	Standing []approvals.Allowance
	// Covers is [approvals.Book.Covers].
	Covers func(approvals.Request) ([]approvals.Coverage, error)
}

const maxSuggestions = 5

// Of counts the records, the rule that stopped most first.
func Of(records ...History) Stats {
	all := Stats{Rules: []RuleCount{}, Suggestions: []Suggestion{}}
	tallies := map[rule.Name]RuleCount{}
	for _, record := range records {
		for _, r := range record.Requests {
			tallies[r.Rule()] = tallies[r.Rule()].withRequest(r)
		}
		for _, call := range record.Calls {
			if call.Fate == verdicts.Passed || call.Fate == verdicts.InScope {
				all.Passed++
			} else if call.Rule != "" {
				tallies[call.Rule] = tallies[call.Rule].withCall(call)
			}
		}
		all.Suggestions = append(all.Suggestions, record.suggest()...)
	}
	for _, rule := range list.Keys(tallies) {
		t := tallies[rule]
		t.Rule, t.Stops = rule, t.Approved+t.Denied+t.Waiting+t.Expired+t.Prompted+t.Refused
		if t.Stops+t.Allowed > 0 {
			all.Rules = append(all.Rules, t)
		}
	}
	slices.SortStableFunc(all.Rules, func(a, b RuleCount) int { return b.Stops - a.Stops })
	slices.SortFunc(all.Suggestions, func(a, b Suggestion) int {
		return cmp.Or(b.Saves-a.Saves, cmp.Compare(a.Request, b.Request))
	})
	all.Suggestions = list.First(all.Suggestions, maxSuggestions)
	return all
}

func wasApproved(r approvals.Request) bool {
	return r.Decision != nil && r.Decision.Approved && r.Revocation == nil
}

func wasDenied(r approvals.Request) bool { return r.Decision != nil && !wasApproved(r) }

func (t RuleCount) withRequest(r approvals.Request) RuleCount {
	switch {
	case wasApproved(r):
		t.Approved++
	case wasDenied(r):
		t.Denied++
	case r.Status == approvals.Pending:
		t.Waiting++
	default:
		t.Expired++
	}
	return t
}

// withCall leaves out the calls that have a request, which counts once however often it is tried.
func (t RuleCount) withCall(call verdicts.Row) RuleCount {
	switch call.Fate {
	case verdicts.Prompted:
		t.Prompted++
	case verdicts.Refused:
		t.Refused++
	case verdicts.Allowed:
		t.Allowed++
	default:
	}
	return t
}

// suggest returns the terms that cover at least two approvals and no denial. It suggests a rule
// only if that saves more than any one of its commands.
func (record History) suggest() []Suggestion {
	found, barred := map[approvals.Coverage]Suggestion{}, map[approvals.Coverage]bool{}
	for _, a := range record.Standing {
		barred[a.Coverage] = true
	}
	for _, r := range record.Requests {
		covers, _ := record.Covers(r) // for some requests there are none
		for _, terms := range covers {
			barred[terms] = barred[terms] || wasDenied(r)
			if wasApproved(r) {
				found[terms] = Suggestion{terms, r.Repository, found[terms].Saves + 1, r.ID}
			}
		}
		if len(covers) > 0 && wasDenied(r) {
			barred[covers[0].Whole()] = true
		}
	}
	best := map[approvals.Coverage]int{}
	for terms, s := range found {
		if terms.Digest != "" {
			best[terms.Whole()] = max(best[terms.Whole()], s.Saves)
		}
	}
	var suggestions []Suggestion
	for terms, s := range found {
		isAllowed := func(a approvals.Allowance) bool { return a.Coverage == terms.Whole() }
		worthIt := s.Saves >= 2 && s.Saves > best[terms]
		if worthIt && !barred[terms] && !slices.ContainsFunc(record.Standing, isAllowed) {
			suggestions = append(suggestions, s)
		}
	}
	return suggestions
}
