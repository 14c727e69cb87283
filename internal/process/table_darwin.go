package process

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// All lists the processes.
func All() []Entry {
	var all []Entry
	infos, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, info := range infos {
		all = append(all, Entry{
			ID: int(info.Proc.P_pid), Parent: int(info.Eproc.Ppid), Group: int(info.Eproc.Pgid),
		})
	}
	return all
}

// Name returns the name of the file that a process runs, or "".
func Name(id int) string {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", id)
	if err != nil {
		return ""
	}
	return unix.ByteSliceToString(info.Proc.P_comm[:])
}

// ParentAndArguments returns who started a process, and its command line.
func ParentAndArguments(id int) (parent int, argv []string) {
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
