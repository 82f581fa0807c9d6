// Package mail sends plain-text mail over SMTP and reads a mailbox over IMAP.
//
// A send that fails says whether the mail certainly did not leave. Reading
// changes nothing on the server. A password travels only under TLS, or to loopback.
package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"daren/internal/health"
)

// A Security says how a connection is protected.
type Security string

// The kinds of security.
const (
	TLS       Security = "tls"
	StartTLS  Security = "starttls"
	Plaintext Security = "none"
)

// A Server is the block mail.smtp or mail.imap.
type Server struct {
	Host     string   `yaml:"host"`
	Port     int      `yaml:"port"`
	Security Security `yaml:"security"`
	User     string   `yaml:"user"`
	Password string   `yaml:"password"`
}

// Validate returns the first mistake, starting with its key.
func (s Server) Validate() error {
	ip, err := netip.ParseAddr(s.Host)
	switch {
	case s.Host == "" || err != nil && strings.ContainsAny(s.Host, ":/ "):
		return errors.New("host: it must be a name alone, such as mail.example.com")
	case s.Port < 0 || s.Port > 65535:
		return errors.New("port: it must be between 1 and 65535")
	case s.Security == Plaintext && s.Host != "localhost" && !ip.IsLoopback():
		return errors.New("security: none is allowed only on loopback; use tls or starttls")
	case s.Security != "" && s.Security != TLS && s.Security != StartTLS && s.Security != Plaintext:
		return errors.New("security: it must be tls, starttls or none")
	case s.Password == "":
		return errors.New("password: it is missing")
	}
	return nil
}

// withDefaults takes the ports that the protocol has with and without implicit TLS.
func (s Server) withDefaults(user string, implicit, explicit int) Server {
	if s.Security == "" && s.Port == explicit {
		s.Security = StartTLS
	}
	if s.Security = cmp.Or(s.Security, TLS); s.Security == TLS {
		explicit = implicit
	}
	s.Port, s.User = cmp.Or(s.Port, explicit), cmp.Or(s.User, user)
	return s
}

// An Account is one mailbox.
type Account struct {
	address, name string
	smtp, imap    Server
	roots         *x509.CertPool // nil is the system's
}

// Open returns the account that sends as name <address>. It connects to nothing yet.
func Open(address, name string, smtp, imap Server) *Account {
	return &Account{address: address, name: name, smtp: smtp.withDefaults(address, 465, 587), imap: imap.withDefaults(address, 993, 143)}
}

// Address returns the account's own address.
func (a *Account) Address() string { return a.address }

// MessageID returns an id at the account's domain, given a part that no other has.
func (a *Account) MessageID(unique string) string { return unique + ".daren@" + a.domain() }

func (a *Account) domain() string { return a.address[strings.LastIndexByte(a.address, '@')+1:] }

// sessionTime bounds a whole conversation with a server.
const sessionTime = 2 * time.Minute

func (a *Account) tlsConfig(s Server) *tls.Config {
	return &tls.Config{ServerName: s.Host, RootCAs: a.roots, MinVersion: tls.VersionTLS12}
}

// dial returns a connection that closes when ctx ends, which is the only way to cancel either protocol's commands.
func (a *Account) dial(ctx context.Context, s Server) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(s.Host, strconv.Itoa(s.Port)))
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	if s.Security == TLS {
		return tls.Client(conn, a.tlsConfig(s)), nil
	}
	return conn, nil
}

// Check logs in to both servers, and sends nothing.
func (a *Account) Check(ctx context.Context) []health.Finding {
	ctx, cancel := context.WithTimeout(ctx, sessionTime)
	defer cancel()
	finding := func(key string, err error) health.Finding {
		if err == nil {
			return health.Finding{Subject: key, Level: health.OK}
		}
		fix := fmt.Sprintf("Check the host, port, security, user and password under %s. Many providers want an app password.", key)
		return health.Finding{Subject: key, Level: health.Fail, Problem: err.Error(), Fix: fix}
	}
	_, _, sendErr := a.openSMTP(ctx)
	client, _, readErr := a.openInbox(ctx)
	if readErr == nil {
		defer client.Close()
	}
	return []health.Finding{finding("mail.smtp", sendErr), finding("mail.imap", readErr)}
}
