package agent

import (
	"hash/maphash"

	lru "github.com/hashicorp/golang-lru/v2"

	"daren/agent/ground"
	"daren/agent/model"
	"daren/agent/prompt"
	"daren/store/records"
)

// rolledConversations is how many have their rolls kept. Any other has its history read once more.
const rolledConversations = 256

// rolls keeps what grounding has learnt of each entry of a history, so that a
// reply costs about the same however long its conversation is.
type rolls struct {
	seed maphash.Seed
	kept *lru.Cache[records.ConversationID, []rolledEntry] // a slice never changes once it is here
}

type rolledEntry struct {
	sum      uint64 // of the message, since folds, erasure and other replicas all change a history
	evidence bool
	roll     ground.Roll
}

func newRolls() rolls {
	kept, _ := lru.New[records.ConversationID, []rolledEntry](rolledConversations) // it refuses only a size of 0
	return rolls{maphash.MakeSeed(), kept}
}

// check grounds a reply in what the model was shown of a history, and in the rest of e.
func (r rolls) check(id records.ConversationID, history []records.Entry, reply string, e ground.Evidence) []ground.Finding {
	before, _ := r.kept.Get(id)
	now := make([]rolledEntry, len(history))
	for i := range history {
		entry := &history[i]
		if sum := maphash.Bytes(r.seed, entry.Message); i < len(before) && before[i].sum == sum {
			now[i] = before[i]
		} else {
			now[i] = rolledEntry{sum: sum, evidence: isEvidence(*entry)}
		}
		if now[i].evidence {
			e.Texts = append(e.Texts, ground.Text{Roll: &now[i].roll, Read: func() string {
				m, _ := model.Decode(wireOf(*entry)) // what cannot be read proves nothing
				return m.Text
			}})
		}
	}
	defer r.kept.Add(id, now)
	return ground.Check(reply, e)
}

// isEvidence leaves out what the model wrote. A repair quotes the very words
// that it doubts, and a miss the name that was not found.
func isEvidence(entry records.Entry) bool {
	source := piecesOf(entry)[0].Source
	return source != prompt.Reply && source != prompt.Harness && source != prompt.Miss
}
