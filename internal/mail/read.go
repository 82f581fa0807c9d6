package mail

import (
	"cmp"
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
//
// It is an error if the server keeps back a mail that it lists. The page then
// has the mail that did come, and no cursor: all of it is to be read again.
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
	uids, err := search(client, &wanted)
	if err != nil {
		return Page{}, err
	}
	// An open range always matches the newest mail, even one that is before its start.
	uids = slices.DeleteFunc(uids, func(uid imap.UID) bool { return uint32(uid) <= after.Last })
	page := Page{Cursor: after, More: len(uids) > pageMails}
	if uids = uids[:min(len(uids), pageMails)]; len(uids) > 0 {
		if page.Mails, err = fetch(client, uids, &wanted); err != nil {
			return Page{Mails: page.Mails}, fmt.Errorf("fetch mail: %w", err)
		}
		page.Cursor.Last = uint32(uids[len(uids)-1])
	}
	_ = client.Logout().Wait() // all has been read
	return page, nil
}

func search(client *imapclient.Client, wanted *imap.SearchCriteria) ([]imap.UID, error) {
	found, err := client.UIDSearch(wanted, nil).Wait()
	if err != nil {
		return nil, fmt.Errorf("search the inbox: %w", err)
	}
	return slices.Sorted(slices.Values(found.AllUIDs())), nil
}

// fetch returns the mails that came, with an error if the search that listed them still lists one that did not.
func fetch(client *imapclient.Client, uids []imap.UID, listing *imap.SearchCriteria) (mails []Incoming, err error) {
	start := &imap.FetchItemBodySection{Peek: true, Partial: &imap.SectionPartial{Size: mailBytes}}
	options := &imap.FetchOptions{UID: true, InternalDate: true, RFC822Size: true, BodySection: []*imap.FetchItemBodySection{start}}
	fetched, failure := collect(client.Fetch(imap.UIDSetNum(uids...), options))
	if broke(failure) {
		return nil, failure // the last mail may be cut short
	}
	missing := slices.Clone(uids)
	for _, m := range fetched {
		if m.came() {
			mails = append(mails, Parse(m.raw, m.received))
			missing = slices.DeleteFunc(missing, func(uid imap.UID) bool { return uid == m.uid })
		}
	}
	if len(missing) == 0 {
		return mails, nil
	}
	// A mail that was expunged meanwhile is answered in the same ways as one that is kept back.
	listed, err := search(client, listing)
	for _, uid := range missing {
		if slices.Contains(listed, uid) {
			return mails, fmt.Errorf("the server keeps back the mail with UID %d: %w", uid, cmp.Or(failure, errNoReason))
		}
	}
	return mails, err
}

var errNoReason = errors.New("it gives no reason")

// openInbox returns a client that has the inbox open for reading only.
func (a *Account) openInbox(ctx context.Context) (*imapclient.Client, *imap.SelectData, error) {
	client, err := a.logIn(ctx)
	if err == nil && client.Caps().Has(imap.CapID) {
		// NetEase opens no mailbox to a client without a name. To others, a refusal of it means nothing.
		if _, failure := client.ID(&imap.IDData{Name: "Daren"}).Wait(); broke(failure) {
			// The library hangs up at a NIL value in the answer. Such a server is met again without a name.
			_ = client.Close()
			client, err = a.logIn(ctx)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	inbox, err := client.Select("INBOX", &imap.SelectOptions{ReadOnly: true}).Wait()
	if err != nil {
		_ = client.Close()
		return nil, nil, fmt.Errorf("open the inbox: %w", err)
	}
	return client, inbox, nil
}

func (a *Account) logIn(ctx context.Context) (client *imapclient.Client, err error) {
	conn, err := a.dial(ctx, a.imap)
	if err != nil {
		return nil, err
	}
	if a.imap.Security != StartTLS {
		client = imapclient.New(conn, nil)
	} else if client, err = imapclient.NewStartTLS(conn, &imapclient.Options{TLSConfig: a.tlsConfig(a.imap)}); err != nil {
		return nil, fmt.Errorf("start TLS: %w", err)
	}
	if err = client.WaitGreeting(); err == nil {
		err = client.Login(a.imap.User, a.imap.Password).Wait()
	}
	if err != nil {
		_ = client.Close()
		return nil, fmt.Errorf("log in: %w", err)
	}
	return client, nil
}

// broke reports whether a command ended the session, which a server's NO or BAD does not.
func broke(err error) bool {
	_, refused := errors.AsType[*imap.Error](err)
	return err != nil && !refused
}
