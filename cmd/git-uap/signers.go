package main

import (
	"os"

	"git-uap/internal/agentenv"
	"git-uap/internal/keyring"
	"git-uap/internal/sign"
	"git-uap/ledger"
)

// person returns the key of the person at the keyboard. It refuses an agent's shell.
func (e *env) person() (sign.Signer, error) {
	repo, err := e.home()
	if err != nil {
		return nil, err
	}
	person, err := keyring.Person(repo, e.key)
	return person.Signer, err
}

// agent returns the key of the agent that UAP_PRINCIPAL names, or else of the clone's own.
func (e *env) agent() (sign.Signer, error) {
	repo, err := e.home()
	if err != nil {
		return nil, err
	}
	return keyring.Agent(repo)
}

// personOrLead returns a named agent's key if UAP_PRINCIPAL is set, and else the person's.
// Whether that agent is the lead is for the ledger to say.
func (e *env) personOrLead() (sign.Signer, error) {
	if os.Getenv(agentenv.Principal) != "" && e.key == "" {
		return e.agent()
	}
	return e.person()
}

func inAgentsShell() bool { return agentenv.Marker() != "" }

// writer returns a writer for the ledger that signs with the key that signer finds.
func (e *env) writer(signer func() (sign.Signer, error)) (ledger.Writer, error) {
	l, err := e.ledger()
	if err != nil {
		return ledger.Writer{}, err
	}
	key, err := signer()
	return l.As(key), err
}

func (e *env) asPerson() (ledger.Writer, error) { return e.writer(e.person) }
