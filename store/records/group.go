package records

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/store"
)

//	("group", tenant, surface, room) → Group
//	("talk", tenant, surface, room)  → Talk

// A GroupID names a group or channel.
type GroupID struct {
	Surface access.Surface `json:"surface"`
	Room    chat.RoomID    `json:"room"`
}

// A Group is what an admin has settled about one.
type Group struct {
	// Customer makes it that customer's room, which sees what they may see and no more.
	Customer access.CustomerID  `json:"customer,omitempty"`
	Project  campaign.ProjectID `json:"project,omitempty"` // pinned: where each person's focus starts
}

// Group returns a group's settings.
func (r *Reader) Group(id GroupID) Group {
	group, _ := load(r, r.groupKey("group", id), staffOnly[Group](r))
	return group
}

// RoomsOf returns the groups that are bound to a customer, as places in that customer's scope.
func (r *Reader) RoomsOf(customer access.CustomerID) []Place {
	var rooms []Place
	for key, group := range mentioning(r, store.Under(r.key("group")), staffOnly[Group](r), string(customer)) {
		parts := key.Parts()
		if id := (GroupID{access.Surface(parts[2]), chat.RoomID(parts[3])}); group.Customer == customer {
			rooms = append(rooms, Place{Surface: id.Surface, To: chat.Address{Room: id.Room}, Scope: access.Scope{Customer: customer}})
		}
	}
	return rooms
}

// PutGroup saves a group's settings.
func (w *Writer) PutGroup(id GroupID, g Group) { save(w, w.groupKey("group", id), g) }

func (r *Reader) groupKey(table string, id GroupID) store.Key {
	return r.key(table, string(id.Surface), string(id.Room))
}

// Talk is a group's recent life, kept so that Daren knows when it is addressed
// and what "the above" means.
type Talk struct {
	Name    string          `json:"name,omitempty"`    // as last checked
	Scope   access.Scope    `json:"scope"`             // likewise
	Recent  []chat.Message  `json:"recent,omitempty"`  // not addressed to Daren, nor yet shown to the model
	Threads []chat.ThreadID `json:"threads,omitempty"` // the latest that Daren works in
	Asked   []Asked         `json:"asked,omitempty"`
}

// Asked is a question that waits for its answer.
type Asked struct {
	User   chat.UserID   `json:"user"`
	Thread chat.ThreadID `json:"thread,omitempty"`
	Until  time.Time     `json:"until"`
}

// Talk returns a group's recent life.
func (r *Reader) Talk(id GroupID) Talk {
	talk, _ := load(r, r.groupKey("talk", id), staffOnly[Talk](r))
	return talk
}

// EditTalk changes a group's recent life.
func (w *Writer) EditTalk(id GroupID, edit func(*Talk)) {
	const maxRecent, maxThreads = 20, 200
	talk := w.Talk(id)
	edit(&talk)
	talk.Recent = talk.Recent[max(0, len(talk.Recent)-maxRecent):]
	talk.Threads = talk.Threads[max(0, len(talk.Threads)-maxThreads):]
	save(w, w.groupKey("talk", id), talk)
}

// Forget removes messages from the recent ones.
func (t *Talk) Forget(ids ...chat.MessageID) {
	t.Recent = slices.DeleteFunc(t.Recent, func(m chat.Message) bool { return slices.Contains(ids, m.ID) })
}
