package text

import (
	"bytes"
	"io"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads a file as people save it: in UTF-8, or in UTF-16 with a byte-order mark. The mark is
// dropped.
func Decode(saved io.Reader) io.Reader {
	return transform.NewReader(saved, unicode.BOMOverride(transform.Nop))
}

// AsUTF8 is [Decode] for a file that has been read. What it cannot decode, it replaces.
func AsUTF8(saved []byte) []byte {
	decoded, _ := io.ReadAll(Decode(bytes.NewReader(saved)))
	return decoded
}

// Borrow returns bytes as a string, without copying them. They must stay as they are for as long as
// the string, or any part of it, is in use.
func Borrow(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
