package agent

import (
	"regexp"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// The focus follows what a person is shown, and the project that their message
// is about. Any other name in it is only a hint.

const maxFiles = 5

var startsWithNo = regexp.MustCompile(`(?i)^\s*(不|别|先不|no\b|nope|not\b)`)

// settleFocus moves the focus by all that has happened since the person's last
// turn, oldest first, and returns what their message names.
func (t *turn) settleFocus(db *records.Reader) (mentioned tools.Mentioned) {
	in := t.in
	if t.focus.Pinned != in.Pinned {
		t.focus.Pinned = in.Pinned
		t.look(db, in.Pinned)
	}
	for _, note := range t.notes {
		if note.Member == in.Actor.Member.ID {
			t.focus.Follow(note.View)
		}
	}
	t.focus.Follow(in.QuotedCard)
	t.look(db, in.Chosen)
	t.keepAtHand()

	if in.Chosen == "" {
		mentioned = tools.Mentions(db, in.Text)
	}
	if project, certain := mentioned.Subject(); certain {
		t.focus.Look(project.ID)
	}
	if question := t.focus.Last.Question; question != "" && in.Chosen == "" && len(mentioned.Projects) == 0 {
		// "是的" means the project that Daren has just asked about.
		asked := tools.Mentions(db, question)
		if project, certain := asked.Subject(); certain && !startsWithNo.MatchString(in.Text) {
			t.focus.Look(project.ID)
		} else {
			mentioned.Projects = asked.Projects
		}
	}
	t.opening = t.focus
	return mentioned
}

func (t *turn) look(db *records.Reader, project campaign.ProjectID) {
	if _, visible := db.Project(project); visible {
		t.focus.Look(project)
	}
}

// keepAtHand notes what came with the message, for tools that read it whole.
func (t *turn) keepAtHand() {
	in := t.in
	if in.Resumed {
		return
	}
	t.focus.Group = in.Group
	t.focus.Files = append(t.focus.Files, in.Files...)
	t.focus.Files = t.focus.Files[max(0, len(t.focus.Files)-maxFiles):]
	for _, said := range []string{in.Quoted, in.Text} {
		if strings.Contains(strings.TrimSpace(said), "\n") || strings.Contains(said, "://") {
			t.focus.Pasted = said
		}
	}
}

// Focus returns the person's focus as the turn leaves it.
func (o *Outcome) Focus() records.Focus {
	t := o.turn
	// The model may have looked at lists that the person never sees.
	focus := t.opening
	for _, v := range o.Views {
		focus.Follow(v)
	}
	if state := t.task.State; state != records.TaskFailed && state != records.TaskTerminated {
		focus.Look(t.focus.Project)
	}
	focus.Opening, focus.Last = t.focus.Opening, records.LastReply{}
	if o.Asked {
		focus.Last.Question = o.Reply
	}
	if p := o.Draft.Proposal; p != nil {
		focus.Last.Proposal = p.ID
	}
	return focus
}

// moveFocus lets a colleague's click move their own focus, when another person's turn takes its note.
func moveFocus(tx store.Tx, actor gate.Actor, note records.Note) {
	member, found := records.Read(tx, access.System(actor.Member.Tenant)).Member(note.Member)
	if !found {
		return
	}
	db := records.Write(tx, member.Caller(actor.Scope))
	focus := db.Focus(actor.Conversation)
	focus.Follow(note.View)
	db.PutFocus(actor.Conversation, focus)
}

// confirms reports whether a message only tries to approve an open card by
// typing. A bare "yes" counts only straight after that card.
func confirms(message string, last records.LastReply, open access.ProposalID) bool {
	word := text.Fold(message)
	outright := slices.Contains(strings.Fields("确认 確認 批准 confirm confirmed approve approved"), word)
	yes := slices.Contains(strings.Fields("是 是的 对 好 好的 可以 行 同意 确定 保存 ok okay yes save goahead"), word)
	return last.Question == "" && (outright || yes && last.Proposal == open)
}
