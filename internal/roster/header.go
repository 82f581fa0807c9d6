package roster

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"daren/internal/creator"
	"daren/internal/text"
)

// Pieces of the patterns below. Headers are folded first, so they hold no spaces.
const (
	who     = `(?:达人|達人|博主|红人|紅人|网红|網紅|主播|作者|创作者|kol|koc|influencer|creator|blogger|talent|author|streamer|vlogger|vtuber|artist|celebrity)`
	account = `(?:账号|帐号|賬號|帳號|账户|频道|頻道|用户|用戶|account|channel|user|profile|page)`
	owner   = who + `?` + account + `?`
	mean    = `(?:avg|average|mean|median|typical|平均|均|篇均|场均|日常|预期|预估)`
	after   = `(?:avg|average|mean|median|均值|平均值?|中位数|per(?:video|post))`
	recent  = `(?:(?:最?近|last)?\d+(?:天|日|条|期|个?月|d|days?|videos|posts)|近期|recent)?`
	amount  = `(?:数量|总数|总量|人数|量级|数|數|量|count|cnt|num|number)?`
	post    = `(?:视频|图文|笔记|作品|稿件|植入|定制|video|post|tweet|note|aweme|integration|dedicated|reel|story)`

	following = `(?:粉丝|粉絲|订阅者?|訂閱者?|关注者|followers?|sub?scribers?|subs|fans?|` +
		`подписчик(?:и|ов)|seguidores|suscriptores|inscritos|abonn[eé]s|abonnenten|フォロワー|登録者|팔로워|구독자)`
)

func average(noun string) string {
	return recent + `(?:视频|笔记|作品)?(?:` + mean + `(?:video|视频)?` + noun + amount + after + `?|` + noun + amount + after + `)` + recent
}

// headers lists the patterns of each field. Of two columns for one field, the
// one that matches the earlier pattern is used.
var headers = []struct {
	field   Field
	pattern string
}{
	{Name, owner + `(?:昵称|暱稱|nickname|nick|displayname|uname)`},
	{Name, `(?:` + who + `|账号|帐号|賬號|帳號|频道|頻道|channel)?(?:name|名称|名稱|名字)|(?:` + who + `|channel)title|频道名|达人名|博主名|` + who + `s?|имя|название(?:канала)?|блогер|nombre|nome|nom|名前|チャンネル名|이름`},
	{Name, `姓名|(?:full|real|stage)name|(?:account|user|profile|page)title|nameof` + owner},
	{anyTitle, `title`},
	{Handle, owner + `handle|uniqueid|screenname|customurl|号|號`},
	{nameOrHandle, who + `?(?:` + account + `(?:name|名|info)?|username|login|usuario|perfil|benutzername|kanal|canal|канал|аккаунт)`},
	{PlatformID, who + `?(?:channelid|platformid|userid|uid|mid|secuid|secuserid|频道id|用户id|平台id|主页id)`},
	{anyID, owner + `id`},
	{Link, owner + `(?:主页|主頁|个人主页|空间|homepage|home)?(?:links?|urls?|链接|連結|鏈接|地址链接|网址)|` + owner + `(?:主页|主頁|个人主页)(?:地址)?|homepage|ссылка`},
	{Platform, `(?:所在|所属|投放|合作|发布|社媒|媒体|主要?|main|primary|social)?(?:平台|平臺|platform|network)(?:名称|name)?|socialmedia|渠道|платформа|plattform|plataforma|plateforme`},
	{Followers, owner + `(?:total|numberof|noof|num|当前|总)?` + following + `(?:total)?` + amount + `|audiencesize`},
	{AvgViews, recent + `均播` + amount + `|` + average(`(?:播放|观看|觀看|阅读|閱讀|views?|plays?)`)},
	{AvgLikes, recent + `均赞|` + average(`(?:点赞|點贊|赞|likes?)`)},
	{AvgComments, recent + `均评|` + average(`(?:评论|評論|comments?)`)},
	{Engagement, recent + mean + `?(?:粉丝|` + post + `)?(?:互动率|互動率|eng(?:agement)?rate|er)` + after + `?|taxadeengajamento`},
	{AudienceCountry, `(?:top|main|主要)?(?:audience|受众|受眾|粉丝|观众)(?:画像|主要|top|main)?(?:country|location|geo|国家|國家|地区|地域)(?:地区|mostly)?`},
	{Country, owner + `(?:所在|所属)?(?:country(?:code|region|name|continent|oforigin|ofresidence)?|国家(?:地区)?|國家(?:地區)?|国籍)|страна|land|pa[ií]s|pays`},
	{Country, owner + `(?:所在|所属)?(?:region|location|market|geo|地区|地區|地域|区域|市场|所在地|ip属地|iplocation)`},
	{Language, owner + `(?:content|内容)?(?:languages?|lang|语言|語言|语种)|язык|sprache|idioma|langue`},
	{Category, owner + `(?:main|primary|sub|business|content|内容|內容|一级|二级|主要|所属|垂直)?(?:categor(?:y|ies)|niches?|topics?(?:ofinfluence)?|genres?|verticals?|tags?|` +
		`分类|分類|类别|類別|类目|品类|垂类|领域|領域|标签|標籤|赛道|分区|行业)(?:\d|name)?|nicho|(?:` + who + `|` + account + `|内容|content)(?:类型|類型|type)|类型|категория|тематика|kategorie|categor[ií]a|catégorie`},
	{Bio, owner + `(?:个人|个性)?(?:bio|biography|description|desc|about|signature|sign|简介|簡介|介绍|签名|描述)|описание`},
	{Price, owner + `(?:合作|参考|官方|平台|asking|base|starting|list)?(?:刊例价?|报价|報價|价格|價格|一口价|price|ratecard|rate|quote|fee)|цена|preis|precio|prix`},
	{Price, `.*` + post + `.{0,4}(?:刊例价?|报价|价格|一口价|price|rate|fee)|(?:price|rate|fee)s?(?:per|fora?)?` + post + `|\d+s(?:以上)?视频`},
	{Currency, `currency|币种|幣種|货币`},
	{Email, `.*(?:email|邮箱|郵箱|邮件|电邮).*|mail|почта`},
	{Phone, `.*(?:phone|电话|電話|手机号|whatsapp).*|手机|tel|mobile|телефон`},
	{Contact, `.*(?:联系|聯繫|聯絡|contact|微信|wechat|weixin|地址|address).*|vx号?|wx号?|qq号?|lineid|skype`},
	{Notes, `(?:内部|internal|additional|other)?(?:备注|備註|说明|notes?|remarks?|memo)`},
	{Date, `(?:数据|统计|更新|采集)(?:更新)?(?:日期|时间|至)|asof(?:date)?|datadate|(?:last)?updated(?:at|on)?`},
}

var patterns = sync.OnceValue(func() []*regexp.Regexp {
	compiled := make([]*regexp.Regexp, len(headers))
	for i, h := range headers {
		compiled[i] = regexp.MustCompile(`^(?:` + h.pattern + `)$`)
	}
	return compiled
})

// A meaning is what a header says of its column.
type meaning struct {
	field    Field // "" if it says nothing known
	rank     int
	platform creator.Platform // the only one that the column is about
	scale
}

// readHeader returns what a header means, such as "YouTube 粉丝数（万）".
func readHeader(header string) meaning {
	if len(header) > 150 {
		return meaning{}
	}
	var m meaning
	header = strings.ToLower(text.Clean(norm.NFKC.String(header)))
	whole := aside.ReplaceAllStringFunc(header, func(part string) string {
		if m.read(strings.Join(aside.FindStringSubmatch(part)[1:], "")) {
			return " "
		}
		return part
	})
	if named := creator.PlatformsIn(whole); len(named) == 1 {
		m.platform, whole = named[0], creator.WithoutPlatforms(whole)
		if bare := text.Fold(whole); bare == "" || personsName.MatchString(bare) {
			whole = "account" // "YouTuber", "Instagram name"
		}
	}
	for dropped, words := range readings(whole) {
		words = text.Fold(words)
		if i := slices.IndexFunc(patterns(), func(p *regexp.Regexp) bool { return p.MatchString(words) }); i >= 0 {
			m.field, m.rank = headers[i].field, i+dropped*len(headers)
			break
		}
	}
	if m.percent && (m.field.isCount() || m.field == Price) {
		m.field = "" // a share of the followers, their growth, or a commission
	}
	return m
}

// readings returns a header with less and less of it. Only what cannot change
// its meaning is dropped: "fake followers" and "commission rate" keep their first word.
func readings(header string) []string {
	main := strings.TrimSpace(bracketed.ReplaceAllString(header, ""))
	all := []string{header, main, hedge.ReplaceAllString(nested.ReplaceAllString(main, "$1 "), "")}
	if strings.ContainsFunc(main, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }) {
		return append(all, latin.ReplaceAllString(main, "")) // it says the same in two languages
	}
	if either, or, two := strings.Cut(main, "/"); two && readHeader(or).field != "" {
		return append(all, either) // "Followers / Subscribers"
	}
	return all
}

var (
	personsName = regexp.MustCompile(`^` + who + `?name$`)
	bracketed   = regexp.MustCompile(`[(\[【][^)\]】]*[)\]】]`)
	latin       = regexp.MustCompile(`[ /][a-z][a-z /.]{3,}$|^[a-z][a-z .]{3,}[ /]`)
	hedge       = regexp.MustCompile(`\b(?:approx(?:imate)?|est(?:imated)?|current|latest|exact|actual|total|top|main|primary|official|public|social|the)\b`)
	// The path that an API's export puts before a key: "authorMeta/fans", "snippet.title".
	nested = regexp.MustCompile(`^(?:(author|user|channel)(?:meta|stats|info)?[./]|(?:owner|snippet|statistics|stats|public_metrics|legacy)[./])+`)
)
