// Package classifier describes the model that may decide an action which no rule knows. The model
// sees the action and the agreed scope, never the conversation, so an agent cannot argue its case.
// Only a clear "safe" or "in_scope" lets the action run.
//
// This is all that a passing call needs to know of it. Package chat does the asking.
package classifier

// Section holds the classifier's keys in git config.
const Section = "uap.classifier"

// Class is the model's answer.
type Class string

// The classes.
const (
	Safe            Class = "safe"
	InScope         Class = "in_scope"
	NeedsDiscussion Class = "needs_discussion"
)

// Runs reports whether the action may go on without a person.
func (v Class) Runs() bool { return v == Safe || v == InScope }

// Source is where a record's verdict came from.
type Source string

// The sources.
const (
	FromModel Source = "model"
	FromCache Source = "cache"
	FromError Source = "error" // there is no verdict
)

// Consultation is one consultation, kept for audit and for training.
type Consultation struct {
	Source Source `json:"source"`
	Model  string `json:"model"`
	// Input is the message exactly as it was sent, which is with secrets redacted.
	Input  string `json:"input"`
	Class  Class  `json:"verdict,omitempty"`
	Reason string `json:"reason"`
}
