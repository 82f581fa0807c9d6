package project_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/project"
	"daren/tools/tooltest"
)

const (
	saveBrief    = "save_current_requirements"
	getBrief     = "get_current_requirements"
	saveProject  = "save_project"
	saveCustomer = "preview_customer_update"
)

// An agency has its focus on Mate 90.
type agency struct {
	*tooltest.Agency
	t *testing.T
}

func newAgency(t *testing.T) agency { return withPictures(t, nil) }

func withPictures(t *testing.T, pictures project.PictureReader) agency {
	t.Parallel()
	a := tooltest.New(t, func(db store.DB) []tools.Area { return []tools.Area{project.Area(db, pictures)} })
	a.Focus.Project = tooltest.Project
	return agency{a, t}
}

// save confirms a call as manager, and fails the test unless it is applied.
func (a agency) save(tool, args string) tools.Result {
	a.t.Helper()
	result := a.Confirm("manager", tool, args)
	if !result.Applied {
		a.t.Fatalf("%s %s: %s: %s", tool, args, result.Status, result.Reason)
	}
	return result
}

// refuses checks that a call fails, and why.
func (a agency) refuses(as access.MemberID, tool, args, reason string) {
	a.t.Helper()
	if result := a.Confirm(as, tool, args); result.Status != tools.Failed || !strings.Contains(result.Reason, reason) {
		a.t.Errorf("%s %s: got %s %q, want a failure with %q", tool, args, result.Status, result.Reason, reason)
	}
}

func (a agency) inChinese() {
	m := a.Member("manager")
	m.Lang, m.TimeZone = text.ZH, "Asia/Shanghai"
	a.Write(func(w *records.Writer) { w.PutMember(m) })
}

func (a agency) brief() (b campaign.BriefVersion) {
	a.Read(func(r *records.Reader) { b = r.Brief(tooltest.Project) })
	return b
}

func (a agency) project() (p campaign.Project) {
	a.Read(func(r *records.Reader) { p, _ = r.Project(tooltest.Project) })
	return p
}

// inClientRoom makes a call in a room that is bound to a customer.
func (a agency) inClientRoom(customer access.CustomerID, tool, args string) tools.Result {
	actor := gate.Actor{Member: a.Member("manager"), Scope: access.Scope{Customer: customer}}
	return a.Gate.Step(a.t.Context(), actor, a.Focus, []gate.Call{call(tool, args)}).Results[0]
}

func call(tool, args string) gate.Call { return gate.Call{Tool: tool, Args: json.RawMessage(args)} }

func labels(result tools.Result) (all []string) {
	for _, offer := range result.View.Offers {
		all = append(all, offer.Label)
	}
	return all
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// shows checks a card's heading and lines.
func shows(t *testing.T, result tools.Result, want ...string) {
	t.Helper()
	if result.Status.Failed() {
		t.Fatal(result.Reason)
	}
	equal(t, append([]string{result.View.Heading()}, result.View.Lines...), want)
}
