// Package buildinfo tells which version of the project a program was built from.
package buildinfo

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// Version returns the version that a release's build stamped on the program. After a plain
// `go install` there is none, and it returns Go's own name for the commit, or else "dev".
func Version(stamp string) string {
	if stamp != "" {
		return stamp
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		// Building one program can leave a file that makes the checkout dirty for the next.
		stamp = strings.TrimSuffix(info.Main.Version, "+dirty")
	}
	return cmp.Or(stamp, "dev")
}
