package mail_test

import (
	"encoding/base64"
	"strings"
	"testing"

	fake "daren/internal/fake/mail"
	"daren/internal/mail"
)

func parse(raw string) mail.Incoming {
	return mail.Parse([]byte(strings.ReplaceAll(raw, "\n", "\r\n")), monday())
}

func TestParseTellsWhoWrote(t *testing.T) {
	t.Parallel()
	const otter, id = "otter@creator.example", "b@agency.example"
	ours := fake.Sent{To: otter, ID: "<" + id + ">", Subject: "Hello", Text: "Hi"}
	for name, test := range map[string]struct {
		raw         string
		kind        mail.Kind
		about, from string
		noMailbox   bool
	}{
		"reply":         {ours.Reply("Otter <"+otter+">", "Yes", "Auto-Submitted: no"), mail.Personal, id, otter, false},
		"out of office": {ours.Away(), mail.Automatic, id, otter, false},
		"by subject":    {fake.Letter(otter, "自动回复: Hello", "休假中"), mail.Automatic, "", otter, false},
		"unsubscribe":   {fake.Letter(otter, "unsubscribe "+id, ""), mail.Personal, id, otter, false},
		"newsletter":    {fake.Letter(otter, "News", "Read on", "List-Unsubscribe: <mailto:x@creator.example>"), mail.Noise, "", otter, false},
		"no such user":  {ours.Report("failed", "5.1.1"), mail.Bounce, id, otter, true},
		"mailbox full":  {ours.Report("failed", "5.2.2"), mail.Bounce, id, otter, false},
		"delay":         {ours.Report("delayed", "4.4.1"), mail.Noise, id, "", false},
		"plain bounce":  {fake.Letter("mailer-daemon@relay.example", "failure notice", "Sorry.\n\nMessage-ID: <"+id+">"), mail.Bounce, id, "", false},
		"read receipt":  {"From: " + otter + "\nContent-Type: multipart/report; report-type=disposition-notification; boundary=b\n\n--b\n\nRead.\n--b--\n", mail.Noise, "", otter, false},
		"broken body":   {"From: " + otter + "\nIn-Reply-To: <" + id + ">\nContent-Type: multipart/mixed\n\n--", mail.Personal, id, otter, false},
	} {
		in, about := parse(test.raw), ""
		if len(in.About) > 0 {
			about = in.About[0]
		}
		if in.Kind != test.kind || about != test.about || in.From != test.from || in.NoMailbox != test.noMailbox {
			t.Errorf("%s: got %+v", name, in)
		}
	}
}

func TestParseKeepsOnlyNewWords(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		"Yes.\n\nOn Mon, 1 Mar 2027 at 10:00, Agency <\npartners@agency.example> wrote:\n\n> Hi": "Yes.",
		"Yes.\n\n-----Original Message-----\nFrom: Agency\nHi":                                   "Yes.",
		"Yes.\n\nFrom: Agency\nSent: Monday\n\nHi":                                               "Yes.",
		"Ja.\n\nAm 01.03.2027 um 10:00 schrieb Agency:\n> Hi":                                    "Ja.",
		"好的\n\n在 2027-03-01 10:00:00，\"Agency\" 写道：\n你好":                                         "好的",
		"好的\n\n------------------ 原始邮件 ------------------\n你好":                                   "好的",
		"On 1 March, Agency wrote:\n> Price?\n$900\n> Dates?\nApril":                             "$900\nApril",
		"On 5 April I am free.\nFrom: then on too":                                               "On 5 April I am free.\nFrom: then on too",
	} {
		if got := parse(fake.Letter("otter@creator.example", "Re: Hello", body)).Text; got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
	for _, quoted := range []string{
		"________________________________\nDe\u00a0: Agency\nEnvoyé\u00a0: lundi 1 mars 2027 10:00\n\nHi",
		"De: Agency\nEnviada em: 1 de março de 2027 10:00\n\nHi",
		"Da: Agency\nInviato: 1 marzo 2027 10:00\n\nHi",
		"差出人: Agency\n送信日時: 2027年3月1日 10:00\n\nHi",
		"보낸 사람: Agency\n보낸 날짜: 2027년 3월 1일\n\nHi",
		"------------------&nbsp;原始邮件&nbsp;------------------\n发件人:&nbsp;Agency\n\nHi",
		"---- Replied Message ----\n| From | Agency |\nHi",
		"At 2027-03-01 10:00:00, \"Agency\" wrote:\n\nHi",
		"Le 1 mars 2027 à 10:00, Agency a écrit\u00a0:\n\nHi",
		"2027年3月1日(月) 10:00 Agency <partners@agency.example>:\n\n> Hi",
		"пн, 1 мар. 2027 г. в 10:00, Agency <partners@agency.example>:\n\n> Hi",
	} {
		if got := parse(fake.Letter("otter@creator.example", "Re: Hello", "OK\n\n"+quoted)).Text; got != "OK" {
			t.Errorf("%q: got %q", quoted, got)
		}
	}
	gbk := "From: otter@creator.example\nSubject: =?gb2312?B?xOO6ww==?=\nContent-Type: text/html; charset=gb2312\n\n<p>\xc4\xe3\xba\xc3</p><blockquote>Hi</blockquote>"
	if in := parse(gbk); in.Subject != "你好" || in.Text != "你好" {
		t.Errorf("HTML in GB2312: got %+v", in)
	}
}

func TestAMailThatWasCutShortKeepsItsWords(t *testing.T) {
	t.Parallel()
	const header = "From: otter@creator.example\nContent-Type: text/html\nContent-Transfer-Encoding: base64\n\n"
	whole := header + base64.StdEncoding.EncodeToString([]byte(`<p>Please unsubscribe me</p><img src="data:image/png;base64,AAAAAAAAAAAAAAAA">`))
	for cut := 8; cut < 12; cut++ {
		if got := parse(whole[:len(whole)-cut]).Text; got != "Please unsubscribe me" {
			t.Errorf("without its last %d bytes: got %q", cut, got)
		}
	}
}

func TestAStatedCharsetIsBelieved(t *testing.T) {
	t.Parallel()
	const words = "Thank you for the offer and for thinking of the channel. The rate for the integration and the editing is "
	raw := "From: otter@creator.example\nContent-Type: text/plain; charset=iso-8859-15\n\n" + words + "\xa4900"
	if got := parse(raw).Text; got != words+"€900" {
		t.Errorf("got %q", got)
	}
}
