package mail

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/quotedprintable"
	netmail "net/mail"
	"strings"
	"time"
)

// A Sent is a mail as its recipient gets it, read with the standard library alone.
type Sent struct {
	At      time.Time
	To      string // on the envelope
	ID      string // with its brackets
	Subject string
	Text    string
	Header  netmail.Header
}

func readSent(r io.Reader, to string, at time.Time) (Sent, error) {
	m, err := netmail.ReadMessage(r)
	if err != nil {
		return Sent{}, err
	}
	if _, err := m.Header.Date(); err != nil || m.Header.Get("From") == "" || m.Header.Get("Message-ID") == "" {
		return Sent{}, errors.New("a mail needs a Date, a From and a Message-ID")
	}
	body, err := io.ReadAll(quotedprintable.NewReader(m.Body))
	if err != nil {
		return Sent{}, err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject"))
	return Sent{at, to, m.Header.Get("Message-ID"), subject, strings.ReplaceAll(string(body), "\r\n", "\n"), m.Header}, err
}

// Letter returns a mail to the account that is in no thread.
func Letter(from, subject, body string, headers ...string) string {
	headers = append(headers, "From: "+from, "To: "+Address, "Subject: "+mime.QEncoding.Encode("utf-8", subject),
		"Message-ID: <"+rand.Text()+"@creator.example>", "Content-Type: text/plain; charset=utf-8")
	return strings.Join(headers, "\n") + "\n\n" + body + "\n"
}

// Reply returns an answer to m, which quotes it as mail programs do.
func (m Sent) Reply(from, words string, headers ...string) string {
	quoted := "\n\nOn Mon, 1 Mar 2027 at 10:00, Example Agency wrote:\n> " + strings.ReplaceAll(m.Text, "\n", "\n> ")
	headers = append(headers, "In-Reply-To: "+m.ID, "References: "+m.Header.Get("References")+" "+m.ID)
	return Letter(from, "Re: "+m.Subject, words+quoted, headers...)
}

// Away returns an out-of-office answer to m.
func (m Sent) Away() string {
	return m.Reply(m.To, "I am travelling, and will answer when I am back.", "Auto-Submitted: auto-replied")
}

// Report returns a delivery report on m, such as ("failed", "5.1.1") or ("delayed", "4.4.1").
// Its words are in a related part, as Gmail's are.
func (m Sent) Report(action, status string) string {
	return fmt.Sprintf(`From: Mail Delivery System <MAILER-DAEMON@relay.example>
To: %s
Subject: Delivery status
Auto-Submitted: auto-replied
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b
Content-Type: multipart/related; boundary=words

--words
Content-Type: text/plain

There was trouble with your mail.
--words--
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; relay.example

Final-Recipient: rfc822; %s
Action: %s
Status: %s

--b
Content-Type: text/rfc822-headers

Message-ID: %s

--b--
`, Address, m.To, action, status, m.ID)
}
