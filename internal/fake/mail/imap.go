package mail

import (
	"slices"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
)

// Withhold makes the IMAP server list some mails but leave them out of a fetch, until it is called again.
// The first mail that was delivered is 1.
func (s *Server) Withhold(mails ...imap.UID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.withheld = mails
}

type readerSession struct {
	imapserver.Session
	server *Server
}

func (r readerSession) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	asked, _ := set.(imap.UIDSet) // a client that goes by sequence numbers gets nothing
	uids, _ := asked.Nums()
	r.server.mu.Lock()
	uids = slices.DeleteFunc(uids, func(uid imap.UID) bool { return slices.Contains(r.server.withheld, uid) })
	r.server.mu.Unlock()
	return r.Session.Fetch(w, imap.UIDSetNum(uids...), options)
}
