// Package metering is what an agent's client says that a run took. The runner reads it, and the
// ledger stores it, so its JSON is part of the ledger's format.
package metering

import (
	"errors"
	"math"

	"git-uap/internal/list"
)

// Usage is what a client reports having used. What it does not report stays empty, never zero.
type Usage struct {
	// Model is the one that did most of the work.
	Model  string  `json:"model,omitempty"`
	Tokens *Tokens `json:"tokens,omitempty"`
	// Cost is in US dollars, at list price even under a subscription.
	Cost *float64 `json:"cost_usd,omitempty"`
}

// Tokens counts each token once.
type Tokens struct {
	Input  int64 `json:"input"`  // read afresh, or written to the cache
	Cached int64 `json:"cached"` // read from the cache
	Output int64 `json:"output"` // reasoning included
}

// These are far past any real attempt, and keep sums of many from overflowing.
const (
	maxTokens = 1 << 40
	maxCost   = 1e6
)

// Validate refuses figures that no client reports, such as a cost that would refill a budget.
func (u Usage) Validate() error {
	if cost := u.Cost; cost != nil && (*cost < 0 || *cost > maxCost || math.IsNaN(*cost)) {
		return errors.New("its cost is out of range")
	}
	if t := u.Tokens; t != nil {
		if min(t.Input, t.Cached, t.Output) < 0 || max(t.Input, t.Cached, t.Output) > maxTokens {
			return errors.New("its count of tokens is out of range")
		}
	}
	return nil
}

// Add counts one more part of a run.
func (u *Usage) Add(tokens Tokens) {
	if t := u.Tokens; t != nil {
		tokens = Tokens{t.Input + tokens.Input, t.Cached + tokens.Cached, t.Output + tokens.Output}
	}
	u.Tokens = &tokens
}

// Charge adds to the cost. A client that prices each answer reports 0 for a model that it has no
// price for, so 0 leaves the cost unknown.
func (u *Usage) Charge(cost float64) {
	if u.Cost != nil {
		cost += *u.Cost
	}
	if cost != 0 {
		u.Cost = &cost
	}
}

// Total replaces the tokens with the sum over all models, and names the one that wrote most.
func (u *Usage) Total(models map[string]Tokens) {
	u.Tokens = nil
	var most int64
	for _, name := range list.Keys(models) {
		u.Add(models[name])
		if output := models[name].Output; output > most {
			u.Model, most = name, output
		}
	}
}
