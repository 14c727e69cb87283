package agent

import (
	"cmp"
	"time"

	"git-uap/hooks/client"
	"git-uap/hooks/internal/onetime"
	"git-uap/internal/attempt"
)

// claimLife is the longest wait between two hooks that one call fires.
const claimLife = 2 * client.Timeout

// isFirst reports whether this hook is the one to answer an event, of those that the client may
// fire for it: the user's and the project's. Neither can be sure that the client runs the other, so
// the first to come takes the event, and keeps it should the same one come again. Any denial stops
// a call, so the other has nothing to add. If it cannot tell, both answer.
func (s Site) isFirst(event, hook string, now time.Time) bool {
	if !s.Global || s.Home == nil {
		return true
	}
	return onetime.Folder{Dir: s.Home.Private("events"), Life: claimLife}.Claim(event, hook, now)
}

// leftToAnother reports whether another hook answers this call.
func (x *exchange) leftToAnother(c *Call) bool {
	name := string(x.hook.Client)
	if x.hook.Global {
		name += " global"
	}
	switch {
	case isProbe():
		return false
	case !c.Global:
		return c.hasOwnHook()
	case x.hook.Global && c.isWorkers():
		return x.adapter.Config.Runs(c.Repo) != "" // which cannot see that the machine has hooks
	case !c.Installed && c.Twin == "":
		return false // there is no other
	}
	return !c.isFirst(cmp.Or(c.Twin, string(c.Payload)), name, c.Now())
}

// hasOwnHook reports whether Cursor, which also runs Claude Code's hooks, has one of its own here.
// Nothing says in which order it runs them, so one has to stand down.
func (c *Call) hasOwnHook() bool {
	if c.Via != client.Cursor || !c.Installed {
		return false
	}
	cursor, err := client.Find(c.Via)
	return err == nil && cursor.Config.Runs(c.Repo) != ""
}

func (s Site) isWorkers() bool {
	if !s.Installed {
		return false
	}
	running, _ := attempt.Find(s.Repo) // judging reports the fault
	return running != nil
}
