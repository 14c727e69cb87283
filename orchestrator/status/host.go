package status

import "git-uap/internal/problem"

// Host names the service that runs a project's ticks by itself, such as "GitHub Actions". It is
// empty where people run them. It changes only the words of a hint.
type Host string

// WaitOn is like the function of that name, for a refusal that the host's ticks can meet too.
func (h Host) WaitOn(err error) Wait {
	if h == "" {
		return WaitOn(err)
	}
	return Wait{Reason: err.Error(), Hint: problem.HintOf(err) + "; the next tick then goes on"}
}

// reword keeps a wait for the host's next tick from sending a person to run one of their own.
func (h Host) reword(wait Wait) Wait {
	if h != "" && wait.For == ForTick {
		wait.Hint = "wait for " + string(h)
	}
	return wait
}

func (h Host) loginHint() string {
	if h == "" {
		return "log in, then `" + TickCommand + "`"
	}
	return "log in, or renew its secret on " + string(h)
}
