package policies

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"
)

// maxFileSize bounds a policy, a set of commands and a file of missions.
const maxFileSize = 1 << 20

// ReadFile reads as much of a file as [Decode] needs to accept or refuse it.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileSize+1))
}

// Decode reads a YAML file that a person wrote. An unknown key is an error with its line.
func Decode[T any](data []byte, into *T) error {
	if len(data) > maxFileSize {
		return fmt.Errorf("the file is larger than the limit of %d KiB", maxFileSize>>10)
	}
	if err := checkDocuments(data); err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil && !errors.Is(err, io.EOF) {
		return inPlainWords(err)
	}
	return nil
}

// checkDocuments refuses what is valid YAML, but would silently lose some of what was written.
func checkDocuments(data []byte) error {
	decoder, bangs := yaml.NewDecoder(bytes.NewReader(data)), bangsIn(asUTF8(data))
	for first := true; ; first = false {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return inPlainWords(err)
		case !first && document.Content[0].Tag != "!!null":
			return fmt.Errorf("line %d: a second document starts here and would be ignored: remove the ---", document.Line)
		}
		if err := checkTags(&document, bangs); err != nil {
			return err
		}
	}
}

type position struct{ line, column int }

// bangsIn finds each "!". The library keeps no trace of one that it took for an empty tag.
func bangsIn(text []byte) map[position]bool {
	bangs, at := map[position]bool{}, position{1, 1}
	for _, r := range string(text) {
		switch r {
		case '!':
			bangs[at] = true
		case '\n':
			at = position{at.line + 1, 0}
		}
		at.column++
	}
	return bangs
}

// checkTags keeps `! grep TODO` from being read as `grep TODO`, which is its opposite.
func checkTags(node *yaml.Node, bangs map[position]bool) error {
	if bangs[position{node.Line, node.Column}] {
		return fmt.Errorf("line %d: YAML would drop the ! here: quote text that starts with one", node.Line)
	}
	for _, child := range node.Content {
		if err := checkTags(child, bangs); err != nil {
			return err
		}
	}
	return nil
}

// asUTF8 reads a file by its byte-order mark, and drops that. The YAML library reports any other fault.
func asUTF8(file []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	return text
}

// inPlainWords rewords the library's messages, which speak of Go's types.
func inPlainWords(err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = strings.Join(mismatch.Errors[:min(len(mismatch.Errors), 5)], "; ")
	}
	for _, rewording := range [][2]string{
		{`field (.*?) not found in type [^;]+`, `unknown key "$1"`},
		{`cannot unmarshal !!(\w+)( .*?)? into \[\][^;]+`, `expected a list here, with a "- " before each item`},
		{`cannot unmarshal !!(map|seq) into (string|bool|int)\b`, `expected one value here: quote text that holds ": " or starts with [ or {`},
		{`cannot unmarshal !!\w+( .*?)? into bool`, `expected true or false here`},
		{`cannot unmarshal !!\w+( .*?)? into int\w*`, `expected a whole number here`},
		{`cannot unmarshal !!\w+( .*?)? into [^;]+`, `expected "key: value" lines here`},
		{`(found character that cannot start any token)`, `$1: indent with spaces, not tabs, and quote text that starts with @ or a backtick`},
		{`(unknown anchor .* referenced|did not find expected alphabetic or numeric character)`, `$1: quote a value that starts with * or &`},
		{`(invalid .* UTF-8 .*|incomplete UTF-8 .*|control characters are not allowed)`, `$1: save the file as UTF-8`},
	} {
		message = regexp.MustCompile(rewording[0]).ReplaceAllString(message, rewording[1])
	}
	return errors.New(message)
}
