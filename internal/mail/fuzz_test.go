package mail_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	fake "daren/internal/fake/mail"
)

func FuzzParse(f *testing.F) {
	ours := fake.Sent{To: "otter@creator.example", ID: "<b@agency.example>", Subject: "Hello", Text: "Hi"}
	f.Add(ours.Reply("Otter <otter@creator.example>", "Yes"))
	f.Add(ours.Away())
	f.Add(ours.Report("failed", "5.1.1"))
	f.Add("Subject: =?gbk?B?w/uzxg==?=\nContent-Type: text/html\n\n<p>Yes</p><blockquote>Hi</blockquote><table><tr><td>1</td></tr></table>")
	f.Fuzz(func(t *testing.T, raw string) {
		in := parse(raw)
		if in.Key == "" || len(in.About) > 20 || utf8.RuneCountInString(in.Text) > 4000 {
			t.Fatalf("it is not within bounds: %+v", in)
		}
		if strings.ContainsAny(in.ID+strings.Join(in.About, ""), "\r\n <>") || strings.ContainsAny(in.Subject, "\r\n") {
			t.Fatalf("it could break out of a header: %+v", in)
		}
	})
}
