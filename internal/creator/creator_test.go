package creator_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"daren/internal/creator"
	"daren/internal/text"
)

var day = time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)

func figure(n int64) *creator.Figure { return &creator.Figure{Value: n, Source: "test", AsOf: day} }

func TestParsePlatform(t *testing.T) {
	for typed, want := range map[string]creator.Platform{
		"油管": "youtube", "YT": "youtube", "ＹｏｕＴｕｂｅ": "youtube", "YouTube Shorts": "youtube", "Tik Tok": "tiktok", "TK": "tiktok",
		"海外抖音": "tiktok", "抖音": "douyin", "dy": "douyin", "ins": "instagram", "小紅書": "xiaohongshu", "XHS": "xiaohongshu",
		"B站": "bilibili", "Twitter": "x", "Lemon 8": "lemon8", "Pins": "pins", " ": "", "N/A": "",
	} {
		if got := creator.ParsePlatform(typed); got != want {
			t.Errorf("ParsePlatform(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestParseLink(t *testing.T) {
	for link, want := range map[string]string{
		"https://www.youtube.com/@PixelOtter/videos?si=x":           "youtube|PixelOtter||",
		"m.youtube.com/channel/UCabcdefghijklmnopqrstuv":            "youtube||UCabcdefghijklmnopqrstuv|",
		"看看 https://www.tiktok.com/@amy.lee/video/7301234567890，不错": "tiktok|amy.lee||",
		"https://instagram.com/amy_lee/?hl=en":                      "instagram|amy_lee||",
		"https://space.bilibili.com/12345?spm_id_from=333":          "bilibili||12345|",
		"https://www.douyin.com/user/MS4wLjABAAAA-x":                "douyin||MS4wLjABAAAA-x|",
		"【水獭君的个人空间-哔哩哔哩】 https://b23.tv/AbC12":                      "bilibili|||水獭君",
		"@白鹭酱 在小红书收获了10万次赞与收藏，查看Ta的主页>> http://xhslink.com/a/Zz9":   "xiaohongshu|||白鹭酱",
		"https://www.youtube.com/watch?v=abc":                       "",
		"https://www.instagram.com/p/Cabc/":                         "",
		"https://www.bilibili.com/video/BV1xx":                      "",
		"https://youtube.com.example.org/@amy":                      "",
		"https://notyoutube.com/@amy":                               "",
	} {
		var got string
		if a, ok := creator.ParseLink(link); ok {
			got = strings.Join([]string{string(a.Platform), a.Handle, a.PlatformID, a.Name}, "|")
		}
		if got != want {
			t.Errorf("ParseLink(%q) = %q, want %q", link, got, want)
		}
	}
}

func TestProfileIsAlwaysSafe(t *testing.T) {
	for _, c := range []struct {
		creator.Creator
		want string
	}{
		{creator.Creator{Platform: "tiktok", Handle: "amy.lee"}, "https://www.tiktok.com/@amy.lee"},
		{creator.Creator{Platform: "bilibili", PlatformID: "42"}, "https://space.bilibili.com/42"},
		{creator.Creator{Platform: "youtube", Handle: "a>b|c"}, ""},
		{creator.Creator{Platform: "youtube", Link: "javascript:alert(1)"}, ""},
		{creator.Creator{Platform: "youtube", Link: "https://youtube.com@example.org/"}, ""},
		{creator.Creator{Platform: "youtube", Link: "http://youtube.com/@a"}, ""},
		{creator.Creator{Platform: "douyin", Handle: "amy", PlatformID: "123"}, ""},
	} {
		if got := c.Profile(); got != c.want {
			t.Errorf("%+v: profile is %q, want %q", c.Creator, got, c.want)
		}
	}
}

func TestMatches(t *testing.T) {
	c := creator.Creator{Platform: "youtube", Name: "Pixel Otter", Handle: "otter_reviews"}
	for ref, want := range map[string]bool{
		"ｐｉｘｅｌ otter": true, "@Otter_Reviews": true, "youtube.com/@OTTER_reviews": true,
		"tiktok.com/@otter_reviews": false, "youtube.com/@otter.reviews": false, "Pixel": false, "": false,
	} {
		if c.Matches(ref) != want {
			t.Errorf("Matches(%q) = %v", ref, !want)
		}
	}
}

func TestMergeKeepsWhatIsKnown(t *testing.T) {
	old := creator.Creator{Platform: "youtube", Handle: "amy", Name: "Amy", Country: "GB", Followers: figure(100), AvgViews: figure(10), AvgLikes: figure(1)}
	got := old.Merge(creator.Creator{
		Platform: "youtube", Handle: "AMY",
		Followers: &creator.Figure{Value: 200, Source: "later", AsOf: day.AddDate(0, 1, 0)},
		AvgViews:  &creator.Figure{Value: 5, Source: "earlier", AsOf: day.AddDate(0, -1, 0)},
	})
	if got.Name != "Amy" || got.Country != "GB" || got.Followers.Source != "later" || got.AvgViews.Value != 10 || got.AvgLikes.Value != 1 {
		t.Errorf("merged to %+v", got)
	}
}

func TestMeasures(t *testing.T) {
	c := creator.Creator{Platform: "youtube", Country: "GB", Followers: figure(324_000), AvgViews: figure(1000), AvgLikes: figure(30), AvgComments: figure(5)}
	if got := c.Facts(text.ZH); got != "英国 · 32.4万粉" {
		t.Errorf("facts are %q", got)
	}
	if r := c.EngagementRate(); r.Percent != 3.5 || r.Formula != creator.ByViews {
		t.Errorf("engagement is %+v", r)
	}
	for platform, want := range map[creator.Platform]creator.Tier{"youtube": creator.Macro, "xiaohongshu": creator.Mega, "douyin": creator.Mid} {
		if got := (creator.Creator{Platform: platform, Followers: figure(500_000)}).Tier(); got != want {
			t.Errorf("500,000 on %s is tier %d, want %d", platform, got, want)
		}
	}
	if unknown := (creator.Creator{}); unknown.Tier() != 0 || unknown.EngagementRate() != nil {
		t.Error("a measure was made from unknown figures")
	}
}

func TestContactsPrintMasked(t *testing.T) {
	c := creator.Creator{Contacts: []creator.Contact{{Kind: creator.Email, Value: "amy@example.com"}}}
	if printed := fmt.Sprintf("%+v %s", c, c.Contacts[0].Say(text.EN)); strings.Contains(printed, "amy") {
		t.Errorf("printed %s", printed)
	}
}
