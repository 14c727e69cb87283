package confine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"

	"git-uap/internal/fspath"
)

// connector answers a script's connect calls. It makes the connection itself, from its own copy
// of the address, since the script could change the address once it was judged.
type connector struct {
	socketRules
	listener int
	// borrows is false where the supervisor may not use another process's socket, as in Docker.
	// The script's own call then goes on once it is judged.
	borrows bool
}

// connectCall is the kernel's seccomp_notif, for connect.
type connectCall struct {
	id                      uint64
	thread                  uint32
	_                       [5]uint32
	socket, address, length uint64
	_                       [3]uint64
}

// connectReply is the kernel's seccomp_notif_resp.
type connectReply struct {
	id    uint64
	_     int64
	errno int32
	flags uint32
}

func (c connector) ask(request uintptr, argument unsafe.Pointer) error {
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(c.listener), request, uintptr(argument))
	if errno != 0 {
		return errno
	}
	return nil
}

func (c connector) serve() {
	defer unix.Close(c.listener) // after which every call fails
	for {
		var call connectCall
		switch err := c.ask(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&call)); {
		case err == nil:
			go c.answer(call)
		case !errors.Is(err, unix.EINTR) && !errors.Is(err, unix.ENOENT):
			return
		}
	}
}

func (c connector) answer(call connectCall) {
	reply := connectReply{id: call.id}
	if err := c.connect(call); err != nil {
		errno := unix.EACCES
		errors.As(err, &errno)
		reply.errno = -int32(errno)
	} else if !c.borrows {
		reply.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
	}
	_ = c.ask(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&reply)) // the caller may have died
}

func (c connector) connect(call connectCall) error {
	address, err := call.readAddress()
	if err != nil {
		return err
	}
	family, name := address[:2], address[2:]
	switch {
	case binary.NativeEndian.Uint16(family) != unix.AF_UNIX || len(name) == 0:
	case name[0] == 0:
		isNamed := func(s boundSocket) bool { return bytes.Equal(s.name, name) }
		if err := ownsAll(isNamed); err != nil {
			return err
		}
	default:
		// The open file pins the socket that is judged, whatever becomes of its path.
		target := call.resolve(unix.ByteSliceToString(name))
		file, err := unix.Open(target, unix.O_PATH|unix.O_CLOEXEC, 0)
		if err != nil {
			return err
		}
		defer unix.Close(file)
		pinned := fmt.Sprintf("/proc/self/fd/%d", file)
		if err := c.judgeFile(pinned); err != nil {
			return err
		}
		address = slices.Concat(family, []byte(pinned))
	}
	if !c.borrows {
		return nil
	}
	return c.connectFor(call, address)
}

func (c connector) judgeFile(pinned string) error {
	path, err := os.Readlink(pinned)
	if err != nil || fspath.Within(path, c.Open...) {
		return err
	}
	var file unix.Stat_t
	if err := unix.Stat(pinned, &file); err != nil {
		return err
	}
	return ownsAll(func(s boundSocket) bool { return s.isBoundTo(file) })
}

func (c connector) connectFor(call connectCall, address []byte) error {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", call.thread))
	if err != nil {
		return err
	}
	var process int
	_, field, _ := strings.Cut(string(status), "\nTgid:")
	if _, err := fmt.Sscan(field, &process); err != nil {
		return err
	}
	socket, err := borrowFile(process, int(int32(call.socket)))
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	// If the caller still waits, its id has not gone to another process meanwhile.
	if err := c.ask(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&call.id)); err != nil {
		return err
	}
	_, _, errno := unix.Syscall(unix.SYS_CONNECT, uintptr(socket),
		uintptr(unsafe.Pointer(&address[0])), uintptr(len(address)))
	if errno != 0 {
		return errno
	}
	return nil
}

func (call connectCall) readAddress() ([]byte, error) {
	const shortest, longest = 2, 128
	length := int(int32(call.length))
	if length < shortest || length > longest {
		return nil, unix.EINVAL
	}
	address := make([]byte, length)
	local := []unix.Iovec{{Base: &address[0]}}
	local[0].SetLen(length)
	remote := []unix.RemoteIovec{{Base: uintptr(call.address), Len: length}}
	_, err := unix.ProcessVMReadv(int(call.thread), local, remote, 0)
	return address, err
}

// resolve returns what a path of the caller's is called here.
func (call connectCall) resolve(path string) string {
	caller := fmt.Sprintf("/proc/%d/", call.thread)
	if rest, own := strings.CutPrefix(path, "/proc/self/"); own {
		return caller + rest
	}
	if strings.HasPrefix(path, "/") {
		return caller + "root" + path
	}
	return caller + "cwd/" + path
}

func borrowFile(process, fd int) (int, error) {
	handle, err := unix.PidfdOpen(process, 0)
	if err != nil {
		return 0, err
	}
	defer unix.Close(handle)
	return unix.PidfdGetfd(handle, fd, 0)
}

func canBorrowFiles() bool {
	fd, err := borrowFile(os.Getpid(), lifelineFD)
	return err == nil && unix.Close(fd) == nil
}
