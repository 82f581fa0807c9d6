// Package bench measures Daren, alone and beside a framework agent. It is a module of its own, so that the
// framework and the tokenizer stay out of Daren's. docs/performance.md has the command and the figures.
package bench
