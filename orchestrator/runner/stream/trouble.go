package stream

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"git-uap/internal/text"
)

// Cause is what kind of thing stopped a client.
type Cause string

// The causes.
const (
	Limit Cause = "limit" // waiting mends it: a usage or rate limit, or a service that is down
	Login Cause = "login" // a person must: the login is missing or refused, or has no credit
	Cap   Cause = "cap"   // the client reached the cost cap that it was given
	Fault Cause = "fault" // any other error
)

// Trouble is an error that a client reported.
type Trouble struct {
	Cause   Cause
	Message string // the client's own words, redacted and on one line
	// ResetsAt is when a Limit ends, or zero if the client did not say.
	ResetsAt time.Time
}

// maxMessage is how much of an error's text is read.
const maxMessage = 2000

func anyOf(phrases ...string) func() *regexp.Regexp {
	return text.Pattern(`(?i)` + strings.Join(phrases, "|"))
}

var (
	statusInText = text.Pattern(
		`(?i)(?:^|(?:status|code|http|error|rejected)\W{1,4})([45]\d\d)\b`)
	unpaid = anyOf(`credit balance is too low`, `insufficient[_ ](quota|credits|balance|funds)`,
		`billing.(error|not.configured)`, `^quota exceeded\. check your plan`)
	loginRefused = anyOf(`not logged in`, `authenticat`, `unauthori[sz]ed`,
		`authorization is required`, `run /login`, `(log|sign) ?in again`,
		`(invalid|incorrect|no|missing)[ _](x-)?api[ _-]key`,
		`api.key.(is )?(not valid|invalid|missing)`,
		`token (could not be refreshed|has expired|refresh failed)`)
	limited = anyOf(`(usage|rate|weekly|session)[ _-]?limit`, `(hit|reached) your .{0,30}limit`,
		`quota`, `too many requests`, `resource.exhausted`, `capacity`, `overloaded`, `high demand`,
		`out of (extra )?usage`, `service unavailable`, `internal server error`)
	unreachable = anyOf(`connection (error|refused|reset|failed)`, `(unable to|cannot) connect`,
		`ECONN(REFUSED|RESET)`, `ENOTFOUND|EAI_AGAIN|ETIMEDOUT`, `fetch failed`,
		`request timed out`, `stream disconnected`, `error sending request`)
)

// causeOf goes by the HTTP status, which is 0 if the client gave none, and then by the words.
func causeOf(status int, message string) Cause {
	if found := statusInText().FindStringSubmatch(message); status == 0 && found != nil {
		status, _ = strconv.Atoi(found[1])
	}
	switch {
	case unpaid().MatchString(message), status == http.StatusUnauthorized:
		return Login
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		return Limit
	case limited().MatchString(message), unreachable().MatchString(message):
		return Limit
	case loginRefused().MatchString(message):
		return Login
	case status == http.StatusPaymentRequired, status == http.StatusForbidden:
		return Login
	}
	return Fault
}

func (r *Reader) troubleOf(status int, message string) Trouble {
	message = r.redact(message)
	message = text.Flat(message[:min(len(message), maxMessage)])
	trouble := Trouble{Cause: causeOf(status, message), Message: message}
	if trouble.Cause == Limit {
		trouble.ResetsAt = resetIn(message, r.now())
	}
	return trouble
}

// fail records an error that ends the run, unless the model answers after all.
func (r *Reader) fail(trouble Trouble) {
	r.endSpeech()
	earlier := r.account.Trouble
	if trouble.Message != earlier.Message && trouble.Message != r.suspicion.Message {
		r.show("", TroubleMark+trouble.Message, 1)
	}
	r.account.Trouble, r.account.Summary = trouble, ""
}

// retry records an error after which the client may go on.
func (r *Reader) retry(trouble Trouble) {
	r.endSpeech()
	r.show("", TroubleMark+trouble.Message, 1)
	if trouble.Cause != Fault {
		r.suspicion, r.linesSinceText = trouble, -1
	}
}

// complaint matches the lines with which the clients report an error when they print plain text.
// It is narrow, since a project's own output can speak of limits and logins too.
var complaint = text.Pattern(`^(?:ERROR: |Error: |\[)?(?:` + strings.Join([]string{
	`You(?:'|’)ve (?:hit|reached) your .{0,30}limit`, `Claude (?:AI )?usage limit reached`,
	`API Error: `, `Not logged in · `, `Invalid API key · `, `Failed to authenticate\. `,
	`Credit balance is too low`, `exceeded retry limit, last status`, `unexpected status \d{3} `,
	`Your access token could not be refreshed`, `stream disconnected before completion`,
	`Attempt \d+ failed`, `Error when talking to Gemini API`, `Error authenticating: `,
	`\w*(?:Quota|Authentication)Error: `, `Manual authorization is required`,
	`You have exhausted your `, `No authentication information found`,
	`Authentication failed with provider`, `Failed to get response from the AI model`,
	`No API key (?:found )?for `,
}, "|") + `)`)

// readText looks for trouble in a line that is no event.
func (r *Reader) readText(line []byte) {
	start := strings.TrimSpace(string(line[:min(len(line), maxMessage)]))
	if start == "" {
		return
	}
	if r.linesSinceText >= 0 {
		r.linesSinceText++
	}
	if !complaint().MatchString(start) {
		return
	}
	if trouble := r.troubleOf(0, string(line)); trouble.Cause != Fault {
		r.suspicion, r.linesSinceText = trouble, 0
	}
}
