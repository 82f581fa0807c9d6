package fault

import (
	"fmt"
	"runtime/debug"
)

// Recover turns a panic into *err, with a label and the stack. It must be deferred directly.
func Recover(err *error, label string) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("%s: %v\n%s", label, p, debug.Stack())
	}
}
