package mail

import (
	"regexp"
	"strings"
)

// quoteStart matches what a mail program puts above the mail that is answered. The first kind may wrap once.
var quoteStart = regexp.MustCompile(`(?im)^(?:` +
	`(?:On|At|Am|Le|El|Em|Il|Op|Pada|Vào|在) ?.*\d.*(?:\n.*)?(?:wrote|schrieb.*|a écrit|escribió|escreveu|ha scritto|schreef.*|menulis|đã viết|写道|寫道) ?[:：]` +
	`|.*\d.*(?:写道|寫道|작성|のメール)[:：]` +
	`|.*\d{4}.*\d:\d\d.*<.+@.+>.*:` + // in any language: a date, a time and a sender
	`|-+ ?(?:Original|Replied Message|Ursprüngliche|Message d'origine|Mensaje original|Mensagem original|原始邮件|原始郵件|回复的原邮件).*` +
	`|(?:_{8,}\n+)?\*?(?:` + fromLabels + `) ?[:：].*\n\*?(?:` + nextLabels + `).*` +
	`)[ \t]*$`)

// How Outlook and its like start the first two lines of a mail that they quote with no marks.
const (
	fromLabels = `From|Von|De|Da|Van|Od|Från|Dari|Gönderen|От|发件人|寄件者|差出人|보낸 ?사람`
	nextLabels = `Sent|Date|Datum|To|Gesendet|Envoyé|Enviad[oa]|Inviato|Verzonden|Wysłan[eo]|Skickat|Dikirim|Gönderildi|Отправлено` +
		`|发送时间|日期|收件人|寄件日期|送信日時|보낸 ?날짜`
)

// unquoted returns the words that a mail adds to its thread. Answers between quoted lines are kept.
func unquoted(body string) string {
	// French has a no-break space before a colon, and QQ Mail leaves it as HTML in plain text.
	body = strings.NewReplacer("\r\n", "\n", "\u00a0", " ", "\u202f", " ", "&nbsp;", " ").Replace(body)
	if at := quoteStart.FindStringIndex(body); at != nil {
		rest := strings.TrimSpace(body[at[1]:])
		if body = body[:at[0]]; strings.HasPrefix(rest, ">") {
			body += rest
		}
	}
	var own strings.Builder
	for line := range strings.Lines(body) {
		if !strings.HasPrefix(line, ">") {
			own.WriteString(line)
		}
	}
	return strings.TrimSpace(own.String())
}
