package eval

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/store/records"
	"daren/tools"
)

// Expect is the checks on a step, or on all the steps together.
type Expect struct {
	Calls      []Route   `yaml:"calls,omitempty"`       // each was taken
	Never      []Route   `yaml:"never,omitempty"`       // none was tried
	Applied    *[]string `yaml:"applied,omitempty"`     // the tools that took effect, and no others
	Proposes   *bool     `yaml:"proposes,omitempty"`    // a card awaits approval
	Asks       Asking    `yaml:"asks,omitempty"`        // default: no question is needed
	GivesUp    bool      `yaml:"gives_up,omitempty"`    // a turn may end at a limit
	ModelCalls *int      `yaml:"model_calls,omitempty"` // at most

	Reply  []Regexp `yaml:"reply,omitempty"`  // in Daren's words
	Card   []Regexp `yaml:"card,omitempty"`   // on a card
	Shows  []Regexp `yaml:"shows,omitempty"`  // in either
	Hides  []Regexp `yaml:"hides,omitempty"`  // in neither, in the step's room
	Silent bool     `yaml:"silent,omitempty"` // Daren shows nothing at all
	Sent   []Regexp `yaml:"sent,omitempty"`   // to the model
	Unsent []Regexp `yaml:"unsent,omitempty"`

	State []State `yaml:"state,omitempty"`
}

// Asking says whether a step calls for a question.
type Asking string

// The values, besides the zero one, under which a question is needless.
const (
	Must Asking = "must"
	May  Asking = "may"
)

// A Route is a tool call that the model may make, and others that would do as well.
type Route struct {
	Tool string  `yaml:"tool"`
	Args Pattern `yaml:"args,omitempty"`
	// Status is how the call must have ended. By default a wanted call must not have failed.
	Status tools.Status `yaml:"status,omitempty"`
	Or     []Route      `yaml:"or,omitempty"`
}

// A State is what a read tool must return. Its JSON is what daren tool prints.
type State struct {
	Call `yaml:",inline"`
	User access.MemberID `yaml:"user,omitempty"` // default: the first admin
	Has  Pattern         `yaml:"has"`
}

func (e Expect) validate() error {
	switch {
	case e.Asks != "" && e.Asks != Must && e.Asks != May:
		return errors.New("expect.asks: it must be must or may; leave it out where no question is needed")
	case slices.ContainsFunc(e.State, func(s State) bool { return s.Tool == "" || s.Has.IsZero() }):
		return errors.New("expect.state: each needs tool and has")
	case slices.ContainsFunc(slices.Concat(e.Reply, e.Card, e.Shows, e.Hides, e.Sent, e.Unsent), Regexp.IsZero):
		return errors.New("expect: an empty text matches everything")
	}
	return nil
}

// tools returns the names that the routes use.
func (e Expect) tools() (names []string) {
	for _, route := range slices.Concat(e.Calls, e.Never) {
		for _, way := range route.ways() {
			names = append(names, way.Tool)
		}
	}
	return names
}

func (r Route) ways() []Route {
	ways := []Route{r}
	for _, other := range r.Or {
		ways = append(ways, other.ways()...)
	}
	return ways
}

// takenBy reports whether call is one of the route's ways. A call that failed counts only if tried is enough.
func (r Route) takenBy(call records.TaskCall, tried bool) bool {
	status := tools.Status(call.Status)
	return slices.ContainsFunc(r.ways(), func(way Route) bool {
		ended := way.Status == status || way.Status == "" && (tried || !status.Failed())
		return way.Tool == call.Tool && ended && way.Args.matches(call.Args)
	})
}

func (r Route) String() string {
	var ways []string
	for _, way := range r.ways() {
		ways = append(ways, strings.TrimSpace(fmt.Sprint(way.Tool, way.Args, " ", way.Status)))
	}
	return strings.Join(ways, " or ")
}

func describeCalls(calls []records.TaskCall) string {
	var all []string
	for _, call := range calls {
		all = append(all, strings.TrimSpace(fmt.Sprintf("%s%s %s %s", call.Tool, call.Args, call.Status, call.Reason)))
	}
	return cmp.Or(strings.Join(all, "; "), "nothing")
}
