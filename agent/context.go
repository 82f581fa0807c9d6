package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"daren/agent/model"
	"daren/agent/prompt"
	"daren/internal/access"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

const (
	maxHints        = 3 // projects whose briefs a message may bring along
	maxOwnProjects  = 5
	maxQuoteRunes   = 4000
	maxReceiptRunes = 1000
	maxNoteRows     = 30
	// A longer message is a table, which tools read whole without the model retyping it.
	maxMessageRunes = 8000
)

// A userMessage is a person's words under the first two rungs of the ladder.
type userMessage struct {
	pieces []prompt.Piece
	// standing names the pieces that stay true until they are said again.
	standing map[prompt.Source]string
}

// gather loads the conversation, settles the focus, and builds the turn's message.
func (t *turn) gather(snapshot store.Reader) userMessage {
	actor := t.in.Actor
	db := records.Read(snapshot, actor.Caller())
	t.conversation, t.notes = db.Conversation(actor.Conversation), db.Notes(actor.Conversation)
	open := gate.OpenIn(db, actor, t.Now())
	t.focus = db.Focus(actor.Conversation)
	if len(open) > 0 && confirms(t.in.Text, t.focus.Last, open[0].ID) {
		t.out.Recall = open[0].ID
		return userMessage{}
	}
	t.waiting, t.oldSkills = len(open) > 0, len(t.conversation.Skills)
	t.history = t.recent.transcript(db, actor.Conversation, t.conversation.History)
	mentioned := t.settleFocus(db)
	env := tools.NewEnv(tools.Request{Caller: actor.Caller(), Lang: t.lang, Focus: t.focus}, store.NewOverlay(snapshot), "")

	person := string(actor.Member.ID)
	m := userMessage{standing: map[prompt.Source]string{
		// One key for all speakers: when another person speaks, their focus is said again.
		prompt.Focus: "focus", prompt.Memory: "memory", prompt.Waiting: "waiting/" + person,
	}}
	add := func(source prompt.Source, s string) {
		if s != "" || m.standing[source] != "" {
			m.pieces = append(m.pieces, prompt.Tagged(source, cmp.Or(s, nothing)))
		}
	}
	add(prompt.Now, t.now())
	add(prompt.Clicks, t.clicks(db))
	add(prompt.Focus, t.describeFocus(db))
	add(prompt.Memory, t.memories(db))
	add(prompt.Mentioned, t.describeMentioned(env, mentioned))
	add(prompt.Waiting, headings(open))
	add(prompt.Talk, strings.Join(t.in.Talk, "\n"))
	add(prompt.Quoted, text.Clip(strings.TrimSpace(t.in.Quoted+"\n"+t.in.QuotedCard.String()), maxQuoteRunes))
	add(prompt.Files, fileNames(t.in.Files))
	m.pieces = append(m.pieces, prompt.Plain(prompt.Message, prompt.Inert(t.words())))
	return m
}

const (
	nothing    = "none"
	outOfFocus = "Not the focus: to act on it, give tools its name as project.\n"
	announced  = "Posted unasked. It moved neither the focus nor the row numbers: to act on it, give tools its project and creators by name.\n"
)

// say adds the message to the history, without the standing pieces that the model already has.
func (t *turn) say(m userMessage) {
	if t.conversation.Told == nil {
		t.conversation.Told = map[string]string{}
	}
	pieces := slices.DeleteFunc(slices.Clone(m.pieces), func(piece prompt.Piece) bool {
		key := m.standing[piece.Source]
		if key == "" {
			return false
		}
		told := cmp.Or(t.conversation.Told[key], hash(prompt.Tagged(piece.Source, nothing).Text))
		t.conversation.Told[key] = hash(piece.Text)
		return told == t.conversation.Told[key]
	})
	t.history.add(t.Model.Encode(model.Message{Role: model.User, Text: prompt.Join(pieces)}), pieces...)
}

func (t *turn) now() string {
	return t.in.Actor.Member.Local(t.Now()).Format("Mon 2006-01-02 15:04")
}

func (t *turn) words() string {
	member := t.in.Actor.Member
	if t.in.Resumed {
		return fmt.Sprintf("(%s's card was confirmed. You noted as left to do: %s)", member.Name, t.in.Text)
	}
	speaker := member.Name
	if member.Role != access.Manager {
		speaker += " (" + string(member.Role) + ")"
	}
	if t.in.Moved {
		speaker += " (in a group that outsiders can read; you are answering by DM)"
	}
	words := text.Clip(t.in.Text, maxMessageRunes)
	if words != t.in.Text {
		words += "\n(cut here; import_creators and read_document can read all of it, as the file \"pasted\")"
	}
	return speaker + ": " + words
}

func (t *turn) clicks(db *records.Reader) string {
	var cards []string
	for _, note := range t.notes {
		v := note.View
		if v.Rows = v.Rows[:min(len(v.Rows), maxNoteRows)]; note.Receipt {
			t.conversation.Receipts = append(t.conversation.Receipts, text.Clip(v.String(), maxReceiptRunes))
			t.receipts++
		}
		lead := announced
		if note.Member != "" {
			lead = db.MemberName(note.Member) + " now sees: "
		}
		cards = append(cards, lead+v.String())
	}
	return strings.Join(cards, "\n")
}

func (t *turn) describeFocus(db *records.Reader) string {
	if project, found := db.Project(t.focus.Project); found {
		return tools.Describe(db, project)
	}
	var own []string
	for p := range db.ProjectEntries() {
		if !p.Closed() && (p.Has(t.in.Actor.Member.ID) || !t.in.Actor.Caller().Scope.Staff) {
			if own = append(own, db.Label(p.Project())); len(own) == maxOwnProjects {
				break
			}
		}
	}
	if len(own) == 0 {
		return "no project yet"
	}
	return "no project yet; the speaker's latest: " + strings.Join(own, "; ")
}

func (t *turn) memories(db *records.Reader) string {
	var lines []string
	for _, m := range db.Memories("") {
		lines = append(lines, t.in.Actor.Member.Name+": "+m.Text)
	}
	if project, found := db.Project(t.focus.Project); found {
		customer, _ := db.Customer(project.Customer)
		for _, m := range db.Memories(customer.ID) {
			lines = append(lines, customer.Name+": "+m.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// describeMentioned gives what the message names besides the focus. It is a hint, and hides no tool.
func (t *turn) describeMentioned(env *tools.Env, mentioned tools.Mentioned) string {
	db := env.DB.Reader
	var hints []string
	for _, equals := range mentioned.Projects[:min(len(mentioned.Projects), maxHints)] {
		switch {
		case len(equals) == 1 && equals[0].ID == t.focus.Project:
		case len(equals) == 1:
			hints = append(hints, outOfFocus+tools.Describe(db, equals[0]))
		default:
			t.lookalikes = env.WhichProject(equals)
			hints = append(hints, "one name fits several projects:\n"+strings.Join(t.lookalikes.View(text.EN).Lines, "\n"))
		}
	}
	for _, customer := range mentioned.Customers[:min(len(mentioned.Customers), maxHints)] {
		projects := db.ProjectsWhere(func(p *records.ProjectEntry) bool { return p.Customer() == customer.ID && !p.Closed() })
		switch {
		case len(projects) == 1 && projects[0].ID == t.focus.Project:
		case len(projects) == 1:
			hints = append(hints, outOfFocus+tools.Describe(db, projects[0]))
		case len(projects) == 0:
			hints = append(hints, "customer "+customer.Name+" has no open project")
		default:
			hints = append(hints, "open projects of "+customer.Name+":\n"+strings.Join(env.WhichProject(projects).View(text.EN).Lines, "\n"))
		}
	}
	return strings.Join(hints, "\n\n")
}

func headings(open []records.Proposal) string {
	lines := make([]string, len(open))
	for i, p := range open {
		lines[i] = "not applied until clicked: " + p.View.Heading()
	}
	return strings.Join(lines, "\n")
}

func fileNames(files []records.Attachment) string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name
	}
	return strings.Join(names, "\n")
}
