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

const (
	hi       = "BODY[]<0> {17}\r\nSubject: Hi\r\n\r\nHi"
	received = `INTERNALDATE "01-Mar-2027 18:00:00 +0800"`
)

// A netEase is an IMAP server whose inbox of one mail opens only after the client has named itself.
type netEase struct{ answerToID, fetched string }

func (n netEase) serve(conn net.Conn) {
	defer conn.Close()
	fmt.Fprint(conn, "* OK IMAP4 ready\r\n")
	named := false
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		words, data, answer := strings.Fields(lines.Text()), "", "OK done"
		switch command := words[1]; {
		case command == "CAPABILITY":
			data = "* CAPABILITY IMAP4rev1 ID\r\n"
		case command == "ID":
			named, data, answer = true, `* ID ("name" "Coremail Imap" "TransID" "1")`+"\r\n", n.answerToID
		case command == "EXAMINE" && !named:
			answer = "NO Unsafe Login"
		case command == "EXAMINE":
			data = "* 1 EXISTS\r\n* OK [UIDVALIDITY 7] valid\r\n"
		case command == "UID" && words[2] == "SEARCH":
			data = "* SEARCH 5\r\n"
		case command == "UID":
			data = "* 1 FETCH (" + n.fetched + ")\r\n"
		}
		fmt.Fprintf(conn, "%s%s %s\r\n", data, words[0], answer)
	}
}

func (n netEase) read(t *testing.T) (mail.Page, error) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	defer serving.Wait()
	defer listener.Close()
	serving.Go(func() {
		if conn, err := listener.Accept(); err == nil {
			n.serve(conn)
		}
	})
	server := mail.Server{Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, Security: mail.Plaintext, Password: "x"}
	return mail.Open("partners@agency.example", "", server, server).Read(t.Context(), mail.Cursor{}, monday())
}

func TestTheClientNamesItselfWhateverTheAnswer(t *testing.T) {
	t.Parallel()
	for _, answer := range []string{"OK done", "BAD not now"} {
		page, err := netEase{answer, "UID 5 " + received + " " + hi}.read(t)
		if err != nil || page.Cursor != (mail.Cursor{Validity: 7, Last: 5}) || len(page.Mails) != 1 || page.Mails[0].Text != "Hi" {
			t.Errorf("after %q: read %+v, %v", answer, page, err)
		}
	}
}

func TestMailThatDidNotComeIsNotPassedOver(t *testing.T) {
	t.Parallel()
	for _, fetched := range []string{received + " " + hi + " UID 5", "UID 5 " + received, "UID 5 " + received + " BODY[]<0> NIL"} {
		if page, err := (netEase{"OK done", fetched}).read(t); err == nil {
			t.Errorf("%q: read %+v", fetched, page)
		}
	}
}
