package policies

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"git-uap/internal/testkit/expect"
)

const cleanPolicy = `unknown: ask
gate:
  protected: ["deploy/**"]
  checks: {stubs: off}
queue:
  base: main
  checks: ["go test ./..."]
missions:
  timeout: 48h
`

func asUTF16(s string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + s)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestAPolicyAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	want, err := Parse([]byte(cleanPolicy))
	if err != nil || want.Unknown != Ask || want.Gate.Checks.Stubs != Off || want.Gate.Checks.Tests != Block {
		t.Fatalf("the clean policy gave %+v, %v", want, err)
	}
	crlf := strings.ReplaceAll(cleanPolicy, "\n", "\r\n")
	for name, saved := range map[string]string{
		"CRLF":                 crlf,
		"byte-order mark":      "\ufeff" + cleanPolicy,
		"UTF-16":               asUTF16(crlf, binary.LittleEndian),
		"big-endian UTF-16":    asUTF16(cleanPolicy, binary.BigEndian),
		"capitals":             strings.NewReplacer("ask", "Ask", "off", "OFF", "48h", "47H 60m").Replace(cleanPolicy),
		"days":                 strings.Replace(cleanPolicy, "48h", "2d", 1),
		"a branch's full name": strings.Replace(cleanPolicy, "main", "refs/heads/main", 1),
		"strings for lists":    strings.NewReplacer("[", "", "]", "").Replace(cleanPolicy),
		"document markers":     "---\n" + cleanPolicy + "---\n",
		"an empty section":     cleanPolicy + "approvals:\n",
	} {
		if got, err := Parse([]byte(saved)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAPolicyThatCannotBeReadNamesTheLineAndTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"gate:\n  protect: x\n":              `line 2: unknown key "protect"`,
		"\nunknown: refuse\n":                `line 2: "refuse" is not one of: pass, ask`,
		"unknown: ask\nunknown: pass\n":      `line 2: mapping key "unknown" already defined`,
		"queue:\n\tbatch: 2\n":               "line 2: found character that cannot start any token: indent with spaces",
		"queue:\n  batch: 0\n":               `line 2: "0" is not a whole number from 1 up`,
		"queue: main\n":                      `line 1: expected "key: value" lines`,
		"queue:\n  checks:\n  - echo a: b\n": "line 3: expected one value here: quote text",
		"gate:\n  protected: **/*.tf\n":      "quote a value that starts with *",
		"queue:\n  checks: ! grep TODO x\n":  "line 2: YAML would drop the ! here: quote",
		"\ufeffread: [é, ! a]\n":             "line 1: YAML would drop the !",
		asUTF16("queue:\r\n  checks:\r\n  - ! ls\r\n", binary.BigEndian): "line 3: YAML would drop the !",
		"queue:\n  checks: [ -f x ]\n":                                   "line 2: YAML would take [ -f x ] for a list: quote",
		"queue:\n  checks: [ $(id -u) -ne 0 ]\n":                         "for a list: quote",
		"missions:\n  timeout: 30\n":                                     `line 2: "30" is not a length of time`,
		"ledger: 3f2a\n":                                                 `line 1: "3f2a" is not a commit's full name`,
		"unknown: pass\n---\nunknown: ask\n":                             "line 2: a second document",
		"# caf\xe9\n":                                                    "save the file as UTF-8",
		strings.Repeat("#", maxFileSize+1):                               "larger than the limit of 1024 KiB",
		"read: " + strings.Repeat("[", 20_000):                           "exceeded max depth",
	} {
		if _, err := Parse([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %.200v, want %q", file, err, want)
		}
	}
}

func TestAFaultCarriesItsLineWhoeverFindsIt(t *testing.T) {
	for file, want := range map[string]int{
		"\n\nread: a: b\n":                   3,
		"gate:\n  protect: x\n  cheks: y\n":  2,
		"unknown: ask\nunknown: pass\n":      2,
		"unknown: pass\n---\nunknown: ask\n": 2,
		"\nqueue:\n  batch: 0\n":             3,
		"\nrules:\n- reason: none\n":         3,
		"\ndecide:\n  no-such-rule: ask\n":   3,
	} {
		_, err := Parse([]byte(file))
		if fault, ok := errors.AsType[*LineError](err); !ok || fault.Line != want {
			t.Errorf("%q: got %v, want a fault on line %d", file, err, want)
		}
	}
	_, err := Parse([]byte(strings.Repeat("#", maxFileSize+1)))
	if _, hasLine := errors.AsType[*LineError](err); err == nil || hasLine {
		t.Errorf("got %v, want a fault of the whole file", err)
	}
}

func TestASyntaxErrorNamesItsOwnLine(t *testing.T) {
	for file, want := range map[string]string{
		"read: a: b\n":                                    `line 1: mapping values are not allowed in this context: check the indent`,
		"```yaml\nunknown: ask\n```\n":                    "line 1: found character that cannot start any token",
		"\nqueue:\n  batch: 2\n  base: \"a\" b\n":         "line 4: did not find expected key: line it up",
		"\nqueue:\n    batch: 2\n  base: a\nread: b\n":    "line 4: did not find expected key",
		"unknown: ask\nread: 'a\nprofile: disposable\n":   "line 2: a quote is not closed",
		"unknown: ask\nread:a\nprofile: disposable\n":     "line 2: could not find expected ':'",
		"unknown: ask\n# caf\xe9\nprofile: disposable\n":  "line 2: this text is in another encoding",
		asUTF16("\r\n\r\nread: *a\r\n", binary.BigEndian): "line 3: unknown anchor",
	} {
		if _, err := Parse([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestWhatWouldBeMisreadOrSlowIsRefusedBesideItsTwin(t *testing.T) {
	keys := func(n int) string {
		var mapping strings.Builder
		for i := range n {
			fmt.Fprintf(&mapping, "k%d: a\n", i)
		}
		return mapping.String()
	}
	aliases := func(n int) string { return "k: [&a " + strings.Repeat("x", 100_000) + strings.Repeat(", *a", n) + "]" }
	for _, c := range []struct{ bad, want, good string }{
		{"k: a/**, b/**", "give each pattern by itself", `k: [a/**, "*.{c,h}", 'a\,b']`},
		{"k:\n  -a/**", "a space after the dash", "k:\n  - a/**"},
		{"k: “a/**”", "straight quotes", `k: "a/**"`},
		{`k: a\**`, "separate folders with /", `k: app/\[id\]`},
		{"goal: Fix bug #12", `line 1: YAML would drop "#12"`, "goal: Fix bug # 12\nreason: 'a' #12\nk: a #12"},
		{"check: grep -q issue #12", `drop "#12" as a comment: quote it for the shell`, "check: make # all"},
		{"goal: Sort each #include", `line 1: YAML would drop "#include"`, "goal: Don't sort # by name"},
		{`k: grep -q "issue #12" a.txt`, `line 1: YAML would drop "#12\" a.txt"`, `k: grep -q "issue" a.txt # the "12"`},
		{"k:\n- a\n- grep -q '^ # x' f", `line 3: YAML would drop "# x' f"`, "k: |\n  grep -q '^ # x' f"},
		{`k: grep "it's \" # x" f`, "as a comment", `k: grep "it's" f # it's there`},
		{`k: [grep -q "a,b,c" f]`, `line 1: YAML would end an item at the comma after "grep -q \"a"`, `k: [grep "a" f, grep "b" f]`},
		{"accept:\n- a\n- closes #7", `line 3: YAML would drop "#7"`, "accept:\n- 'closes #7'"},
		{keys(maxKeys + 1), "line 1001: this mapping is past the limit of 1000 keys", keys(maxKeys)},
		{aliases(41), "with its aliases written out", aliases(40)},
	} {
		if err := Decode([]byte(c.bad), new(map[string]Globs)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %.200v, want %q", c.bad, err, c.want)
		}
		if err := Decode([]byte(c.good), new(map[string]Globs)); err != nil {
			t.Errorf("%.60q: %.200v", c.good, err)
		}
	}
}

func TestCommandsThatLookLikeYAMLAreKeptWhenQuoted(t *testing.T) {
	for written, want := range map[string]string{
		`"! grep TODO x"`: "! grep TODO x", "test ! -f x # not!": "test ! -f x", `'[ -f x ]'`: "[ -f x ]", "[ make -j 4 ]": "make -j 4",
	} {
		if policy, err := Parse([]byte("queue:\n  checks: " + written)); err != nil || !slices.Equal(policy.Queue.Checks, Commands{want}) {
			t.Errorf("%s: got %q, %v", written, policy.Queue.Checks, err)
		}
	}
}

func TestACheckThatIsCommentedOutIsNoCheck(t *testing.T) {
	for script, want := range map[string]int{"# npm test": 0, "# tests\n      npm test": 1} {
		policy, err := Parse([]byte("queue:\n  checks:\n    - |\n      " + script))
		if checks := policy.Queue.Checks; err != nil || len(checks) != want || checks.None() {
			t.Errorf("%q: got %q, %v", script, checks, err)
		}
	}
}

func TestPinningKeepsTheRestOfTheFile(t *testing.T) {
	pin := Pin(strings.Repeat("12", 20))
	line := "ledger: " + string(pin)
	for file, want := range map[string]string{
		"unknown: ask": "unknown: ask\n" + line + "\n",
		asUTF16("unknown: ask # café\n", binary.LittleEndian): "unknown: ask # café\n" + line + "\n",
		"unknown: ask\r\n": "unknown: ask\r\n" + line + "\r\n",
		"\ufeffledger: '" + strings.Repeat("a", 40) + "' # pinned\n": line + " # pinned\n",
	} {
		if got, err := WithPin([]byte(file), pin); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v", file, got, err)
		}
	}
	if _, err := WithPin([]byte("{unknown: ask}\n"), pin); err == nil {
		t.Error("a file that the line would break was pinned")
	}
}

func TestTheStarterPolicysCommentsAreValidKeys(t *testing.T) {
	file, err := WithPin(nil, Pin(strings.Repeat("a", 40)))
	expect.OK(t, err)
	policy, err := Parse(regexp.MustCompile(`(?m)^# ( *[a-z_]+:)`).ReplaceAll(file, []byte("$1")))
	if err != nil || !slices.Equal(policy.Missions.Workers, List{"claude"}) {
		t.Errorf("got %+v, %v", policy.Missions, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{cleanPolicy, starter, "a: &a [*a]", "programs: [{program: x, rules: [{verb: y, is: reads}]}]"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if policy, err := Parse(file); err == nil && policy.Unknown != Pass && policy.Unknown != Ask {
			t.Errorf("unknown is %q", policy.Unknown)
		}
	})
}

func TestARepositorysListsKeepThePersonalEntries(t *testing.T) {
	own, err := ParsePersonal([]byte("long_lived: mine\nread: /mine\nwrappers: mine\n"))
	expect.OK(t, err)
	both, err := own.Beneath([]byte("long_lived: ours\nread: /ours\nwrappers: ours\n"))
	got := slices.Concat(List(both.LongLived), both.Read, both.Wrappers)
	if want := (List{"ours", "mine", "/ours", "/mine", "ours", "mine"}); !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBranchesAsPeopleTypeThem(t *testing.T) {
	for _, typed := range []string{
		"[v1, 'qa/{a,b}']", "v1, qa/{a,b}", "v1 qa/{a,b}", "[origin/v1, 'refs/heads/qa/{a,b}']",
		"[“v1”, 'qa/{a,b}']", "\n  -v1\n  -qa/{a,b}",
	} {
		policy, err := Parse([]byte("long_lived: " + typed))
		if want := (Branches{"v1", "qa/{a,b}"}); !slices.Equal(policy.LongLived, want) {
			t.Errorf("%q gives %q, %v", typed, policy.LongLived, err)
		}
	}
}
