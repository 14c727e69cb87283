package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-uap/forge/phone"
	"git-uap/internal/keyring"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/orchestrator/projects"
	"git-uap/ui"
)

func newPhoneCommand(e *env) *cobra.Command {
	var off bool
	cmd := &cobra.Command{
		Use:   "phone [SERVER | --off]",
		Short: "Answer from a phone, through the ntfy app",
		Long: `Pair this machine with the ntfy app, through an ntfy server of your choice. From then
on, what needs you in any repository arrives there once. Buttons approve or deny a routine request,
and land or hold ready work that has no doubt. A waiting hook, run, tick, wait and inbox --watch
pick up the taps.

A tap is no signature: this machine's key attests it for you, and it never decides what is
human-only. With no SERVER, it shows the pairing again. A server that wants a token gets it from
` + phone.TokenVariable + `.`,
		Example: `  git uap phone https://ntfy.sh
  git uap phone --off`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := keyring.RefuseAgent(); err != nil {
				return err
			}
			switch {
			case off && len(args) > 0:
				return usageError(cmd, errors.New("--off takes no server"))
			case off:
				return runPhoneOff(e)
			case len(args) > 0:
				return runPair(cmd.Context(), e, args[0])
			}
			pairing, err := phone.Paired()
			if err != nil {
				return err
			}
			return e.show(phoneView(pairing))
		},
	}
	cmd.Flags().BoolVar(&off, "off", false,
		"end the pairing, so that nothing is sent and no tap counts")
	addSigningFlags(cmd, e)
	return cmd
}

func phoneView(p phone.Pairing) ui.Phone {
	return ui.Phone{Server: p.Server.URL, Topic: p.Topic, Link: p.Link(), Since: p.Signed.Time}
}

func runPair(ctx context.Context, e *env, address string) error {
	server, err := phone.ParseServer(address, os.Getenv(phone.TokenVariable))
	if err != nil {
		return err
	}
	person, err := e.person()
	if err != nil {
		return err
	}
	_, err = phone.Paired()
	e.preview(ui.PhoneTerms{Server: server.URL, Token: server.Token != "", Replaces: err == nil})
	if err := e.confirm("Pair a phone through it?"); err != nil {
		return err
	}
	pairing, err := phone.Pair(ctx, server, person, e.now())
	if err != nil {
		return err
	}
	err = e.show(phoneView(pairing))
	if why := readyForTaps(ctx, e, person); why != nil {
		e.warn(fmt.Errorf("this repository's needs will come without buttons: %w", why))
	}
	return err
}

// readyForTaps says why the current folder's ledger can record no tap, if it has one.
func readyForTaps(ctx context.Context, e *env, person sign.Signer) error {
	project, err := e.desk()
	if err != nil {
		return err
	}
	state, err := project.Ledger.As(person).KeepUp(ctx)
	if errors.Is(err, ledger.ErrNoLedger) {
		return nil
	}
	if err != nil {
		return err
	}
	return chain.Attestation{Pairing: &chain.Pairing{}}.CheckFormat(state.Format)
}

func runPhoneOff(e *env) error {
	err := phone.Unpair()
	if err != nil && !errors.Is(err, phone.ErrNotPaired) {
		return err
	}
	report := struct {
		Ended bool `json:"ended"`
	}{err == nil}
	return e.answer(report, func() {
		if report.Ended {
			e.printf("Ended the pairing. Nothing more is sent, " +
				"and no button that is on the phone works.\n")
		} else {
			e.printf("No phone was paired.\n")
		}
	})
}

// attendPhone sends a project's needs to a paired phone and records its taps, until leave is
// called. Warn, which may be nil, hears of a fault from another goroutine.
func attendPhone(
	ctx context.Context, project projects.Project, warn func(error),
) (leave func()) {
	quiet := *project.Ledger
	quiet.Progress, project.Ledger = nil, &quiet
	return phone.Desk{Requests: project.Book(), Needs: project.Needs, Warn: warn}.Attend(ctx)
}
