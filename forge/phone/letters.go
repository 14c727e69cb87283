package phone

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/confine"
	"git-uap/internal/git"
	"git-uap/internal/jsonfile"
	"git-uap/internal/sleep"
	"git-uap/ledger/mission"
)

// answer is what a button stands for. It is also the button's label.
type answer string

const (
	approve answer = "Approve"
	deny    answer = "Deny"
	land    answer = "Land"
	hold    answer = "Hold"
)

// letter is one need, as it is put to the phone. It is kept before it is sent, and until the need
// has gone.
type letter struct {
	Title, Text string
	Buttons     []button `json:",omitempty"`
	// Request or Work is exactly what the buttons are about.
	Request *exactRequest `json:",omitempty"`
	Work    *exactWork    `json:",omitempty"`

	Written time.Time
	// Expires is when its need ends by itself, if it does.
	Expires time.Time `json:",omitzero"`
	Sent    bool
	// Answer is the first tap. It is kept before it is obeyed, and no later one counts.
	Answer answer `json:",omitempty"`
	Obeyed bool   `json:",omitempty"`
}

type button struct {
	Answer answer
	Secret string
}

type exactRequest struct {
	ID   mission.RequestID
	Root git.Hash
}

type exactWork struct {
	Mission  mission.ID
	Revision int
	Head     git.Hash
}

// awaited reports whether a tap could still come.
func (l *letter) awaited() bool { return l.Sent && len(l.Buttons) > 0 && l.Answer == "" }

// unobeyed reports whether a tap has come, and is not yet recorded.
func (l *letter) unobeyed() bool { return l.Answer != "" && !l.Obeyed }

// letters is one repository's, by the key of each need.
type letters struct {
	All map[string]*letter
	// Rest is until when a busy server is left alone.
	Rest time.Time `json:",omitzero"`
}

func (ls letters) some(test func(*letter) bool) bool {
	for _, l := range ls.All {
		if test(l) {
			return true
		}
	}
	return false
}

// withSecret returns the letter that a message answers, if that is still to be answered.
func (ls letters) withSecret(secret string) (*letter, answer) {
	for _, l := range ls.All {
		for _, b := range l.Buttons {
			if b.Secret == secret && l.Answer == "" {
				return l, b.Answer
			}
		}
	}
	return nil, ""
}

// box is the file that holds a repository's letters under one pairing.
type box string

func boxOf(p Pairing, repo *git.Repo) (box, error) {
	dir, err := folder()
	name := sha256.Sum256([]byte(p.Topic + repo.CommonDir))
	return box(filepath.Join(dir, fmt.Sprintf("letters-%x", name[:8]))), err
}

func (b box) read() (letters, error) {
	ls := letters{All: map[string]*letter{}}
	err := jsonfile.ReadIfThere(string(b), &ls)
	return ls, err
}

// change lets edit work on the letters, alone among processes.
func (b box) change(edit func(*letters)) (letters, error) {
	lock, err := b.lock(context.Background(), "change")
	if err != nil {
		return letters{}, err
	}
	defer lock.Close()
	ls, err := b.read()
	if err != nil {
		return ls, err
	}
	before, _ := json.Marshal(ls)
	edit(&ls)
	after, err := json.Marshal(ls)
	if err != nil || bytes.Equal(before, after) {
		return ls, err
	}
	return ls, atomicfile.WriteFlushed(string(b), after, 0o600)
}

// lock waits a short while for its turn at one kind of work. It fails once the pairing has ended.
func (b box) lock(ctx context.Context, work string) (*confine.Held, error) {
	const poll = 20 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		lock, err := confine.Lock(string(b) + "." + work)
		if !errors.Is(err, confine.ErrLocked) || sleep.For(ctx, poll) != nil {
			return lock, err
		}
	}
}
