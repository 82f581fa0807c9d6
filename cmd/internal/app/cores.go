package app

import (
	"os"
	"runtime"
)

// ShareCores lets the process run more threads than a small machine has cores, unless
// GOMAXPROCS is set. The kernel favours a thread that has just woken, and Go's scheduler
// does not: with an import and the collector on both of two cores, each step of a click waited 10 ms.
func ShareCores() {
	const threads = 8
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) < threads {
		runtime.GOMAXPROCS(threads)
	}
}
