// Package agent takes one tool call of an agent from the client's payload to the reply.
//
// [Hook.Answer] reads the [Call], finds the clone that it is made in, and gets the guard's verdict.
// What is then done about it, its [Ruling], is for the program to say: git-uap can ask people, and
// git-uap-hook can only let a call pass or hand it on. Whatever cannot be judged in time is denied
// with the cause, and each call leaves a row in the verdict log.
//
// Every tool call pays for loading this package and all that it imports.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"git-uap/hooks/client"
	"git-uap/internal/problem"
)

// Most clients run a call whose hook is late, so the hook keeps deadlines of its own.
const (
	judgeLimit = 10 * time.Second // to read the payload and judge it
	// SettleLimit is the time that [Hook.Settle] has.
	SettleLimit = client.Timeout - judgeLimit - 10*time.Second
	auditLimit  = time.Second
)

const maxPayload = 16 << 20

// errNotOurs ends a hook that has nothing to say.
var errNotOurs = errors.New("not a call for this hook")

// Hook answers an agent client that is about to call a tool.
type Hook struct {
	Client client.Name
	// IfInstalled keeps the hook silent in a clone where none was installed, and so lets hook
	// files be committed.
	IfInstalled bool
	// Global marks the hook in the user's own settings.
	Global bool
	Dir    string // where the client started the hook
	Now    func() time.Time
	// Settle rules on a call that has the guard's verdict.
	Settle func(context.Context, *Call) (Ruling, error)
	// Exit ends the process with status 0, when the reply is out and some step still hangs.
	Exit func()
}

// Answer reads a payload and prints the reply. Whatever goes wrong with the call is a denial
// that gives the cause; the errors are an unknown client and a reply that cannot be written.
func (h Hook) Answer(ctx context.Context, payload io.Reader, output io.Writer) error {
	adapter, err := client.Find(h.Client)
	if err != nil {
		return err
	}
	x := &exchange{hook: h, adapter: adapter, output: output}
	deadline := time.AfterFunc(judgeLimit, x.giveUp)
	defer deadline.Stop()

	c := h.newCall()
	var ruling Ruling
	err = recovering(func() error {
		if err := x.read(c, payload); err != nil {
			return err
		}
		if err := c.Judge(); err != nil {
			return err
		}
		if c.Attempt != nil {
			_ = c.Attempt.Fired() // at worst, the runner reports that no hook fired
		}
		deadline.Reset(SettleLimit)
		x.beginTurn(ctx, c)
		ruling, err = h.Settle(ctx, c)
		return err
	})
	switch {
	case errors.Is(err, errNotOurs):
		return x.conclude(Ruling{}, func(Ruling) {})
	case err != nil:
		return x.conclude(unjudged(err), c.Record)
	}
	return x.conclude(ruling, c.Record)
}

func (h Hook) newCall() *Call { return &Call{Caller: h.Client, Now: h.Now} }

// exchange is one payload and its one reply, which either the call or the deadline gives.
type exchange struct {
	hook    Hook
	adapter *client.Adapter
	output  io.Writer
	replied sync.Once
}

// read fills in what the call is, and where. It finds the clone also if it fails, so that the
// failure is logged.
func (x *exchange) read(c *Call, payload io.Reader) error {
	var err error
	if c.Payload, err = ReadPayload(payload); err == nil {
		c.Call, err = x.adapter.Parse(c.Payload, os.Getenv)
	}
	c.Site = x.locate(c.Cwd)
	c.Caller = cmp.Or(c.Via, c.Caller)
	switchedOff := x.hook.IfInstalled && !c.Installed
	notForUs := errors.Is(err, client.ErrNotACall) || switchedOff
	if notForUs || err == nil && x.leftToAnother(c) {
		return errNotOurs
	}
	return err
}

func (x *exchange) locate(cwd string) Site {
	return SiteOf(x.adapter, x.hook.Dir, cwd, x.hook.Global)
}

// SiteOf returns the site of a hook that a client started in dir, with cwd in its payload.
// The hook in the user's own settings is global.
func SiteOf(adapter *client.Adapter, dir, cwd string, global bool) Site {
	session := dir
	if adapter.ProjectVar != "" {
		session = cmp.Or(os.Getenv(adapter.ProjectVar), session)
	}
	return locate(session, absolute(dir, cwd), global)
}

// beginTurn lets the hooks tell the agent's changes from the person's. If it fails, the stop hook
// lets the agent stop, and no edit counts as its own.
func (x *exchange) beginTurn(ctx context.Context, c *Call) {
	if session, ok := c.turn(); ok && x.adapter.HasStopHook() {
		_ = session.Begin(ctx, c.Repo)
	}
}

// conclude replies before the audit write, which then cannot change the decision by failing or
// hanging.
func (x *exchange) conclude(ruling Ruling, audit func(Ruling)) (err error) {
	x.replied.Do(func() {
		if reply := ruling.encode(x.adapter); len(reply) > 0 {
			_, err = x.output.Write(reply)
		}
		defer time.AfterFunc(auditLimit, x.hook.Exit).Stop()
		_ = recovering(func() error { audit(ruling); return nil })
	})
	return err
}

// giveUp denies a call that is late. It logs it as a new one, since the real one is still being
// worked on.
func (x *exchange) giveUp() {
	late := fmt.Errorf("the hook reached its deadline (%s to judge, %s to ask)", judgeLimit,
		SettleLimit)
	_ = x.conclude(unjudged(late), func(ruling Ruling) { // nobody is left to tell of an error
		c := x.hook.newCall()
		c.Site = x.locate("")
		c.Record(ruling)
	})
	x.hook.Exit()
}

// ReadPayload reads what a client sends, and refuses it past a limit.
func ReadPayload(payload io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(payload, maxPayload+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the payload: %w", err)
	}
	if len(data) > maxPayload {
		return nil, problem.Newf("the payload is over the limit of %d MiB", maxPayload>>20).
			Hint("do it in smaller steps")
	}
	return data, nil
}

func recovering(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return f()
}
