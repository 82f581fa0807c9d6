package index_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/money"
	"daren/store/index"
)

func person(id, name string, platform creator.Platform, country string, followers int64, category, bio string) creator.Creator {
	c := creator.Creator{ID: creator.ID(id), Name: name, Platform: platform, Country: country, Categories: []string{category}, Bio: bio}
	if followers > 0 {
		c.Followers = &creator.Figure{Value: followers}
	}
	return c
}

func library() []creator.Creator {
	all := []creator.Creator{
		person("otter", "PixelOtter", "youtube", "GB", 300_000, "Science & Technology", "Phone camera reviews"),
		person("heron", "Volt Heron", "youtube", "DE", 900_000, "Tech", ""),
		person("lynx", "Lynx Café", "youtube", "", 200_000, "Gadgets", ""),
		person("wren", "Glow Wren", "youtube", "GB", 2_000_000, "Beauty", ""),
		person("shuita", "水獭君", "bilibili", "", 80_000, "数码", "主做手机影像评测"),
		person("bailu", "白鹭说车", "douyin", "", 0, "汽车", ""),
	}
	all[0].Handle, all[0].Formerly = "otter_reviews", []creator.ID{"old-otter"}
	all[1].AvgViews = &creator.Figure{Value: 10}
	all[0].Engagement, all[2].Engagement = &creator.Rate{Percent: 2.5}, &creator.Rate{Percent: 2.49}
	return all
}

func ids(r index.Result) string {
	var all []string
	for _, hit := range r.Hits {
		all = append(all, string(hit.ID))
	}
	return strings.Join(all, " ")
}

func TestABioStandsInForACategoryOnlyWhereThereIsNone(t *testing.T) {
	all := []creator.Creator{
		person("travel", "Atlas", "youtube", "GB", 2, "Travel", "Trips shot on a phone"), person("bare", "Bare", "youtube", "GB", 1, "", "Phone reviews"),
	}
	all[1].Categories = nil
	if got := ids(index.Build(slices.Values(all)).Search(index.Query{Criteria: index.Criteria{Categories: []string{"数码"}}, Limit: 10})); got != "bare" {
		t.Errorf("found %q", got)
	}
}

func TestRanking(t *testing.T) {
	s := index.Build(slices.Values(library()))
	for _, c := range []struct {
		index.Criteria
		want string
	}{
		{index.Criteria{}, "wren heron otter lynx shuita bailu"},
		{index.Criteria{Text: "数码"}, "shuita otter heron lynx"},
		{index.Criteria{Text: "technology"}, "otter shuita heron lynx"},
		{index.Criteria{Text: "找油管美妆博主"}, "wren"},
		{index.Criteria{Text: "德国数码", Platforms: []creator.Platform{"youtube"}}, "heron otter lynx"},
		{index.Criteria{Text: "ｐｉｘｅｌ ＯＴＴＥＲ"}, "otter"},
		{index.Criteria{Text: "pixelot"}, "otter"},
		{index.Criteria{Text: "https://youtube.com/@otter_reviews"}, "otter"},
		{index.Criteria{Text: "cafe"}, "lynx"},
		{index.Criteria{Text: "白鹭"}, "bailu"},
		{index.Criteria{Text: "水獺君"}, "shuita"},
		{index.Criteria{Text: "shuitajun"}, "shuita"},
		{index.Criteria{Text: "volt nonsense"}, ""},
		{index.Criteria{Text: "?!"}, ""},
		{index.Criteria{Platforms: []creator.Platform{"youtube"}, MinEngagement: 2.5}, "wren heron otter"},
		{index.Criteria{Countries: []string{"CN"}}, "shuita bailu"},
		{index.Criteria{Followers: campaign.Range{Min: 200_000, Max: 300_000}}, "otter lynx"},
		{index.Criteria{Followers: campaign.Range{Max: 100_000}}, "shuita"},
		{index.Criteria{Categories: []string{"tech"}, MinViews: 100, Languages: []string{"en"}}, "otter shuita lynx"},
	} {
		if got := ids(s.Search(index.Query{Criteria: c.Criteria, Limit: 10})); got != c.want {
			t.Errorf("%+v found %q, want %q", c.Criteria, got, c.want)
		}
	}
}

func TestAccountsForWhatItLeavesOut(t *testing.T) {
	s := index.Build(slices.Values(library()))
	tech := index.Criteria{Categories: []string{"数码"}, Countries: []string{"GB", "DE"}}
	got := s.Search(index.Query{Criteria: tech, Limit: 10, Exclude: map[creator.ID]index.Cause{"old-otter": "blocked", "wren": "blocked"}})
	want := index.Result{
		Hits:  []index.Hit{{ID: "heron", Reasons: []index.Reason{{Match: index.CategoryHas, Word: "数码"}}}},
		Total: 1, Excluded: map[index.Cause]int{"blocked": 1}, Unsure: 1,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	tech.Followers.Min = 1_000_000
	got = s.Search(index.Query{Criteria: tech, Limit: 10})
	if diff := cmp.Diff([]index.Blame{{Filter: index.ByCategory, Without: 1}, {Filter: index.ByFollowers, Without: 2}}, got.Emptied); diff != "" {
		t.Error(diff)
	}

	tech.Text = "Glow Wren"
	got = s.Search(index.Query{Criteria: tech, Limit: 10})
	if diff := cmp.Diff([]index.Hidden{{ID: "wren", Filters: []index.Filter{index.ByCategory}}}, got.Hidden); diff != "" {
		t.Error(diff)
	}
}

func TestLikePrefersTheSameSize(t *testing.T) {
	all := library()
	q := index.Query{Criteria: index.Criteria{Categories: all[0].Categories, Platforms: []creator.Platform{"youtube"}}, Like: &all[0], Limit: 10}
	if got := ids(index.Build(slices.Values(all)).Search(q)); got != "lynx heron" {
		t.Errorf("found %q", got)
	}
}

func invent(dice *rand.Rand, n int) creator.Creator {
	pick := func(from string) string {
		words := strings.Fields(from)
		return words[dice.IntN(len(words))]
	}
	const words = "phone camera reviews daily tips tutorial unboxing family travel recipes 手机评测 开箱 日常 好物分享 教程 探店"
	c := person(fmt.Sprintf("cr_%016x", n), fmt.Sprintf("%s%s %d", pick("Pixel Volt Glow 数码 美妆"), pick("Otter Heron Lynx 水獭 白鹭"), n),
		creator.Platform(pick("youtube tiktok instagram douyin")), pick("GB US DE FR CN"), dice.Int64N(2e6),
		pick("Technology Beauty Gaming Food 数码 美妆 健身 汽车"), pick(words)+" "+pick(words)+" "+pick(words))
	c.Handle, c.AvgViews = fmt.Sprintf("user%d", n), &creator.Figure{Value: dice.Int64N(1e5)}
	return c
}

func queries() []index.Query {
	brief := index.Criteria{
		Platforms: []creator.Platform{"youtube"}, Categories: []string{"数码"}, Countries: []string{"GB", "DE", "FR"},
		Followers: campaign.Range{Min: 100_000, Max: 500_000}, MinViews: 5000,
	}
	empty, like := brief, library()[0]
	empty.Followers = campaign.Range{Min: 5e6}
	all := []index.Query{{Criteria: brief}, {Criteria: empty}, {}, {Criteria: index.Criteria{Categories: like.Categories}, Like: &like}}
	for _, words := range []string{"手机评测", "tech camera reviews", "pixelotter 7", "user", "水獭"} {
		all = append(all, index.Query{Criteria: index.Criteria{Text: words}})
	}
	for i := range all {
		all[i].Limit = 20
	}
	return all
}

func TestCatchingUpEqualsRebuilding(t *testing.T) {
	dice, stored := rand.New(rand.NewPCG(1, 2)), map[creator.ID]creator.Creator{}
	load := func(id creator.ID) (creator.Creator, bool) { c, ok := stored[id]; return c, ok }
	s := index.Build(maps.Values(stored))
	for round := range 40 {
		var changed []creator.ID
		for range 1 + dice.IntN(30) {
			c := invent(dice, dice.IntN(300))
			changed, stored[c.ID] = append(changed, c.ID), c
			if dice.IntN(8) == 0 {
				delete(stored, c.ID)
			}
		}
		old, before := s, s.Search(index.Query{Limit: 500})
		s = s.CatchUp(changed, load)
		if diff := cmp.Diff(before, old.Search(index.Query{Limit: 500})); diff != "" {
			t.Fatalf("round %d changed an older snapshot: %s", round, diff)
		}
		rebuilt := index.Build(maps.Values(stored))
		for _, q := range queries() {
			if diff := cmp.Diff(rebuilt.Search(q), s.Search(q)); diff != "" {
				t.Fatalf("round %d, %+v: %s", round, q.Criteria, diff)
			}
		}
	}
}

func TestAPriceAtTheCeilingPasses(t *testing.T) {
	t.Parallel()
	amount := func(s string) money.Amount {
		a, err := money.Parse(s, "")
		if err != nil {
			t.Fatal(err)
		}
		return a
	}
	all := []creator.Creator{{ID: "unknown"}}
	for _, price := range []string{"99.99 USD", "100.10 USD", "100.11 USD", "9000 JPY"} {
		all = append(all, creator.Creator{ID: creator.ID(price), Price: &creator.Price{Amount: amount(price)}})
	}
	var got []creator.ID
	for _, hit := range index.Build(slices.Values(all)).Search(index.Query{Criteria: index.Criteria{MaxPrice: amount("100.10 USD")}, Limit: 9}).Hits {
		got = append(got, hit.ID)
	}
	if want := []creator.ID{"100.10 USD", "9000 JPY", "99.99 USD", "unknown"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
