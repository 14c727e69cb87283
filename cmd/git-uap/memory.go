package main

import (
	"runtime"
	"runtime/debug"
)

// postponeCollection lets the heap reach about 240 MB before garbage is first collected, and
// then restores the usual pace. That saves a sixth of the time of a short command that reads much,
// such as a commit's files or a thousand requests. Unlike a high GOGC, it does not multiply the
// memory that a large input takes.
func postponeCollection() {
	const percent = 6000 // of the 4 MB at which the runtime would start
	usual := debug.SetGCPercent(percent)
	if usual != percent { // else an earlier call will restore it
		// The first collection frees this object. As a pointer, it is not packed together with
		// others.
		runtime.AddCleanup(new(*int), func(usual int) { debug.SetGCPercent(usual) }, usual)
	}
}
