package deal_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"daren/internal/deal"
	"daren/internal/money"
)

func amount(s string) money.Amount {
	a, _ := money.Parse(s, "")
	return a
}

func TestMovesFollowTheTrackAndThePosts(t *testing.T) {
	all := []deal.Stage{deal.Negotiating, deal.Confirmed, deal.Producing, deal.Published, deal.Completed, deal.Declined, deal.Cancelled}
	out, due := deal.Post{Link: "https://youtube.com/watch?v=a"}, deal.Post{}
	for _, test := range []struct {
		from  deal.Stage
		posts []deal.Post
		want  string
	}{
		{"", []deal.Post{due}, "negotiating confirmed in_production declined cancelled"},
		{deal.Negotiating, []deal.Post{out}, "published completed"},
		{deal.Confirmed, []deal.Post{due}, "negotiating confirmed in_production cancelled"},
		{deal.Producing, []deal.Post{due}, "confirmed in_production cancelled"},
		{deal.Producing, []deal.Post{out, due}, "in_production"},
		{deal.Published, []deal.Post{out}, "published completed"},
		{deal.Published, []deal.Post{due}, "in_production"},
		{deal.Completed, []deal.Post{due}, ""},
		{deal.Cancelled, []deal.Post{due}, "negotiating confirmed cancelled"},
		{deal.Declined, []deal.Post{out}, ""},
	} {
		var got []string
		for _, to := range all {
			if d := (deal.Deal{Stage: test.from, Posts: test.posts}); d.Move(to) == nil && d.Stage == to {
				got = append(got, string(to))
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("from %q with %v: got %v, want %s", test.from, test.posts, got, test.want)
		}
	}
}

func TestDeliverablesKeepWhatIsKnown(t *testing.T) {
	d := deal.Deal{Name: "Heron", Posts: []deal.Post{{PublishDue: "2027-03-10", Link: "out"}}}
	if err := d.Deliver([]string{"Video", "Short"}); err != nil {
		t.Fatal(err)
	}
	if err := d.Deliver([]string{"Story", "video"}); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]deal.Post{{Format: "Story"}, {Format: "video", PublishDue: "2027-03-10", Link: "out"}}, d.Posts); diff != "" {
		t.Error(diff)
	}
	for want, formats := range map[string][]string{"is published": {"Story"}, "Two deliverables": {"video", "VIDEO"}} {
		if err := d.Deliver(formats); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v", formats, err)
		}
	}
}

func TestParseCounts(t *testing.T) {
	for typed, want := range map[string]deal.Counts{
		"播放12.5万 赞3400 评论210":                    {deal.Views: 125000, deal.Likes: 3400, deal.Comments: 210},
		"阅读量：１２，０００，点赞数 0，收藏 1.2w、转发 3":          {deal.Views: 12000, deal.Likes: 0, deal.Saves: 12000, deal.Shares: 3},
		"4.1M views, 3,400 likes and 2 comments": {deal.Views: 4100000, deal.Likes: 3400, deal.Comments: 2},
		"10万次播放 830点击":                           {deal.Views: 100000, deal.Clicks: 830},
		"Views: 12.000; orders=7":                {deal.Views: 12000, deal.Orders: 7},
		"":                                       nil,
		"阅读6.2w 赞藏3100 评论200":                    {deal.Views: 62000, deal.Comments: 200, deal.Engagements: 3300},
		"阅读6.2w 赞藏3100":                          nil,
		"12万":                                    nil,
		"播放不错":                                   nil,
		"互动率 3%":                                 nil,
		"互动 3%":                                  nil,
		"views -5":                               nil,
		"views 1.5":                              nil,
		"views 1 views 2":                        nil,
		"5 views 7":                              nil,
		"views 9e15":                             nil,
		"播放1万 弹幕30":                              nil,
	} {
		got, err := deal.ParseCounts(typed)
		if diff := cmp.Diff(want, got); diff != "" || (err == nil) != (want != nil) {
			t.Errorf("%q: %v\n%s", typed, err, diff)
		}
	}
}

func TestParseKPIs(t *testing.T) {
	for written, want := range map[string]deal.KPIs{
		"总播放100万，CPM ≤ 50美元，CPE不超过2":                 {Least: deal.Counts{deal.Views: 1e6}, MaxCPM: amount("50 USD"), MaxCPE: amount("2 CNY")},
		"1,500,000 views, CPM under $40; 300 orders": {Least: deal.Counts{deal.Views: 15e5, deal.Orders: 300}, MaxCPM: amount("40 USD")},
		"曝光≥500万 互动10万+ CPM控制在60以内":                  {Least: deal.Counts{deal.Views: 5e6, deal.Engagements: 1e5}, MaxCPM: amount("60 CNY")},
		"At least 2M views and max CPE €1.5":         {Least: deal.Counts{deal.Views: 2e6}, MaxCPE: amount("1.5 EUR")},
		"单条播放10万以上，互动率3%":                            {Least: deal.Counts{}, Unread: []string{"单条播放10万以上", "互动率3%"}},
		"50k views each; ROAS 3":                     {Least: deal.Counts{}, Unread: []string{"50k views each", "roas 3"}},
		"每条 播放10万":                                   {Least: deal.Counts{}, Unread: []string{"每条 播放10万"}},
		"":                                           {Least: deal.Counts{}},
	} {
		if diff := cmp.Diff(want, deal.ParseKPIs(written, "CNY")); diff != "" {
			t.Errorf("%q:\n%s", written, diff)
		}
	}
}

func priced(price string, posts ...deal.Counts) (d deal.Deal) {
	d.Price = amount(price)
	for _, counts := range posts {
		d.Posts = append(d.Posts, deal.Post{Link: "out", Figures: deal.Figures{}.With(counts, deal.FromChat, time.Time{})})
	}
	return d
}

func TestRatiosDivideTotalsOfWhatIsWhollyKnown(t *testing.T) {
	big := priced("22000 CNY", deal.Counts{deal.Views: 400000, deal.Likes: 7000, deal.Comments: 600, deal.Saves: 400})
	small := priced("2000 CNY", deal.Counts{deal.Views: 0, deal.Likes: 50})
	partly := priced("9000 CNY", deal.Counts{deal.Views: 70000}, nil)
	unpriced := priced("", deal.Counts{deal.Views: 30000})
	for _, test := range []struct {
		deals deal.Tally
		cpm   deal.Ratio
		cpe   deal.Ratio
	}{
		{deal.Tally{big}, deal.Ratio{Amount: amount("55 CNY"), Deals: 1}, deal.Ratio{Amount: amount("2.75 CNY"), Deals: 1}},
		{deal.Tally{big, small, partly, unpriced}, deal.Ratio{Amount: amount("60 CNY"), Deals: 2}, deal.Ratio{Amount: amount("2.75 CNY"), Deals: 1}},
		{deal.Tally{small}, deal.Ratio{Deals: 1}, deal.Ratio{}},
		{deal.Tally{big, priced("10 USD", deal.Counts{deal.Views: 1})}, deal.Ratio{Deals: 2}, deal.Ratio{Amount: amount("2.75 CNY"), Deals: 1}},
	} {
		got := []deal.Ratio{test.deals.CPM(deal.ClientPrice), test.deals.CPE(deal.ClientPrice)}
		if diff := cmp.Diff([]deal.Ratio{test.cpm, test.cpe}, got); diff != "" {
			t.Error(diff)
		}
	}
	if got := (deal.Tally{big, small, partly, unpriced}).Count(deal.Views); got != (deal.Count{Sum: 500000, Known: 4, Unknown: 1}) {
		t.Errorf("views are %+v", got)
	}
}

func TestStatedEngagementsGiveWayToNewerParts(t *testing.T) {
	f := deal.Figures{}.With(deal.Counts{deal.Engagements: 500}, deal.FromSheet, time.Time{})
	var got []int64
	for _, counts := range []deal.Counts{{deal.Views: 9}, {deal.Likes: 700, deal.Comments: 20}} {
		f = f.With(counts, deal.FromYouTube, time.Time{})
		n, _ := f.Count(deal.Engagements)
		got = append(got, n)
	}
	if !slices.Equal(got, []int64{500, 720}) {
		t.Errorf("got %v", got)
	}
}
