package mail

import (
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// A Stage is a point in an SMTP conversation.
type Stage int

// The stages.
const (
	AtLogin Stage = iota
	AtRecipient
	AtData // the whole mail has been received
)

// What a test can answer at a stage.
var (
	ErrBadLogin   = smtp.ErrAuthFailed
	ErrNoSuchUser = &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "no such user"}
	ErrTryLater   = &smtp.SMTPError{Code: 451, EnhancedCode: smtp.EnhancedCode{4, 7, 1}, Message: "try again later"}
	ErrSpam       = &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 7, 1}, Message: "refused by policy"}
	// ErrHangUp drops the connection without an answer. At [AtData], the mail is kept.
	ErrHangUp = errors.New("hang up")
)

// Refuse has each stage answered by fn, which gets the recipient once there is one. Nil accepts.
func (s *Server) Refuse(fn func(at Stage, to string) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refuse = fn
}

// Sent returns the mails that the server has taken, in order.
func (s *Server) Sent() []Sent {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.sent)
}

type session struct {
	server   *Server
	conn     *smtp.Conn
	loggedIn bool
	utf8     bool // the mail demands SMTPUTF8 of every server on its way
	to       string
}

func (c *session) answer(at Stage, taken func()) (err error) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	if c.server.refuse != nil {
		err = c.server.refuse(at, c.to)
	}
	if err == nil || errors.Is(err, ErrHangUp) {
		taken()
	}
	if errors.Is(err, ErrHangUp) {
		_ = c.conn.Conn().Close()
	}
	return err
}

func (c *session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (c *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if user != Address || password != Password {
			return ErrBadLogin
		}
		return c.answer(AtLogin, func() { c.loggedIn = true })
	}), nil
}

func (c *session) Mail(from string, options *smtp.MailOptions) error {
	if !c.loggedIn || from != Address {
		return smtp.ErrAuthRequired
	}
	c.utf8 = options.UTF8
	return nil
}

func (c *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if c.to != "" {
		c.server.t.Errorf("one mail is for both %s and %s", c.to, to)
	}
	// It plays the recipient's server too, which has the extension only if its addresses need it.
	if needed := utf8.RuneCountInString(to) < len(to); c.utf8 != needed {
		return &smtp.SMTPError{Code: 553, EnhancedCode: smtp.EnhancedCode{5, 6, 7}, Message: "SMTPUTF8 does not suit this recipient"}
	}
	c.to = to
	return c.answer(AtRecipient, func() {})
}

func (c *session) Data(r io.Reader) error {
	sent, err := readSent(r, c.to, c.server.now())
	if err != nil {
		return err
	}
	return c.answer(AtData, func() { c.server.sent = append(c.server.sent, sent) })
}

func (c *session) Reset()        { c.to = "" }
func (c *session) Logout() error { return nil }
