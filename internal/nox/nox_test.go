package nox_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"daren/internal/creator"
	"daren/internal/fake/mishap"
	fake "daren/internal/fake/nox"
	"daren/internal/fault"
	"daren/internal/health"
	"daren/internal/nox"
	"daren/internal/provider"
	"daren/internal/text"
)

func today() time.Time { return time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC) }

func client(base, key string) *nox.Client {
	return nox.New(nox.Config{Endpoint: provider.Endpoint{APIKey: key, BaseURL: base}, RequestsPerMinute: 60_000}, today)
}

func start(t *testing.T, creators ...fake.Creator) (*nox.Client, *fake.Server) {
	server := fake.Start(t, creators...)
	return client(server.URL(), fake.Key), server
}

func tech() provider.Query {
	return provider.Query{Text: "tech", MinEngagement: 4, Platforms: []creator.Platform{creator.Instagram}}
}

func otter() provider.Subject {
	return provider.Subject{Creator: creator.Creator{Platform: creator.YouTube, Handle: "otter"}}
}

func TestARowIsMaskedUntilItIsRead(t *testing.T) {
	c, _ := start(t, fake.Creator{Name: "Otter", Handle: "otter", Platform: "instagram", Country: "DE", Tags: []string{"tech"}, Followers: 182_000, Engagement: 0.043})
	page, err := c.Search(t.Context(), tech(), 5, nil)
	if err != nil || len(page.Rows) != 1 || page.Next != nil {
		t.Fatalf("found %+v: %v", page, err)
	}
	want := creator.Creator{
		Platform: creator.Instagram, Name: "O***r", Country: "DE", Categories: []string{"tech"},
		Followers:  &creator.Figure{Value: 182_000, Source: "NoxInfluencer", AsOf: today()},
		Engagement: &creator.Rate{Percent: 4.3, Formula: creator.Stated, Source: "NoxInfluencer", AsOf: today()},
	}
	if diff := cmp.Diff(want, page.Rows[0].Creator); diff != "" || !page.Rows[0].Masked() {
		t.Error(diff)
	}
	read, err := c.Read(t.Context(), provider.Profile, page.Rows[0])
	if got := read.Creator; err != nil || got.Name != "Otter" || got.Link != "https://www.instagram.com/otter" || got.Followers != nil {
		t.Errorf("read %+v: %v", got, err)
	}
}

func TestUnconfirmedShapesAreRead(t *testing.T) {
	c, server := start(t)
	server.Next("search", fake.Data(`{"items":[{"id":"a","tags":"phones, cameras","followers":"1200","avg_views":41000.6,"engagement_rate":1.5,"new":{}}]}`))
	page, err := c.Search(t.Context(), tech(), 5, nil)
	if err != nil {
		t.Fatal(err)
	}
	if r := page.Rows[0]; strings.Join(r.Categories, "+") != "phones+cameras" || r.Followers.Value != 1200 || r.AvgViews.Value != 41001 || r.Engagement.Percent != 150 {
		t.Errorf("read %+v", r)
	}

	march := time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)
	for _, test := range []struct {
		item           provider.Item
		resource, data string
		want           provider.Facts
	}{
		{provider.Audience, "audience", `"audience_authenticity":0.8,"regions":[{"name":"UK","value":0.57}]`, provider.Facts{Authentic: new(80.0), Regions: map[string]float64{"GB": 57}}},
		{provider.Audience, "audience", `"audience_authenticity":{"value":0},"regions":null`, provider.Facts{Authentic: new(0.0), Regions: map[string]float64{}}},
		{provider.Content, "content", `"videos":[{"content_id":7,"publish_time":1772409600000}],"top":[{"content_url":"u","pub_date":"2026-03-02"}]`, provider.Facts{Posts: []time.Time{march}}},
		{provider.Content, "content", `"all_tags":["a"],"videos":[{"content_id":"7"}]`, provider.Facts{}},
		{provider.Deals, "cooperation", `"brands":[{"brand_name":"A"}],"dispute_types":"late","estimated_price_avg":null`, provider.Facts{Sponsors: []string{"A"}, Disputes: []string{"late"}}},
	} {
		server.Next(test.resource, fake.Data(`{"creator_name":"Otter","channel_url":null,`+test.data+`}`))
		read, err := c.Read(t.Context(), test.item, otter())
		if diff := cmp.Diff(test.want, read.Facts); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", test.data, err, diff)
		}
	}
}

func TestWhatCannotBeReadIsAnErrorAndNotAnEmptyResult(t *testing.T) {
	c, server := start(t)
	for _, data := range []string{`null`, `[]`, `{}`, `{"items":null}`, `{"items":{}}`, `{"items":[{"nickname":"x"}]}`, `{"items":[{"id":"a","followers":"many"}]}`} {
		server.Next("search", fake.Data(data))
		if _, err := c.Search(t.Context(), tech(), 5, nil); provider.TroubleOf(err) != provider.Unreadable {
			t.Errorf("a search of %s gave %v", data, err)
		}
	}
	for item, data := range map[provider.Item]string{
		provider.Profile: `{"followers":5}`, provider.Audience: `{"creator_name":"O","audience_authenticity":82}`, provider.Contacts: `{"creator_name":"O"}`,
	} {
		server.Next(string(item), fake.Data(data))
		if _, err := c.Read(t.Context(), item, otter()); provider.TroubleOf(err) != provider.Unreadable {
			t.Errorf("a read of %s gave %v", data, err)
		}
	}
}

func TestTheEnvelopeDecidesWhateverTheStatus(t *testing.T) {
	c, server := start(t)
	for body, want := range map[string]provider.Trouble{
		`{"success":false,"error_code":"INVALID_API_KEY","summary":"` + fake.Key + ` is bad","action":{"hint":"check ` + fake.Key + `"}}`: provider.BadKey,
		`{"success":false,"error_code":"INSUFFICIENT_CREDIT","action":{"url":"https://noxinfluencer.com.example.org/pay"}}`:               provider.OutOfCredit,
		`{"success":false,"error_code":"INTERNAL_ERROR","summary":"SaaS 40017: 配额不足"}`:                                                    provider.PlanLimit,
		`{"success":false,"error_code":"NEW_CODE"}`: provider.Broken,
		`Just a moment…`:                            provider.Broken,
	} {
		server.Next("profile", mishap.Reply(http.StatusOK, body))
		_, err := c.Read(t.Context(), provider.Profile, otter())
		if provider.TroubleOf(err) != want {
			t.Fatalf("%s gave %v, want %s", body, err, want)
		}
		if said := err.Error() + fault.Say(err, text.ZH); strings.Contains(said, fake.Key) || strings.Contains(said, "example.org") {
			t.Errorf("the error says %s", said)
		}
	}
}

func TestAPaidReadIsSentOnce(t *testing.T) {
	c, server := start(t, fake.Creator{Name: "Otter", Handle: "otter"})
	server.Next("profile", mishap.None, mishap.HangUp) // the first leaves a connection that could be reused
	_, first := c.Read(t.Context(), provider.Profile, otter())
	_, second := c.Read(t.Context(), provider.Profile, otter())
	if first != nil || !provider.PossiblyCharged(second) || server.Calls("profile") != 2 {
		t.Errorf("%v, then %v, in %d calls", first, second, server.Calls("profile"))
	}

	gone := httptest.NewServer(nil)
	gone.Close()
	if _, err := client(gone.URL, fake.Key).Read(t.Context(), provider.Profile, otter()); provider.TroubleOf(err) != provider.Unreachable {
		t.Errorf("a call that never left gave %v", err)
	}
}

func TestQuotesAssumeNothing(t *testing.T) {
	c, server := start(t)
	server.Next("quota", mishap.Reply(http.StatusBadGateway, ""), fake.Data(`{"used_credit":12}`))
	server.Next("pricing", fake.Data(`{"items":[
		{"action":"creator_audience","unit_credit":1},{"action":"creator_audience_detail","unit_credit":"2.5"},
		{"action":"get_creator_contacts","unit_credit":3},{"action":"creator_content","unit_credit":1,"standard_quantity":10}]}`))
	got, err := c.Quote(t.Context(), provider.Search, provider.Profile, provider.Audience, provider.Content, provider.Contacts)
	want := provider.Quote{Masks: true, Prices: map[provider.Item]provider.Credits{
		provider.Search: provider.Credit / 2, provider.Audience: provider.Credit * 5 / 2, provider.Contacts: provider.Whole(3),
	}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}

	server.Next("pricing", fake.Data(`{"items":[{"action":"creator_profile"}]}`))
	if _, err := c.Quote(t.Context(), provider.Profile); provider.TroubleOf(err) != provider.Unreadable {
		t.Errorf("a list with no price gave %v", err)
	}
}

func TestCheckIsFree(t *testing.T) {
	c, server := start(t)
	server.Next("quota", mishap.None, fake.Data(`{"total_credit":30,"used_credit":30}`), fake.Data(`{"execution_available":false}`))
	for _, want := range []health.Level{health.OK, health.Warn, health.Warn} {
		if got := c.Check(t.Context()); got.Level != want {
			t.Errorf("found %+v, want %s", got, want)
		}
	}
	bad := client(server.URL(), "wrong-key").Check(t.Context())
	if bad.Level != health.Fail || !strings.Contains(bad.Fix, "providers.noxinfluencer.api_key") || server.Charged() != 0 {
		t.Errorf("found %+v", bad)
	}
}

func TestPaceKeepsEveryMinuteWithinTheLimit(t *testing.T) {
	server := fake.Start(t)
	synctest.Test(t, func(t *testing.T) {
		c := nox.New(nox.Config{Endpoint: provider.Endpoint{APIKey: fake.Key, BaseURL: server.URL()}}, time.Now)
		var calls []time.Time
		for range 120 {
			if err := c.Pace(t.Context()); err != nil {
				t.Fatal(err)
			}
			calls = append(calls, time.Now())
		}
		for i := range calls[30:] {
			if gap := calls[i+30].Sub(calls[i]); gap < time.Minute {
				t.Fatalf("31 calls in %s", gap)
			}
		}
		if all := calls[119].Sub(calls[0]); all > 5*time.Minute {
			t.Errorf("120 calls took %s", all)
		}
	})
}

func TestARateLimitHoldsBackTheNextCall(t *testing.T) {
	c, server := start(t)
	server.Next("profile", func(w http.ResponseWriter, _ *http.Request, _ http.HandlerFunc) {
		http.Error(w, `{"success":false,"error_code":"RATE_LIMITED"}`, http.StatusTooManyRequests)
	})
	if _, err := c.Read(t.Context(), provider.Profile, otter()); provider.TroubleOf(err) != provider.RateLimit {
		t.Fatal(err)
	}
	soon, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if c.Pace(soon) == nil {
		t.Error("the next call was let through at once")
	}
}
