// Package seeded makes a package's property tests draw the same cases on each run. It is for tests only.
package seeded

import (
	"flag"
	"testing"

	_ "pgregory.net/rapid" // for its flags
)

// Run is a TestMain. The command line's -rapid.seed still wins, and 0 there means a new seed.
func Run(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
