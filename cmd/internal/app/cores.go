package app

import (
	"os"
	"runtime"

	"daren/store"
)

// ShareCores lets a server run more threads than a small machine has cores, unless GOMAXPROCS
// is set. The kernel favours a thread that has just woken, and Go's scheduler does not: with an
// import and the collector on both of two cores, each step of a click waited 10 ms.
// On PostgreSQL it gains nothing, and takes the cores from a database on the same machine.
func ShareCores(db store.DB) {
	const threads = 8
	if !db.Shared() && os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) < threads {
		runtime.GOMAXPROCS(threads)
	}
}
