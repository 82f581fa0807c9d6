package report_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	fake "daren/internal/fake/youtube"
	"daren/internal/money"
	"daren/internal/provider"
	"daren/internal/sheet"
	"daren/internal/youtube"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/project"
	"daren/tools/report"
	"daren/tools/tooltest"
)

const day = 24 * time.Hour

// An agency has a budget of $20,000, a markup of 20%, a member "client", and the
// approved candidates 1 Heron, 2 Newt, 3 Vole and 4 Lynx. It is Monday 1 March 2027.
type agency struct {
	*tooltest.Agency
	t       *testing.T
	youtube *fake.Server
	ids     []creator.ID
}

func amount(s string) money.Amount {
	a, _ := money.Parse(s, "")
	return a
}

func newAgency(t *testing.T, channels ...fake.Channel) *agency {
	t.Parallel()
	a, clients := &agency{t: t}, map[access.TenantID]*youtube.Client{}
	if channels != nil {
		a.youtube = fake.Start(t, channels...)
		endpoint := provider.Endpoint{APIKey: fake.Key, BaseURL: a.youtube.URL()}
		clients[tooltest.Tenant] = youtube.New(youtube.Config{Endpoint: endpoint}, func() time.Time { return a.Now() })
	}
	a.Agency = tooltest.New(t, func(db store.DB) []tools.Area {
		return []tools.Area{project.Area(db, nil), report.Area(db, sheet.DefaultLimits(), clients)}
	})
	a.Focus.Project = tooltest.Project
	a.Write(func(w *records.Writer) {
		w.PutCustomer(campaign.Customer{ID: tooltest.Customer, Name: "华为", Markup: "20"})
		w.PutMember(access.Member{ID: "client", Name: "client", Role: access.Client, Customer: tooltest.Customer, TimeZone: "UTC"})
		w.PutBrief(campaign.BriefVersion{Project: tooltest.Project, Version: 1, Brief: campaign.Brief{Budget: amount("$20000")}})
		a.ids = nil
		for i, name := range []string{"Heron", "Newt", "Vole", "Lynx"} {
			c := w.AddCreators([]creator.Creator{{Platform: creator.YouTube, Name: name, Handle: name}})[0]
			w.PutCandidate(campaign.Candidate{Project: tooltest.Project, Creator: c.ID, Number: i + 1, Name: name, Selection: campaign.Approved})
			a.ids = append(a.ids, c.ID)
		}
	})
	return a
}

func (a *agency) editCandidate(number int, edit func(*campaign.Candidate)) {
	a.Write(func(w *records.Writer) {
		c, _ := w.Candidate(tooltest.Project, a.ids[number-1])
		edit(&c)
		w.PutCandidate(c)
	})
}

func (a *agency) confirm(tool, args string) tools.Result {
	a.t.Helper()
	result := a.Confirm("manager", tool, args)
	if !result.Applied || result.Status != tools.OK {
		a.t.Fatalf("%s: %s: %s", args, result.Status, result.Reason)
	}
	return result
}

func about(creator int, fields string) string {
	return fmt.Sprintf(`{"creators":[%d],%s}`, creator, fields)
}

func (a *agency) record(creator int, fields string) tools.Result {
	a.t.Helper()
	return a.confirm("record_deal", about(creator, fields))
}

func (a *agency) refuses(args, want string) {
	a.t.Helper()
	if result := a.Confirm("manager", "record_deal", args); !result.Status.Failed() || !strings.Contains(result.Reason, want) {
		a.t.Errorf("%s: got %s %q, want a refusal with %q", args, result.Status, result.Reason, want)
	}
}

func (a *agency) deal(number int) (d deal.Deal) {
	a.Read(func(r *records.Reader) { d, _ = r.Deal(tooltest.Project, a.ids[number-1]) })
	return d
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
