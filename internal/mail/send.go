package mail

import (
	"context"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	gomail "github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"

	"daren/internal/text"
)

// An Outgoing is one mail to one address. Ids are Message-IDs without their brackets.
type Outgoing struct {
	ID      string
	Follows []string // the thread so far, oldest first
	To      string
	Subject string
	Text    string
	Date    time.Time
}

// What a failed send wraps. After all but the last, the mail certainly did not leave.
var (
	ErrUnavailable = errors.New("the mail server cannot be used")
	ErrRefused     = errors.New("the mail server refused this mail")
	ErrNoMailbox   = errors.New("the address does not exist")
	ErrUnknown     = errors.New("the mail server did not say whether it took the mail")
)

// unsubscribe starts the subject of the mail that an unsubscribe button sends. The id of the mail follows.
const unsubscribe = "unsubscribe "

// Send hands a mail to the server, once.
func (a *Account) Send(ctx context.Context, out Outgoing) error {
	msg, err := a.compose(out)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	ctx, cancel := context.WithTimeout(ctx, sessionTime)
	defer cancel()
	client, session, err := a.openSMTP(ctx)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	// The library would demand SMTPUTF8 for every mail, and a server on the way that lacks it may bounce those.
	session.SkipSMTPUTF8(!strings.ContainsFunc(a.address+out.To, func(r rune) bool { return r > unicode.MaxASCII }))
	if err := client.SendWithSMTPClient(session, msg); !msg.IsDelivered() {
		return fmt.Errorf("%w: %s", verdict(err), text.Mask(err.Error()))
	}
	_ = client.CloseWithSMTPClient(session) // the server has the mail, however it takes its leave
	return nil
}

// openSMTP returns a session that is logged in, and ends with ctx.
func (a *Account) openSMTP(ctx context.Context) (*gomail.Client, *smtp.Client, error) {
	policy := gomail.NoTLS // dial sees to implicit TLS
	if a.smtp.Security == StartTLS {
		policy = gomail.TLSMandatory
	}
	client, err := gomail.NewClient(a.smtp.Host,
		gomail.WithDialContextFunc(func(context.Context, string, string) (net.Conn, error) { return a.dial(ctx, a.smtp) }),
		gomail.WithTLSPolicy(policy), gomail.WithTLSConfig(a.tlsConfig(a.smtp)),
		gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlain, gomail.SMTPAuthLogin),
		gomail.WithUsername(a.smtp.User), gomail.WithPassword(a.smtp.Password),
		gomail.WithHELO(a.domain()), gomail.WithTimeout(sessionTime), gomail.WithoutNoop(), gomail.WithoutRset(),
	)
	if err != nil {
		return nil, nil, err
	}
	session, err := client.DialToSMTPClientWithContext(ctx)
	return client, session, err
}

func (a *Account) compose(out Outgoing) (*gomail.Msg, error) {
	ids := append(slices.Clone(out.Follows), out.ID)
	if slices.ContainsFunc(ids, func(id string) bool { return !messageID.MatchString(id) }) {
		return nil, errors.New("a Message-ID is malformed")
	}
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	msg.FromMailAddress(&netmail.Address{Name: text.Clean(a.name), Address: a.address})
	if err := msg.To(out.To); err != nil {
		return nil, errors.New("the address is malformed")
	}
	msg.SetMessageIDWithValue(out.ID)
	msg.SetDateWithValue(out.Date)
	msg.Subject(text.Clean(out.Subject))
	if n := len(out.Follows); n > 0 {
		msg.SetGenHeader(gomail.HeaderInReplyTo, "<"+out.Follows[n-1]+">")
		msg.SetGenHeader(gomail.HeaderReferences, "<"+strings.Join(out.Follows, "> <")+">")
	}
	msg.SetGenHeader(gomail.HeaderListUnsubscribe, "<mailto:"+a.address+"?subject="+url.PathEscape(unsubscribe+out.ID)+">")
	msg.SetBodyString(gomail.TypeTextPlain, out.Text)
	return msg, nil
}

// verdict says what a failure means, from how far the conversation had come.
func verdict(err error) error {
	e, ok := errors.AsType[*gomail.SendError](err)
	if !ok {
		return ErrUnknown
	}
	code, status := e.ErrorCode(), e.EnhancedStatusCode()
	switch {
	case e.Reason == gomail.ErrWriteContent, e.Reason == gomail.ErrSMTPDataClose && code == 0:
		return ErrUnknown
	case code == 0, code == 421, e.Reason == gomail.ErrSMTPMailFrom:
		return ErrUnavailable
	case e.Reason == gomail.ErrSMTPRcptTo && noMailbox(status):
		return ErrNoMailbox
	default:
		return ErrRefused
	}
}

// noMailbox reports whether an enhanced status code blames the recipient's
// address. A bare 550 does not: it may as well mean a quota or a spam filter.
func noMailbox(status string) bool {
	return slices.Contains([]string{"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"}, status)
}
