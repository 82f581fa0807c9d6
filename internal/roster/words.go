package roster

import (
	"regexp"
	"strings"

	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/text"
)

// items splits a cell that lists several things: "美妆、护肤", "#tech #phones", "['a', 'b']".
func items(cell string) []string {
	const most, longest = 20, 60
	var found []string
	for item := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",，、;；/|#\n", r) }) {
		if item = strings.Trim(text.Clean(item), `[]'" `); !text.Blank(item) && len(found) < most {
			found = append(found, text.Clip(item, longest))
		}
	}
	return found
}

var footnotes = regexp.MustCompile(`(.)(?:\[\w{1,3}\])+$`)

// withoutFootnotes drops the marks that come with a table from the web: 476.5[a].
func withoutFootnotes(cell string) string {
	if !strings.HasSuffix(cell, "]") {
		return cell
	}
	return footnotes.ReplaceAllString(cell, "$1")
}

var (
	// A share after a country, as in "US 45%".
	countryShare = regexp.MustCompile(`[\s:：(（]*[\d.]+\s*%.*`)
	// Chinese sheets give a province or a city where others give a country.
	mainland = regexp.MustCompile(`^(?:中国|北京|上海|天津|重庆|河北|山西|辽宁|吉林|黑龙江|江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南|广东|海南|四川|贵州|云南|陕西|甘肃|青海|` +
		`内蒙古|广西|西藏|宁夏|新疆|广州|深圳|杭州|成都|南京|武汉|西安|长沙|苏州|厦门|青岛|郑州)`)
)

// country returns the code of the first country that a cell names, or "".
func (rd *reader) country(cell string) string {
	code, known := rd.countries[cell]
	if known {
		return code
	}
	for _, name := range append([]string{cell}, items(countryShare.ReplaceAllString(strings.TrimPrefix(cell, "海外"), ""))...) {
		// What follows a town may be a state: "Austin, CA", "Atlanta, Georgia".
		state := len(name) == 2 && name != "US" && name != "UK" || strings.EqualFold(name, "Georgia")
		if found, ok := geo.Country(name); ok && (!state || strings.HasPrefix(cell, name)) {
			code = found
			break
		}
	}
	if code == "" && mainland.MatchString(cell) {
		code = "CN"
	}
	rd.countries[cell] = code
	return code
}

var mailAddress = regexp.MustCompile(`[\w.+%-]+@[\w-]+(?:\.[\w-]+)+`)

// contacts returns the mail addresses in a cell, and whatever else it holds as one more contact.
func contacts(f Field, cell string) []creator.Contact {
	var found []creator.Contact
	for _, address := range mailAddress.FindAllString(cell, 5) {
		found = append(found, creator.Contact{Kind: creator.Email, Value: address})
	}
	rest := strings.Trim(text.Clean(mailAddress.ReplaceAllString(cell, "")), ",，;；/| ")
	if rest == "" || f == Email && len(found) > 0 {
		return found
	}
	kind := creator.Chat
	if f == Phone {
		kind = creator.Phone
	}
	return append(found, creator.Contact{Kind: kind, Value: text.Clip(rest, longestName)})
}
