package hooks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"git-uap/hooks/internal/client"
	"git-uap/internal/problem"
)

// Most clients run a call whose hook is late, so the hook keeps deadlines of its own.
const (
	judgeLimit  = 10 * time.Second                             // to read the payload and judge it
	settleLimit = client.Timeout - judgeLimit - 10*time.Second // for the classifier and the approval
	// A held call is let go in time to record its spend, and the spend gives up in time to say why.
	holdLimit  = settleLimit - 20*time.Second
	spendLimit = settleLimit - 5*time.Second
	auditLimit = time.Second
)

const maxPayload = 16 << 20

// errNotOurs ends a hook that has nothing to say.
var errNotOurs = errors.New("not a call for this hook")

// AgentHook answers an agent client that is about to call a tool.
type AgentHook struct {
	Client Client
	// IfInstalled keeps the hook silent in a clone where none was installed, and so lets hook files be committed.
	IfInstalled bool
	Dir         string // where the client started the hook
	Getenv      func(string) string
	Now         func() time.Time
	// Exit ends the process with status 0, when the reply is out and some step still hangs.
	Exit func()
}

// Answer reads a payload and prints the reply. Whatever goes wrong with the call is a denial
// that gives the cause; the errors are an unknown client and a reply that cannot be written.
//
// It works on the caller's goroutine, and hands large values on by pointer: growing a stack is a fair part of a passing call.
func (h AgentHook) Answer(ctx context.Context, payload io.Reader, output io.Writer) error {
	adapter, err := client.Find(h.Client)
	if err != nil {
		return err
	}
	x := &exchange{hook: h, adapter: adapter, output: output}
	deadline := time.AfterFunc(judgeLimit, x.giveUp)
	defer deadline.Stop()

	c := h.newCall()
	var result ruling
	err = recovering(func() error {
		if err := x.read(c, payload); err != nil {
			return err
		}
		if err := c.judge(); err != nil {
			return err
		}
		if c.attempt != nil {
			_ = c.attempt.Fired() // at worst, the runner reports that no hook fired
		}
		deadline.Reset(settleLimit)
		result, err = c.settle(ctx)
		return err
	})
	switch {
	case errors.Is(err, errNotOurs):
		return x.conclude(ruling{}, func(ruling) {})
	case err != nil:
		return x.conclude(failure(err), c.record)
	}
	return x.conclude(result, c.record)
}

func (h AgentHook) newCall() *toolCall {
	return &toolCall{caller: h.Client, getenv: h.Getenv, now: h.Now}
}

// exchange is one payload and its one reply, which either the call or the deadline gives.
type exchange struct {
	hook    AgentHook
	adapter *client.Adapter
	output  io.Writer
	replied sync.Once
}

// read fills in what the call is, and where. It finds the clone also if it fails, so that the failure is logged.
func (x *exchange) read(c *toolCall, payload io.Reader) error {
	data, err := readPayload(payload)
	if err == nil {
		c.Call, err = x.adapter.Parse(data, c.getenv)
	}
	c.site = x.locate(c.Cwd)
	c.caller = cmp.Or(c.Via, c.caller)
	if errors.Is(err, client.ErrNotACall) || x.hook.IfInstalled && !c.installed || c.hasOwnHook() {
		return errNotOurs
	}
	return err
}

func (x *exchange) locate(cwd string) site {
	session := x.hook.Dir
	if x.adapter.ProjectVar != "" {
		session = cmp.Or(x.hook.Getenv(x.adapter.ProjectVar), session)
	}
	return locate(session, absolute(x.hook.Dir, cwd))
}

// conclude replies before the audit write, which then cannot change the decision by failing or hanging.
func (x *exchange) conclude(result ruling, audit func(ruling)) (err error) {
	x.replied.Do(func() {
		if reply := x.adapter.Encode(result.reply()); len(reply) > 0 {
			_, err = x.output.Write(reply)
		}
		defer time.AfterFunc(auditLimit, x.hook.Exit).Stop()
		_ = recovering(func() error { audit(result); return nil })
	})
	return err
}

// giveUp denies a call that is late. It logs it as a new one, since the real one is still being worked on.
func (x *exchange) giveUp() {
	late := fmt.Errorf("the hook reached its deadline (%s to judge, %s to ask)", judgeLimit, settleLimit)
	_ = x.conclude(failure(late), func(result ruling) { // nobody is left to tell of an error
		c := x.hook.newCall()
		c.site = x.locate("")
		c.record(result)
	})
	x.hook.Exit()
}

func readPayload(payload io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(payload, maxPayload+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the payload: %w", err)
	}
	if len(data) > maxPayload {
		return nil, problem.Newf("the payload is over the limit of %d MiB", maxPayload>>20).Hint("do it in smaller steps")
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
