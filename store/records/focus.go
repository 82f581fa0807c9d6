package records

import (
	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/view"
	"daren/store"
)

//	("focus", tenant, conversation, scope, member) → Focus
//	("last-project", tenant, member)               → project id

// A Focus is what one person is working on in one conversation. Tools default to it.
type Focus struct {
	Project campaign.ProjectID `json:"project,omitempty"`
	Rows    []Numbered         `json:"rows,omitempty"`   // of the last list
	Files   []Attachment       `json:"files,omitempty"`  // newest last
	Pasted  string             `json:"pasted,omitempty"` // the last message with several lines or a link, unmasked
	Group   GroupID            `json:"group,omitzero"`   // where the person spoke, if in a group
	Pinned  campaign.ProjectID `json:"pinned,omitempty"` // the group's, as last seen: a new pin moves the focus once
}

// Numbered is a row as people refer to it.
type Numbered struct {
	Number  int        `json:"number"`
	Creator creator.ID `json:"creator"`
}

// Look moves the focus to a project. Row numbers do not carry over to another.
func (f *Focus) Look(project campaign.ProjectID) {
	if project == "" || project == f.Project {
		return
	}
	if f.Project != "" {
		f.Rows = nil
	}
	f.Project = project
}

// Follow moves the focus to what a view shows.
func (f *Focus) Follow(v view.View) {
	f.Look(v.Project)
	var rows []Numbered
	for _, row := range v.Rows {
		if row.Creator != "" && row.Number > 0 {
			rows = append(rows, Numbered{row.Number, row.Creator})
		}
	}
	if len(rows) > 0 {
		f.Rows = rows
	}
}

// Focus returns the caller's focus in a conversation. In a new one, that is
// their last project, if this room may see it.
func (r *Reader) Focus(conversation ConversationID) Focus {
	focus, _ := store.Load[Focus](r.kv, r.conversationKey("focus", conversation, string(r.caller.Member)))
	if focus.Project == "" {
		focus.Project = campaign.ProjectID(r.kv.Get(r.lastProjectKey(r.caller.Member)))
	}
	if _, visible := r.Project(focus.Project); !visible {
		focus.Project = ""
	}
	return focus
}

// PutFocus saves the caller's focus in a conversation.
func (w *Writer) PutFocus(conversation ConversationID, f Focus) {
	store.Save(w.tx, w.conversationKey("focus", conversation, string(w.caller.Member)), f)
	if f.Project != "" {
		w.tx.Put(w.lastProjectKey(w.caller.Member), []byte(f.Project))
	}
}

func (r *Reader) lastProjectKey(member access.MemberID) store.Key {
	return r.key("last-project", string(member))
}
