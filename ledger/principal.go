package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger/chain"
)

// Role is what a principal may do.
type Role string

// The roles.
const (
	Owner  Role = "owner"  // everything
	Member Role = "member" // decides requests, waives findings, runs missions and the queue
	Agent  Role = "agent"  // requests, spends its own grants, proposes missions
	Runner Role = "runner" // records claims, attempts, evidence and landings
)

// IsPerson reports whether the role is a person's.
func (r Role) IsPerson() bool { return r == Owner || r == Member }

// Principal is an enrolled key.
type Principal struct {
	Name string         `json:"name"`
	Role Role           `json:"role"`
	Key  sign.PublicKey `json:"key"`
	// Login is the account whose comments count as this person's. GitHub is its name, if it is
	// there.
	Login  chain.Login `json:"login,omitempty"`
	GitHub string      `json:"github,omitempty"`
	// Since is the position of the entry that enrolled it.
	Since int `json:"since"`
}

// DisplayName is the principal's name, or the fingerprint of a key that is not enrolled.
func (p Principal) DisplayName() string {
	if p.Name == "" {
		return p.Key.Fingerprint()
	}
	return p.Name
}

const maxName = 64

// CheckName refuses a name that could not safely be a file's name or a word of a command.
func CheckName(name string) error {
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	fits := name != "" && len(name) <= maxName
	plain := strings.Trim(name, alphanumeric+"._-@") == ""
	if !fits || !plain || !strings.Contains(alphanumeric, name[:1]) {
		return problem.Newf("%.80q cannot be a name", name).
			Hint("use up to %d ASCII letters, digits and any of . _ - @, starting with a letter "+
				"or a digit", maxName)
	}
	return nil
}

// start is the first entry. Its signer becomes the first owner.
type start struct {
	Name string `json:"name"`
}

func (e start) Subject() string { return "Start the ledger, owned by " + e.Name }

func (e start) apply(s *State, at stamp) error {
	if at.Position != 1 {
		return problem.Refusef("the ledger has been started already")
	}
	if err := CheckName(e.Name); err != nil {
		return err
	}
	s.Principals = []Principal{{Name: e.Name, Role: Owner, Key: at.Actor.Key, Since: at.Position}}
	return nil
}

// AddPrincipal enrols a key. Repeating a principal's name, role and key changes its login.
type AddPrincipal struct {
	Name string         `json:"name"`
	Role Role           `json:"role"`
	Key  sign.PublicKey `json:"key"`
	// Login is stored as GitHub in format 1. A writer may give either.
	Login  chain.Login `json:"login,omitempty" format:"2"`
	GitHub string      `json:"github,omitempty"`
}

func (e AddPrincipal) login() chain.Login {
	return cmp.Or(e.Login, chain.LoginOn(chain.GitHub, e.GitHub))
}

func (e AddPrincipal) spelledFor(format chain.Format) Entry {
	e.Login, e.GitHub = e.login(), ""
	if format == chain.Oldest && e.Login.Forge() == chain.GitHub {
		e.Login, e.GitHub = "", e.Login.Name()
	}
	return e
}

func (e AddPrincipal) Subject() string { return fmt.Sprintf("Enrol %s as %s", e.Name, e.Role) }

func (e AddPrincipal) apply(s *State, at stamp) error {
	if err := at.need("enrol principals"); err != nil {
		return err
	}
	if err := cmp.Or(e.checkForm(at.Format), CheckName(e.Name)); err != nil {
		return err
	}
	added := Principal{Name: e.Name, Role: e.Role, Key: e.Key, Login: e.login(), Since: at.Position}
	if added.Login.Forge() == chain.GitHub {
		added.GitHub = added.Login.Name()
	}
	if other, ok := s.ByLogin(added.Login); ok && other.Key != e.Key {
		return problem.Refusef("@%s is linked to %s already", added.Login.Name(), other.Name).
			Hint("see `git uap principal list`")
	}
	i := slices.IndexFunc(s.Principals, func(p Principal) bool {
		return p.Key == e.Key || strings.EqualFold(p.Name, e.Name)
	})
	if i < 0 {
		s.Principals = append(s.Principals, added)
		return nil
	}
	if err := e.checkRepeats(s.Principals[i]); err != nil {
		return err
	}
	s.Principals = slices.Clone(s.Principals)
	added.Since = s.Principals[i].Since
	s.Principals[i] = added
	return nil
}

// checkRepeats refuses an entry that has a principal's name or key, and differs in more than the
// login.
func (e AddPrincipal) checkRepeats(p Principal) error {
	const taken = "that %s is enrolled already, as the %s %s"
	const another = "choose another, or first run `git uap principal remove %s`"
	switch {
	case p.Key != e.Key:
		return problem.Refusef(taken, "name", p.Role, p.Name).Hint(another, p.Name)
	case p.Name != e.Name:
		return problem.Refusef(taken, "key", p.Role, p.Name).Hint(another, p.Name)
	case p.Role != e.Role:
		return problem.Refusef("%s is enrolled already, with the role %s", p.Name, p.Role).
			Hint("to change that, first run `git uap principal remove %s`", p.Name)
	}
	return nil
}

func (e AddPrincipal) checkForm(format chain.Format) error {
	if !slices.Contains([]Role{Owner, Member, Agent, Runner}, e.Role) {
		return problem.Newf("%.40q is not a role", e.Role).
			Hint("use owner, member, agent or runner")
	}
	if key, err := sign.ParsePublicKey(string(e.Key)); err != nil {
		return problem.Newf("the key of %.80q is not an SSH public key", e.Name)
	} else if key != e.Key {
		return problem.Newf("the key of %.80q has text besides its type and its value", e.Name)
	}
	switch login := e.login(); {
	case login == "":
		return nil
	case !e.Role.IsPerson():
		return problem.Refusef("only a person can be linked to a login").Hint("leave out --github")
	case format <= chain.Oldest:
		return CheckName(login.Name())
	case e.GitHub != "":
		return problem.Newf("format %d has the field login in place of github", format)
	case login.Forge() == "":
		return problem.Newf("the login %.80q does not name its forge", login.Name())
	case CheckName(login.Forge()) != nil:
		return problem.Newf("%.80q cannot be a forge's name", login.Forge())
	default:
		return CheckName(login.Name())
	}
}

// RemovePrincipal ends a principal's authority, and its post if it is the lead.
type RemovePrincipal struct {
	Name string `json:"name"`
}

func (e RemovePrincipal) Subject() string { return "Remove " + e.Name }

func (e RemovePrincipal) apply(s *State, at stamp) error {
	if err := at.need("remove principals"); err != nil {
		return err
	}
	leaving, err := s.named(e.Name)
	if err != nil {
		return err
	}
	isOtherOwner := func(p Principal) bool { return p.Role == Owner && p != leaving }
	if !slices.ContainsFunc(s.Principals, isOtherOwner) {
		return problem.Refusef("%s is the last owner, and cannot be removed", leaving.Name).
			Hint("first enrol another with `git uap principal add NAME --role owner " +
				"--key FILE.pub`")
	}
	s.Principals = list.Without(s.Principals, func(p Principal) bool { return p == leaving })
	if s.Lead != nil && s.Lead.Key == leaving.Key {
		s.Lead = nil
	}
	return nil
}
