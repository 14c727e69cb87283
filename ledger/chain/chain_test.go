package chain

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestMain(m *testing.M) { scratch.Main(m) }

func seal(tb testing.TB, subject, data string) (Link, error) {
	envelope, err := Wrap(Newest, "note", time.Now(), NewNonce(), data)
	expect.OK(tb, err)
	return Seal("", subject, envelope, scratch.Key(tb))
}

func TestASubjectCannotSmuggleInAnotherEntry(t *testing.T) {
	repo := scratch.New(t)
	sealed, err := seal(t, "Note\n\n{\"kind\":\"forged\"}\x1b[2J", "text")
	if err == nil {
		err = Store(repo.Repo, sealed)
	}
	expect.OK(t, err)
	chains, err := ReadAll(repo.Repo, sealed.Hash)
	expect.OK(t, err)
	if read := chains[sealed.Hash][0]; read.Flaw != nil || read.Kind != "note" || strings.ContainsAny(read.Subject, "\n\x1b") {
		t.Errorf("read back as %+v", read)
	}
}

func TestAnEntryThatNoReaderWouldTakeIsNotSealed(t *testing.T) {
	if _, err := seal(t, "Note", strings.Repeat("x", MaxSize)); err == nil || !strings.Contains(err.Error(), "the limit is") {
		t.Errorf("got %v", err)
	}
}

// FuzzOpen holds that no change to a commit gives its signer another entry.
func FuzzOpen(f *testing.F) {
	sealed, err := seal(f, "Note", "text")
	expect.OK(f, err)
	reader, _ := sealed.commit.Reader()
	commit, _ := io.ReadAll(reader)
	for _, seed := range [][]byte{commit, commit[:200], bytes.Replace(commit, []byte("text"), []byte("else"), 1), nil} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, commit []byte) {
		object := &plumbing.MemoryObject{}
		object.SetType(plumbing.CommitObject)
		_, _ = object.Write(commit)
		var link Link
		if link.open(object) == nil && (link.Kind != "note" || string(link.Data) != `"text"`) {
			t.Errorf("opened as %+v", link)
		}
	})
}
