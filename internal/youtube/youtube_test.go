package youtube_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fake/mishap"
	fake "daren/internal/fake/youtube"
	"daren/internal/health"
	"daren/internal/provider"
	"daren/internal/youtube"
)

func today() time.Time { return time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC) }

func client(server *fake.Server, key string) *youtube.Client {
	return youtube.New(youtube.Config{Endpoint: provider.Endpoint{APIKey: key, BaseURL: server.URL()}}, today)
}

func channel(handle, country string, subscribers int64) fake.Channel {
	return fake.Channel{Title: handle, Handle: handle, Country: country, About: "tech", Subscribers: subscribers, Videos: []fake.Video{
		{Published: today(), Views: 1000, Comments: 10}, {Published: today().AddDate(0, 0, -7), Views: 3001, Comments: 30},
	}}
}

func handles(page provider.Page) (all []string) {
	for _, row := range page.Rows {
		all = append(all, row.Handle)
	}
	return all
}

func TestASearchReturnsTheChannelsThatFit(t *testing.T) {
	server := fake.Start(t, channel("otter", "GB", 324_000), channel("abroad", "US", 324_000), channel("small", "GB", 900),
		channel("hidden", "GB", 0), channel("stateless", "", 80_000))
	q := provider.Query{Categories: []string{"tech", "phones"}, Countries: []string{"GB"}, Followers: campaign.Range{Min: 50_000}}
	page, err := client(server, fake.Key).Search(t.Context(), q, 20, nil)
	if err != nil || !slices.Equal(handles(page), []string{"otter", "stateless"}) {
		t.Fatalf("found %v: %v", handles(page), err)
	}
	figure := func(n int64) *creator.Figure { return &creator.Figure{Value: n, Source: "YouTube API", AsOf: today()} }
	want := creator.Creator{
		Platform: creator.YouTube, Name: "otter", Handle: "otter", PlatformID: "UCotter", Country: "GB", Bio: "All about tech",
		Categories: []string{"Technology", "Lifestyle"}, Followers: figure(324_000), AvgViews: figure(2001), AvgComments: figure(20),
		Loan: &creator.Loan{Since: today()},
	}
	if diff := cmp.Diff(want, page.Rows[0].Creator); diff != "" {
		t.Error(diff)
	}
}

func TestABrandsOwnChannelIsNoMention(t *testing.T) {
	reviewer := channel("otter", "GB", 324_000)
	reviewer.Videos[0].Title = "A week with Acme"
	server := fake.Start(t, channel("Acme", "GB", 9_000_000), reviewer)
	ids, _, err := client(server, fake.Key).Mentions(t.Context(), "Acme", today().AddDate(0, 0, -1), []string{"GB"})
	if err != nil || !slices.Equal(ids, []string{"otter-0"}) {
		t.Errorf("found %v: %v", ids, err)
	}
}

func TestALongResultIsPagedAndBatched(t *testing.T) {
	var channels []fake.Channel
	for i := range 30 {
		channels = append(channels, channel(fmt.Sprint("c", i), "GB", 0))
	}
	server := fake.Start(t, channels...)
	c, q := client(server, fake.Key), provider.Query{Text: "tech"}
	first, err := c.Search(t.Context(), q, 20, nil)
	if err != nil || len(first.Rows) != 25 || first.Rows[0].Followers != nil || server.Calls("channels")+server.Calls("videos") != 2 {
		t.Fatalf("found %+v: %v", first, err)
	}
	second, err := c.Search(t.Context(), q, 20, first.Next)
	if err != nil || len(second.Rows) != 5 || second.Next != nil {
		t.Errorf("then found %v: %v", handles(second), err)
	}
}

func TestReadsTellNoUploadsFromNoChannel(t *testing.T) {
	server := fake.Start(t, fake.Channel{Title: "Quiet", Handle: "quiet"})
	c := client(server, fake.Key)
	about := func(link string) provider.Subject {
		account, _ := creator.ParseLink(link)
		return provider.Subject{Creator: account.Creator()}
	}
	server.Next("channels", fake.Refuse(http.StatusServiceUnavailable, "backendError"))
	read, err := c.Read(t.Context(), provider.Content, about("youtube.com/channel/UCquiet"))
	if err != nil || read.Posts == nil || len(read.Posts) > 0 || read.Creator.AvgViews != nil {
		t.Errorf("read %+v: %v", read, err)
	}
	if _, err := c.Read(t.Context(), provider.Content, about("youtube.com/@nobody")); provider.TroubleOf(err) != provider.NoCreator {
		t.Errorf("an unknown handle gave %v", err)
	}
	if c.Knows(about("youtube.com/c/quiet").Creator) || c.Knows(about("tiktok.com/@quiet").Creator) {
		t.Error("a name that is no YouTube handle would be looked up as one")
	}
}

func TestASearchIsSentOnceAndItsTroubleIsNamed(t *testing.T) {
	for want, went := range map[provider.Trouble]mishap.Mishap{
		provider.DailyLimit: fake.SearchesSpent(),
		provider.RateLimit:  fake.Refuse(http.StatusForbidden, "rateLimitExceeded"),
		provider.BadKey:     fake.Refuse(http.StatusForbidden, "accessNotConfigured"),
		provider.Rejected:   fake.Refuse(http.StatusBadRequest, "invalidPageToken"),
		provider.Broken:     mishap.Reply(http.StatusForbidden, "<html>"),
		provider.Unreadable: mishap.Reply(http.StatusOK, "{}"),
		provider.NoAnswer:   mishap.HangUp,
	} {
		server := fake.Start(t)
		server.Next("search", went)
		_, err := client(server, fake.Key).Search(t.Context(), provider.Query{Text: "tech"}, 20, nil)
		if provider.TroubleOf(err) != want || server.Calls("search") != 1 || strings.Contains(err.Error(), fake.Key) {
			t.Errorf("got %v in %d calls, want %s", err, server.Calls("search"), want)
		}
	}
}

func TestCheckUsesNoSearch(t *testing.T) {
	server := fake.Start(t)
	good, bad := client(server, fake.Key).Check(t.Context()), client(server, "wrong-key").Check(t.Context())
	if good.Level != health.OK || bad.Level != health.Fail || !strings.Contains(bad.Fix, "providers.youtube.api_key") || server.Calls("search") > 0 {
		t.Errorf("found %+v and %+v", good, bad)
	}
}

func TestAForbiddenCallIsNotAlwaysABadKey(t *testing.T) {
	for reason, want := range map[string]provider.Trouble{
		"quotaExceeded": provider.DailyLimit, "userRateLimitExceeded": provider.RateLimit,
		"channelSuspended": provider.NoCreator, "channelClosed": provider.NoCreator, "forbidden": provider.BadKey,
	} {
		server := fake.Start(t)
		server.Next("channels", fake.Refuse(http.StatusForbidden, reason))
		about := provider.Subject{Creator: creator.Creator{Platform: creator.YouTube, Handle: "otter"}}
		if _, err := client(server, fake.Key).Read(t.Context(), provider.Content, about); provider.TroubleOf(err) != want {
			t.Errorf("%s: got %v, want %s", reason, err, want)
		}
	}
}

func TestOneOddChannelDoesNotWasteASearch(t *testing.T) {
	generated, closed, premiering := channel("generated", "GB", 1), channel("closed", "GB", 1), channel("premiering", "GB", 1)
	generated.Generated, closed.Closed = true, true
	premiering.Videos = slices.Insert(premiering.Videos, 0, fake.Video{Published: today(), Upcoming: true})
	page, err := client(fake.Start(t, generated, closed, premiering), fake.Key).Search(t.Context(), provider.Query{Text: "tech"}, 20, nil)
	if err != nil || len(page.Rows) != 3 || page.Rows[0].AvgViews != nil || page.Rows[1].AvgViews != nil {
		t.Fatalf("found %+v: %v", page, err)
	}
	if views := page.Rows[2].AvgViews.Value; views != 2001 {
		t.Errorf("with a premiere to come, the average is %d", views)
	}
}

func TestEveryLanguageCanBeSearchedIn(t *testing.T) {
	c := client(fake.Start(t, channel("otter", "TW", 1)), fake.Key)
	for _, q := range []provider.Query{
		{Languages: []string{"zh"}}, {Languages: []string{"zh"}, Countries: []string{"TW"}}, {Languages: []string{"fil"}}, {Languages: []string{"de"}},
	} {
		q.Text = "tech"
		if page, err := c.Search(t.Context(), q, 20, nil); err != nil || len(page.Rows) != 1 {
			t.Errorf("%v: found %v: %v", q.Languages, handles(page), err)
		}
	}
}
