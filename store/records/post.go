package records

import (
	"cmp"
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
)

//	("post", tenant, post)                        → Post
//	("post-sent", tenant, surface, room, message) → post id

// A PostID names one of Daren's messages, and begins the ids of its buttons.
type PostID string

// A Place is where a conversation is held, and what may be seen there.
type Place struct {
	Surface access.Surface `json:"surface"`
	To      chat.Address   `json:"to"`
	Scope   access.Scope   `json:"scope"`
}

// Conversation returns the conversation that is held at p. A DM is one, whatever its threads.
func (p Place) Conversation() ConversationID {
	if p.To.User != "" {
		return ConversationID(string(p.Surface) + "/dm/" + string(p.To.User))
	}
	id := string(p.Surface) + "/group/" + string(p.To.Room)
	if p.To.Thread != "" {
		id += "/" + string(p.To.Thread)
	}
	return ConversationID(id)
}

// Group returns the group that p is in, if it is not a DM.
func (p Place) Group() (GroupID, bool) {
	if p.To.User != "" {
		return GroupID{}, false
	}
	return GroupID{p.Surface, p.To.Room}, true
}

// A Post is one of Daren's messages as it should look now.
type Post struct {
	ID PostID `json:"id"`
	Place
	For       access.MemberID   `json:"for,omitempty"` // who asked for it
	Lang      text.Lang         `json:"lang"`
	Body      chat.Body         `json:"body,omitempty"`
	View      view.View         `json:"view,omitzero"`
	Focus     Focus             `json:"focus,omitzero"`      // the files and pasted text that its buttons act on
	Proposal  access.ProposalID `json:"proposal,omitempty"`  // whose card it is
	Applicant chat.UserID       `json:"applicant,omitempty"` // whose request for access it carries

	// Revision counts the contents that it has had. A button works only on its own.
	Revision int       `json:"revision"`
	Changed  time.Time `json:"changed"`

	Status string                       `json:"status,omitempty"` // stands in for the buttons while a slow click is worked on
	Page   int                          `json:"page,omitempty"`
	Ticks  map[access.MemberID][]string `json:"ticks,omitempty"` // each person's, from pages that they have left

	Sent  chat.Sent `json:"sent,omitzero"`
	Shown string    `json:"shown,omitempty"` // a hash of what the platform last took
	Home  bool      `json:"home,omitempty"`  // on a home tab, not in a room
}

// Post returns a post that was made within the caller's scope.
func (r *Reader) Post(id PostID) (Post, bool) {
	return load(r, r.key("post", string(id)), func(p Post) (Post, bool) { return p, r.caller.Scope.Covers(p.Scope) })
}

// PostSentAs returns the post that a platform knows by the given id.
func (r *Reader) PostSentAs(surface access.Surface, at chat.Sent) (Post, bool) {
	return r.Post(PostID(r.kv.Get(r.sentKey(surface, at))))
}

// PlaceOf returns where a proposal's card was shown. It is the zero place for a script's, which had none.
func (r *Reader) PlaceOf(id access.ProposalID) Place {
	p, _ := r.Proposal(id)
	for _, post := range p.Posts {
		if shown, _ := r.Post(post); shown.Scope == p.Scope {
			shown.To.Answers = cmp.Or(shown.Sent.ID, shown.To.Answers)
			return shown.Place
		}
	}
	return Place{}
}

// PutPost saves a post.
func (w *Writer) PutPost(p Post) {
	store.Save(w.tx, w.key("post", string(p.ID)), p)
	if p.Sent.ID != "" {
		w.tx.Put(w.sentKey(p.Surface, p.Sent), []byte(p.ID))
	}
}

func (r *Reader) sentKey(surface access.Surface, at chat.Sent) store.Key {
	return r.key("post-sent", string(surface), string(at.Room), string(at.ID))
}
