package secret

import "git-uap/internal/text"

var (
	cookieHeader = text.Pattern(`(?i)cookie["']?[: ] *["']?(?:[\w.-]+=[^\s;]*(?:; *)?)+`)
	cookieValue  = text.Pattern(`=["']?[\w%+/.:|=~-]{8,}`)
)

// RedactProse is [Redact] for an agent's words to a person, and hides all cookies. A command keeps
// those outside quotes, since the `;` between two cookies could be the shell's.
func RedactProse(text string) string {
	return Redact(cookieHeader().ReplaceAllStringFunc(text, func(header string) string {
		return cookieValue().ReplaceAllLiteralString(header, "="+mask)
	}))
}
