package text

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
)

// JSONEncoder leaves <, > and & as they are, so that the commands in what it writes stay readable.
func JSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// JSON returns a value as [JSONEncoder] writes it, without the line break.
func JSON[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	err := JSONEncoder(&out).Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

// AppendJSON appends a string as [JSONEncoder] writes it. Plain text is spared the encoder, whose
// first use costs a short process much of its time.
func AppendJSON(to []byte, s string) []byte {
	mayNeedEscape := func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }
	if !strings.ContainsFunc(s, mayNeedEscape) {
		return append(append(append(to, '"'), s...), '"')
	}
	encoded, _ := JSON(s) // a string always encodes
	return append(to, encoded...)
}
