package policies

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/invopop/jsonschema"
	"gopkg.in/yaml.v3"

	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/text"
)

var updateDocs = flag.Bool("update-docs", false, "rewrite the policy's schema and reference from the Go types")

// accepts asks a type's own decoder.
func accepts(typ reflect.Type, text string) error {
	return yaml.Unmarshal([]byte(text), reflect.New(typ).Interface())
}

// newReflector derives schemas from the types, their decoders and their comments.
func newReflector(t *testing.T) *jsonschema.Reflector {
	r := &jsonschema.Reflector{FieldNameTag: "yaml", DoNotReference: true, RequiredFromJSONSchemaTags: true, Anonymous: true}
	r.Mapper = func(typ reflect.Type) *jsonschema.Schema { return writtenForms(r, typ) }
	expect.OK(t, r.AddGoComments("git-uap/policies", "."))
	for key, comment := range r.CommentMap {
		subject := regexp.MustCompile(`^` + path.Ext(key)[1:] + ` (is |are )?`)
		if words := subject.ReplaceAllString(text.Flat(comment), ""); words != "" {
			r.CommentMap[key] = strings.ToUpper(words[:1]) + words[1:]
		}
	}
	return r
}

// writtenForms returns the schema of a type that decodes itself, or nil.
func writtenForms(r *jsonschema.Reflector, typ reflect.Type) *jsonschema.Schema {
	either := func(forms ...*jsonschema.Schema) *jsonschema.Schema { return &jsonschema.Schema{AnyOf: forms} }
	like := func(pattern string) *jsonschema.Schema { return &jsonschema.Schema{Type: "string", Pattern: pattern} }
	integer := &jsonschema.Schema{Type: "integer"}
	switch _, choices, isEnum := strings.Cut(fmt.Sprint(accepts(typ, "nonsense")), "is not one of: "); {
	case isEnum:
		return &jsonschema.Schema{Enum: list.Map(strings.Split(choices, ", "), func(choice string) any { return choice })}
	case typ == reflect.TypeFor[Duration]():
		return like(`^([0-9.]+ ?(ms|s|m|h) ?)+$|^[0-9]+ ?d$`)
	case typ == reflect.TypeFor[Dollars]():
		return either(&jsonschema.Schema{Type: "number", Minimum: "0"}, like(`^\$?[0-9.]+$`))
	case typ == reflect.TypeFor[Pin]():
		return like(`^[0-9a-f]{40}$`)
	case typ == reflect.TypeFor[Size]():
		return either(integer, like(`^[0-9.]+ ?([KMG]i?)?B?$`))
	case typ.Kind() == reflect.Int && accepts(typ, "0") != nil:
		return &jsonschema.Schema{Type: "integer", Minimum: "1"}
	case typ.Kind() == reflect.Int:
		return &jsonschema.Schema{Type: "integer", Minimum: "0"}
	case typ.Kind() == reflect.Slice && accepts(typ, "all") == nil:
		item := r.ReflectFromType(typ.Elem())
		item.Version = ""
		return either(item, &jsonschema.Schema{Type: "array", Items: item})
	case typ.Kind() == reflect.String && strings.HasSuffix(typ.PkgPath(), "/rule"): // selectors may be bare positions
		return either(like(""), integer)
	}
	return nil
}

// keyRows gives each key of a section a row, with its default.
func keyRows(section *jsonschema.Schema, defaults reflect.Value, prefix string) (rows string) {
	for field, value := range defaults.Fields() {
		switch key := field.Tag.Get("yaml"); {
		case key == "" || key == "-":
		case key == ",inline":
			rows += keyRows(section, value, prefix)
		case field.Type.Kind() == reflect.Struct:
			rows += keyRows(section.Properties.Value(key), value, prefix+key+".")
		default:
			meaning := strings.ReplaceAll(section.Properties.Value(key).Description, "|", `\|`)
			rows += fmt.Sprintf("| `%s` | %s | %s |\n", prefix+key, shownDefault(value), meaning)
		}
	}
	return rows
}

func shownDefault(value reflect.Value) string {
	if duration, ok := reflect.TypeAssert[Duration](value); ok && duration > 0 {
		return regexp.MustCompile(`([hm])(0m)?0s$`).ReplaceAllString(time.Duration(duration).String(), "$1")
	}
	if value.IsZero() && value.Kind() != reflect.Bool {
		return ""
	}
	return fmt.Sprint(value.Interface())
}

func TestTheSchemaAndTheReferenceMatchTheTypes(t *testing.T) {
	t.Setenv("GITHUB_ACTIONS", "")
	root := newReflector(t).Reflect(Default())
	table := keyRows(root, reflect.ValueOf(Default()), "")
	root.Version, root.Description = "http://json-schema.org/draft-07/schema#", "The policy of git uap, "+Path
	encoded, err := json.MarshalIndent(root, "", "  ")
	expect.OK(t, err)
	if strings.Contains(table, "|  |\n") {
		t.Errorf("a key has no comment on its field:\n%s", table)
	}
	const header = "| Key | Default | Meaning |\n|---|---|---|\n"
	for file, derive := range map[string]func(old string) string{
		"../docs/policy.schema.json": func(string) string { return string(encoded) + "\n" },
		"../docs/policy.md": func(old string) string {
			return regexp.MustCompile(regexp.QuoteMeta(header)+`(\|.*\n)*`).ReplaceAllLiteralString(old, header+table)
		},
	} {
		old, err := os.ReadFile(file)
		switch derived := derive(string(old)); {
		case err == nil && derived == string(old):
		case *updateDocs:
			expect.OK(t, os.WriteFile(file, []byte(derived), 0o644))
		default:
			t.Errorf("%s is out of date: run `go test ./policies -run Schema -update-docs`", file)
		}
	}
}
