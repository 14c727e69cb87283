package offline

import (
	"flag"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"git-uap/internal/testkit/expect"
)

// inside is an argument, not a variable, because tests empty their environment.
const inside = "offline"

// Run starts the test binary again in a new network namespace, with the given KEY=value
// pairs added to its environment, and runs body there. t must be a top-level test.
func Run(t *testing.T, body func(*testing.T), env ...string) {
	t.Helper()
	if flag.Arg(0) == inside {
		expect.OK(t, raiseLoopback())
		requireOnlyLoopback(t)
		body(t)
		return
	}
	self, err := os.Executable()
	expect.OK(t, err)
	pattern := "^" + regexp.QuoteMeta(t.Name()) + "$"
	if _, subtests, ok := strings.Cut(flag.Lookup("test.run").Value.String(), "/"); ok {
		pattern += "/" + subtests
	}
	cmd := exec.CommandContext(t.Context(), self, "-test.v", "-test.run="+pattern, inside)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), t.Output(), t.Output()
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET}
	if uid, gid := os.Getuid(), os.Getgid(); uid != 0 {
		cmd.SysProcAttr.Cloneflags |= unix.CLONE_NEWUSER
		itself := func(id int) []syscall.SysProcIDMap {
			return []syscall.SysProcIDMap{{ContainerID: id, HostID: id, Size: 1}}
		}
		cmd.SysProcAttr.UidMappings, cmd.SysProcAttr.GidMappings = itself(uid), itself(gid)
		cmd.SysProcAttr.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN}
	}
	if err := cmd.Run(); err != nil {
		t.Fatalf("in a network namespace: %v", err)
	}
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

func requireOnlyLoopback(t *testing.T) {
	t.Helper()
	interfaces, err := net.Interfaces()
	expect.OK(t, err)
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			t.Fatalf("%s is up, so this is not a new network namespace", each.Name)
		}
	}
}
