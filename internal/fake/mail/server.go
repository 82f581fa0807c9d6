// Package mail is one mailbox for tests: an SMTP and an IMAP server on
// loopback. What is sent stays in memory, and nothing is relayed.
package mail

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-smtp"

	"daren/internal/mail"
)

// The one account.
const (
	Address  = "partners@agency.example"
	Password = "pretend-password"
)

// A Server holds the account's inbox, and all that the account has sent.
type Server struct {
	SMTP, IMAP mail.Server
	// Roots trusts the servers' certificate.
	Roots *x509.CertPool

	t    testing.TB
	now  func() time.Time
	user *imapmemserver.User

	mu       sync.Mutex
	inbox    []delivery
	sent     []Sent
	refuse   func(Stage, string) error
	offline  bool
	withheld []imap.UID
}

type delivery struct {
	raw string
	at  time.Time
}

// Start runs both servers until the test ends. Unless security is none, they take no password without TLS.
func Start(t testing.TB, security mail.Security, now func() time.Time) *Server {
	t.Helper()
	s := &Server{t: t, now: now, user: imapmemserver.NewUser(Address, Password)}
	s.must(s.user.Create("INBOX", nil))
	accounts := imapmemserver.New()
	accounts.AddUser(s.user)

	var config *tls.Config
	if security != mail.Plaintext {
		config = s.certify()
	}
	silent := log.New(io.Discard, "", 0)
	sender := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) { return &session{server: s, conn: c}, nil }))
	sender.TLSConfig, sender.AllowInsecureAuth, sender.ErrorLog = config, config == nil, silent
	sender.EnableSMTPUTF8, sender.MaxLineLength = true, 1000
	reader := imapserver.New(&imapserver.Options{
		TLSConfig: config, InsecureAuth: config == nil, Logger: silent,
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.offline {
				return nil, nil, &imap.Error{Type: imap.StatusResponseTypeBye, Text: "down for maintenance"}
			}
			return readerSession{accounts.NewSession(), s}, nil, nil
		},
	})
	s.SMTP, s.IMAP = s.serve(sender, security, config), s.serve(reader, security, config)
	return s
}

// certify borrows the standard library's certificate for loopback.
func (s *Server) certify() *tls.Config {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	s.Roots = x509.NewCertPool()
	s.Roots.AddCert(lender.Certificate())
	return &tls.Config{Certificates: lender.TLS.Certificates}
}

type service interface {
	Serve(net.Listener) error
	Close() error
}

func (s *Server) serve(server service, security mail.Security, config *tls.Config) mail.Server {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	port := listener.Addr().(*net.TCPAddr).Port
	if security == mail.TLS {
		listener = tls.NewListener(listener, config)
	}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) }) // it ends with an error when closed
	s.t.Cleanup(func() {
		_, _ = listener.Close(), server.Close()
		serving.Wait()
	})
	return mail.Server{Host: "127.0.0.1", Port: port, Security: security, Password: Password}
}

func (s *Server) must(err error) {
	if err != nil {
		s.t.Error(err)
	}
}

// Account returns a client of the two servers.
func (s *Server) Account() *mail.Account { return mail.Open(Address, "Example Agency", s.SMTP, s.IMAP) }

// Deliver puts a mail in the inbox. Its lines may end as in Go source.
func (s *Server) Deliver(raw string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := delivery{strings.ReplaceAll(strings.ReplaceAll(raw, "\r\n", "\n"), "\n", "\r\n"), s.now()}
	s.inbox = append(s.inbox, d)
	s.file(d)
}

func (s *Server) file(d delivery) {
	_, err := s.user.Append("INBOX", strings.NewReader(d.raw), &imap.AppendOptions{Time: d.at})
	s.must(err)
}

// Renumber rebuilds the inbox under a new UIDVALIDITY, as a migration does.
func (s *Server) Renumber() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.must(s.user.Delete("INBOX"))
	s.must(s.user.Create("INBOX", nil))
	for _, d := range s.inbox {
		s.file(d)
	}
}

// Unread returns how many mails of the inbox nobody has marked as seen.
func (s *Server) Unread() int {
	status, err := s.user.Status("INBOX", &imap.StatusOptions{NumUnseen: true})
	s.must(err)
	return int(*status.NumUnseen)
}

// SetOffline makes the IMAP server turn everyone away, or serve again.
func (s *Server) SetOffline(offline bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.offline = offline
}
