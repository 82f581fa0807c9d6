package eval

import (
	"strings"
	"testing"
)

// This checks the harness and the scenarios against each other. It scores no model.
func TestBuiltinScenariosPassAsScripted(t *testing.T) {
	t.Parallel()
	scenarios, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range scenarios {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			wantPass(t, s, Options{})
		})
	}
}

func wantPass(t *testing.T, s Scenario, o Options) Trial {
	t.Helper()
	trial, err := Play(t.Context(), s, o)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range trial.Failures {
		t.Error(f)
	}
	t.Log("\n" + strings.Join(trial.Transcript, "\n"))
	return trial
}
