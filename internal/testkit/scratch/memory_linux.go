package scratch

import (
	"flag"
	"os"

	"golang.org/x/sys/unix"
)

// PreferMemory moves temporary folders to /dev/shm, which saves a package with many repositories
// about a tenth of its time. It is for TestMain. Benchmarks keep the disk, which they measure, and
// so does whoever sets TMPDIR.
func PreferMemory() {
	flag.Parse()
	chosen := os.Getenv("TMPDIR") != "" || flag.Lookup("test.bench").Value.String() != ""
	const memory, room = "/dev/shm", 1 << 30
	var fs unix.Statfs_t
	if chosen || unix.Statfs(memory, &fs) != nil {
		return
	}
	// A container's is usually small, and runs no program.
	if fs.Flags&(unix.ST_NOEXEC|unix.ST_RDONLY) == 0 && fs.Bavail*uint64(fs.Bsize) >= room {
		_ = os.Setenv("TMPDIR", memory) // it fails only for a malformed name
	}
}
