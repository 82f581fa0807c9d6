package mail_test

import (
	"bufio"
	"cmp"
	"fmt"
	"net"
	"strings"
	"sync"
	"testing"

	fake "daren/internal/fake/mail"
	"daren/internal/mail"
)

const (
	hi   = "BODY[]<0> {17}\r\nSubject: Hi\r\n\r\nHi"
	five = "* 1 FETCH (UID 5 RFC822.SIZE 17 " + hi + ")\r\n"
	done = "$ OK done\r\n"
)

// A script is an IMAP server whose inbox lists the mails 5 and 6. In its answers, $ is the command's tag.
type script struct {
	id, fetch string
	demandsID bool // as NetEase does
	expunges  bool // mail 6, once it has been listed
}

func (s script) serve(conn net.Conn) {
	defer conn.Close()
	fmt.Fprint(conn, "* OK IMAP4 ready\r\n")
	named, listed := false, "5 6"
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		words, answer := strings.Fields(lines.Text()), done
		switch command := words[1]; {
		case command == "CAPABILITY":
			answer = "* CAPABILITY IMAP4rev1 ID\r\n" + done
		case command == "ID":
			named, answer = true, cmp.Or(s.id, done)
		case command == "EXAMINE" && s.demandsID && !named:
			answer = "$ NO Unsafe Login\r\n"
		case command == "EXAMINE":
			answer = "* 2 EXISTS\r\n* OK [UIDVALIDITY 7] valid\r\n" + done
		case command == "UID" && words[2] == "SEARCH":
			if answer = "* SEARCH " + listed + "\r\n" + done; s.expunges {
				listed = "5"
			}
		case command == "UID":
			answer = s.fetch
		}
		fmt.Fprint(conn, strings.ReplaceAll(answer, "$", words[0]))
		if !strings.Contains(answer, "$") {
			return
		}
	}
}

func (s script) read(t *testing.T) (mail.Page, error) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	defer serving.Wait()
	defer listener.Close()
	serving.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			s.serve(conn)
		}
	})
	server := mail.Server{Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, Security: mail.Plaintext, Password: "x"}
	return mail.Open("partners@agency.example", "", server, server).Read(t.Context(), mail.Cursor{}, monday())
}

func six(items string) string { return "* 2 FETCH (" + items + ")\r\n" + done }

func TestTheInboxOpensWhateverTheAnswerToID(t *testing.T) {
	t.Parallel()
	for _, s := range []script{
		{id: `* ID ("name" "Coremail Imap" "TransID" "1")` + "\r\n" + done, demandsID: true},
		{id: "$ BAD not now\r\n", demandsID: true},
		{id: "* ID NIL\r\n" + done, demandsID: true},
		{id: `* ID ("name" "Example" "version" NIL)` + "\r\n" + done},
	} {
		s.fetch = five + six("UID 6 "+hi)
		page, err := s.read(t)
		if err != nil || page.Cursor != (mail.Cursor{Validity: 7, Last: 6}) || len(page.Mails) != 2 || page.Mails[0].Text != "Hi" {
			t.Errorf("after %q: read %+v, %v", s.id, page, err)
		}
	}
}

func TestMailThatDidNotComeIsPassedOverOnlyIfItIsGone(t *testing.T) {
	t.Parallel()
	for _, instead := range []string{
		done,
		"$ NO some messages could not be fetched\r\n",
		six("UID 6"),
		six("UID 6 BODY[]<0> NIL"),
		six(`UID 6 RFC822.SIZE 17 BODY[]<0> ""`),
		six(hi + " UID 6"), // the library drops it
	} {
		page, err := script{fetch: five + instead}.read(t)
		if err == nil || !strings.Contains(err.Error(), "UID 6") || page.Cursor.Last != 0 || len(page.Mails) != 1 {
			t.Errorf("%q: read %+v, %v", instead, page, err)
		}
		page, err = script{fetch: five + instead, expunges: true}.read(t)
		if err != nil || page.Cursor.Last != 6 || len(page.Mails) != 1 {
			t.Errorf("%q, expunged: read %+v, %v", instead, page, err)
		}
	}
}

func TestAnEmptyMailBlocksNothing(t *testing.T) {
	t.Parallel()
	page, err := script{fetch: five + six(`UID 6 RFC822.SIZE 0 BODY[]<0> ""`)}.read(t)
	if err != nil || page.Cursor.Last != 6 {
		t.Errorf("read %+v, %v", page, err)
	}
}

// Half a mail would have another key than the whole, and so count as a second reply.
func TestNothingIsKeptOfAFetchThatBreaksOff(t *testing.T) {
	t.Parallel()
	page, err := script{fetch: five + "* 2 FETCH (UID 6 " + strings.TrimSuffix(hi, "i")}.read(t)
	if err == nil || len(page.Mails) != 0 {
		t.Errorf("read %+v, %v", page, err)
	}
}

func TestAWithheldMailIsReadOnceItComes(t *testing.T) {
	t.Parallel()
	server := fake.Start(t, mail.Plaintext, monday)
	for _, words := range []string{"Yes", "Unsubscribe", "No"} {
		server.Deliver(fake.Letter("otter@creator.example", "Re: Hi", words))
	}
	server.Withhold(2)
	page, err := server.Account().Read(t.Context(), mail.Cursor{}, monday())
	if err == nil || page.More || len(page.Mails) != 2 || page.Mails[1].Text != "No" {
		t.Errorf("meanwhile, read %+v, %v", page, err)
	}
	server.Withhold()
	page, err = server.Account().Read(t.Context(), page.Cursor, monday())
	if err != nil || len(page.Mails) != 3 || page.Mails[1].Text != "Unsubscribe" {
		t.Errorf("read %+v, %v", page, err)
	}
}
