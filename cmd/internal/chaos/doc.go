// Package chaos holds the tests that show Daren's promises under stress. They
// run the real binary against the fakes on loopback, while it is killed,
// starved and flooded, and then compare what people saw, what the provider
// served and what the store holds.
//
// The tests are short by default, and need Linux. docs/promises.md has the long runs.
package chaos
