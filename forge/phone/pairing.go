// Package phone puts what needs a person on their phone, and records their taps, through an ntfy
// server that they name.
//
// A [Pairing] is one person's, for one machine and all its repositories. It has two secret topics.
// Each need goes to the first once, as a letter. A letter's buttons post to the second, each a
// secret that stands for one answer to one exact request or tree. The first answer to a letter
// counts, and only while its need lasts.
//
// A tap is no signature: the server, and whoever knows the first topic, can send the same. So the
// machine's key attests it, the log says so, and nothing that is human-only or in doubt gets a
// button. The server is never waited for long, and what it misses is sent again.
package phone

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/jsonfile"
	"git-uap/internal/keyring"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger/chain"
)

const pairingFile = "pairing.json"

// ErrNotPaired says that this machine has no phone.
var ErrNotPaired = errors.New("no phone is paired with this machine")

// Pairing is a phone's topics, and its person's signed word that this machine may attest its taps.
type Pairing struct {
	Server  Server        `json:"server"`
	Topic   string        `json:"topic"`
	Answers string        `json:"answers"`
	Signed  chain.Pairing `json:"signed"`
}

// folder is among the keys, which agents may not read and jobs cannot.
func folder() (string, error) {
	keys, err := keyring.Dir()
	return filepath.Join(keys, "phone"), err
}

// Pair makes new topics, in the place of any earlier ones, and sends a first message to the phone.
func Pair(ctx context.Context, server Server, person sign.Signer, now time.Time) (Pairing, error) {
	machine, err := keyring.Runner()
	if err != nil {
		return Pairing{}, err
	}
	p := Pairing{Server: server, Topic: "uap-" + rand.Text(), Answers: "uap-" + rand.Text()}
	if p.Signed, err = chain.Pair(person, machine.PublicKey(), now); err != nil {
		return Pairing{}, err
	}
	if err := server.read(ctx, p.Answers, cached, func(string) {}); err != nil {
		return Pairing{}, err
	}
	const greeting = "Paired. What needs you will arrive here."
	hello := message{Topic: p.Topic, Title: "git uap", Text: greeting}
	if err := server.publish(ctx, hello); err != nil {
		return Pairing{}, err
	}
	if err := Unpair(); err != nil && !errors.Is(err, ErrNotPaired) {
		return Pairing{}, err
	}
	return p, p.save()
}

func (p Pairing) save() error {
	dir, err := folder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return atomicfile.WriteFlushed(filepath.Join(dir, pairingFile), data, 0o600)
}

// Paired returns this machine's pairing, or [ErrNotPaired]. It starts no process.
func Paired() (p Pairing, err error) {
	dir, err := folder()
	if err != nil {
		return p, notPaired()
	}
	err = jsonfile.Read(filepath.Join(dir, pairingFile), &p)
	if errors.Is(err, fs.ErrNotExist) {
		return p, notPaired()
	}
	if err != nil {
		return p, problem.Newf("cannot read the phone's pairing: %w", err).
			Hint("pair it again with `git uap phone SERVER`")
	}
	return p, nil
}

func notPaired() error {
	return problem.Refusef("%w", ErrNotPaired).
		Hint("name an ntfy server, as in `git uap phone https://ntfy.sh`")
}

// Unpair forgets the topics and the secret of every button, so that no tap counts from now on.
func Unpair() error {
	dir, err := folder()
	if err != nil {
		return err
	}
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return notPaired()
	}
	return os.RemoveAll(dir)
}

// Link is the address that makes the ntfy app subscribe.
func (p Pairing) Link() string { return p.Server.link(p.Topic) }
