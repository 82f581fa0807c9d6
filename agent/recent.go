package agent

import (
	"bytes"

	lru "github.com/hashicorp/golang-lru/v2"

	"daren/agent/ground"
	"daren/agent/model"
	"daren/agent/prompt"
	"daren/store/records"
)

// recentConversations is how many have their history kept. Any other's is copied and read once more.
const recentConversations = 128

// recent keeps the histories of the latest conversations, so that a turn costs
// about the same however long its conversation is. What it holds never changes.
type recent struct {
	transcripts *lru.Cache[records.ConversationID, records.Transcript]
	read        *lru.Cache[records.ConversationID, readHistory]
}

// A readHistory is entries with what grounding has learnt of each.
type readHistory struct {
	entries  []records.Entry
	readings []reading
}

type reading struct {
	evidence bool
	roll     ground.Roll
}

func newRecent() (r recent) {
	// New refuses only a size of 0.
	r.transcripts, _ = lru.New[records.ConversationID, records.Transcript](recentConversations)
	r.read, _ = lru.New[records.ConversationID, readHistory](recentConversations)
	return r
}

func (r recent) transcript(db *records.Reader, id records.ConversationID, w records.Window) transcript {
	known, _ := r.transcripts.Get(id)
	stored := db.Transcript(id, w, known)
	r.transcripts.Add(id, stored)
	return transcript{summary: stored.Summary, stored: stored.Entries}
}

// check grounds a reply in what the model was shown of a history, and in the rest of e.
func (r recent) check(id records.ConversationID, entries []records.Entry, reply string, e ground.Evidence) []ground.Finding {
	before, _ := r.read.Get(id)
	readings := make([]reading, len(entries))
	e.Texts = make([]ground.Text, 0, len(entries)/2+1)
	for i := range entries {
		entry := &entries[i]
		if i < len(before.entries) && bytes.Equal(before.entries[i].Message, entry.Message) {
			readings[i] = before.readings[i]
		} else {
			readings[i].evidence = isEvidence(*entry)
		}
		if readings[i].evidence {
			e.Texts = append(e.Texts, ground.Text{Roll: &readings[i].roll, Read: func() string {
				m, _ := model.Decode(wireOf(*entry)) // what cannot be read proves nothing
				return m.Text
			}})
		}
	}
	defer r.read.Add(id, readHistory{entries, readings})
	return ground.Check(reply, e)
}

// isEvidence leaves out what the model wrote. A repair quotes the very words
// that it doubts, and a miss the name that was not found.
func isEvidence(entry records.Entry) bool {
	source := piecesOf(entry)[0].Source
	return source != prompt.Reply && source != prompt.Harness && source != prompt.Miss
}
