package records

import (
	"encoding/json"
	"time"
)

//	("listing", tenant, server) → Listing

// A Listing is what one of an agency's own MCP servers last said that it offers.
type Listing struct {
	Source string       `json:"source"` // a fingerprint of the settings that it was fetched with
	At     time.Time    `json:"at"`
	Tools  []ListedTool `json:"tools"`
}

// A ListedTool is in the server's own words, and so is not to be trusted.
type ListedTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

// Listing returns a server's last listing.
func (r *Reader) Listing(server string) (Listing, bool) {
	return load(r, r.key("listing", server), staffOnly[Listing](r))
}

// PutListing saves a server's listing.
func (w *Writer) PutListing(server string, l Listing) { save(w, w.key("listing", server), l) }
