package reviewdiff

import (
	"fmt"
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestMain(m *testing.M) { scratch.Main(m) }

func commit(r scratch.Repo, path, content string) git.Hash {
	r.Write(path, content)
	return r.CommitAll("Write " + path)
}

func read(t *testing.T, r scratch.Repo, span Span, err error) string {
	t.Helper()
	expect.OK(t, err)
	p, err := span.Read(t.Context(), r.Repo)
	expect.OK(t, err)
	name := func(f File) string { return fmt.Sprintf("%s +%d -%d", f.Path(), f.Added, f.Deleted) }
	return fmt.Sprint(list.Map(p.Code, name), list.Map(p.Tests, name), p.Cut)
}

func TestASpanLeavesOutAllThatTheWorkIsBuiltOn(t *testing.T) {
	r := scratch.New(t)
	start := commit(r, "README", "a\n")
	base := commit(r, "README", "b\n")
	r.Git("checkout", "--detach", string(start))
	below := commit(r, "lex.go", "lex\n")
	seen := commit(r, "parse é.go", "one\n")
	r.Git("merge", "--no-edit", string(base))
	r.Write("parse_test.go", "test\n")
	head := commit(r, "parse é.go", "two\n")

	span, err := Between(r.Repo, []git.Hash{base, below}, head)
	if got := read(t, r, span, err); got != "[parse é.go +1 -0] [parse_test.go +1 -0] false" {
		t.Errorf("the whole is %s", got)
	}
	span, err = span.Since(r.Repo, seen)
	if got := read(t, r, span, err); got != "[parse é.go +1 -1] [parse_test.go +1 -0] false" {
		t.Errorf("since the note it is %s", got)
	}
}

func TestAPatchPastItsLimitSaysThatItIsCut(t *testing.T) {
	r := scratch.New(t)
	start := commit(r, "README", "a\n")
	r.Write("a", "a\n")
	head := commit(r, "b", strings.Repeat(strings.Repeat("x", 1023)+"\n", maxSize>>10))
	if got := read(t, r, Span{start, head}, nil); got != "[a +1 -0] [] true" {
		t.Errorf("got %s", got)
	}
}
