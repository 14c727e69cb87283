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
// It works on the caller's goroutine, since growing the stack of a new one is a fair part of a passing call.
func (h AgentHook) Answer(ctx context.Context, payload io.Reader, output io.Writer) error {
	adapter, err := client.Find(h.Client)
	if err != nil {
		return err
	}
	var once sync.Once
	var writeErr error
	// The reply goes out before the audit write, which then cannot change it by failing or hanging.
	conclude := func(result ruling, audit func(ruling)) {
		once.Do(func() {
			if reply := adapter.Encode(result.reply()); len(reply) > 0 {
				_, writeErr = output.Write(reply)
			}
			defer time.AfterFunc(auditLimit, h.Exit).Stop()
			_ = recovering(func() error { audit(result); return nil })
		})
	}
	deadline := time.AfterFunc(judgeLimit, func() {
		late := fmt.Errorf("the hook reached its deadline (%s to judge, %s to ask)", judgeLimit, settleLimit)
		conclude(failure(late), func(r ruling) { h.newCall(adapter, client.Call{}).record(r) })
		h.Exit()
	})
	defer deadline.Stop()

	c := &toolCall{} // outside every clone until it is read
	var result ruling
	err = recovering(func() error {
		call, err := h.read(adapter, payload)
		c = h.newCall(adapter, call)
		if errors.Is(err, client.ErrNotACall) || h.IfInstalled && !c.installed || c.hasOwnHook() {
			return errNotOurs
		}
		if err != nil {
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
		conclude(ruling{}, func(ruling) {})
	case err != nil:
		conclude(failure(err), c.record)
	default:
		conclude(result, c.record)
	}
	return writeErr
}

func (h AgentHook) read(adapter *client.Adapter, payload io.Reader) (client.Call, error) {
	data, err := io.ReadAll(io.LimitReader(payload, maxPayload+1))
	if err != nil {
		return client.Call{}, fmt.Errorf("cannot read the payload: %w", err)
	}
	if len(data) > maxPayload {
		return client.Call{}, problem.Newf("the payload is over the limit of %d MiB", maxPayload>>20).Hint("do it in smaller steps")
	}
	return adapter.Parse(data, h.Getenv)
}

func (h AgentHook) newCall(adapter *client.Adapter, call client.Call) *toolCall {
	var project string
	if adapter.ProjectVar != "" {
		project = h.Getenv(adapter.ProjectVar)
	}
	return &toolCall{
		Call: call, site: locate(cmp.Or(project, h.Dir), absolute(h.Dir, call.Cwd)),
		caller: cmp.Or(call.Via, h.Client), getenv: h.Getenv, now: h.Now,
	}
}

func recovering(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return f()
}
