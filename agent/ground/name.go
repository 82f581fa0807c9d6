package ground

import (
	"slices"
	"strings"

	"daren/internal/geo"
	"daren/internal/markdown"
)

func (c *checker) strangeLinks(s string) []string {
	var strange []string
	for _, link := range links(s) {
		bare := strings.ToLower(strings.TrimRight(link, "/"))
		for _, prefix := range []string{"https://", "http://", "www."} {
			bare = strings.TrimPrefix(bare, prefix)
		}
		if !c.hasWord(bare) && !c.isProfile(bare) {
			strange = append(strange, link)
		}
	}
	return strange
}

// links returns the addresses in s that lead to a page. A bare host claims nothing.
func links(s string) []string {
	if !strings.Contains(s, "/") {
		return nil
	}
	var found []string
	for _, address := range markdown.Addresses(strings.ReplaceAll(s, "](", "] ")) {
		if strings.Contains(address, "/") {
			found = append(found, address)
		}
	}
	return found
}

var profileLink = compile(`^(youtube|tiktok|instagram)\.com/@?([\w.-]+)$`)

// isProfile reports whether a link follows from a handle and a platform that one row gives.
func (c *checker) isProfile(link string) bool {
	m := profileLink.first(link)
	return m != nil && c.index().anyRow(func(r *row) bool {
		return strings.EqualFold(r.handle, "@"+m[2]) && slices.Contains(r.read().words, m[1])
	})
}

// blankLinks overwrites links with spaces, so that their digits are not read as figures.
func blankLinks(s string) string {
	for _, link := range links(s) {
		s = strings.Replace(s, link, strings.Repeat(" ", len(link)), 1)
	}
	return s
}

var handle = compile(`(?:^|[^\w•])(@\w(?:[\w.-]*\w)?)`)

func (c *checker) strangeHandles(s string) []string {
	if !strings.Contains(s, "@") {
		return nil
	}
	var strange []string
	for _, m := range handle.groups(s) {
		name := strings.ToLower(m[1][1:])
		if !slices.Contains([]string{"daren", "handle", "username", "name", "all"}, name) && !c.hasWord(name) {
			strange = append(strange, m[1])
		}
	}
	return strange
}

const (
	latinName  = `[A-Z][\p{Latin}\d_]+(?: [A-Z][\p{Latin}\d_]+){0,3}`
	quotedName = `(?:[「“"]|\*\*)([^「」“”"*：:，。]{2,24})(?:[」”"]|\*\*)`
	following  = `(?:约|about )?[\d.,]+ ?[万wWkKmM]?\+? ?(?:粉|followers|subscribers|subs)`
	// What stands between a name and its follower count: "（英国，", " has ", " · UK · ".
	toFollowing = `\**(?: ?[（(](?:[^（()）\d]{1,12}[，,] ?)?| (?:has|with) | ?有 ?| ?[·：:—–-] ?(?:[^·\d]{1,12}· )?)`
)

var (
	// namePlaces are the places in a sentence where only a creator's name can stand.
	namePlaces = []*pattern{
		compile(`(` + latinName + `)` + toFollowing + following),
		compile(`(` + latinName + `)\**, an? (?:[\w-]+ ){0,4}(?:creator|reviewer|influencer|vlogger|YouTuber|channel)`),
		compile(quotedName + toFollowing + following),
		compile(`^\s*(?:\d+[.、]|[-•*]) ?(\p{Han}{2,8})(?: ?[（(]| · )(?:[^\d]{1,12})?` + following),
		compile(`(?:达人|博主|UP主|账号|一位|(?i:creator|channel|youtuber|influencer)),? ?(?:叫|是|called |named )?` + quotedName),
		compile(`(?:推荐|首选|考虑|看看)[是：]? ?「([^」]{2,24})」`),
		compile(`(?:推荐|首选|达人|博主|叫|(?i:recommend|suggest|go with|(?:pick|option|choice|candidate|fit|match|alternative) (?:is|would be)|called|named|consider|look at))[是：]? ?\**(` + latinName + `)`),
	}
	camelCase     = compile(`(?:^|[^\w@#])([A-Z][a-z]{2,}(?:[A-Z][a-z]+)+\d*)\b`)
	aboutCreators = anyOf(`达人|博主|UP主|[个位的]号|粉|均播|推荐|候选|名单|报价|合适|适合|匹配|加上|频道`,
		`creators?|channels?|followers|subscribers|views|recommend|candidates?|shortlist|quote[ds]?|fits?|match|picks?|add|option`)
	listedAfter = compile(`^[」*]*(?:、[「*]*(\p{Han}{3,8})|、(` + latinName + `)|,? (?:and|or) (` + latinName + `))`)

	// notAName matches the capitalised or quoted words of the trade.
	notAName = anyOf(`^(?:另|其|还有|以及|这|那|第)|[头腰尾肩]部|达人|博主|候选|名单|需求|预算|合计|总计|平均|粉丝|确认|保存|搜索|取消|待筛|待定|通过|淘汰|备选|抖音|小红书|B站`,
		`youtubers?|youtube|tiktok|instagram|douyin|bilibili|rednote|xiaohongshu|twitch|wechat|whatsapp|linkedin|capcut|paypal|noxinfluencer|`+
			`oneplus|gopro|macbook|airpods|playstation|matepad|matebook|freebuds|deepseek|shorts|reels|daren|cp[mve]|ko[lc]|mcn|roi|`+
			`he|she|it|they|this|that|the|each|one|none|nobody|both|all|any|everyone|anyone|another|other|row|top|who|no|`+
			`total|combined|together|average|median|range|brief|budget|followers|target|minimum|maximum|size|filters?|`+
			`nano|micro|mid|macro|mega|tier|creators?|channels?|candidates?|approved|rejected|confirm|save|search|option|largest|smallest|biggest`)
)

// strangeNames returns what s presents as a creator's name and the evidence lacks.
func (c *checker) strangeNames(s string) []string {
	var names []string
	for _, place := range namePlaces {
		for _, m := range place.groups(s) {
			names = append(names, m[1])
		}
	}
	camels := camelCase.groups(s)
	for _, m := range camels {
		if !c.isKnownName(m[1]) && (aboutCreators.matches(s) || len(c.index().namedIn(s)) > 0) {
			names = append(names, m[1])
		}
	}
	return slices.DeleteFunc(append(names, c.listedWithCreators(s)...), c.isKnownName)
}

// listedWithCreators returns what follows a real creator in a list: "A、B", "A and B".
func (c *checker) listedWithCreators(s string) []string {
	if !listJoint.matches(s) {
		return nil
	}
	var names []string
	for _, r := range c.index().namedIn(s) {
		_, end := r.find(s)
		m := listedAfter.first(s[end:])
		// Han text has no spaces to say where a name ends, so only its start is looked up.
		if m != nil && (m[1] == "" || !c.isKnownName(string([]rune(m[1])[:2]))) {
			names = append(names, m[1]+m[2]+m[3])
		}
	}
	return names
}

var listJoint = compile(`、| (?:and|or) [A-Z]`)

func (c *checker) isKnownName(name string) bool {
	if notAName.matches(name) || isPlace(name) {
		return true
	}
	// A sentence's first word has a capital too: "Only PixelOtter has …".
	if _, rest, ok := strings.Cut(name, " "); ok && len(c.index().namedIn(rest)) > 0 {
		return true
	}
	return c.spells(name)
}

func isPlace(name string) bool {
	_, country := geo.Countries(name)
	_, language := geo.Language(name)
	return country || language
}
