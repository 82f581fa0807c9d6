package mail

import (
	"regexp"
	"strings"
)

// quoteStart matches what a mail program puts above the mail that is answered. The first kind may wrap once.
var quoteStart = regexp.MustCompile(`(?im)^(?:` +
	`(?:On|Am|Le|El|Em|Il|在) ?.*\d.*(?:\n.*)?(?:wrote|schrieb.*|a écrit|escribió|escreveu|ha scritto|写道|寫道) ?[:：]` +
	`|.*\d.*(?:写道|寫道)[:：]` +
	`|-+ ?(?:Original|Ursprüngliche|原始邮件|回复的原邮件).*` +
	`|\*?(?:From|Von|De|发件人|寄件者) ?[:：].*\n\*?(?:Sent|Date|To|Gesendet|Envoyé|Enviado|发送时间|日期|收件人).*` +
	`)[ \t]*$`)

// unquoted returns the words that a mail adds to its thread. Answers between quoted lines are kept.
func unquoted(body string) string {
	body = strings.ReplaceAll(body, "\r\n", "\n")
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
