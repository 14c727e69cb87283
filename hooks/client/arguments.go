package client

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// arguments are looked up by exact key. A struct would also match "Command", which
// the client ignores, and so let a model show the hook one command and run another.
type arguments map[string]json.RawMessage

// bareKey holds an input that is a bare string, as Copilot sends for a patch.
const bareKey = ""

// isBare is false of an object that has other keys beside an empty one: the client acts on those.
func (a arguments) isBare() bool { return len(a) == 1 && a[bareKey] != nil }

func readArguments(input json.RawMessage) (arguments, error) {
	var args arguments
	var bare string
	switch {
	case len(input) == 0 || json.Unmarshal(input, &args) == nil:
		return args, nil
	case json.Unmarshal(input, &bare) != nil:
		return nil, errors.New("it is neither an object nor a string")
	// Copilot's reference has the object inside a string.
	case json.Unmarshal([]byte(bare), &args) == nil:
		return args, nil
	}
	return arguments{bareKey: input}, nil
}

// strings returns the values under the keys, each of which may hold a string or a list of them.
func (a arguments) strings(keys ...string) ([]string, error) {
	var all []string
	for _, key := range keys {
		var one string
		var many []string
		switch raw := a[key]; {
		case raw == nil || string(raw) == "null":
		case json.Unmarshal(raw, &one) == nil:
			all = append(all, one)
		case json.Unmarshal(raw, &many) == nil:
			all = append(all, many...)
		default:
			return nil, fmt.Errorf("%q is not a string", key)
		}
	}
	return all, nil
}

// required returns the one string that the keys hold between them.
func (a arguments) required(keys ...string) (string, error) {
	values, err := a.strings(keys...)
	if err != nil {
		return "", err
	}
	if len(values) != 1 {
		return "", fmt.Errorf("it must hold one string as %q", keys[len(keys)-1])
	}
	return values[0], nil
}

// canonical is the input with its keys sorted.
func (a arguments) canonical() string {
	if a.isBare() {
		return string(a[bareKey])
	}
	object := bytes.NewBufferString("{")
	for i, key := range list.Keys(a) {
		if i > 0 {
			object.WriteByte(',')
		}
		object.Write(append(text.AppendJSON(nil, key), ':'))
		_ = json.Compact(object, a[key]) // it was read as JSON
	}
	return object.String() + "}"
}
