// Package faststart fits the runtime to a program that does one thing for a millisecond. It imports
// only the runtime, and so is among the first to be initialised.
package faststart

import "runtime"

func init() {
	// A call is judged on one goroutine. With a second processor, threads are woken to look for
	// work that is not there, which is a twentieth of a passing call's processor time.
	runtime.GOMAXPROCS(1)
	reserveStack(nil)
}

// reserveStack has a large frame, and touches none of it unless there is a use for it.
//
// A stack starts small, and doubles when it is full. Each time, the runtime looks up every
// function on it in tables that are spread over megabytes of the program's file, and the page
// faults of that are a tenth of a passing call. Here no function of ours is on the stack yet.
//
//go:noinline
func reserveStack(use func(frame [48 << 10]byte)) {
	if use != nil {
		use([48 << 10]byte{})
	}
}
