package ledger

import (
	"fmt"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger/chain"
	"git-uap/ledger/internal/cache"
)

// State is what the entries add up to.
type State struct {
	Authority
	// Waivers holds every signer's waiver, by the finding's id. See [State.ActiveWaivers].
	Waivers map[string][]Waiver `json:"waivers"`
	Work    Work                `json:"work"`
}

// Clone returns a state that shares nothing with this one.
func (s State) Clone() State { return cache.Copy(s) }

// Authority is who may do what, as of one entry.
type Authority struct {
	// ID is the ledger's first entry, which the policy pins.
	ID git.Hash `json:"id"`
	// Tip is the newest entry that is not void, and Position is its place, counting from 1.
	Tip      git.Hash `json:"tip"`
	Position int      `json:"position"`
	// Format is that of the next entry, here and in a request's chain.
	Format chain.Format `json:"format"`

	Principals []Principal `json:"principals"`
	// Lead is nil while the post is empty. Whoever acts on it checks [Lead.Holds].
	Lead *Lead `json:"lead"`
	// Anchor is the branch that every push of the ledger also advances, if an owner named one.
	Anchor string `json:"anchor,omitempty"`
}

// ByKey finds the principal that signs with key.
func (a Authority) ByKey(key sign.PublicKey) (Principal, bool) {
	return list.Find(a.Principals, func(p Principal) bool { return p.Key == key })
}

func (a Authority) isOwner(key sign.PublicKey) bool {
	p, _ := a.ByKey(key)
	return p.Role == Owner
}

// ByName finds a principal by its name, in any case.
func (a Authority) ByName(name string) (Principal, bool) {
	return list.Find(a.Principals, func(p Principal) bool {
		return strings.EqualFold(p.Name, name)
	})
}

// FreeName returns name or, if that is taken, name with the first number that makes it free.
func (a Authority) FreeName(name string) string {
	free := name
	for n := 2; ; n++ {
		if _, taken := a.ByName(free); !taken {
			return free
		}
		free = fmt.Sprint(name, "-", n)
	}
}

// ByLogin finds the person whom an owner linked to a login.
func (a Authority) ByLogin(login chain.Login) (Principal, bool) {
	return list.Find(a.Principals, func(p Principal) bool {
		return login != "" && strings.EqualFold(string(p.Login), string(login))
	})
}

// Still reports whether p, taken from an earlier state, has been enrolled ever since.
// One that was removed and added again has not: what it granted before stays ended.
func (a Authority) Still(p Principal) bool {
	now, ok := a.ByKey(p.Key)
	return ok && now.Since == p.Since
}

func (a Authority) named(name string) (Principal, error) {
	p, ok := a.ByName(name)
	if !ok {
		return p, problem.Newf("no principal is called %q", name).
			Hint("see `git uap principal list`")
	}
	return p, nil
}

// Actor returns the principal that signs with key, or says how to enrol it.
func (a Authority) Actor(key sign.PublicKey) (Principal, error) {
	signer, ok := a.ByKey(key)
	if !ok {
		return signer, problem.Refusef("the key %s is not enrolled in this ledger",
			key.Fingerprint()).
			Hint("`git uap init` prints the command that an owner runs to enrol it")
	}
	return signer, nil
}

// ActorFor returns who acts when key signs: its principal or, if key is a runner's and attests,
// the person who is linked to the login or who paired the phone.
func (a Authority) ActorFor(key sign.PublicKey, word chain.Attestation) (Principal, error) {
	signer, err := a.Actor(key)
	switch {
	case err != nil || !word.Given():
		return signer, err
	case signer.Role != Runner:
		return Principal{}, problem.Refusef("%s is not a runner, and so cannot sign for a person",
			signer.Name)
	case word.Pairing != nil && word.Login != "":
		return Principal{}, problem.Refusef("it is attested by both a login and a phone")
	case word.Pairing != nil:
		return a.pairer(key, *word.Pairing)
	}
	person, ok := a.ByLogin(word.Login)
	if !ok {
		return person, problem.Refusef("no owner has linked @%s to a principal", word.Login.Name()).
			Hint("an owner runs `git uap principal add NAME --role member --key FILE.pub " +
				"--github LOGIN`")
	}
	return person, nil
}

func (a Authority) pairer(machine sign.PublicKey, pairing chain.Pairing) (Principal, error) {
	key, err := pairing.Person(machine)
	if err != nil {
		return Principal{}, err
	}
	person, err := a.Actor(key)
	if err == nil && !person.Role.IsPerson() {
		err = problem.Refusef("%s paired that phone, and is no person", person.Name)
	}
	return person, err
}
