package verdicts

import (
	"bytes"
	"reflect"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/text"
)

// Each field is set in turn, so that one which is added to the row cannot be left out of its line.
func FuzzALineIsWhatTheEncoderWrites(f *testing.F) {
	for _, seed := range []string{"", "a <b> & c", "\"\\\n\x00\x7f", "é\u2028\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		row := Row{Time: time.Unix(1e9, 120).UTC()}
		for _, field := range reflect.ValueOf(&row).Elem().Fields() {
			row = Row{Time: row.Time}
			switch field.Kind() {
			case reflect.String:
				field.SetString(value)
			case reflect.Bool:
				field.SetBool(true)
			case reflect.Pointer:
				field.Set(reflect.New(field.Type().Elem()))
			default:
				if field.Type() != reflect.TypeFor[time.Time]() {
					t.Fatalf("set the field of type %s", field.Type())
				}
			}
			want := bytes.NewBufferString("\n")
			expect.OK(t, text.JSONEncoder(want).Encode(row))
			if got, err := row.line(); err != nil || !bytes.Equal(got, want.Bytes()) {
				t.Errorf("got %s (%v), want %s", got, err, want)
			}
		}
	})
}
