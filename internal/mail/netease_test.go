package mail_test

import (
	"bufio"
	"fmt"
	"net"
	"strings"
	"sync"
	"testing"

	"daren/internal/mail"
)

// serveNetEase holds one IMAP session, whose empty inbox opens only after the client has named itself.
func serveNetEase(conn net.Conn, answerToID string) {
	defer conn.Close()
	const capabilities = "CAPABILITY IMAP4rev1 ID"
	fmt.Fprintf(conn, "* OK [%s] ready\r\n", capabilities)
	named := false
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		words, data, answer := strings.Fields(lines.Text()), "", "OK done"
		switch command := words[1]; {
		case command == "CAPABILITY":
			data = "* " + capabilities + "\r\n"
		case command == "ID":
			named, answer = true, answerToID
		case command == "EXAMINE" && !named:
			answer = "NO Unsafe Login"
		case command == "EXAMINE":
			data = "* 0 EXISTS\r\n* OK [UIDVALIDITY 7] valid\r\n"
		case command == "UID":
			data = "* SEARCH\r\n"
		}
		fmt.Fprintf(conn, "%s%s %s\r\n", data, words[0], answer)
	}
}

func TestTheClientNamesItselfWhateverTheAnswer(t *testing.T) {
	t.Parallel()
	for _, answer := range []string{"OK done", "BAD not now"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		var serving sync.WaitGroup
		serving.Go(func() {
			if conn, err := listener.Accept(); err == nil {
				serveNetEase(conn, answer)
			}
		})
		server := mail.Server{Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, Security: mail.Plaintext, Password: "x"}
		page, err := mail.Open("partners@agency.example", "", server, server).Read(t.Context(), mail.Cursor{}, monday())
		if err != nil || page.Cursor.Validity != 7 {
			t.Errorf("after %q: read %+v, %v", answer, page, err)
		}
		listener.Close()
		serving.Wait()
	}
}
