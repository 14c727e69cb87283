package client

import (
	_ "embed"
	"fmt"
	"strings"

	"git-uap/hooks/internal/settings"
)

// shimHead is the part of a plugin that opencode and pi share.
//
//go:embed shims/head.js
var shimHead string

// shim fills in a JavaScript plugin, for a client that runs no commands as hooks.
func shim(name Name, source, command string) settings.WholeFile {
	blanks := strings.NewReplacer("$LAUNCHER", string(settings.Encode(command)), "$TIMEOUT",
		fmt.Sprint(Timeout.Milliseconds()))
	return settings.WholeFile{Content: blanks.Replace(shimHead + "\n" + source), Mark: mark(name)}
}
