//go:build !linux && !darwin

package process

// All sees no process here.
func All() []Entry { return nil }

// ParentAndArguments sees no process here.
func ParentAndArguments(int) (parent int, argv []string) { return 0, nil }
