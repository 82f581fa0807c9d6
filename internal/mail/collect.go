package mail

import (
	"io"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// A fetchedMail is what a server answered for one mail.
type fetchedMail struct {
	uid      imap.UID
	received time.Time
	size     int64
	raw      []byte
}

// came tells an empty mail from the NIL or empty string that a server gives for one that it cannot read.
func (m fetchedMail) came() bool { return len(m.raw) > 0 || m.raw != nil && m.size == 0 }

// collect stops at a body that breaks off, and the client must then be closed.
// The library's own Collect reads on, and races with its decoder for the connection.
func collect(command *imapclient.FetchCommand) (mails []fetchedMail, err error) {
	for answer := command.Next(); answer != nil; answer = command.Next() {
		var m fetchedMail
		for item := answer.Next(); item != nil; item = answer.Next() {
			switch item := item.(type) {
			case imapclient.FetchItemDataUID:
				m.uid = item.UID
			case imapclient.FetchItemDataInternalDate:
				m.received = item.Time
			case imapclient.FetchItemDataRFC822Size:
				m.size = item.Size
			case imapclient.FetchItemDataBodySection:
				if m.raw, err = readWhole(item.Literal); err != nil {
					return nil, err
				}
			}
		}
		mails = append(mails, m)
	}
	return mails, command.Close()
}

// readWhole returns nil for NIL.
func readWhole(literal imap.LiteralReader) ([]byte, error) {
	if literal == nil {
		return nil, nil
	}
	raw, err := io.ReadAll(literal)
	if err == nil && int64(len(raw)) < literal.Size() {
		err = io.ErrUnexpectedEOF
	}
	return raw, err
}
