package approvals

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/hex"
	"slices"

	"git-uap/internal/sign"
)

// A redacted command and the SHA-256 of the real one let any reader test guesses at the secret.
// So in a request that is pushed, that digest is sealed: enciphered with a key that only the
// requester has. It keeps a digest's form, and equal commands still have equal ones.

// sealed returns the action as it may be pushed.
func (a Action) sealed(requester sign.Signer) (Action, error) {
	if err := a.check(); err != nil || !a.Redacted() {
		return a, err
	}
	var err error
	a.Digest, err = applyKey(requester, cipher.Block.Encrypt, a.Digest)
	return a, err
}

// Digests returns what the SHA-256 of the exact bytes can be, since a request does not say whether
// its digest is sealed. To anyone but the requester, a sealed one gives no command's.
func (a Action) Digests(requester sign.Signer) ([]string, error) {
	if !a.Redacted() {
		return []string{a.Digest}, nil
	}
	opened, err := applyKey(requester, cipher.Block.Decrypt, a.Digest)
	return []string{opened, a.Digest}, err
}

// applyKey takes each block by itself, which is safe since a digest has no pattern to show.
func applyKey(
	requester sign.Signer, apply func(key cipher.Block, dst, src []byte), digest string,
) (string, error) {
	secret, err := sign.Derive(requester, "sealed digest")
	if err != nil {
		return "", err
	}
	key, _ := aes.NewCipher(secret[:]) // it has a key's length
	sum, err := hex.DecodeString(digest)
	if err != nil {
		return "", err
	}
	for block := range slices.Chunk(sum, aes.BlockSize) {
		apply(key, block, block)
	}
	return hex.EncodeToString(sum), nil
}

// seal prepares a question for a policy that shares requests. If one for the plain action is open,
// as from before the policy did, the question stays about that, and so files nothing shared.
func (b *Book) seal(q Question) (Question, error) {
	if !b.policy.Approvals.Share || !q.Action.Redacted() {
		return q, nil
	}
	v, err := b.readAbout(q.Action)
	if err != nil {
		return q, err
	}
	if _, isOpen := v.match(q, func(f folded) bool { return f.Status.Open() }); isOpen {
		q.unsealed = true
		return q, nil
	}
	q.Origin.Digest = q.Action.Digest
	q.Action, err = q.Action.sealed(q.Agent)
	return q, err
}
