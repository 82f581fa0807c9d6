package mail_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fake "daren/internal/fake/mail"
	"daren/internal/health"
	"daren/internal/mail"
)

func monday() time.Time { return time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC) }

func hello() mail.Outgoing {
	return mail.Outgoing{ID: "b@agency.example", To: "otter@creator.example", Subject: "合作邀约", Text: "你好\n.\nFrom here on\n", Date: monday()}
}

func TestMailGoesAndComesUnderEachSecurity(t *testing.T) {
	t.Parallel()
	for _, security := range []mail.Security{mail.TLS, mail.StartTLS, mail.Plaintext} {
		t.Run(string(security), func(t *testing.T) {
			t.Parallel()
			server := fake.Start(t, security, monday)
			account, out := server.Account(), hello()
			account.Trust(server.Roots)
			out.Follows = []string{"a@agency.example"}
			if err := account.Send(t.Context(), out); err != nil {
				t.Fatal(err)
			}
			sent := server.Sent()[0]
			got := []string{sent.To, sent.ID, sent.Subject, sent.Text, sent.Header.Get("In-Reply-To"), sent.Header.Get("From")}
			want := []string{out.To, "<b@agency.example>", out.Subject, out.Text, "<a@agency.example>", `"Example Agency" <partners@agency.example>`}
			if !slices.Equal(got, want) {
				t.Errorf("sent %q, want %q", got, want)
			}

			server.Deliver(sent.Reply(sent.To, "可以聊聊"))
			page, err := account.Read(t.Context(), mail.Cursor{}, monday())
			if err != nil || len(page.Mails) != 1 {
				t.Fatalf("read %v, %v", page, err)
			}
			if in := page.Mails[0]; in.Text != "可以聊聊" || in.About[0] != out.ID || in.Kind != mail.Personal || in.From != out.To {
				t.Errorf("read %+v", in)
			}
			if server.Unread() != 1 {
				t.Error("reading marked the mail as seen")
			}
		})
	}
}

func TestOnlyAnInternationalAddressDemandsSMTPUTF8(t *testing.T) {
	t.Parallel()
	server := fake.Start(t, mail.Plaintext, monday)
	for i, to := range []string{"otter@creator.example", "水獭@creator.example"} {
		out := hello()
		out.To = to
		if err := server.Account().Send(t.Context(), out); err != nil || server.Sent()[i].To != to {
			t.Fatalf("to %s: %v", to, err)
		}
	}
}

func TestNoPasswordGoesWithoutTrustedTLS(t *testing.T) {
	t.Parallel()
	stripped := fake.Start(t, mail.Plaintext, monday)
	stripped.SMTP.Security, stripped.IMAP.Security = mail.StartTLS, mail.StartTLS
	for name, server := range map[string]*fake.Server{
		"no STARTTLS on offer": stripped, "unknown certificate": fake.Start(t, mail.TLS, monday), "and after STARTTLS": fake.Start(t, mail.StartTLS, monday),
	} {
		server.Refuse(func(fake.Stage, string) error {
			t.Errorf("%s: the password was sent", name)
			return nil
		})
		for _, finding := range server.Account().Check(t.Context()) {
			if finding.Level != health.Fail || strings.Contains(finding.Problem, fake.Password) {
				t.Errorf("%s: %+v", name, finding)
			}
		}
	}
}

func TestValidateAllowsPlaintextOnLoopbackAlone(t *testing.T) {
	t.Parallel()
	for host, want := range map[string]string{
		"127.0.0.1": "", "::1": "", "localhost": "", "mail.example": "security", "192.0.2.1": "security", "localhost.example": "security", "mail.example:25": "host",
	} {
		got := ""
		if err := (mail.Server{Host: host, Security: mail.Plaintext, Password: "x"}).Validate(); err != nil {
			got, _, _ = strings.Cut(err.Error(), ":")
		}
		if got != want {
			t.Errorf("%s: the mistake is in %q, want %q", host, got, want)
		}
	}
}

func TestAFailureSaysWhetherTheMailLeft(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		at           fake.Stage
		answer, want error
	}{
		{fake.AtLogin, fake.ErrBadLogin, mail.ErrUnavailable},
		{fake.AtRecipient, fake.ErrHangUp, mail.ErrUnavailable},
		{fake.AtRecipient, fake.ErrTryLater, mail.ErrRefused},
		{fake.AtRecipient, fake.ErrSpam, mail.ErrRefused},
		{fake.AtRecipient, fake.ErrNoSuchUser, mail.ErrNoMailbox},
		{fake.AtData, fake.ErrSpam, mail.ErrRefused},
		{fake.AtData, fake.ErrHangUp, mail.ErrUnknown},
	} {
		server := fake.Start(t, mail.Plaintext, monday)
		server.Refuse(func(at fake.Stage, _ string) error {
			if at == test.at {
				return test.answer
			}
			return nil
		})
		err := server.Account().Send(t.Context(), hello())
		if left := len(server.Sent()) > 0; !errors.Is(err, test.want) || left != errors.Is(err, mail.ErrUnknown) || strings.Contains(err.Error(), "otter@") {
			t.Errorf("%v at stage %d: got %v, and left is %v; want %v", test.answer, test.at, err, left, test.want)
		}
	}
}

func TestNothingBreaksOutOfAHeader(t *testing.T) {
	t.Parallel()
	const extra = "\r\nBcc: other@creator.example"
	server := fake.Start(t, mail.Plaintext, monday)
	account := mail.Open(fake.Address, `Agency "A"`+extra, server.SMTP, server.IMAP)
	for _, spoil := range []func(*mail.Outgoing){
		func(o *mail.Outgoing) { o.To += extra },
		func(o *mail.Outgoing) { o.To += ", other@creator.example" },
		func(o *mail.Outgoing) { o.Follows = []string{"a@b>" + extra} },
	} {
		out := hello()
		spoil(&out)
		if err := account.Send(t.Context(), out); !errors.Is(err, mail.ErrRefused) {
			t.Errorf("%+v: got %v", out, err)
		}
	}
	out := hello()
	out.Subject = "Hi" + extra
	if err := account.Send(t.Context(), out); err != nil {
		t.Fatal(err)
	}
	if sent := server.Sent(); len(sent) != 1 || sent[0].Header.Get("Bcc") != "" || sent[0].Subject != "Hi Bcc: other@creator.example" {
		t.Errorf("sent %+v", sent)
	}
}

func TestReadResumesInPagesAndSurvivesRenumbering(t *testing.T) {
	t.Parallel()
	server := fake.Start(t, mail.Plaintext, monday)
	var cursor mail.Cursor
	drain := func() (keys []string) {
		for more := true; more; {
			page, err := server.Account().Read(t.Context(), cursor, monday())
			if err != nil {
				t.Fatal(err)
			}
			for _, in := range page.Mails {
				keys = append(keys, in.Key)
			}
			cursor, more = page.Cursor, page.More
		}
		return keys
	}
	for i := range 60 {
		server.Deliver(fake.Letter("otter@creator.example", fmt.Sprint(i), "hello"))
	}
	first := drain()
	if again := drain(); len(first) != 60 || len(again) != 0 {
		t.Errorf("read %d and then %d, want 60 and 0", len(first), len(again))
	}
	server.Renumber()
	if renumbered := drain(); !slices.Equal(renumbered, first) {
		t.Errorf("after renumbering, read %d mails under other keys", len(renumbered))
	}
	server.Deliver(fake.Letter("otter@creator.example", "long", "Yes please\n"+strings.Repeat("> padding\n", 60_000)))
	page, err := server.Account().Read(t.Context(), cursor, monday())
	if err != nil || len(page.Mails) != 1 || page.Mails[0].Text != "Yes please" {
		t.Errorf("a long mail: %+v, %v", page, err)
	}
}
