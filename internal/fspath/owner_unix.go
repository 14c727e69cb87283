//go:build unix

package fspath

import (
	"os"
	"syscall"
)

// IsOwnFolder reports whether a path is a folder of this user's, and no link to one.
func IsOwnFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir() && int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid()
}
