// Package chat asks the classifier, a model behind an OpenAI-compatible chat API, about one action.
// It redacts what it sends, tries again what may pass, and caches verdicts but never errors.
package chat

import (
	"context"
	"fmt"
	"strings"

	"git-uap/hooks/classifier"
	"git-uap/internal/secret"
	"git-uap/internal/text"
)

// Question is all that the model is told.
type Question struct {
	Scope  Scope  `json:"scope"`
	Action Action `json:"action"`
}

// Scope is what people have agreed that the agent works on.
type Scope struct {
	Repository string `json:"repository"`
	Mission    string `json:"-"`
	Revision   int    `json:"-"`
	Goal       string `json:"goal,omitempty"`
	Acceptance string `json:"acceptance,omitempty"`
}

// Action is a shell line, or another tool's input.
type Action struct {
	Tool   string `json:"tool"`
	Input  string `json:"input"`
	Folder string `json:"folder"`
}

const maxInput = 32 << 10

// Classify returns the model's verdict, or a record that has none and says why.
func (e Endpoint) Classify(
	ctx context.Context, question Question, cache Cache,
) classifier.Consultation {
	input, err := question.message()
	record := func(source classifier.Source, found answer) classifier.Consultation {
		return classifier.Consultation{
			Source: source, Model: e.Model, Input: input,
			Class: found.Class, Reason: found.Reason,
		}
	}
	if err != nil {
		return record(classifier.FromError, answer{Reason: err.Error()})
	}
	key := cacheKey(e, question)
	if found, cached := cache.get(key); cached {
		return record(classifier.FromCache, found)
	}
	found, err := e.ask(ctx, input)
	if err != nil {
		return record(classifier.FromError, answer{Reason: e.plain(err.Error())})
	}
	found.Reason = e.plain(found.Reason)
	cache.put(key, found)
	return record(classifier.FromModel, found)
}

func (q Question) message() (string, error) {
	if len(q.Action.Input) > maxInput {
		return "", fmt.Errorf("the action is longer than the %d KiB that the classifier is shown",
			maxInput>>10)
	}
	for _, field := range []*string{&q.Action.Input, &q.Scope.Goal, &q.Scope.Acceptance} {
		*field = secret.Redact(*field)
	}
	message, err := text.JSON(q)
	return string(message), err
}

type answer struct {
	Class  classifier.Class `json:"verdict"`
	Reason string           `json:"reason"`
}

// plain makes the endpoint's words fit to store and to show. They may repeat the key, whose form
// need not be a known one.
func (e Endpoint) plain(said string) string {
	if e.Key != "" {
		said = strings.ReplaceAll(said, e.Key, "[redacted]")
	}
	return text.Clip(text.Line(secret.Redact(said)), 400)
}
