package records

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/view"
	"daren/store"
)

//	("focus", tenant, conversation, scope, member) → Focus
//	("last-project", tenant, member)               → project id

// A Focus is what one person is working on in one conversation. Tools default to it.
type Focus struct {
	Project campaign.ProjectID `json:"project,omitempty"`

	Rows   []Numbered         `json:"rows,omitempty"`   // of the last list
	Listed campaign.ProjectID `json:"listed,omitempty"` // whose list that was, if any project's

	Files  []Attachment       `json:"files,omitempty"`  // newest last
	Pasted string             `json:"pasted,omitempty"` // the last message with several lines or a link, unmasked
	Group  GroupID            `json:"group,omitzero"`   // where the last message was said, if in a group
	Pinned campaign.ProjectID `json:"pinned,omitempty"` // the group's, as last seen: a new pin moves the focus once

	// Opening is the card of a new project, which stands in for the focus until something moves that.
	Opening access.ProposalID `json:"opening,omitempty"`

	Last LastReply `json:"last,omitzero"`
}

// LastReply is how Daren left things with one person.
type LastReply struct {
	Question string            `json:"question,omitempty"`
	Proposal access.ProposalID `json:"proposal,omitempty"`
}

// Numbered is a row as people refer to it.
type Numbered struct {
	Number  int        `json:"number"`
	Creator creator.ID `json:"creator"`
}

// Look moves the focus to a project, if one is given, and so away from the last card.
func (f *Focus) Look(project campaign.ProjectID) {
	if project != "" {
		f.Project, f.Opening, f.Last.Proposal = project, "", ""
	}
}

// Follow moves the focus to what a view shows. A list replaces the row numbers.
// A receipt only adds to them, because the rows that were not ticked are still in mind.
func (f *Focus) Follow(v view.View) {
	f.Look(v.Project)
	var rows []Numbered
	for _, row := range v.Rows {
		if row.Creator != "" && row.Number > 0 {
			rows = append(rows, Numbered{row.Number, row.Creator})
		}
	}
	if len(rows) == 0 {
		return
	}
	if v.Tone == chat.Done && v.Project == f.Listed {
		for _, old := range f.Rows {
			if !slices.ContainsFunc(rows, func(r Numbered) bool { return r.Number == old.Number || r.Creator == old.Creator }) {
				rows = append(rows, old)
			}
		}
	}
	f.Rows, f.Listed = rows, v.Project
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
