package records

import "time"

//	("bookkeeping", tenant, "mailbox") → Mailbox

// A Mailbox is how far a tenant's mail has been read, and how much has been sent today.
type Mailbox struct {
	Validity uint32    `json:"validity,omitempty"` // of the server's numbering
	Last     uint32    `json:"last,omitempty"`     // the number of the last mail read
	Read     time.Time `json:"read,omitzero"`      // when it was last read to the end

	Day  string `json:"day,omitempty"` // on the agency's clock
	Sent int    `json:"sent,omitempty"`

	Reading Outage `json:"reading,omitzero"`
	Sending Outage `json:"sending,omitzero"`
}

// An Outage is a run of failures of one mail server. The zero value is none.
type Outage struct {
	Since time.Time `json:"since"`
	Last  time.Time `json:"last"`
	Error string    `json:"error"`
	Told  bool      `json:"told,omitempty"`
}

// Mailbox returns the state of the tenant's mailbox.
func (r *Reader) Mailbox() Mailbox {
	box, _ := load(r, r.key(bookkeeping, "mailbox"), staffOnly[Mailbox](r))
	return box
}

// PutMailbox saves it.
func (w *Writer) PutMailbox(box Mailbox) { save(w, w.key(bookkeeping, "mailbox"), box) }
