package policies

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// maxFileSize bounds a policy, a set of commands and a file of missions.
const maxFileSize = 1 << 20

// LineError is a fault that is known to be on one line of a file, or to start there.
type LineError struct {
	Line int // from 1
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

func faultAt(line int, format string, args ...any) error {
	return &LineError{line, fmt.Errorf(format, args...)}
}

// ReadFile reads as much of a file as [Decode] needs to accept or refuse it.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(make([]byte, 0, 4096)) // most take one read
	_, err = content.ReadFrom(io.LimitReader(file, maxFileSize+1))
	return content.Bytes(), err
}

// Decode reads a YAML file that a person wrote. An unknown key is a [*LineError].
func Decode[T any](data []byte, into *T) error {
	if len(data) > maxFileSize {
		return fmt.Errorf("the file is larger than the limit of %d KiB", maxFileSize>>10)
	}
	if err := checkDocuments(data); err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	if _, isOurs := errors.AsType[*LineError](err); isOurs {
		return err
	}
	return inPlainWords(err)
}

// checkDocuments refuses what is not YAML, and what [vetting] finds.
func checkDocuments(data []byte) error {
	documents, err := parseDocuments(data)
	if err != nil {
		return locate(err, text.AsUTF8(data))
	}
	vetting := vetting{bangsIn(text.AsUTF8(data)), map[*yaml.Node]int{}}
	for i, document := range documents {
		if i > 0 && document.Content[0].Tag != "!!null" {
			return faultAt(document.Line,
				"a second document starts here and would be ignored: remove the ---")
		}
		if _, err := vetting.check(document); err != nil {
			return err
		}
	}
	return nil
}

// parseDocuments gives its error no line, since the library's is often missing or that of the
// enclosing block.
func parseDocuments(data []byte) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			err = inPlainWords(err)
			if placed, ok := errors.AsType[*LineError](err); ok {
				err = placed.Err
			}
			return nil, err
		}
		documents = append(documents, &document)
	}
}

// locate adds to a syntax error the first line by whose end the text has that error.
func locate(fault error, text []byte) error {
	lines := slices.Collect(bytes.Lines(text))
	first := sort.Search(len(lines), func(i int) bool {
		_, err := parseDocuments(slices.Concat(lines[:i+1]...))
		return err != nil && err.Error() == fault.Error()
	})
	if first == len(lines) {
		return fault
	}
	return &LineError{first + 1, fault}
}

// inPlainWords rewords the library's messages, which speak of Go's types.
func inPlainWords(err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = strings.Join(list.First(mismatch.Errors, 5), "; ")
	}
	for _, rewording := range [][2]string{
		{`field (.*?) not found in type [^;]+`, `unknown key "$1"`},
		{`cannot unmarshal !!(\w+)( .*?)? into \[\][^;]+`,
			`expected a list here, with a "- " before each item`},
		{`cannot unmarshal !!(map|seq) into (string|bool|int)\b`,
			`expected one value here: quote text that holds ": " or starts with [ or {`},
		{`cannot unmarshal !!\w+( .*?)? into bool`, `expected true or false here`},
		{`cannot unmarshal !!\w+( .*?)? into int\w*`, `expected a whole number here`},
		{`cannot unmarshal !!\w+( .*?)? into [^;]+`, `expected "key: value" lines here`},
		{`(found character that cannot start any token)`,
			`$1: indent with spaces, not tabs, and quote text that starts with @ or a backtick`},
		{`(unknown anchor .* referenced|did not find expected alphabetic or numeric character)`,
			`$1: quote a value that starts with * or &`},
		{`(mapping values are not allowed in this context)`,
			`$1: check the indent and the space after each colon, and quote text that holds ": "`},
		{`(did not find expected (key|'-' indicator))`,
			`$1: line it up with the lines above, ` +
				`and put quotes around the whole of a value or none of it`},
		{`(could not find expected ':')`, `$1: write "key: value", with a space after the colon`},
		{`found unexpected end of stream`, `a quote is not closed`},
		{`(invalid .*UTF-8 .*|incomplete UTF-8 .*|invalid Unicode character$)`,
			`this text is in another encoding: save the file as UTF-8`},
		{`(control characters are not allowed)`, `$1: save the file as UTF-8`},
	} {
		message = regexp.MustCompile(rewording[0]).ReplaceAllString(message, rewording[1])
	}
	return withItsLine(message)
}

// withItsLine takes the line from a message of the library's, which gives it only in words.
func withItsLine(message string) error {
	place, cause, _ := strings.Cut(message, ": ")
	number, isPlace := strings.CutPrefix(place, "line ")
	if line, err := strconv.Atoi(number); isPlace && err == nil {
		return &LineError{line, errors.New(cause)}
	}
	return errors.New(message)
}
