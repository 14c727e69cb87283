package chain

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/text"
)

// Envelope is the JSON that follows an entry's subject.
type Envelope struct {
	Format Format    `json:"format"`
	Kind   string    `json:"kind"`
	Time   time.Time `json:"time"` // by the signer's clock
	Nonce  string    `json:"nonce"`
	// Ledger is the ledger tip that the signer saw, in chains other than the ledger itself.
	Ledger git.Hash `json:"ledger,omitempty"`
	// Attested and Pairing hold the [Attestation].
	Attested string          `json:"attested,omitempty"`
	Pairing  *Pairing        `json:"pairing,omitempty" format:"2"`
	Data     json.RawMessage `json:"data"`
}

// NewNonce returns the name of one operation, which it keeps across retries.
func NewNonce() string { return strings.ToLower(rand.Text()[:16]) }

// Wrap puts data in an envelope, without the optional fields that the format lacks.
func Wrap[T any](format Format, kind string, at time.Time, nonce string, data T) (Envelope, error) {
	at = at.UTC().Truncate(time.Second)
	envelope := Envelope{Format: format, Kind: kind, Time: at, Nonce: nonce}
	var err error
	if envelope.Data, err = text.JSON(data); err != nil {
		return envelope, err
	}
	whole := reflect.TypeOf(data)
	if shape := (view{of: whole, format: format, optionalOnly: true}).shape(); shape != whole {
		narrowed := reflect.New(shape).Interface()
		if err := json.Unmarshal(envelope.Data, narrowed); err != nil {
			return envelope, err
		}
		envelope.Data, err = text.JSON(narrowed)
	}
	return envelope, err
}

// Unwrap returns the data of an envelope that must be in the given format, as a new value of
// the type that like has, also where E is an interface.
func Unwrap[E any](format Format, envelope Envelope, like E) (E, error) {
	if envelope.Format != format {
		return like, fmt.Errorf("it is in format %d, and the ledger in %d", envelope.Format, format)
	}
	whole := reflect.TypeOf(like)
	data := reflect.New(whole)
	if err := decode(envelope.Data, data.Interface()); err != nil {
		return like, fmt.Errorf("its data does not fit a %s entry: %w", envelope.Kind, err)
	}
	if shape := (view{of: whole, format: format}).shape(); shape != whole {
		if err := decode(envelope.Data, reflect.New(shape).Interface()); err != nil {
			field := strings.TrimPrefix(err.Error(), "json: unknown ")
			return like, format.Need(format+1,
				fmt.Sprintf("the %s of a %s entry", field, envelope.Kind))
		}
	}
	return data.Elem().Interface().(E), nil
}

// decode reads one JSON value. A field that the format lacks is an error, so no two readers see
// different entries.
func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if _, err := decoder.Token(); err != io.EOF {
		return errors.New("text follows the JSON")
	}
	return nil
}
