// Package aims measures Daren against its aims for latency and memory, through
// the wired app or the released binary. Its tests run the same code on small
// inputs, and check the results alone.
package aims
