package policies

import (
	_ "embed" // the starter policy
	"fmt"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"git-uap/internal/text"
)

// Pin is the full name of a ledger's first commit.
type Pin string

// UnmarshalYAML reads the name.
func (p *Pin) UnmarshalYAML(node *yaml.Node) error {
	name := strings.ToLower(strings.TrimSpace(node.Value))
	if name != "" && !Pin(name).isWhole() {
		return faultAt(node.Line, "%q is not a commit's full name of 40 hexadecimal digits",
			node.Value)
	}
	*p = Pin(name)
	return nil
}

func (p Pin) isWhole() bool {
	return len(p) == 40 && strings.Trim(string(p), "0123456789abcdef") == ""
}

// onlyPin reads a file that is as init wrote it: a pin among comments, in plain ASCII. Starting
// the YAML parser would be a tenth of the time that a passing call takes.
func onlyPin(file []byte) (pin Pin, ok bool) {
	if len(file) > maxFileSize {
		return "", false
	}
	for line := range strings.SplitSeq(string(file), "\n") {
		value, pins := strings.CutPrefix(line, "ledger: ")
		switch {
		case strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }):
			return "", false
		case line == "" || line[0] == '#':
		case pins && pin == "" && Pin(value).isWhole():
			pin = Pin(value)
		default:
			return "", false
		}
	}
	return pin, true
}

//go:embed starter.yaml
var starter string

// WithPin returns a policy file with its ledger set, and the rest as it was, though as plain UTF-8.
// For no file, it returns one that shows the common keys as comments.
func WithPin(file []byte, pin Pin) ([]byte, error) {
	content, line := string(text.AsUTF8(file)), "ledger: "+string(pin)
	if strings.TrimSpace(content) == "" {
		content = starter
	}
	newline := "\n"
	if strings.Contains(content, "\r\n") {
		newline = "\r\n"
	}
	if old := regexp.MustCompile(`(?m)^ledger *:[ \t]*["']?\w*["']?`); old.MatchString(content) {
		content = old.ReplaceAllLiteralString(content, line)
	} else {
		content = strings.TrimSuffix(content, newline) + newline + line + newline
	}
	if policy, err := Parse([]byte(content)); err != nil || policy.Ledger != pin {
		return nil, fmt.Errorf(
			"cannot add a ledger line to %s: write it with one unindented key a line", Path)
	}
	return []byte(content), nil
}
