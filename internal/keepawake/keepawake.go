// Package keepawake keeps the machine from going to sleep, with its system's own tool.
package keepawake

import (
	"os/exec"
	"runtime"
)

// Each tool holds its lock for as long as a command runs. That command reads a pipe from this
// process, so the lock ends with this process however that ends.
var tools = map[string][]string{
	"darwin": {"caffeinate", "-i", "-s", "cat"},
	"linux": {"systemd-inhibit", "--what=sleep", "--who=git uap", "--why=Missions are running",
		"cat"},
}

// Keep holds off sleep until release is called. Where there is no tool, or it is refused, the
// machine sleeps as it would have, which a run survives.
func Keep() (release func()) {
	tool := tools[runtime.GOOS]
	if tool == nil {
		return func() {}
	}
	cmd := exec.Command(tool[0], tool[1:]...)
	pipe, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return func() {}
	}
	go func() { _ = cmd.Wait() }()
	return func() { _ = pipe.Close() }
}
