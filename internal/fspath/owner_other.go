//go:build !unix

package fspath

// IsOwnFolder is false where owners are not read.
func IsOwnFolder(string) bool { return false }
