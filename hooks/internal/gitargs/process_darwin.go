package gitargs

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// parentAndArguments returns nothing for a process that it cannot see.
func parentAndArguments(id int) (parent int, argv []string) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", id)
	if err != nil {
		return 0, nil
	}
	// This holds a count, the program's path, padding, the arguments and the environment.
	data, err := unix.SysctlRaw("kern.procargs2", id)
	if err != nil || len(data) < 4 {
		return int(info.Eproc.Ppid), nil
	}
	_, rest, _ := strings.Cut(string(data[4:]), "\x00")
	argv = strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return int(info.Eproc.Ppid), argv[:min(len(argv), int(binary.NativeEndian.Uint32(data)))]
}
