package proof

// Proving is how a branch's checks ended, and what else running them showed.
type Proving struct {
	Checks []string `json:"checks"`
	Passed bool     `json:"passed"`
	// Reason and Output say why they did not pass.
	Reason string `json:"reason,omitempty"`
	Output string `json:"output,omitempty"`
	Proof  Proof  `json:"-"`
}
