package vetting_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"time"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fake/mishap"
	fakenox "daren/internal/fake/nox"
	"daren/internal/nox"
	"daren/internal/provider"
	"daren/internal/sheet"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/shortlist"
	"daren/tools/sourcing"
	"daren/tools/tooltest"
	"daren/tools/vetting"
)

// An office is an agency with a brief for Britain against Samsung, and an account with NoxInfluencer.
type office struct {
	*tooltest.Agency
	t   *testing.T
	nox *fakenox.Server
}

// weekly returns the dates of ten weekly posts, the last some days before a new agency's clock.
func weekly(daysAgo int) (posts []time.Time) {
	for week := range 10 {
		posts = append(posts, time.Date(2027, 3, 1-daysAgo-7*week, 9, 0, 0, 0, time.UTC))
	}
	return posts
}

// market is who the provider knows. All but Puffin and Marten are in the library.
func market() []fakenox.Creator {
	sound := func(name string, change func(*fakenox.Creator)) fakenox.Creator {
		c := fakenox.Creator{
			Name: name, Handle: strings.ToLower(name), Country: "GB", Tags: []string{"tech"}, Followers: 200_000, AvgViews: 40_000,
			Regions: map[string]float64{"GB": 0.62, "US": 0.1}, Authentic: 0.91, Posts: weekly(2), Brands: []string{"Pineapple VPN"},
		}
		change(&c)
		return c
	}
	return []fakenox.Creator{
		sound("Otter", func(c *fakenox.Creator) { c.Email, c.Estimate = "otter@example.com", 1800 }),
		sound("Puffin", func(c *fakenox.Creator) { c.Email = "puffin@example.com" }),
		sound("Marten", func(*fakenox.Creator) {}),
		sound("Heron", func(c *fakenox.Creator) { c.Authentic = 0.42 }),
		sound("Lynx", func(c *fakenox.Creator) {
			c.Regions, c.Posts, c.Brands = map[string]float64{"IN": 0.7, "GB": 0.12}, weekly(75), []string{"Samsung Mobile"}
		}),
		sound("Wren", func(c *fakenox.Creator) { c.Regions, c.Authentic, c.Posts, c.Brands = nil, 0, nil, nil }),
	}
}

func newOffice(t *testing.T, more ...provider.Provider) *office {
	t.Parallel()
	o := &office{t: t, nox: fakenox.Start(t, market()...)}
	config := nox.Config{Endpoint: provider.Endpoint{APIKey: fakenox.Key, BaseURL: o.nox.URL()}, RequestsPerMinute: 60_000}
	providers := tools.Providers{tooltest.Tenant: append(provider.Set{nox.New(config, func() time.Time { return o.Now() })}, more...)}
	o.Agency = tooltest.New(t, func(db store.DB) []tools.Area {
		return []tools.Area{sourcing.Area(db, sheet.DefaultLimits(), providers), vetting.Area(db, providers), shortlist.Area()}
	})
	o.Write(func(w *records.Writer) {
		w.PutBrief(campaign.BriefVersion{Project: tooltest.Project, Version: 1, Brief: campaign.Brief{
			Platforms: []creator.Platform{creator.YouTube}, Countries: []string{"GB"}, Categories: []string{"tech"}, Competitors: []string{"Samsung", "Apple"},
		}})
		known := []creator.Creator{{Platform: creator.Douyin, Name: "水獭君"}}
		for _, name := range []string{"Otter", "Heron", "Lynx", "Wren"} {
			known = append(known, creator.Creator{Platform: creator.YouTube, Name: name, Handle: strings.ToLower(name), Notes: "our own note"})
		}
		w.AddCreators(known)
	})
	o.Focus.Project = tooltest.Project
	return o
}

func (o *office) preview(tool, args string) tools.Result { return o.Call("manager", tool, args) }
func (o *office) approve(tool, args string) tools.Result { return o.Confirm("manager", tool, args) }

// press follows a button, with some rows ticked, as far as its own card or, if confirmed, its receipt.
func (o *office) press(card view.View, label string, confirmed bool, ticked ...int) tools.Result {
	o.t.Helper()
	for _, offer := range card.Offers {
		if !strings.HasPrefix(offer.Label, label) {
			continue
		}
		var args map[string]any
		if err := json.Unmarshal(offer.Call.Args, &args); err != nil {
			o.t.Fatal(err)
		}
		var creators []creator.ID
		for _, i := range ticked {
			if creators = append(creators, card.Rows[i].Creator); !card.Rows[i].Tickable {
				o.t.Fatalf("%s cannot be ticked", card.Rows[i].Title)
			}
			args[offer.Call.Ticks] = creators
		}
		if confirmed {
			return o.approve(offer.Call.Tool, string(tools.JSON(args)))
		}
		return o.preview(offer.Call.Tool, string(tools.JSON(args)))
	}
	o.t.Fatalf("no button %q in %+v", label, card.Offers)
	return tools.Result{}
}

// A heldJob is a vetting whose call the provider has not yet answered.
type heldJob struct {
	*mishap.Hold
	card view.View
	end  func() tools.Result
}

// holdAt approves a vetting, and returns when the provider holds the audience read of the second creator.
func (o *office) holdAt(args string) heldJob {
	j := heldJob{Hold: mishap.NewHold(o.t)}
	o.nox.Next("audience", mishap.None, j.Wait)
	var result tools.Result
	var running sync.WaitGroup
	manager, focus := o.Member("manager"), o.Focus
	running.Go(func() {
		result = o.Gate.Script(o.t.Context(), o.Runner, manager, focus, gate.Call{Tool: "vet_creators", Args: json.RawMessage(args)}, true)
	})
	o.t.Cleanup(running.Wait)
	j.end = func() tools.Result {
		j.Release()
		running.Wait()
		return result
	}
	<-j.Arrived
	o.Read(func(r *records.Reader) {
		log := r.AuditLog()
		p, _ := r.Proposal(log[len(log)-1].Proposal)
		j.card = p.View
	})
	return j
}

// books checks what the provider charged, and that the store counts as much against the budgets.
func (o *office) books(charged, counted float64) {
	o.t.Helper()
	var total provider.Cost
	o.Read(func(r *records.Reader) {
		for _, s := range r.Spends() {
			total = total.Plus(s.Counted())
		}
	})
	if got := float64(total.Credits) / float64(provider.Credit); o.nox.Charged() != charged || got != counted {
		o.t.Errorf("the provider charged %v and the books count %v, want %v and %v", o.nox.Charged(), got, charged, counted)
	}
}

func shows(t *testing.T, result tools.Result, wants ...string) {
	t.Helper()
	card := result.Reason + "\n" + result.View.String()
	for _, want := range wants {
		if !strings.Contains(card, want) {
			t.Errorf("no %q in:\n%s", want, card)
		}
	}
}

type report struct {
	Rows []struct {
		Row           int
		Name, Verdict string
		Masked        bool
		NotChecked    []string `json:"not_checked"`
	}
}

// verdicts returns each row as "name verdict".
func verdicts(t *testing.T, result tools.Result, status tools.Status, want string) {
	t.Helper()
	var got []string
	for _, row := range tooltest.Data[report](t, result, status).Rows {
		got = append(got, strings.TrimSpace(row.Name+" "+row.Verdict))
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("the rows are %q, want %q", got, want)
	}
}
