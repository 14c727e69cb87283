package source

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// render shows the nesting of statements, with each block in brackets.
func render(f *File, nodes []Node) string {
	var parts []string
	for _, n := range nodes {
		part := f.Head(n)
		for _, block := range n.Blocks {
			part = strings.Replace(part, "{}", "["+render(f, block.Nodes())+"]", 1)
		}
		parts = append(parts, strings.Repeat("@", len(n.Notes))+part)
	}
	return strings.Join(parts, "|")
}

var samples = []struct{ file, text, want string }{
	{"a.go", "if x := f('{'); x { // }\n\tg(`\n}`)\n} else {\n}", `if x := f(""); x[g("")]|else[]`},
	{"a.py", "@a\ndef f(x: int,\n):\n    '''\nend'''\n    if x: return\ny = {1: 2}",
		`@def f(x: int)[""|if x[return]]|y = {1: 2}`},
	{"a.tsx", "if (a / b)\n  f(/[/}]/, `${`}`}`)\nx = <p>it's</p>\ng()\n  .h()",
		`if (a / b)[f("", "")]|x = <p>it""|g().h()`},
	{"a.rs", "#[a(b)] fn f<'a>() { g('}', r#\"\"}\"#); }", `@fn f<'a>()[g("", r#"")]`},
	{"a.java", "@A({1}) @B void f()\n  throws E\n{ a(); b(); }", `@@void f() throws E[a()|b()]`},
	{"a.rb", "def f(a) = a\nx.each do |y|\n  g(<<~A, %w[end]) if y.end\n  end\n  A\nrescue\n  h\nend", `def f(a) = a|x.each[g("", "") if y.end|rescue[h]]`},
}

func TestParse(t *testing.T) {
	for _, sample := range samples {
		f := LanguageOf(sample.file).Parse(sample.text)
		if got := render(f, f.Nodes()); got != sample.want {
			t.Errorf("%s: got %s, want %s", sample.file, got, sample.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.text)
	}
	var checkOrder func(t *testing.T, nodes []Node, within Span)
	checkOrder = func(t *testing.T, nodes []Node, within Span) {
		for _, n := range nodes {
			if n.Whole().Start < within.Start || n.End < n.Start || n.End > within.End {
				t.Fatalf("%v is not within %v", n.Span, within)
			}
			for _, block := range n.Blocks {
				checkOrder(t, block.Nodes(), block.Span)
			}
			within.Start = n.End
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, sample := range samples {
			parsed := LanguageOf(sample.file).Parse(text)
			checkOrder(t, parsed.Nodes(), Span{End: len(text)})
			render(parsed, parsed.Nodes())
		}
	})
}

// Each expression must compile, and its filter must admit all that it matches.
func TestFiltersAdmitEveryMatch(t *testing.T) {
	seen := map[string]bool{}
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		pattern, ok := v.Interface().(Pattern)
		for i := 0; !ok && v.Kind() == reflect.Struct && i < v.NumField(); i++ {
			visit(v.Field(i))
		}
		for _, e := range pattern.expressions {
			if source := e.compiled().String(); !seen[source] {
				seen[source] = true
				// The generator does not honour assertions about position, so it gets none.
				matches := rapid.StringMatching(regexp.MustCompile(`\\b|\$(\)|\||$)|(^|[(|:)])\^`).ReplaceAllString(source, "$1$2"))
				for seed := range 20 {
					text := matches.Example(seed)
					sketch := SketchOf(text)
					for sketch.searches < 10 { // so that it notes what it lacks
						sketch.holds("")
					}
					if e.compiled().MatchString(text) && !e.filter().admits(&sketch) {
						t.Errorf("%s matches %q, which its filter refuses", source, text)
					}
				}
			}
		}
	}
	for _, load := range byExtension() {
		visit(reflect.ValueOf(*load()))
	}
}

func TestAFilterOfAnyExpressionAdmitsItsMatches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(most int, pieces ...string) (text string) {
		for range random.IntN(most + 1) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 2000 {
		source := pick(6, "a", "bc", "é", "^", "$", "|", `\b`, ".", "[ab]", "[^a]*", "a?", "(?i:c)",
			"(?:a|bc)", "(?:^|b)", "(?:c|$)", "(a|é)+", "(?:ab)*")
		re, f := regexp.MustCompile(source), newFilter(source)
		for range 30 {
			sketch := SketchOf(pick(4, "a", "b", "c", "C", "é", " "))
			if re.MatchString(sketch.text) && !f.admits(&sketch) {
				t.Fatalf("%s matches %q, which its filter refuses", source, sketch.text)
			}
		}
	}
}

func TestChangedLines(t *testing.T) {
	c := Delta{Before: "a\nb\n  c\nb\nd", After: "c\r\nnew\nb\n\na\n"}
	want := []Line{{10, "d"}}
	if len(c.Removed()) != 2 || c.Removed()[0].Text != "b" || !slices.Equal(c.Removed()[1:], want) {
		t.Errorf("removed %v", c.Removed())
	}
	if want := []Line{{3, "new"}}; !slices.Equal(c.Added(), want) {
		t.Errorf("added %v", c.Added())
	}
}
