package agent

import (
	"fmt"
	"slices"

	"git-uap/hooks/classifier"
	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/hooks/verdicts"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/policies"
	"git-uap/policies/guard"
)

// Ruling is the hook's last word on a call.
type Ruling struct {
	Fate       verdicts.Fate
	Reason     string // for the log
	Message    string // for the agent, or for the person at the client's prompt
	Request    string // the id of the request that was filed or spent
	Allowance  string // the id of the allowance for exactly this call
	Classified *classifier.Consultation

	relayed bool
	reply   []byte // of a relayed call
}

// Pass lets a call run that its verdict does not stop.
func (c *Call) Pass(verdict guard.Verdict) Ruling {
	lifted := slices.ContainsFunc(verdict.Parts, func(part guard.Part) bool {
		applied, _ := c.Guard.Rule(part.Rule)
		return part.Effect == policies.Dangerous && !applied.Routine
	})
	if lifted {
		return Ruling{Fate: verdicts.Allowed, Reason: verdict.Reason}
	}
	return Ruling{Fate: verdicts.Passed, Reason: verdict.Reason}
}

// Refuse denies a call that no approval could let run.
func Refuse(verdict guard.Verdict, advice string) Ruling {
	message := fmt.Sprintf("%s %s\nhint: %s", contract.Refusal, because(verdict), advice)
	return Ruling{Fate: verdicts.Refused, Message: message}
}

// Prompt leaves a call to the client's own prompt.
func Prompt(verdict guard.Verdict) Ruling {
	return Ruling{Fate: verdicts.Prompted, Message: "git uap asks about this " + because(verdict)}
}

// Stop says that a call needs approval, and what comes next.
func Stop(fate verdicts.Fate, verdict guard.Verdict, next string) Ruling {
	message := "git uap stopped this " + because(verdict) + "\n" + text.Block(next)
	return Ruling{Fate: fate, Message: message}
}

// CouldNotAsk stops a call that needs approval, when asking for it has failed.
func CouldNotAsk(verdict guard.Verdict, err error) Ruling {
	ruling := Stop(verdicts.Failed, verdict, "Asking for approval failed: "+explain(err))
	ruling.Reason = err.Error()
	return ruling
}

// Relayed passes on the reply of another process, which has ruled on the call and logged it.
func Relayed(reply []byte) Ruling { return Ruling{relayed: true, reply: reply} }

func unjudged(err error) Ruling {
	message := "git uap could not judge this call, so it did not run: " + text.Block(explain(err))
	return Ruling{Fate: verdicts.Failed, Reason: err.Error(), Message: message}
}

func explain(err error) string { return secret.Redact(problem.Explain(err)) }

// because names the rule and, in a line of several parts, the part that it is about.
func because(verdict guard.Verdict) string {
	why := fmt.Sprintf("(%s): %s.", verdict.Rule, verdict.Reason)
	at := slices.IndexFunc(verdict.Parts, func(p guard.Part) bool { return p.Rule == verdict.Rule })
	if len(verdict.Parts) > 1 && at >= 0 {
		why += " The part in question: " + text.Clip(verdicts.Excerpt(verdict.Parts[at].Text), 200)
	}
	return text.Line(secret.Redact(why))
}

func (r Ruling) encode(adapter *client.Adapter) []byte {
	switch {
	case r.relayed:
		return r.reply
	case r.Fate.Stopped():
		return adapter.Encode(client.Reply{Permission: client.Deny, Reason: r.Message})
	case r.Fate == verdicts.Prompted:
		return adapter.Encode(client.Reply{Permission: client.Prompt, Reason: r.Message})
	}
	return adapter.Encode(client.Reply{})
}

func (r Ruling) decision() policies.Decision {
	switch r.Fate {
	case verdicts.Passed, verdicts.InScope, verdicts.Allowed:
		return policies.Pass
	case verdicts.Refused, verdicts.Failed:
		return policies.Refuse
	}
	return policies.Ask
}
