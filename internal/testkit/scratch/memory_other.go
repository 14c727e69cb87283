//go:build !linux

package scratch

// PreferMemory does nothing, since only Linux has a folder in memory by default.
func PreferMemory() {}
