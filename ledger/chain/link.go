// Package chain keeps entries as a line of SSH-signed commits, one entry each, that stock
// `git verify-commit` accepts. It knows who signed what; whether they were allowed to is for the
// fold above it.
//
// The ledger, requests and allowances all stand on it. A [Draft] is the one way to append, a [Line]
// the one way to compare two copies and to judge a push, and a [Remote] the one way to replicate.
package chain

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"

	"git-uap/internal/git"
	"git-uap/internal/git/store"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/internal/text"
)

const (
	// MaxSize bounds an entry's commit, in bytes.
	MaxSize = 1 << 20

	maxSubject = 100
)

// Link is one commit of a chain.
type Link struct {
	Hash, Parent git.Hash
	Subject      string
	Signer       sign.PublicKey
	Envelope
	// Flaw says why the commit is no signed entry at all. The chain goes on after it.
	Flaw error

	commit plumbing.EncodedObject // of a link that was sealed here
}

// Seal signs an entry that follows parent, or starts a chain. It asks no rules: see [Draft].
func Seal(parent git.Hash, subject string, envelope Envelope, signer sign.Signer) (Link, error) {
	body, err := text.JSON(envelope)
	if err != nil {
		return Link{}, err
	}
	const roomForHeaders = 8 << 10
	if len(body) > MaxSize-roomForHeaders {
		return Link{}, problem.Newf("this entry takes %d bytes, and the limit is %d KiB", len(body),
			(MaxSize-roomForHeaders)>>10).
			Hint("move the long text to a file in the repository, and name the file instead")
	}
	subject = text.Clip(text.Line(subject), maxSubject)
	var parents []git.Hash
	if parent != "" {
		parents = append(parents, parent)
	}
	commit, err := signedCommit(signer, envelope.Time, subject+"\n\n"+string(body)+"\n", parents)
	if err != nil {
		return Link{}, err
	}
	return Link{
		Hash: store.HashOf(commit.Hash()), Parent: parent,
		Subject: subject, Signer: signer.PublicKey(), Envelope: envelope, commit: commit,
	}, nil
}

// Fileless reports whether an object is a commit with the empty tree, as all in a [Draft] are.
func Fileless(repo *git.Repo, hash git.Hash) (bool, error) {
	if commit, err := repo.Lookup(string(hash) + "^{commit}"); err != nil || commit != hash {
		return false, err
	}
	tree, err := repo.Lookup(string(hash) + "^{tree}")
	return tree == git.EmptyTree, err
}

func signedCommit(
	signer sign.Signer, at time.Time, message string, parents []git.Hash,
) (plumbing.EncodedObject, error) {
	author := object.Signature{Name: "git uap", Email: "uap@invalid", When: at}
	commit := object.Commit{
		Author: author, Committer: author, TreeHash: store.Binary(git.EmptyTree), Message: message,
	}
	for _, parent := range parents {
		commit.ParentHashes = append(commit.ParentHashes, store.Binary(parent))
	}
	payload, err := signedPart(&commit)
	if err != nil {
		return nil, err
	}
	if commit.PGPSignature, err = signer.Sign(payload); err != nil {
		return nil, err
	}
	sealed := &plumbing.MemoryObject{}
	return sealed, commit.Encode(sealed)
}

// Store writes sealed links to the repository. It moves no ref.
func Store(repo *git.Repo, links ...Link) error {
	tree := &plumbing.MemoryObject{}
	tree.SetType(plumbing.TreeObject)
	objects := []plumbing.EncodedObject{tree}
	for _, link := range links {
		objects = append(objects, link.commit)
	}
	return store.WriteAll(repo, objects...)
}

// open fills in a link from its commit, or says why that is no entry.
func (l *Link) open(obj plumbing.EncodedObject) error {
	if obj.Size() > MaxSize {
		return fmt.Errorf("it is larger than the limit of %d KiB", MaxSize>>10)
	}
	var commit object.Commit
	if err := commit.Decode(obj); err != nil {
		return err
	}
	subject, body, _ := strings.Cut(commit.Message, "\n\n")
	l.Subject = strings.TrimSpace(subject)
	l.Time = commit.Committer.When.UTC()
	switch {
	case len(commit.ParentHashes) > 1:
		return errors.New("it is a merge")
	case commit.TreeHash != store.Binary(git.EmptyTree):
		return errors.New("it carries files")
	case commit.PGPSignature == "":
		return errors.New("it is not signed")
	}
	payload, err := signedPart(&commit)
	if err != nil {
		return err
	}
	if l.Signer, err = sign.Verify(payload, commit.PGPSignature); err != nil {
		return err
	}
	var envelope Envelope
	if err := decode([]byte(body), &envelope); err != nil {
		return fmt.Errorf("its message holds no entry: %w", err)
	}
	if envelope.Format == Oldest {
		older := view{of: reflect.TypeFor[Envelope](), format: envelope.Format}
		if err := decode([]byte(body), reflect.New(older.shape()).Interface()); err != nil {
			return fmt.Errorf("its message holds no entry of format %d: %w", envelope.Format, err)
		}
	}
	if envelope.Nonce == "" {
		return errors.New("it lacks a nonce")
	}
	if envelope.Time.IsZero() {
		return errors.New("it lacks a time")
	}
	l.Envelope = envelope
	return nil
}

func signedPart(commit *object.Commit) ([]byte, error) {
	unsigned := &plumbing.MemoryObject{}
	if err := commit.EncodeWithoutSignature(unsigned); err != nil {
		return nil, err
	}
	reader, err := unsigned.Reader()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
