package records

import (
	"slices"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/view"
	"daren/store"
)

// A conversation's keys include the scope that it was held in. When a room's
// audience changes, so does its scope, and all of this starts afresh.
//
//	("conversation", tenant, conversation, scope)    → Conversation
//	("note", tenant, conversation, scope, seq)       → Note
//	("stop-asked", tenant, conversation, user)       → Stop

// A ConversationID names a DM, a group, or a thread of a group.
type ConversationID string

func (r *Reader) conversationKey(table string, id ConversationID, parts ...string) store.Key {
	return r.key(table, string(id), r.caller.Scope.String()).With(parts...)
}

// A Conversation says which part of its transcript the model is sent, and
// what the model has been told.
type Conversation struct {
	History Window   `json:"history"`
	Turns   []Turn   `json:"turns,omitempty"`  // those in History
	Skills  []string `json:"skills,omitempty"` // loaded, and kept through folding
	// Told is a hash of the last context of each kind, which is repeated only when it changes.
	Told     map[string]string `json:"told,omitempty"`
	Receipts []string          `json:"receipts,omitempty"` // the latest, for grounding
}

// A Window is the entries from From up to To, after the two that summarise
// what came before. Those are stored under From, so a window never changes.
type Window struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// A Turn is where one turn starts in the transcript, and its size.
type Turn struct {
	From   int `json:"from"`
	Tokens int `json:"tokens"`
}

// Conversation returns the state of a conversation, empty if it is new.
func (r *Reader) Conversation(id ConversationID) Conversation {
	c, _ := store.Load[Conversation](r.kv, r.conversationKey("conversation", id))
	// A turn that was running while its history was deleted has saved a window with nothing behind it.
	if h := c.History; h.From < h.To && r.kv.Get(r.conversationKey("transcript", id, store.Ordinal(h.From))) == nil {
		return c.afresh()
	}
	return c
}

// PutConversation saves the state of a conversation.
func (w *Writer) PutConversation(id ConversationID, c Conversation) {
	store.Save(w.tx, w.conversationKey("conversation", id), c)
}

// A Stop asks that a person's inputs to a conversation be dropped, until the
// stop itself comes up in the queue.
type Stop struct {
	Queued int  `json:"queued"`           // how many of their stops have yet to come up
	Heeded bool `json:"heeded,omitempty"` // a turn ended because of it
}

// StopAsked returns the stop that a user has asked for, if any.
func (r *Reader) StopAsked(id ConversationID, user chat.UserID) (Stop, bool) {
	return store.Load[Stop](r.kv, r.key("stop-asked", string(id), string(user)))
}

// PutStop saves a stop.
func (w *Writer) PutStop(id ConversationID, user chat.UserID, s Stop) {
	store.Save(w.tx, w.key("stop-asked", string(id), string(user)), s)
}

// DeleteStop removes a stop.
func (w *Writer) DeleteStop(id ConversationID, user chat.UserID) {
	w.tx.Delete(w.key("stop-asked", string(id), string(user)))
}

// A Note tells the next turn what a click did, or what was announced.
type Note struct {
	Seq     int             `json:"seq"`
	Member  access.MemberID `json:"member"` // whose focus follows View; nobody's, for an announcement
	View    view.View       `json:"view"`
	Receipt bool            `json:"receipt,omitempty"` // View reports a change that was applied
}

// maxNotes bounds a conversation that is all clicks and no turns.
const maxNotes = 20

// Notes returns the notes that no turn has taken, oldest first.
func (r *Reader) Notes(id ConversationID) []Note {
	return slices.Collect(store.Each[Note](r.kv, store.Under(r.conversationKey("note", id))))
}

// AddNote leaves a note for the next turn.
func (w *Writer) AddNote(id ConversationID, n Note) {
	last, _ := first(store.Each[Note](w.kv, store.Under(w.conversationKey("note", id)).Backward()))
	n.Seq = last.Seq + 1
	store.Save(w.tx, w.conversationKey("note", id, store.Ordinal(n.Seq)), n)
	if n.Seq > maxNotes {
		w.DeleteNote(id, n.Seq-maxNotes)
	}
}

// DeleteNote removes a note that a turn has taken.
func (w *Writer) DeleteNote(id ConversationID, seq int) {
	w.tx.Delete(w.conversationKey("note", id, store.Ordinal(seq)))
}
