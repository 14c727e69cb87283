package runner

import (
	"strings"

	"git-uap/internal/atomicfile"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
)

// rehearsal is how the job of a preflight ended, and all that it printed.
type rehearsal struct {
	Result
	log    string
	keepAt string
}

// printed reports whether a probe printed its mark.
func (r rehearsal) printed(mark string) bool { return strings.Contains(r.log, "\n"+mark+"\n") }

func (r rehearsal) failure(what string) *problem.Error {
	words, _ := r.lastWords()
	return problem.Refusef("%s: %s%s%s", what, r.Reason, words, r.keepLog()).
		Hint("a job is a fresh clone, with no ignored files such as .venv or node_modules; " +
			"have missions.setup make what it needs, or correct the checks, and run this again")
}

// keepLog saves the log, which would go with the job, and returns a line that says where.
func (r rehearsal) keepLog() string {
	if r.keepAt == "" || r.log == "" {
		return ""
	}
	if err := atomicfile.Write(r.keepAt, []byte(r.log), 0o600); err != nil {
		return "\nThe whole log could not be kept: " + err.Error()
	}
	return "\nThe whole log is in " + r.keepAt
}

var (
	stackFrame = text.Pattern(`(?m)^[ \t]+(?:at|from) \S.*:\d+.*\n?`)
	// namesError prefers a line such as "TypeError: x" to the source code that is quoted above it.
	namesError   = text.Pattern(`(?i)^[\w .\[\]-]*(?:error|exception|fatal|panic|ERR!)(?:[:\[ ]|$)`)
	soundsAmiss  = text.Pattern(`(?i)error|fatal|fail|not found|no such|cannot|denied`)
	throwsOrLogs = text.Pattern(`^\s*(?:throw|raise|return) `)
)

// lastWords returns the end of what the last step printed, on lines of its own, and whether that is
// all. Many programs name the cause first, so the line that seems to is shown however far up it is.
func (r rehearsal) lastWords() (words string, whole bool) {
	const shown, longestCause = 600, 300
	output := strings.TrimRight(lastStep(r.log), " \n")
	if whole = len(output) <= shown; whole {
		return strings.TrimRight("\n"+secret.Excerpt(lastStep(r.Tail), maxTail), " \n"), true
	}
	end := secret.Excerpt(stackFrame().ReplaceAllString(lastStep(r.Tail), ""), shown)
	cause := strings.TrimSpace(secret.Redact(causeIn(stackFrame().ReplaceAllString(output, ""))))
	if !strings.Contains(end, cause) {
		end = text.Clip(strings.ToValidUTF8(cause, ""), longestCause) + "\n…\n" + end
	}
	return strings.TrimRight("\n"+end, " \n"), false
}

// causeIn returns the line of a failed step's output that is likeliest to name the cause, or "".
func causeIn(output string) string {
	lines := list.Without(strings.Split(output, "\n"), throwsOrLogs().MatchString)
	if line, found := list.Find(lines, namesError().MatchString); found {
		return line
	}
	line, _ := list.Find(lines, soundsAmiss().MatchString)
	return line
}

// lastStep returns what follows the last title in a log.
func lastStep(log string) string {
	if title := strings.LastIndex("\n"+log, "\n$ "); title >= 0 {
		_, log, _ = strings.Cut(log[title:], "\n")
	}
	return log
}
