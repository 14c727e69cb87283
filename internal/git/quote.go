package git

import "strings"

// QuoteValue returns s as git reads it in a config file, an attributes file or a list of paths.
func QuoteValue(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(s) + `"`
}
