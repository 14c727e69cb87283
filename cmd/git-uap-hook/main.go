// Command git-uap-hook is what agent clients run before each tool call. It answers the calls that
// pass, and hands the rest to git-uap. It is a program of its own so that it starts fast: it must
// not link go-git, go-github, cobra or net/http.
package main

import (
	"os"

	_ "git-uap/cmd/git-uap-hook/internal/faststart"
	"git-uap/hooks/relay"
	"git-uap/internal/buildinfo"
)

// version is stamped by the build.
var version string

func main() { os.Exit(relay.Main(buildinfo.Version(version), os.Args[1:])) }
