package text

import (
	"regexp"
	"strings"
)

// These patterns are anchored, and tried only where a cheap look has found a likely start.
var (
	mailHost = regexp.MustCompile(`^(?i)(?:@|＠|[\[(]at[\])] ?)[a-z0-9-]+(?:(?:\.| ?[\[(]dot[\])] ?)[a-z0-9-]+)*(?:\.| ?[\[(]dot[\])] ?)[a-z]{2,}`)

	phoneNumber = regexp.MustCompile(`^(?:` +
		`(?:\+[1-9]\d{0,2}|\(\+[1-9]\d{0,2}\))[ .-]?(?:\(\d{1,4}\)[ .-]?)?\d(?:[ .-]?\d){5,11}` + // international
		`|(?:(?:00)?86[ -]?)?1[3-9]\d(?:\d{8}|[ -]\d{4}[ -]\d{4})` + // Chinese mobile
		`|(?:1-)?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}-\d{3}-|\d{3}\.\d{3}\.)\d{4}` + // North American
		`|8 ?\(\d{3}\) ?\d{3}-\d\d-\d\d` + // Russian
		`|0\d{1,4}[ -]\d{3,4}[ -]?\d{3,4}` + // with an area code
		`)\b`)
	countBefore = regexp.MustCompile(`(?i)(?:views?|plays|likes|followers|total|播放量?|点赞|获赞|粉丝量?|总计|合计|[$¥￥]|":)[ :：=]*$`)
	countAfter  = regexp.MustCompile(`^(?i)(?:\.\d| ?(?:views|plays|likes|followers|次|播放|粉|元|usd|cny|idr|vnd))`)

	// After a label: what joins it to the id (group 1), then digits (2) or a name (3).
	labelledID = regexp.MustCompile(`^(?i)((?:[ _]?(?:id|no\.|number|号码|号|號|同号|群))?(?:\\?")?[ ]?(?:[:：][ \t]*\r?\n[ \t]*|[:：=]|是|为|is )?[ ]?(?:\\?")?)` +
		`(?:(\+?\(?\d(?:[ ()-]{0,2}\d){4,14})|(@?[a-z][\w.-]{2,30}\w))\b`)
	dateOrRange = regexp.MustCompile(`^(?:\d{4}-\d\d-\d\d|\d+000-\d+000$)`)
)

// mailAt returns the mailbox name of the address whose at-sign is at i. The
// first letter of a long name stays, as the host does, to tell addresses apart.
func mailAt(s string, from, i int) contact {
	end := i
	if (s[i] == '[' || s[i] == '(') && end > from && s[end-1] == ' ' {
		end--
	}
	start := end
	for start > from && (isWord(s[start-1]) || strings.IndexByte(".+-%", s[start-1]) >= 0) {
		start--
	}
	start += runLen(s[start:end], func(c byte) bool { return !isWord(c) })
	if start == end || !mailHost.MatchString(s[i:]) {
		return contact{}
	}
	if end-start > 3 && isLetter(s[start]) {
		start++
	}
	return contact{start: start, end: end}
}

// phoneAt returns the number at i if its shape alone shows it to be a phone's.
func phoneAt(s string, from, i int) contact {
	const fewestDigits = 10
	window := s[i:min(len(s), i+28)]
	window = window[:runLen(window, func(c byte) bool { return isDigit(c) || strings.IndexByte(" +().-", c) >= 0 })]
	if countDigits(window) < fewestDigits || continuesToken(s[from:i]) {
		return contact{}
	}
	number := phoneNumber.FindString(s[i:])
	end := i + len(number)
	if countDigits(number) < fewestDigits ||
		isDigits(number) && (countBefore.MatchString(s[max(from, i-20):i]) || countAfter.MatchString(s[end:])) {
		return contact{}
	}
	return contact{start: i, end: end}
}

// continuesToken reports whether what follows before is the rest of a handle, decimal or date.
func continuesToken(before string) bool {
	n := len(before)
	return n > 0 && (isWord(before[n-1]) || before[n-1] == '@') ||
		n > 1 && isDigit(before[n-2]) && (before[n-1] == '.' || before[n-1] == '-')
}

func countDigits(s string) (n int) {
	for i := range len(s) {
		if isDigit(s[i]) {
			n++
		}
	}
	return n
}

// A labelKind says how much a word proves about what follows it.
type labelKind int

const (
	noLabel     labelKind = iota
	numberLabel           // digits follow
	idLabel               // digits or a name follow
	appLabel              // also names a platform, so a count or a plain word may follow
	wordLabel             // also an everyday word
)

// labelAt returns the length and kind of the contact label that s starts with.
func labelAt(s string) (int, labelKind) {
	if !isLetter(s[0]) {
		if n := prefixLen(s, "微信", "薇信", "加微"); n > 0 {
			return n, idLabel
		}
		if n := prefixLen(s, "电话", "電話", "手机号", "手機號", "联系方式", "扣扣"); n > 0 {
			return n, numberLabel
		}
		return 0, noLabel
	}
	word := s[:runLen(s, isLetter)]
	if word == "LINE" {
		return len(word), appLabel
	}
	switch strings.ToLower(word) {
	case "qq", "tel", "phone", "telephone", "whatsapp":
		return len(word), numberLabel
	case "vx", "wx", "weixin":
		return len(word), idLabel
	case "wechat", "telegram", "tg", "skype", "kakaotalk":
		return len(word), appLabel
	case "line", "v", "mobile":
		return len(word), wordLabel
	}
	return 0, noLabel
}

// wordAt returns the run of letters and digits at i, if there is one.
func wordAt(s string, i int) contact {
	if n := runLen(s[i:], isWord); n > 0 {
		return contact{start: i, end: i + n}
	}
	return contact{}
}

// labelledAt returns the number or chat id that a label at i announces.
func labelledAt(s string, i int) contact {
	if strings.HasPrefix(s[i:], "wxid_") {
		return wordAt(s, i+len("wxid_"))
	}
	n, kind := labelAt(s[i:])
	if kind == noLabel {
		return contact{}
	}
	m := labelledID.FindStringSubmatch(s[i+n:])
	if m == nil {
		return contact{}
	}
	joint, digits, name := m[1], m[2], m[3]
	end := i + n + len(m[0])
	insideName := strings.HasSuffix(s[:i], "@") || name != "" && isWord(s[end-len(name)-1]) && name[0] != '@'
	startsAddress := mailHost.MatchString(s[end:]) || strings.HasPrefix(s[end:], "://") ||
		strings.Contains(name, ".") && strings.HasPrefix(s[end:], "/")
	// After a label with nothing beside it, the next line may be another label.
	isLabel := strings.Contains(joint, "\n") && (strings.HasPrefix(s[end:], ":") || strings.HasPrefix(s[end:], "："))
	if insideName || startsAddress || isLabel || !kind.announces(joint, digits, name) {
		return contact{}
	}
	return contact{i + n + len(joint), end, true}
}

func (k labelKind) announces(joint, digits, name string) bool {
	explicit := strings.TrimSpace(joint) != "" && !strings.Contains(joint, "is")
	unlikeWord := strings.ContainsAny(name, "0123456789_@")
	switch {
	case dateOrRange.MatchString(digits):
		return false
	case k == numberLabel:
		return digits != ""
	case k == idLabel:
		return true
	case k == appLabel:
		return explicit || unlikeWord || countDigits(digits) >= 10
	}
	return strings.Contains(strings.ToLower(joint), "id") || explicit && unlikeWord || countDigits(digits) >= 10
}
