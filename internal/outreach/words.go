package outreach

import (
	"regexp"
	"strings"

	"daren/internal/text"
)

var (
	optOutSubject = regexp.MustCompile(`^(?i)(?:unsubscribe\b|退订|退訂)`)
	optOutWords   = regexp.MustCompile(`(?i)^\W*stop[.!]*(?:$| thanks| please)|\bunsubscribe\b|\bopt (?:me |us )?out\b` +
		`|\b(?:remove|take) (?:me|us|my \w+(?: address)?) (?:from|off)\b|\bremove me[.!]|\bno (?:more|further) e?-?mails?\b` +
		`|\bstop (?:e?-?mailing|contacting|writing to|spamming)\b|\b(?:do not|don['’]?t|never) (?:e?-?mail|contact|write to) (?:me|us)(?: again| any ?more|[.!]|$)` +
		`|\babmelden\b|keine weiteren (?:e-)?mails|désinscri|désabonn|ne (?:plus me|me) contacte[rz] plus|darme de baja|descadastr` +
		`|退订|退訂|(?:不要|别|請勿|请勿)再(?:给我)?(?:发邮件|发了|联系|聯繫|打扰)|配信停止|수신 ?거부`)
)

// openingRunes is how far into a reply an opt-out is looked for. Further down, the words are those of a signature.
const openingRunes = 300

// Unsubscribes reports whether a subject is that of a mail program's unsubscribe button.
func Unsubscribes(subject string) bool { return optOutSubject.MatchString(subject) }

// OptsOut reports whether the words of a reply ask for no more mail.
func OptsOut(words string) bool {
	words = text.Clean(words)
	for _, l := range []text.Lang{text.ZH, text.EN} {
		words = strings.ReplaceAll(words, l.T("letter.opt_out"), "") // our own footer, quoted without marks
	}
	return optOutWords.MatchString(text.Clip(words, openingRunes))
}

var awayWords = regexp.MustCompile(`(?i)\bout of (?:the )?office\b|\b(?:away|holidays?|vacation|on leave|travell?ing|(?:be|am) back)\b` +
	`|\bauto(?:matic|mated)?[ -]?(?:reply|response|message)|\b(?:have|has been) received\b` +
	`|abwesen|urlaub|absen[tc]|congé|vacaciones|férias|休假|出差|外出|不在|已收到|自动回复|自動|休暇`)

// SoundsAway reports whether a reply has any of the words of an out-of-office or a receipt.
func SoundsAway(words string) bool { return awayWords.MatchString(words) }
