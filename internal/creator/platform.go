package creator

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"daren/internal/text"
)

// A Platform is a lower-case name, such as youtube, douyin, or any that a sheet gives.
type Platform string

// The platforms that rules depend on. Douyin is not TikTok.
const (
	YouTube     Platform = "youtube"
	TikTok      Platform = "tiktok"
	Instagram   Platform = "instagram"
	Douyin      Platform = "douyin"
	Xiaohongshu Platform = "xiaohongshu"
	Bilibili    Platform = "bilibili"
)

// A site is what Daren knows of one platform. Lists are separated by spaces.
type site struct {
	platform Platform
	zh, en   string
	names    string // safe to spot inside a longer text, such as a file's name; longest first
	short    string // mean the platform only when they stand alone
	hosts    string
	redirect string // hosts of short links, which hide the account
	profiles string // host and path of each kind of profile link; the first of each kind is the one we write
	mainland bool
}

var sites = []site{
	{
		platform: YouTube, zh: "YouTube", en: "YouTube", names: "youtubers youtuber youtube 油管 yt ytb", hosts: "youtube.com",
		profiles: "www.youtube.com/@{handle} www.youtube.com/channel/{id} www.youtube.com/c/{handle} www.youtube.com/user/{handle} www.youtube.com/{handle}",
	},
	{
		platform: TikTok, zh: "TikTok", en: "TikTok", names: "tiktokers tiktoker tiktok tk 抖音国际版 抖音海外版 国际版抖音 海外版抖音 海外抖音", short: "tt",
		hosts: "tiktok.com", redirect: "vm.tiktok.com vt.tiktok.com", profiles: "www.tiktok.com/@{handle}",
	},
	{
		platform: Instagram, zh: "Instagram", en: "Instagram", names: "instagrammer instagram insta ins ig", hosts: "instagram.com",
		profiles: "www.instagram.com/{handle} www.instagram.com/stories/{handle}",
	},
	{
		platform: Douyin, zh: "抖音", en: "Douyin", names: "douyin 抖音 星图 dy", mainland: true,
		hosts: "douyin.com iesdouyin.com", redirect: "v.douyin.com", profiles: "www.douyin.com/user/{id} www.iesdouyin.com/share/user/{id}",
	},
	{
		platform: Xiaohongshu, zh: "小红书", en: "RedNote", names: "xiaohongshu rednote xhs 小红书 小紅書 红书 蒲公英", short: "red redbook littleredbook", mainland: true,
		hosts: "xiaohongshu.com", redirect: "xhslink.com", profiles: "www.xiaohongshu.com/user/profile/{id}",
	},
	{
		platform: Bilibili, zh: "B站", en: "Bilibili", names: "bilibili bili b站 哔哩哔哩 嗶哩嗶哩 up主", mainland: true,
		hosts: "bilibili.com", redirect: "b23.tv", profiles: "space.bilibili.com/{id} m.bilibili.com/space/{id}",
	},
	{
		platform: "kuaishou", zh: "快手", en: "Kuaishou", names: "kuaishou 快手", short: "ks", mainland: true,
		hosts: "kuaishou.com", redirect: "v.kuaishou.com", profiles: "www.kuaishou.com/profile/{id}",
	},
	{
		platform: "weibo", zh: "微博", en: "Weibo", names: "weibo 微博", short: "wb 新浪微博", mainland: true,
		hosts: "weibo.com weibo.cn", profiles: "weibo.com/u/{id} m.weibo.cn/u/{id} m.weibo.cn/profile/{id} weibo.com/{handle}",
	},
	{platform: "zhihu", zh: "知乎", en: "Zhihu", names: "zhihu 知乎", mainland: true, hosts: "zhihu.com", profiles: "www.zhihu.com/people/{handle}"},
	{platform: "wechatchannels", zh: "视频号", en: "WeChat Channels", names: "视频号", short: "微信视频号", mainland: true},
	{platform: "wechat", zh: "公众号", en: "WeChat", names: "公众号", short: "微信 微信公众号 weixin", mainland: true},
	{platform: "x", zh: "X", en: "X", names: "twitter 推特", short: "xtwitter", hosts: "x.com twitter.com", profiles: "x.com/{handle} twitter.com/{handle}"},
	{platform: "facebook", zh: "Facebook", en: "Facebook", names: "facebook 脸书 fb", hosts: "facebook.com", profiles: "www.facebook.com/{handle}"},
	{platform: "twitch", zh: "Twitch", en: "Twitch", names: "twitch", hosts: "twitch.tv", profiles: "www.twitch.tv/{handle}"},
	{platform: "threads", zh: "Threads", en: "Threads", names: "threads", hosts: "threads.com threads.net", profiles: "www.threads.com/@{handle} www.threads.net/@{handle}"},
	{platform: "pinterest", zh: "Pinterest", en: "Pinterest", names: "pinterest", hosts: "pinterest.com", profiles: "www.pinterest.com/{handle}"},
	{platform: "snapchat", zh: "Snapchat", en: "Snapchat", names: "snapchat", hosts: "snapchat.com", profiles: "www.snapchat.com/add/{handle}"},
	{platform: "linkedin", zh: "领英", en: "LinkedIn", names: "linkedin 领英", hosts: "linkedin.com", profiles: "www.linkedin.com/in/{handle}"},
	{platform: "telegram", zh: "Telegram", en: "Telegram", names: "telegram", short: "tg", hosts: "t.me", profiles: "t.me/{handle}"},
	{platform: "vk", zh: "VK", en: "VK", names: "vk vkontakte", hosts: "vk.com", profiles: "vk.com/{handle}"},
	{platform: "rutube", zh: "Rutube", en: "Rutube", names: "rutube", hosts: "rutube.ru", profiles: "rutube.ru/channel/{id} rutube.ru/u/{handle}"},
}

var siteByName = sync.OnceValue(func() map[string]*site {
	byName := map[string]*site{}
	for i := range sites {
		s := &sites[i]
		for _, name := range append(strings.Fields(s.names+" "+s.short), string(s.platform), s.zh, s.en) {
			byName[text.Fold(name)] = s
		}
	}
	return byName
})

// ParsePlatform returns the platform that people mean by s, such as 油管, "ins"
// or "YouTube Shorts". Any other name is kept, folded. A blank gives "".
func ParsePlatform(s string) Platform {
	if text.Blank(s) {
		return ""
	}
	if known, ok := siteByName()[text.Fold(s)]; ok {
		return known.platform
	}
	if named := PlatformsIn(s); len(named) == 1 {
		return named[0]
	}
	return Platform(text.Fold(s))
}

// WellKnown reports whether Daren knows the platform's names and links.
func (p Platform) WellKnown() bool { return siteByName()[string(p)] != nil }

// PlatformsIn returns the well-known platforms that s names among other words,
// as a file's name or a column's header may.
func PlatformsIn(s string) []Platform {
	found, _ := cutPlatforms(s)
	return found
}

// WithoutPlatforms returns s in lower case, less the names that [PlatformsIn] finds.
func WithoutPlatforms(s string) string {
	_, rest := cutPlatforms(s)
	return rest
}

func cutPlatforms(s string) (found []Platform, rest string) {
	rest = strings.ToLower(s)
	for _, site := range sites {
		for name := range strings.FieldsSeq(site.names) {
			at := wordIndex(rest, name)
			if at < 0 {
				continue
			}
			rest = rest[:at] + " " + rest[at+len(name):] // so that 海外抖音 is not also 抖音
			if !slices.Contains(found, site.platform) {
				found = append(found, site.platform)
			}
		}
	}
	return found, rest
}

// wordIndex finds name in s. A short Latin name must stand alone: "pins" holds no "ins".
func wordIndex(s, name string) int {
	if len(name) > len("insta") || strings.ContainsFunc(name, isHan) {
		return strings.Index(s, name)
	}
	return strings.Index(" "+onlyLatin(s)+" ", " "+name+" ")
}

// onlyLatin blanks each byte of s that is not a Latin letter, keeping offsets.
func onlyLatin(s string) string {
	b := []byte(s)
	for i, c := range b {
		if c < 'a' || c > 'z' {
			b[i] = ' '
		}
	}
	return string(b)
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

func (p Platform) site() *site {
	for i := range sites {
		if sites[i].platform == p {
			return &sites[i]
		}
	}
	return &site{platform: p, zh: string(p), en: string(p)}
}

// Say returns the platform's name in l.
func (p Platform) Say(l text.Lang) string {
	if l == text.ZH {
		return p.site().zh
	}
	return p.site().en
}

// Mainland reports whether p serves mainland China, where prices are in yuan.
func (p Platform) Mainland() bool { return p.site().mainland }
