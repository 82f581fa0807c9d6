package mail

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// A Cursor is how far the inbox has been read. The zero value is nowhere.
type Cursor struct{ Validity, Last uint32 }

// A Page is some of the inbox, oldest first.
type Page struct {
	Mails  []Incoming
	Cursor Cursor // after them
	More   bool
}

const (
	pageMails = 50
	// mailBytes is how much of a mail is fetched. Its words come before its attachments.
	mailBytes = 256 << 10
)

// Read returns the mail after a cursor. If the server does not know that
// cursor, as when it has renumbered, it starts again a little before since,
// and so may return what it has returned before.
func (a *Account) Read(ctx context.Context, after Cursor, since time.Time) (Page, error) {
	ctx, cancel := context.WithTimeout(ctx, sessionTime)
	defer cancel()
	client, inbox, err := a.openInbox(ctx)
	if err != nil {
		return Page{}, err
	}
	defer client.Close()

	wanted := imap.SearchCriteria{UID: []imap.UIDSet{{{Start: imap.UID(after.Last + 1)}}}}
	if after.Validity != inbox.UIDValidity || after.Last == 0 {
		const margin = 48 * time.Hour // a search takes a date, in the server's zone
		after, wanted = Cursor{Validity: inbox.UIDValidity}, imap.SearchCriteria{Since: since.Add(-margin)}
	}
	found, err := client.UIDSearch(&wanted, nil).Wait()
	if err != nil {
		return Page{}, fmt.Errorf("search the inbox: %w", err)
	}
	// An open range always matches the newest mail, even one that is before its start.
	uids := slices.DeleteFunc(found.AllUIDs(), func(uid imap.UID) bool { return uint32(uid) <= after.Last })
	slices.Sort(uids)
	page := Page{Cursor: after, More: len(uids) > pageMails}
	if uids = uids[:min(len(uids), pageMails)]; len(uids) > 0 {
		if page.Mails, err = fetch(client, uids); err != nil {
			return Page{}, fmt.Errorf("fetch mail: %w", err)
		}
		page.Cursor.Last = uint32(uids[len(uids)-1])
	}
	_ = client.Logout().Wait() // all has been read
	return page, nil
}

func fetch(client *imapclient.Client, uids []imap.UID) ([]Incoming, error) {
	start := &imap.FetchItemBodySection{Peek: true, Partial: &imap.SectionPartial{Size: mailBytes}}
	options := &imap.FetchOptions{UID: true, InternalDate: true, BodySection: []*imap.FetchItemBodySection{start}}
	fetched, err := client.Fetch(imap.UIDSetNum(uids...), options).Collect()
	var mails []Incoming
	for _, m := range fetched {
		for _, section := range m.BodySection {
			if len(section.Bytes) > 0 {
				mails = append(mails, Parse(section.Bytes, m.InternalDate))
			}
		}
	}
	// The library silently drops a mail whose UID follows its body. One that was just deleted is not listed next time.
	if err == nil && len(mails) == 0 {
		err = errors.New("the server lists new mail, but sent none that can be read")
	}
	return mails, err
}

// openInbox returns a client that has the inbox open for reading only.
func (a *Account) openInbox(ctx context.Context) (client *imapclient.Client, inbox *imap.SelectData, err error) {
	conn, err := a.dial(ctx, a.imap)
	if err != nil {
		return nil, nil, err
	}
	if a.imap.Security != StartTLS {
		client = imapclient.New(conn, nil)
	} else if client, err = imapclient.NewStartTLS(conn, &imapclient.Options{TLSConfig: a.tlsConfig(a.imap)}); err != nil {
		return nil, nil, fmt.Errorf("start TLS: %w", err)
	}
	if err = client.WaitGreeting(); err == nil {
		err = client.Login(a.imap.User, a.imap.Password).Wait()
	}
	if err == nil && client.Caps().Has(imap.CapID) {
		// NetEase opens no mailbox to a client without a name. To others, a refusal of it means nothing.
		_, _ = client.ID(&imap.IDData{Name: "Daren"}).Wait()
	}
	if err == nil {
		inbox, err = client.Select("INBOX", &imap.SelectOptions{ReadOnly: true}).Wait()
	}
	if err != nil {
		_ = client.Close()
		return nil, nil, fmt.Errorf("open the inbox: %w", err)
	}
	return client, inbox, nil
}
