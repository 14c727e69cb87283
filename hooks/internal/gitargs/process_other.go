//go:build !linux && !darwin

package gitargs

func parentAndArguments(int) (parent int, argv []string) { return 0, nil }
